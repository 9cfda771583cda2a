import re

import pytest

from loom_pipeline.checks.audit import audit
from loom_pipeline.checks.evidence import check_questions
from loom_pipeline.formats.locomo import build_sample
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.story.session import AgentTrace
from tests.questions.stories import POTTER, STORIES, answers, changed, questions_of, saying, unplanned
from tests.sample_corpus import draft_corpus


@pytest.fixture(scope="module")
def potter():
    return draft_corpus(POTTER)


def about(question_set, kind, *events):
    return [q for q in question_set.questions if q.type == kind and set(events) <= set(q.events)]


def test_a_clean_story_gives_the_ledgers_answers(potter):
    made = questions_of(*potter)
    assert answers(made, "rent")["update"] == ["700 euros"]
    assert "640 euros" in answers(made, "rent")["as-of"]
    assert "fact" not in answers(made, "rent")
    assert answers(made, "fairs") == {"list": ["Barcelos, Sintra"], "count": ["2"]}
    assert answers(made, "kiln-name")["fact"] == ["Brunhilde"]
    assert answers(made, "book") == {"assistant-fact": ["Ash and Salt"], "false-premise": ["Ash and Salt"]}
    assert answers(made, "deposit") == {"unknown": ["640 euros"]}
    (update,), as_of = about(made, "update"), about(made, "as-of", "lease")[0]
    assert (update.superseded, as_of.aliases, as_of.superseded) == (("640 euros",), ("€640",), ("700 euros",))


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("The rent might go up to 700 euros.", "planned"),
        ("The rent might go up to 700 euros.", "asserted"),
        ("The rent is not 700 euros.", "denied"),
        ("The rent is not 700 euros.", "asserted"),
        ("Is the rent 700 euros?", "asked"),
        ("My cousin pays 700 euros.", "unrelated"),
        ("The rent is 700 euros.", None),
        ("She put the rent up by sixty.", "asserted"),
    ],
)
def test_an_update_that_is_not_plainly_said_leaves_no_gold_answer(potter, text, stance):
    plan, corpus = potter
    made = questions_of(plan, saying(plan, corpus, "raise", text, stance, instead_of="700 euros"))
    assert answers(made, "rent") == {}
    assert "fact" in answers(made, "kiln-name")
    assert any("rent" in notice for notice in made.notices)


@pytest.mark.parametrize(
    ("session", "text", "stance", "key"),
    [
        ("prize", "My rent is 640 euros.", "asserted", "rent"),
        ("prize", "My rent is €640.", None, "rent"),
        ("kiln", "My rent is 700 euros.", "asserted", "rent"),
        ("prize", "I no longer pay 700 euros.", "ended", "rent"),
        ("prize", "The kiln is not called Brunhilde after all.", "denied", "kiln-name"),
        ("prize", "I gave up my stall at Barcelos.", "ended", "fairs"),
    ],
)
def test_a_stray_value_blocks_its_key(potter, session, text, stance, key):
    plan, corpus = potter
    assert answers(questions_of(plan, saying(plan, corpus, session, text, stance)), key) == {}


def test_recalling_an_old_value_blocks_nothing_and_is_listed(potter):
    plan, corpus = potter
    made = questions_of(plan, saying(plan, corpus, "prize", "The rent used to be 640 euros.", "past"))
    assert answers(made, "rent")["update"] == ["700 euros"]
    assert "D5:13" in about(made, "as-of", "lease")[0].also_said_in


@pytest.mark.parametrize("key", ["rent", "fairs", "deposit"])
def test_a_paraphrase_an_invented_member_or_a_settled_unknown_costs_its_questions(potter, key):
    plan, corpus = potter
    assert answers(questions_of(plan, unplanned(corpus, "prize", key)), key) == {}


@pytest.mark.parametrize(("session", "member"), [("raise", "Sintra"), ("prize", "Aveiro")])
def test_a_list_with_an_unsaid_change_is_not_asked(potter, session, member):
    plan, corpus = potter
    spoiled = saying(plan, corpus, session, "Things have changed with the fairs.", instead_of=member)
    assert answers(questions_of(plan, spoiled), "fairs") == {}


def test_a_list_that_one_session_recites_is_not_asked(potter):
    plan, corpus = potter
    spoiled = saying(plan, corpus, "prize", "I have stalls at Barcelos and Sintra.")
    assert answers(questions_of(plan, spoiled), "fairs") == {}


