"""The ten hard types, the author's own questions, and what a question may not give away."""

import json

import pytest

from loom_pipeline.checks.evidence import check_questions
from loom_pipeline.questions.computed import BUILDERS
from loom_pipeline.story.question import HARD_TYPES, QUESTION_TYPES
from tests.questions.stories import (
    POTTER,
    STORIES,
    answers,
    changed,
    questions_of,
    saying,
    stand_in_corpus,
    unplanned,
)
from tests.sample_corpus import draft_corpus

HARD = """
persona: {name: Ines, summary: A potter.}
startDate: "2025-03-01"
timezone: Europe/Lisbon
settings: {turns: 20, gapDays: 0}
people: [{name: Odile}, {name: Bashir}]
events:
  - id: lease
    dayOffset: 0
    title: Ines signs a lease
    facts:
      - {key: studio, about: the town of Ines's studio, value: Gaia}
      - {key: parking, about: Ines's parking space, value: bay 14, dependsOn: studio}
      - {key: bus, about: Ines's bus, value: the 207}
      - {key: landlord, about: Ines's landlord, value: Odile}
      - {key: clay, about: Ines's spending on clay, kind: amount, value: 42 euros}
  - id: clinic
    dayOffset: 20
    title: Ines visits the clinic
    facts:
      - {key: allergy, about: the allergy of Ines's father, value: penicillin}
      - {key: birthplace, about: the birthplace of Ines's father, value: Viseu}
      - {key: overdraft, about: Ines's overdraft, value: 913 euros}
      - {key: bus, value: the 502, if: {key: studio, value: Matosinhos}}
      - {key: odile-town, about: the town where Odile lives, value: Faro}
      - {key: clay, value: 30 euros}
  - id: records
    dayOffset: 40
    title: Ines sorts the family records
    facts:
      - {key: allergy, value: sulfa drugs, change: corrected}
      - {key: birthplace, value: Braga, change: disputed}
      - {key: overdraft, change: forgotten}
      - {key: inspection, about: the kiln inspection, kind: plan, dueOffset: 120}
      - {key: bashir-town, about: the town where Bashir lives, value: Tavira}
  - id: move
    dayOffset: 70
    title: Ines hires a van
    facts:
      - {key: studio, value: Matosinhos}
      - {key: landlord, value: Bashir}
      - {key: clay, value: 54 euros}
  - id: call
    dayOffset: 100
    title: Ines phones the council
    facts:
      - {key: inspection, dueOffset: 130}
questions:
  - {question: "Has Ines changed both of them?", answer: "Yes", facts: [studio, landlord], category: 3}
  - {question: "What colour was the van?", events: [move]}
"""
CHINESE = """
persona: {name: 林夏, summary: 一个开书店的人。}
partner: {name: 周远, summary: 她的朋友。}
language: zh
startDate: "2025-03-01"
timezone: Asia/Shanghai
settings: {turns: 20, gapDays: 0}
people: [{name: 陈素芬}]
events:
  - id: lease
    dayOffset: 0
    title: 林夏租下店面
    facts:
      - {key: street, about: 林夏的书店所在的街道, value: 梧桐路}
      - {key: parking, about: 林夏的车位, value: 地库十四号, dependsOn: street}
      - {key: bus, about: 林夏坐的公交, value: 滨江专线, if: {key: street, value: 青石巷}}
      - {key: landlord, about: 林夏的房东, value: 陈素芬}
      - {key: paper, about: 林夏买包装纸的花费, kind: amount, value: 42元}
      - {key: allergy, about: 周远的过敏原, value: 青霉素, speaker: assistant}
  - id: clinic
    dayOffset: 20
    title: 林夏去诊所
    facts:
      - {key: birthplace, about: 林夏父亲的出生地, value: 绍兴}
      - {key: debt, about: 林夏的欠款, value: 9130元}
      - {key: town, about: 陈素芬住的城市, value: 嘉兴}
      - {key: check, about: 书店的消防检查, kind: plan, dueOffset: 120}
  - id: move
    dayOffset: 70
    title: 林夏雇了货车
    facts:
      - {key: street, value: 青石巷}
      - {key: paper, value: 84元}
      - {key: allergy, value: 磺胺, change: corrected, speaker: assistant}
      - {key: birthplace, value: 宁波, change: disputed}
      - {key: debt, change: forgotten}
      - {key: check, change: cancelled}
"""


