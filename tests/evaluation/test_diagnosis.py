"""Rows, honest recall, and the stage that failed."""

import json
import math

import pytest

from loom_pipeline import MemoryHit, evaluate
from loom_pipeline.evaluation.hit_matching import HitMatcher
from loom_pipeline.formats.locomo_reader import parse_samples
from tests.evaluation.broken_systems import FAULTS, RanksBadly
from tests.evaluation.conftest import as_model
from tests.evaluation.memory_service import Service, WordStore


def memory_that(finds=None, answers=None):
    """`finds` is given every turn and the query."""

    class Memory:
        def __init__(self):
            self.turns = []

        def add(self, session):
            self.turns += session.turns

    if finds:
        Memory.search = lambda self, question, k: finds(self.turns, question)
    if answers:
        Memory.answer = lambda self, question: answers(question)
    return Memory


def cited(*ids):
    return lambda turns, query: [
        MemoryHit(turn.text, [turn.id]) for each in ids for turn in turns if turn.id == each
    ]


@pytest.mark.parametrize("has_reader", [False, True])
@pytest.mark.parametrize(("store", "fault"), [*FAULTS.items(), (WordStore, None)])
def test_a_broken_system_is_told_its_real_fault(
    long_dataset, tmp_path, model_server, store, fault, has_reader
):
    model = as_model(model_server) if has_reader else None
    with Service(store).running() as service:
        run = evaluate(long_dataset, service.url, model=model, out=tmp_path)
    assert run.summary["main_failure"] == fault
    assert len(run.summary["failures"]) <= 1


class CapsItsHitsAndRanksBadly(RanksBadly):
    """Half of what it holds never comes back, however many hits are asked for."""

    def search(self, query, k):
        others = [
            each for each in self.messages if query not in each["content"] and "small" in each["content"]
        ]
        return others[len(query) :][: min(k, 20)]


def test_nothing_is_called_lost_where_held_turns_are_not_found_either(long_dataset, tmp_path):
    with Service(CapsItsHitsAndRanksBadly).running() as service:
        run = evaluate(long_dataset, service.url, out=tmp_path)
    assert run.summary["failures"] == {"not-retrieved": 10}
    assert {each["stored"] for row in run.questions for each in row["evidence"]} == {None}


@pytest.mark.parametrize(("lost", "main"), [(3, "not-retrieved"), (4, "not-stored")])
def test_much_loss_leads_although_more_is_missed_in_ranking(long_dataset, lost, main):
    gone = [f"D{number}:1" for number in (7, 8, 9, 10)][:lost]

    def finds(turns, query):
        kept = [turn for turn in turns if turn.id not in gone]
        return [MemoryHit(turn.text, [turn.id]) for turn in kept if turn.text == query]

    summary = evaluate(long_dataset, memory_that(finds)).summary
    assert summary["failures"] == {"not-stored": lost, "not-retrieved": 10 - lost}
    assert summary["main_failure"] == main


def test_what_was_held_at_a_checkpoint_can_be_lost_by_the_end(dataset, sample):
    pet = sample["qa"][2]
    extras = {"checkpoints": [{"after_session": 1, "qa": [pet]}]}
    dataset.write_text(json.dumps([sample | {"qa": [pet], "loom": extras}]))
    last_session = memory_that(lambda turns, query: [turn.text for turn in turns[-3:]])
    summary = evaluate(dataset, last_session, checkpoints=True).summary
    assert (summary["checkpoints"][0]["failures"], summary["failures"]) == ({}, {"not-stored": 1})


def test_what_was_held_at_one_checkpoint_can_be_lost_by_the_next(long_dataset):
    (sample,) = json.loads(long_dataset.read_text())
    pet = sample["qa"][6]
    extras = {"checkpoints": [{"after_session": number, "qa": [pet]} for number in (7, 12)]}
    long_dataset.write_text(json.dumps([sample | {"loom": extras}]))
    last_session = memory_that(lambda turns, query: [turn.text for turn in turns[-6:]])
    points = evaluate(long_dataset, last_session, checkpoints=True).summary["checkpoints"]
    assert [each["failures"] for each in points] == [{}, {"not-stored": 1}]


def test_a_restart_among_the_questions_is_not_scored_as_bad_recall(long_dataset, tmp_path):
    class Restarts(WordStore):
        searches = 0

        def search(self, query, k):
            self.searches += 1
            return super().search(query, k) if self.searches <= 4 else []

    with Service(Restarts).running() as service:
        summary = evaluate(long_dataset, service.url, out=tmp_path).summary
    assert summary["failures"] == {"error": 6} and "restart" in summary["notices"][0]


def test_the_probe_comes_last_and_can_be_left_out(long_dataset, tmp_path):
    with Service(RanksBadly).running() as service:
        evaluate(long_dataset, service.url, out=tmp_path)
        asked = ["?" in request["query"] for request in service.sent_to("/search")]
        assert asked[:10] == [True] * 10 and len(asked) > 10 and not any(asked[10:])
        service.requests.clear()
        run = evaluate(long_dataset, service.url, probe=False, out=tmp_path)
    assert len(service.sent_to("/search")) == 10
    assert run.questions[0]["evidence"][0]["stored"] is None


def test_the_files_own_record_of_values_shows_a_dropped_update(dataset, sample):
    values = [{"dia_id": f"D{n}:1", "fact": "dose", "value": f"{20 * n} mg"} for n in (1, 2)]
    when = {"question": "When did the dose go up?", "answer": "June", "category": 2, "evidence": ["D2:1"]}
    dataset.write_text(json.dumps([sample | {"qa": [when], "loom": {"sessions": [{"values": values}]}}]))
    assert evaluate(dataset, memory_that(cited("D1:1"))).summary["failures"] == {"stale": 1}
    assert evaluate(dataset, memory_that(cited("D1:2"))).summary["failures"] == {"not-stored": 1}