def test_a_value_that_only_the_wrong_speaker_says_is_not_asked(potter):
    plan, corpus = potter
    spoiled = saying(plan, corpus, "kiln", "It is Brunhilde.", instead_of="Brunhilde", speaker="assistant")
    assert answers(questions_of(plan, spoiled), "kiln-name") == {}


def test_a_missing_session_blocks_what_it_could_change(potter):
    plan, corpus = potter
    made = questions_of(plan, corpus.model_copy(update={"sessions": corpus.sessions[:2]}))
    assert answers(made, "rent") == answers(made, "fairs") == {}
    assert {event for question in made.questions for event in question.events} == {"lease", "kiln"}


def test_a_real_agent_costs_the_fact_it_omits_and_the_unknown_it_fills(potter):
    plan, corpus = potter
    agent = {"agent": AgentTrace(), "speaker": "assistant"}
    corpus = saying(plan, corpus, "kiln", "Try your library.", instead_of="Ash and Salt", **agent)
    corpus = saying(plan, corpus, "lease", "The deposit on a studio like that is 1,280 euros.", **agent)
    made = questions_of(plan, corpus)
    assert answers(made, "book") == answers(made, "deposit") == {}


def test_an_event_told_late_has_its_own_date_and_not_its_sessions(potter):
    made = questions_of(*potter)
    assert [q.answer for q in about(made, "when", "burn")] == ["28 April 2025"]
    assert [q.answer for q in about(made, "order", "burn", "raise")] == ["Ines burns her wrist"]
    assert [q.answer for q in about(made, "duration", "lease", "kiln")] == ["41 days"]


def test_daylight_saving_shifts_no_answer():
    bible = POTTER.replace("2025-03-01", "2025-07-01").replace("Europe/Lisbon", "America/New_York")
    made = questions_of(*draft_corpus(bible.replace("dayOffset: 170", "dayOffset: 153")))
    assert [q.answer for q in about(made, "when", "prize")] == ["1 December 2025"]


def test_a_date_that_was_not_said_is_not_asked_or_used(potter):
    plan, corpus = potter
    undated = changed(
        corpus, "raise", lambda s: {"turns": [t.model_copy(update={"times": ()}) for t in s.turns]}
    )
    assert {q.type for q in questions_of(plan, undated).questions if "raise" in q.events} == {
        "update",
        "history",
        "stale-premise",
        "list",
        "count",
    }


def test_overlapping_times_give_no_order_and_coarse_ones_no_duration():
    bible = POTTER.replace("dayOffset: 58", "dayOffset: 58\n    precision: month")
    made = questions_of(*draft_corpus(bible))
    assert [q.answer for q in about(made, "when", "burn")] == ["April 2025"]
    assert about(made, "order", "burn", "kiln") == about(made, "duration", "burn") == []


@pytest.mark.parametrize("title", ["Ines buys a kiln", "Ines buys a second kiln"])
def test_an_event_whose_name_fits_another_is_not_asked_about(title):
    made = questions_of(*draft_corpus(POTTER.replace("Ines wins a prize", title)))
    assert [q for q in made.questions if q.type in ("when", "order", "duration") and "kiln" in q.events] == []


def test_keys_that_share_a_topic_are_not_asked_about():
    bible = POTTER.replace("the name of Ines's kiln", "the monthly rent of Ines's studio")
    made = questions_of(*draft_corpus(bible))
    assert [q for q in made.questions if q.fact in ("rent", "kiln-name") and q.answer] == []


def test_an_own_question_that_holds_its_answer_gives_way():
    bible = POTTER.replace("value: Brunhilde", "value: Brunhilde, question: 'Is the kiln Brunhilde?'")
    (question,) = about(questions_of(*draft_corpus(bible)), "fact")
    assert "Brunhilde" not in question.question


def test_an_adversarial_question_has_no_braces():
    bible = POTTER.replace("the deposit on Ines's studio", "'the {deposit} on the studio'")
    assert "(deposit)" in about(questions_of(*draft_corpus(bible)), "unknown")[0].question