@pytest.fixture(scope="module")
def hard():
    return draft_corpus(HARD)


def of_type(made, kind):
    return [question for question in made.questions if question.type == kind]


def unsaying(corpus, key, words):
    """The session with those words blanked out, and all else as it was."""

    def blanked(turn):
        values = tuple(value for value in turn.values if value.quote != words)
        return turn.model_copy(update={"text": turn.text.replace(words, "x" * len(words)), "values": values})

    return changed(corpus, key, lambda session: {"turns": tuple(map(blanked, session.turns))})


def hard_answers(made):
    found = {}
    for question in made.questions:
        if question.type in HARD_TYPES:
            found.setdefault(question.type, set()).add(question.answer or question.adversarial_answer)
    return found


def test_every_type_has_a_builder():
    assert BUILDERS.keys() == QUESTION_TYPES.keys()


def test_each_hard_type_has_its_gold_answer(hard):
    made = questions_of(*hard)
    assert hard_answers(made) == {
        "cascade": {"the 502"},
        "corrected": {"sulfa drugs"},
        "chain": {"Tavira"},
        "total": {"126 euros", "72 euros"},
        "history": {"Gaia, Matosinhos", "the 207, the 502", "Odile, Bashir"},
        "disputed": {"The chat gives both Viseu and Braga, and they conflict"},
        "stale-premise": {"Matosinhos", "the 502", "Bashir"},
        "plan": {"9 July 2025"},
        "lapsed": {"bay 14"},
        "forgotten": {"913 euros"},
    }
    (chain,), (plan,) = of_type(made, "chain"), of_type(made, "plan")
    assert "Ines's landlord" in chain.question
    assert (chain.superseded, plan.superseded) == (("Faro",), ("29 June 2025",))
    assert [answers(made, key).keys() for key in ("allergy", "birthplace", "overdraft")] == [
        {"corrected"},
        {"disputed"},
        {"forgotten"},
    ]
    assert check_questions(hard[1], made.questions) == []


def test_two_people_in_chinese_get_all_ten(model_server):
    plan, corpus = stand_in_corpus(model_server, CHINESE)
    made = questions_of(plan, corpus)
    assert hard_answers(made) == {
        "cascade": {"滨江专线"},
        "corrected": {"磺胺"},
        "chain": {"嘉兴"},
        "total": {"126元"},
        "history": {"梧桐路, 青石巷"},
        "disputed": {"对话中既说是绍兴，又说是宁波，两者矛盾"},
        "stale-premise": {"青石巷"},
        "plan": {"已取消"},
        "lapsed": {"地库十四号"},
        "forgotten": {"9130元"},
    }
    assert of_type(made, "chain")[0].question == "林夏的房东住的城市是哪里？"
    assert check_questions(corpus, made.questions) == []


def test_the_shipped_story_gives_all_ten():
    assert hard_answers(questions_of(*draft_corpus(STORIES / "night-baker"))).keys() == set(HARD_TYPES)


@pytest.mark.parametrize(
    ("session", "words", "lost"),
    [
        ("move", "Matosinhos", {"cascade", "lapsed"}),
        ("clinic", "the 502", {"cascade"}),
        ("lease", "bay 14", {"lapsed"}),
        ("lease", "Gaia", {"lapsed"}),
        ("records", "sulfa drugs", {"corrected"}),
        ("clinic", "penicillin", {"corrected"}),
        ("records", "Braga", {"disputed"}),
        ("clinic", "913 euros", {"forgotten"}),
        ("move", "Bashir", {"chain"}),
        ("records", "Tavira", {"chain"}),
        ("clinic", "30 euros", {"total"}),
        ("call", "July", {"plan"}),
    ],
)
def test_one_unsaid_link_costs_the_questions_that_rest_on_it(hard, session, words, lost):
    plan, corpus = hard
    made = questions_of(plan, unsaying(corpus, session, words))
    assert set(HARD_TYPES) - hard_answers(made).keys() == lost


