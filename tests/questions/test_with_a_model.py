import json
import shutil
from collections import Counter

import pytest

from loom_pipeline.checks.evidence import check_questions
from loom_pipeline.errors import ProviderError
from loom_pipeline.questions.estimate import estimate_question_calls
from tests.model_server import Fault
from tests.questions.stories import POTTER, STORIES, answers, changed, questions_of, saying, stand_in_corpus
from tests.sample_corpus import draft_corpus

WITHOUT_FACTS = """
persona: {name: Noor Haddad, summary: A nurse who is learning the cello.}
startDate: "2025-07-01"
timezone: America/New_York
events:
  - {id: cello, dayOffset: 0, title: Noor rents a cello, detail: She names the scratched thing Walter.}
  - {id: recital, dayOffset: 153, title: Noor plays in her first recital, causedBy: [cello]}
"""
CHINESE = """
persona: {name: 林夏, summary: 一个开书店的人。}
language: zh
startDate: "2025-03-01"
timezone: Asia/Shanghai
events:
  - {id: lease, dayOffset: 0, title: 林夏租下店面}
  - {id: opening, dayOffset: 50, title: 书店开业, causedBy: [lease]}
"""


def is_writing(prompt):
    return prompt.system.startswith("You write questions")


def judging(faulty):
    """A second look that faults the items whose JSON holds this text."""

    def intercept(prompt, _reply):
        if is_writing(prompt):
            return None
        items = json.loads(prompt.user_text)["items"]
        verdicts = {item["item"]: "faulty" if faulty in json.dumps(item) else "sound" for item in items}
        return json.dumps({"judgements": [{"item": n, "verdict": v} for n, v in verdicts.items()]})

    return intercept


def test_a_chinese_bible_without_facts_is_filled_in_chinese(model_server):
    plan, corpus = stand_in_corpus(model_server, CHINESE, qa=40)
    questions = questions_of(plan, corpus, model_server).questions
    assert len(questions) == 40
    assert all(question.question.endswith("？") for question in questions)
    assert {q.answer for q in questions if q.source == "computed"} == {
        "2025年3月1日",
        "2025年4月20日",
        "50天",
        "林夏租下店面",
    }
    assert check_questions(corpus, questions) == []


@pytest.mark.parametrize("count", [8, 40])
def test_a_bible_without_facts_is_filled_and_a_rerun_is_free(model_server, tmp_path, count):
    plan, corpus = draft_corpus(WITHOUT_FACTS, qa=count)
    made = questions_of(plan, corpus, model_server, tmp_path)
    calls = len(model_server.requests)
    assert len(made.questions) == count
    assert {question.category for question in made.questions} == {1, 2, 3, 4, 5}
    assert all((q.source == "computed") == (q.category == 2) for q in made.questions)
    assert check_questions(corpus, made.questions) == []
    assert made.usage.calls == calls <= 2 + count // 6
    assert questions_of(plan, corpus, model_server, tmp_path) == made
    filled = questions_of(*draft_corpus(WITHOUT_FACTS, qa=count, filler=6), model_server, tmp_path)
    assert [q.question for q in filled.questions] == [q.question for q in made.questions]
    assert len(model_server.requests) == calls


def test_without_qa_and_without_doubtful_types_no_call_is_made(model_server):
    assert questions_of(*draft_corpus(WITHOUT_FACTS), model_server).questions
    assert not model_server.requests


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("I also have a stall at the fair in Zamora.", "fairs"),
        ("The deposit was two months, like in Zamora.", "deposit"),
    ],
)
def test_the_second_look_sees_an_invented_detail_until_it_is_edited_out(model_server, tmp_path, text, key):
    plan, corpus = draft_corpus(POTTER)
    model_server.intercept = judging("Zamora")
    assert answers(questions_of(plan, saying(plan, corpus, "burn", text), model_server, tmp_path), key) == {}
    assert answers(questions_of(plan, corpus, model_server, tmp_path), key)
    assert answers(questions_of(plan, saying(plan, corpus, "burn", text), model_server, tmp_path), key) == {}