def test_with_two_people_a_false_premise_swaps_them():
    plan, corpus = draft_corpus(POTTER + "partner: {name: Rui, summary: A cook.}\n")
    swapped = about(questions_of(plan, corpus), "false-premise")
    assert {q.fact for q in swapped} == {"rent", "kiln-name"}
    assert all("Rui's" in q.question and "Ines" not in q.question for q in swapped)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ines buys a kiln", "Ines and Rui buy a kiln"),
        ("the book that the assistant recommended", "the name that Rui gave his kiln"),
    ],
)
def test_no_swap_where_it_may_be_true_of_the_other(old, new):
    made = questions_of(*draft_corpus(POTTER.replace(old, new) + "partner: {name: Rui, summary: A cook.}\n"))
    assert answers(made, "kiln-name") == {"fact": ["Brunhilde"]}


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [("700 euros", "640euros", "rent"), ("700 euros", "€640", "rent"), ("Sintra", "'“Barcelos”'", "fairs")],
)
def test_a_value_spelled_anew_is_no_change_and_no_second_member(old, new, key):
    made = questions_of(*draft_corpus(POTTER.replace(old, new)))
    assert answers(made, key) == {}
    assert any(f"spells one value in two ways: {key}" in notice for notice in made.notices)


@pytest.mark.parametrize(
    ("fact", "unknown", "is_asked"),
    [
        ("the town Ines lives in", "the town where Ines lives", False),
        ("where Ines moved", "why Ines moved", True),
        ("the gift Ines gave Marta", "the gift Marta gave Ines", True),
    ],
)
def test_an_unknown_that_rewords_a_fact_is_not_asked(fact, unknown, is_asked):
    bible = POTTER.replace("the name of Ines's kiln", fact).replace("the deposit on Ines's studio", unknown)
    assert bool(answers(questions_of(*draft_corpus(bible)), "deposit")) == is_asked


def test_a_month_is_not_asked_of_an_event_named_for_it():
    bible = POTTER.replace("Ines wins a prize", "Ines wins the August prize\n    precision: month")
    assert about(questions_of(*draft_corpus(bible)), "when", "prize") == []


def test_a_list_member_with_a_comma_reads_as_one():
    plan, corpus = draft_corpus(POTTER.replace("value: Sintra", "value: 'Clay, Fire and Wine'"))
    made = questions_of(plan, corpus)
    assert answers(made, "fairs") == {"list": ['Barcelos, "Clay, Fire and Wine"'], "count": ["2"]}
    assert check_questions(corpus, made.questions) == []
    assert not audit(parse_samples([build_sample(corpus, made.questions, official=False)])).findings


def test_a_swapped_premise_keeps_the_bibles_own_wording():
    bible = POTTER.replace(
        "value: Brunhilde}", "value: Brunhilde, question: 'What does Ines call her oven?'}"
    )
    made = questions_of(*draft_corpus(bible + "partner: {name: Rui, summary: A cook., pronouns: he/him}\n"))
    assert {q.question for q in made.questions if q.fact == "kiln-name"} == {
        "What does Ines call her oven?",
        "What does Rui call his oven?",
    }


@pytest.mark.parametrize("qa", [None, 9])
def test_filler_changes_nothing_but_session_numbers(qa):
    def without_numbers(question_set):
        return [re.sub(r'"D\d+:', '"', question.model_dump_json()) for question in question_set.questions]

    plain, filled = (questions_of(*draft_corpus(POTTER, qa=qa, filler=count)) for count in (0, 12))
    assert without_numbers(plain) == without_numbers(filled)
    assert plain != filled


def test_editing_one_event_leaves_other_questions_as_they_were(potter):
    def others(question_set):
        return {(q.id, q.question, q.answer) for q in question_set.questions if "prize" not in q.events}

    edited = draft_corpus(POTTER.replace("Ines wins a prize", "Ines gets a medal"))
    assert others(questions_of(*edited)) == others(questions_of(*potter))


def test_qa_spreads_over_the_categories_and_reports_a_shortfall(potter):
    assert questions_of(*draft_corpus(POTTER, qa=0)).questions == ()
    eight = questions_of(*draft_corpus(POTTER, qa=8))
    assert sorted(question.category for question in eight.questions) == [1, 1, 2, 2, 4, 4, 5, 5]
    too_many = questions_of(*draft_corpus(POTTER, qa=500))
    assert too_many.questions == questions_of(*potter).questions
    assert f"Only {len(too_many.questions)} of the 500" in too_many.notices[0]


@pytest.mark.parametrize("story", ["example", "ferry-mate", "two-friends"])
def test_the_shipped_stories_questions_pass_the_audit(story):
    plan, corpus = draft_corpus(STORIES / story)
    questions = questions_of(plan, corpus).questions
    report = audit(parse_samples([build_sample(corpus, questions, official=False)]))
    assert {question.category for question in questions} >= {2, 4, 5}
    # That one warning is a guess from shared words, and an unknown is meant to share them.
    assert [f.message for f in report.findings] == []