def test_statements_that_the_analyzer_does_not_confirm_prove_nothing(hard):
    plan, corpus = hard
    for key in ("clinic", "records"):
        corpus = changed(
            corpus, key, lambda s: {"analysis": s.analysis.model_copy(update={"confirmations": ()})}
        )
    made = questions_of(plan, corpus)
    assert answers(made, "allergy") == answers(made, "overdraft") == {}
    assert "the 502" not in str(answers(made, "bus"))


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("My bus is the 502.", "bus"),
        ("My parking space is bay 14.", "parking"),
        ("I owe 913 euros.", "overdraft"),
    ],
)
def test_a_chat_that_settles_or_leaks_a_value_costs_its_key(hard, text, key):
    plan, corpus = hard
    assert answers(questions_of(plan, saying(plan, corpus, "call", text)), key) == {}


def test_an_invented_amount_costs_the_total_and_a_doubt_passes_down_a_rule(hard):
    plan, corpus = hard
    made = questions_of(plan, unplanned(unplanned(corpus, "call", "clay"), "move", "studio"))
    assert answers(made, "clay") == answers(made, "bus") == answers(made, "parking") == {}


def test_a_forgotten_value_stands_only_in_its_own_question(hard):
    plan, corpus = hard
    said = "My overdraft is 913 euros, and the allergy of my father is penicillin."
    made = questions_of(plan, saying(plan, corpus, "clinic", said, instead_of="penicillin"))
    holding = [q for q in made.questions if "913" in json.dumps(q.model_dump(exclude={"id"}))]
    assert [(q.type, "913" in q.question) for q in holding] == [("forgotten", False)]
    assert "penicillin" in of_type(made, "corrected")[0].quotes


def test_a_rule_may_wait_for_a_value_by_its_alias():
    bible = HARD.replace("value: Matosinhos}}", "value: the harbour district}}")
    plan, corpus = draft_corpus(
        bible.replace("value: Matosinhos}", "value: Matosinhos, aliases: [the harbour district]}")
    )
    made = questions_of(plan, corpus)
    assert hard_answers(made)["cascade"] == {"the 502"}
    assert check_questions(corpus, made.questions) == []


def test_a_topic_in_the_past_tense_does_not_lapse():
    made = questions_of(*draft_corpus(HARD.replace("Ines's parking space", "the space that Ines rented")))
    assert "lapsed" not in hard_answers(made)
    assert any("past tense" in notice for notice in made.notices)


def test_a_change_told_late_cites_its_date():
    made = questions_of(*draft_corpus(HARD.replace("dayOffset: 70", "dayOffset: 70\n    toldOffset: 110")))
    assert hard_answers(made)["cascade"] == {"the 502"}
    assert any("van" in quote for quote in of_type(made, "cascade")[0].quotes)


def test_a_change_that_may_have_come_before_the_rule_proves_nothing():
    late = "dayOffset: 25\n    toldOffset: 110\n    precision: month"
    made = questions_of(*draft_corpus(HARD.replace("dayOffset: 70", late)))
    assert "cascade" not in hard_answers(made)


@pytest.mark.parametrize(("change", "answer"), [("cancelled", "cancelled"), ("done", "9 June 2025")])
def test_a_plan_that_ended(change, answer):
    made = questions_of(*draft_corpus(HARD.replace("dueOffset: 130", f"change: {change}")))
    assert answers(made, "inspection") == {"plan": [answer]}


def test_the_gate_recomputes_every_hard_answer(hard):
    questions = [question for question in questions_of(*hard).questions if question.type in HARD_TYPES]
    for question in questions:
        wrong = question.model_copy(update={"answer" if question.answer else "adversarial_answer": "Zzyzx"})
        assert "answer-unsupported" in [finding.code for finding in check_questions(hard[1], [wrong])]