def test_an_edit_that_no_question_depends_on_makes_no_call(model_server, tmp_path):
    plan, corpus = draft_corpus(STORIES / "ferry-mate")
    made = questions_of(plan, corpus, model_server, tmp_path)
    calls = len(model_server.requests)
    edited = saying(plan, corpus, corpus.sessions[17].key, "Zebras juggle marmalade.")
    assert questions_of(plan, edited, model_server, tmp_path) == made
    assert len(model_server.requests) == calls <= 6


@pytest.mark.parametrize(
    ("session", "text", "instead_of", "rechecked"),
    [
        ("lease", "The monthly rent of my studio comes to 640 euros.", "640 euros", set()),
        ("burn", "I swept the floor.", None, set()),
        ("burn", "I paid two months up front for the studio.", None, {"deposit"}),
        ("lease", "The monthly rent is 640 euros, and the deposit is the same.", "640 euros", {"deposit"}),
        ("burn", "A stall at one more fair is mine.", None, {"fairs"}),
    ],
)
def test_an_edit_rechecks_only_the_questions_that_it_bears_on(
    model_server, tmp_path, session, text, instead_of, rechecked
):
    plan, corpus = draft_corpus(POTTER)
    corpus = saying(plan, corpus, "prize", "I never got round to asking about the deposit.")
    questions_of(plan, corpus, model_server, tmp_path)
    calls = len(model_server.requests)
    questions_of(plan, saying(plan, corpus, session, text, instead_of=instead_of), model_server, tmp_path)
    items = [
        item for prompt in model_server.requests[calls:] for item in json.loads(prompt.user_text)["items"]
    ]
    asked = " ".join(item.get("question") or item["list"] for item in items)
    assert {key for key in ("deposit", "fairs") if key in asked} == rechecked
    assert len(items) == len(rechecked)


def test_a_model_that_writes_nonsense_costs_only_what_needed_it(model_server, tmp_path):
    plan, corpus = draft_corpus(POTTER, qa=30)
    model_server.intercept = lambda prompt, reply: "I like turtles."
    made = questions_of(plan, corpus, model_server, tmp_path)
    assert {q.type for q in made.questions} >= {"when", "update", "fact"}
    assert {q.type for q in made.questions}.isdisjoint({"list", "count", "unknown", "false-premise"})
    assert sum("no valid reply" in notice for notice in made.notices) == 2
    model_server.intercept = lambda *_: None
    mended = questions_of(plan, corpus, model_server, tmp_path)
    assert mended.questions == questions_of(plan, corpus, model_server, tmp_path / "clean").questions
    assert len(mended.questions) == 30
    assert any("turtles" in path.read_text() for path in (tmp_path / "refused").iterdir())


def test_a_failed_call_is_raised_after_the_others_are_stored(model_server, tmp_path):
    plan, corpus = draft_corpus(POTTER, qa=60)
    model_server.script(Fault(status=400))
    with pytest.raises(ProviderError):
        questions_of(plan, corpus, model_server, tmp_path)
    assert len(model_server.requests) > 1
    paid = len(model_server.requests) - 1
    made = questions_of(plan, corpus, model_server, tmp_path)
    assert len(made.questions) == 60
    assert made.usage.calls == len(model_server.requests) - 1 > paid


SAID = "I mended the shelf with a broom handle. I might buy a pugmill. The rent is 640 euros."
SOUND = {
    "type": "fact",
    "question": "What did Ines use to repair her shelf?",
    "answer": "a broom handle",
    "evidence": [{"turn": "B13", "speaker": "Ines", "quote": "mended the shelf with a broom handle"}],
}


def citing(**changes):
    return {"evidence": [SOUND["evidence"][0] | changes]}


def written_from(model_server, *proposals):
    plan, corpus = draft_corpus(POTTER, qa=200)
    corpus = saying(plan, corpus, "lease", SAID)

    def intercept(prompt, _reply):
        if not is_writing(prompt):
            return None
        task = json.loads(prompt.user_text)
        is_mine = any(t["text"] == SAID and t["turn"] == "B13" for t in task["turns"])
        return json.dumps({"questions": proposals if is_mine and not task["already_asked"] else []})

    model_server.intercept = intercept
    made = questions_of(plan, corpus, model_server)
    return [question for question in made.questions if question.source == "model"], " ".join(made.dropped)