def test_a_stale_answer_is_blamed_on_the_loss_of_old_sessions_where_that_is_the_cause(dataset, sample):
    as_of = sample["qa"][0] | {
        "type": "as-of",
        "answer": "20 mg",
        "superseded": ["40 mg"],
        "evidence": ["D1:1"],
    }
    dataset.write_text(json.dumps([sample | {"qa": [as_of]}]))
    assert evaluate(dataset, memory_that(cited("D2:1"), lambda _: "40 mg")).summary["failures"] == {
        "not-stored": 1
    }


@pytest.mark.parametrize(
    ("answers", "failures"),
    [
        (["40 mg", "20 June 2024", "Pim", "The chat doesn't say"], [None] * 4),
        (["20 mg", "I don't know.", "Rex", "Pim"], ["stale", "abstained", "misread", "decoy"]),
        (["<think>20 mg?</think>40 mg", None, "Pim", "Tom"], [None, "missing", None, "misread"]),
    ],
)
def test_with_the_evidence_in_hand_the_answer_is_at_fault(dataset, answers, failures):
    given = iter(answers)
    everything = cited("D1:1", "D1:3", "D2:1", "D2:3")
    run = evaluate(dataset, memory_that(everything, lambda _: next(given)))
    assert [row["failure"] for row in run.questions] == failures
    assert [row["exact"] for row in run.questions] == [failure is None for failure in failures]


def test_recall_session_recall_and_ndcg(dataset):
    run = evaluate(dataset, memory_that(cited("D2:2", "D1:1")))
    update, when, _, trap = run.questions
    assert (update["recall"], update["session_recall"], when["recall"], when["session_recall"]) == (
        0.5,
        1,
        0,
        1,
    )
    assert update["ndcg"] == pytest.approx((1 / math.log2(3)) / (1 + 1 / math.log2(3)))
    assert (update["context_turns"], update["context_tokens"], update["f1"], update["prediction"]) == (
        2,
        9,
        None,
        None,
    )
    assert (trap["recall"], trap["failure"]) == (0, None)
    assert (run.summary["recall"]["overall"], run.summary["recall"]["without_adversarial"]) == (
        0.5 / 4,
        0.5 / 3,
    )


def test_recall_that_is_bought_with_everything_gets_a_notice(long_dataset, dataset):
    def notices(*arguments, **options):
        return " ".join(evaluate(*arguments, **options).summary["notices"])

    greedy = memory_that(lambda turns, query: [MemoryHit("all of it", [turn.id for turn in turns])])
    assert "cover 100% of the history's turns" in notices(long_dataset, greedy)
    assert "k=10 covers all 2 summaries" in notices(dataset, "summaries")
    assert notices(long_dataset, "bm25") == ""


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("[2024-01-03] EDDA: i adopted a ferret  called Pim", ["D1:3"]),
        (
            "user: I take 20 mg of zolvex now.\nassistant: Noted.\nuser: I adopted a ferret called Pim.",
            ["D1:1", "D1:3", "D1:2"],
        ),
        ("Edda has a ferret named Pim. She joined a choir.", ["D1:3", "D2:3"]),
        ("The user takes 20 mg of zolvex", ["D1:1"]),
        ("zolvex went up to 40", ["D2:1"]),
        ("Edda's sister breeds otters, beavers and a ferret in Norway", []),
        ("As noted, the weather is fine", []),
        ("", []),
    ],
)
def test_a_hit_without_ids_is_matched_by_its_text(sample, text, turns):
    assert HitMatcher(parse_samples([sample])[0]).turn_ids(MemoryHit(text)) == turns


def test_a_piece_of_a_turn_counts_only_with_one_of_its_values(sample):
    text = "Long day at the yard again. After all that I adopted a ferret called Pim. He bites."
    sample["conversation"]["session_1"][2]["text"] = text
    said = {"dia_id": "D1:3", "fact": "ferret", "value": "Pim", "quote": "Pim", "stance": "asserted"}
    session = {"number": 1, "key": "ferret", "version": "1", "filler": False, "times": [], "values": [said]}
    matcher = HitMatcher(parse_samples([sample | {"loom": {"sessions": [session]}}])[0])
    assert matcher.turn_ids(MemoryHit(f"Edda: {text[:58]}")) == []
    assert matcher.turn_ids(MemoryHit(f"Edda: {text[:78]}")) == ["D1:3"]
    assert matcher.turn_ids(MemoryHit(text[30:])) == ["D1:3"]
    assert matcher.turn_ids(MemoryHit("Edda has adopted a ferret")) == ["D1:3"]


def test_of_equal_turns_one_counts(sample):
    matcher = HitMatcher(parse_samples([sample])[0])
    assert matcher.turn_ids(MemoryHit("Noted.")) == ["D1:2"]
    assert matcher.turn_ids(MemoryHit("Noted.", ["row-7"]), {"D2:2"}) == ["D2:2"]


def test_chinese_hits_are_matched_by_their_text(sample):
    for turn, text in zip(
        sample["conversation"]["session_1"],
        ["我每天吃二十毫克的药。", "好的。", "我领养了一只雪貂，名字叫皮皮。"],
        strict=True,
    ):
        turn["text"] = text
    matcher = HitMatcher(parse_samples([sample | {"loom": {"language": "zh"}}])[0])
    assert matcher.turn_ids(MemoryHit("小林：我每天吃二十毫克的药。")) == ["D1:1"]
    assert matcher.turn_ids(MemoryHit("用户的雪貂叫皮皮")) == ["D1:3"]