def test_the_authors_questions_cite_their_facts_and_go_with_them(hard):
    plan, corpus = hard
    both, van = sorted(of_type(questions_of(plan, corpus), "custom"), key=lambda question: question.category)
    assert (both.source, both.category, both.answer, van.category, van.answer) == (
        "author",
        3,
        "Yes",
        5,
        None,
    )
    assert all(value in " ".join(both.quotes) for value in ("Gaia", "Matosinhos", "Odile", "Bashir"))
    made = questions_of(plan, unsaying(corpus, "lease", "Gaia"))
    assert [question.question for question in of_type(made, "custom")] == [van.question]
    assert any("Has Ines changed both" in notice for notice in made.notices)


def test_a_question_uses_no_name_that_the_chat_never_says():
    own = "value: Brunhilde, question: 'What does Frank call the kiln?'"
    (question,) = of_type(questions_of(*draft_corpus(POTTER.replace("value: Brunhilde", own))), "fact")
    assert question.question == "What is Ines's kiln called?"
    assert "What does Frank call the kiln?" in question.other_wordings


@pytest.mark.parametrize(
    ("about", "decoy"),
    [
        ("the deposit on Ines's kiln", ["640 euros"]),
        ("the name of the cat in Ines's studio", ["Brunhilde"]),
        ("the landlord of Ines's studio", None),
        ("the colour of Ines's kiln", None),
    ],
)
def test_a_decoy_is_of_the_kind_that_is_asked_for(about, decoy):
    bible = POTTER.replace("the deposit on Ines's studio, decoy: 640 euros", about)
    assert answers(questions_of(*draft_corpus(bible)), "deposit").get("unknown") == decoy


@pytest.mark.parametrize("seed", range(4))
def test_no_frame_marks_a_question_as_unanswerable(seed):
    bible = POTTER.replace("the monthly rent of Ines's studio", "Ines's rent")
    for story in (bible, STORIES / "ferry-mate") if seed == 0 else (bible,):
        questions = questions_of(*draft_corpus(story, seed=seed)).questions
        for frame in (
            "figure did the assistant give",
            "assistant suggest",
            "change to after",
            "took over as",
        ):
            unanswerable = [question.category == 5 for question in questions if frame in question.question]
            assert sum(unanswerable) <= len(unanswerable) / 2


def test_types_chooses_the_mix_and_qa_spreads_over_it():
    assert {q.type for q in questions_of(*draft_corpus(HARD, types="hard")).questions} == set(HARD_TYPES)
    assert sorted(q.type for q in questions_of(*draft_corpus(HARD, types="hard", qa=10)).questions) == sorted(
        HARD_TYPES
    )
    made = questions_of(*draft_corpus(POTTER, types="when,chain,inference"))
    assert {question.type for question in made.questions} == {"when"}
    assert "no question of these types: chain" in made.notices[0]
    assert "Only a model writes inference" in made.notices[1]


def test_a_checkpoint_has_the_answers_of_its_time():
    made = questions_of(*draft_corpus(HARD, checkpoints=9))
    at = {checkpoint.after_session: checkpoint for checkpoint in made.checkpoints}
    assert list(at) == [1, 2, 3, 4]
    assert [answers(at[n], "bus").get("fact") for n in at] == [["the 207"]] * 3 + [None]
    assert [answers(at[n], "clay")["total"][0] for n in (2, 3)] == ["72 euros", "72 euros"]
    assert [q.answer for n in (2, 4) for q in of_type(at[n], "chain")] == ["Faro", "Tavira"]
    assert answers(at[2], "allergy") == answers(at[2], "overdraft") == {}
    assert answers(at[3], "inspection") == {"plan": ["29 June 2025"]}
    ids = [question.id for each in (made, *made.checkpoints) for question in each.questions]
    assert len(set(ids)) == len(ids)
    assert "room for only 4 of the 9" in made.notices[0]
    without_plan = made.reviewed([question for question in made.questions if question.type != "plan"])
    assert answers(without_plan.checkpoints[2], "inspection") == {}