def test_a_sound_question_is_kept_once(model_server):
    (kept,), dropped = written_from(
        model_server, SOUND, SOUND | {"question": "What did Ines use on her shelf?"}
    )
    assert (kept.type, kept.answer, kept.evidence) == ("fact", "a broom handle", ("D1:13",))
    assert kept.quotes == ("I mended the shelf with a broom handle.",)
    assert "repeats another" in dropped


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (citing(quote="fixed the shelf"), "misquotes"),
        (citing(turn="B99"), "misquotes"),
        (citing(speaker="Assistant"), "wrong speaker"),
        ({"question": "What did the assistant use to repair a shelf?"}, "wrong speaker"),
        ({"answer": "a mop handle"}, "evidence lacks"),
        ({"question": "Which broom handle did Ines use?"}, "holds its own answer"),
        ({"question": "What did Ines use to repair her shelf on 2 March 2025?"}, "has a date"),
        ({"question": "What did Ines use to repair her shelf yesterday?"}, "has a date"),
        (citing(quote="buy a pugmill") | {"question": "What did Ines buy?", "answer": "a pugmill"}, "a plan"),
        (citing(quote="640 euros") | {"question": "What does Ines pay?", "answer": "640 euros"}, "ledger"),
        ({"type": "unknown", "question": "What is the name of Ines's kiln?"}, "ledger"),
        ({"type": "cause"}, "single session"),
        ({"type": "when"}, "malformed"),
        ({"evidence": []}, "malformed"),
    ],
)
def test_a_faulty_question_is_dropped(model_server, fault, reason):
    kept, dropped = written_from(model_server, SOUND | fault)
    assert kept == []
    assert reason in dropped


def test_an_adversarial_question_that_can_be_answered_gives_its_place_to_another(model_server):
    model_server.intercept = judging("unanswerable")
    made = questions_of(*draft_corpus(WITHOUT_FACTS, qa=8), model_server)
    assert len(made.questions) == 8
    assert all(question.category != 5 for question in made.questions)


def test_types_limits_what_a_model_writes(model_server):
    made = questions_of(*draft_corpus(POTTER, qa=12, types="inference,when"), model_server)
    assert Counter(question.type for question in made.questions) == {"inference": 7, "when": 5}


ANOTHER_EVENT = (
    "  - {id: glaze, dayOffset: 110, title: Ines mixes a copper glaze, detail: It turns out green.}\n"
)


@pytest.mark.parametrize("count", [60, 1000])
def test_a_new_event_costs_what_the_estimate_says(model_server, tmp_path, count):
    plan, corpus = draft_corpus(POTTER, qa=count)
    before = questions_of(plan, corpus, model_server, tmp_path)
    calls = len(model_server.requests)
    stored = {
        session.key: {"turns": session.turns, "analysis": session.analysis} for session in corpus.sessions
    }
    edited, corpus = draft_corpus(POTTER.replace("unknowns:", f"{ANOTHER_EVENT}unknowns:"), qa=count)
    for key in stored:
        corpus = changed(corpus, key, lambda session: stored[session.key])
    made = questions_of(edited, corpus, model_server, tmp_path)
    assert len(made.questions) >= len(before.questions)
    writing = [prompt.user_text for prompt in model_server.requests[calls:] if is_writing(prompt)]
    assert all("glaze" in text for text in writing)
    estimate = estimate_question_calls(edited, plan.settings, 1 / len(corpus.sessions))
    assert len(model_server.requests) - calls <= 2 * estimate.calls


def test_questions_that_only_the_reply_cache_holds_are_not_paid_for_again(model_server, tmp_path):
    """As in a home of the first release, whose requests differ from today's."""
    before = questions_of(*draft_corpus(POTTER, qa=60), model_server, tmp_path)
    shutil.rmtree(tmp_path / "proposals")
    calls = len(model_server.requests)
    made = questions_of(*draft_corpus(POTTER, qa=59), model_server, tmp_path)
    assert set(made.questions) < set(before.questions)
    assert len(model_server.requests) == calls