def test_a_topic_whose_values_are_people_is_asked_with_who():
    made = questions_of(*draft_corpus(HARD.replace("Ines's landlord", "the secretary of Ines's guild")))
    asked = [q for q in made.questions if q.fact == "landlord" and q.type != "stale-premise"]
    assert {"history", "update", "as-of"} <= {question.type for question in asked}
    assert all("who " in question.question.lower() for question in asked)


def test_an_own_question_shows_a_history_to_be_of_people():
    bible = HARD.replace("people: [{name: Odile}, {name: Bashir}]", "")
    own = "the secretary of Ines's guild, question: 'Who takes the minutes?'"
    made = questions_of(*draft_corpus(bible.replace("Ines's landlord", own)))
    (history,) = (question for question in of_type(made, "history") if question.fact == "landlord")
    assert "who has the secretary" in history.question.lower()


@pytest.mark.parametrize(
    ("own", "is_used"),
    [
        ("Where does Ines park?", True),
        ("Where does Ines park when she works?", True),
        ("What's the spot for Ines's new van?", True),
        ("Which space holds Ines's van?", True),
        ("Who looks after Ines's van?", True),
        ("In which bay does Ines park?", True),
        ("Where does Ines park before the move?", False),
        ("Which space did Ines get?", False),
        ("Which space came with the studio that Ines has?", False),
    ],
)
def test_a_lapsed_value_is_asked_in_the_bibles_words_or_a_notice_says_why_not(own, is_used):
    bible = HARD.replace("dependsOn: studio", f'dependsOn: studio, question: "{own}"')
    made = questions_of(*draft_corpus(bible))
    assert (own[1:-1] in of_type(made, "lapsed")[0].question) == is_used
    assert any("`question` of: parking" in notice for notice in made.notices) != is_used


@pytest.mark.parametrize(
    ("own", "decoy"),
    [
        ("question: 'Who is the vet of Ines?'", "Odile"),
        ("question: 'Which town is Ines from?', decoy: Faro", "Faro"),
        ("question: 'Which town is Ines from?', decoy: Lagos", "Lagos"),
        ("question: 'Why is Ines afraid of geese?'", "Ines signs a lease"),
    ],
)
def test_an_authors_unanswerable_question_needs_no_facts(own, decoy):
    plan, corpus = draft_corpus(HARD.replace('question: "What colour was the van?", events: [move]', own))
    asked = [each for each in of_type(questions_of(plan, corpus), "custom") if each.category == 5]
    assert [question.adversarial_answer for question in asked] == [decoy]
    assert check_questions(corpus, asked) == []


@pytest.mark.parametrize("key", ["overdraft", "inspection"])
def test_an_authors_question_on_a_forgotten_key_cites_only_the_request(key):
    bible = HARD.replace("dueOffset: 130", "change: forgotten").replace("events: [move]", f"facts: [{key}]")
    plan, corpus = draft_corpus(bible)
    (question,) = (each for each in of_type(questions_of(plan, corpus), "custom") if each.category == 5)
    assert len(question.quotes) == 1 and "forget" in question.quotes[0]
    assert not any(secret in question.model_dump_json() for secret in ("913 euros", "June"))
    assert check_questions(corpus, [question]) == []


@pytest.mark.parametrize("value", ["bay 14", "bay 2"])
def test_a_key_that_is_restored_after_a_lapse_is_asked_again(value):
    plan, corpus = draft_corpus(
        HARD.replace("key: inspection, dueOffset: 130", f"key: parking, value: {value}")
    )
    made = questions_of(plan, corpus)
    asked = answers(made, "parking")
    assert asked["update"] == [value] and "lapsed" not in asked
    assert check_questions(corpus, made.questions) == []


def test_a_value_that_a_rule_replaced_is_asked_in_the_bibles_words():
    own = "value: the 207, question: 'On which line does Ines start her day?'"
    (question,) = of_type(questions_of(*draft_corpus(HARD.replace("value: the 207", own))), "cascade")
    assert question.question.endswith(", on which line does Ines start her day?")
