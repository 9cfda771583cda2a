"""Subsets, checkpoints, saved runs, gates and comparisons."""

import json
import random
from collections import Counter

import numpy as np
import pytest
from pydantic import BaseModel

from loom_pipeline import LoomError, MemoryHit, compare, evaluate, score
from loom_pipeline.evaluation.ranking import best_places, fuse
from loom_pipeline.evaluation.thresholds import Threshold
from loom_pipeline.storage import RecordStore
from tests.evaluation.conftest import as_model
from tests.evaluation.memory_service import Service

ROW_KEYS = "sample_id qa_index id type category question gold prediction hits recall f1 exact judge failure"


def with_questions(dataset, sample, qa, **more):
    dataset.write_text(json.dumps([sample | {"qa": qa} | more]))
    return dataset


def scored(dataset, answers, **options):
    return score(dataset, {("edda", index): answer for index, answer in enumerate(answers)}, **options)


def test_a_saved_run_holds_the_summary_and_never_replaces_anything_silently(loom, dataset):
    printed = loom("eval", dataset, "--system", "bm25", "--top-k", 1, "--save", "runs/a.json", "--json").json
    saved = loom.read("runs/a.json")
    assert list(saved) == ["format_version", "setup", "summary", "questions"] and saved["summary"] == printed
    assert all(row.keys() >= set(ROW_KEYS.split()) for row in saved["questions"])
    assert "is now runs/a.1.json" in loom("eval", dataset, "--system", "none", "--save", "runs/a.json").err
    assert (loom.read("runs/a.1.json"), loom.read("runs/a.json")["setup"]["system"]) == (saved, "none")
    for flag in ("--save", "--report"):
        assert "left alone" in loom("eval", dataset, "--system", "bm25", flag, dataset, code=2).err


def test_two_versions_of_a_system_keep_their_own_predictions(loom, dataset):
    (loom.folder / "mine.py").write_text(
        "import os\nclass M:\n  def add(self, s): ...\n  def answer(self, q): return os.environ['SAYS']"
    )
    for says in ("Pim", "40 mg"):
        loom("eval", dataset, "--system", "mine:M", env={"SAYS": says})
    assert len(list((loom.folder / "evaluations").glob("*.jsonl"))) == 2


def test_a_limit_is_seeded_and_keeps_the_mix(dataset, sample):
    update, when, fact, _ = sample["qa"]
    with_questions(dataset, sample, [update] * 60 + [when] * 30 + [fact] * 2)
    ten, again, thirty = (evaluate(dataset, "none", limit=limit).questions for limit in (10, 10, 30))
    assert Counter(row["type"] for row in ten) == {"update": 6, "when": 3, "fact": 1}
    indexes = [[row["qa_index"] for row in rows] for rows in (ten, again, thirty)]
    assert indexes[0] == indexes[1] and set(indexes[0]) < set(indexes[2]) and indexes[0][:6] != list(range(6))


@pytest.mark.parametrize(
    ("types", "indexes"),
    [("hard", [4]), (" When, fact,", [1, 2]), (["adversarial", "update"], [0, 3]), ("own", [5])],
)
def test_types_choose_the_questions(dataset, sample, types, indexes):
    first = sample["qa"][0]
    with_questions(dataset, sample, [*sample["qa"], first | {"type": "cascade"}, first | {"type": "own"}])
    assert [row["qa_index"] for row in evaluate(dataset, "bm25", types=types).questions] == indexes


def test_there_is_never_a_score_over_nothing(dataset, sample):
    for options, message in [
        ({"types": "hard"}, "It has: adversarial"),
        ({"types": "wen"}, "when"),
        ({"checkpoints": True}, "no checkpoints"),
    ]:
        with pytest.raises(LoomError, match=message):
            evaluate(dataset, "bm25", **options)
    with pytest.raises(LoomError, match="nothing to score"):
        scored(dataset, ["40 mg"], types="when")
    with pytest.raises(LoomError, match="recall cannot be measured"):
        evaluate(with_questions(dataset, sample, [sample["qa"][0] | {"evidence": ["D9:9"]}]), "bm25")


@pytest.fixture
def checkpointed(dataset, sample):
    early = sample["qa"][0] | {"answer": "20 mg", "superseded": [], "evidence": ["D1:1"]}
    points = [{"after_session": 1, "qa": [early]}, {"after_session": 2, "qa": sample["qa"][:2]}]
    return with_questions(dataset, sample, sample["qa"], loom={"checkpoints": points})


def test_checkpoints_are_asked_in_one_pass(checkpointed, tmp_path):
    with Service().running() as service:
        run = evaluate(checkpointed, service.url, checkpoints=True, out=tmp_path)
    assert [route for route, _ in service.requests] == ["/add", "/search", "/add"] + ["/search"] * 6
    first, second = run.summary["checkpoints"]
    assert (first["after_session"], first["questions"], second["questions"], run.summary["questions"]) == (
        1,
        1,
        2,
        4,
    )
    assert 0 < first["history_tokens"] < second["history_tokens"]


@pytest.mark.parametrize("system", ["bm25", "full-context", "summaries"])
def test_a_baseline_knows_no_later_session_at_a_checkpoint(checkpointed, tmp_path, system):
    evaluate(checkpointed, system, checkpoints=True).save(tmp_path / "run.json")
    early = json.loads((tmp_path / "run.json").read_text())["checkpoint_questions"][0]
    assert {turn for hit in early["hits"] for turn in hit["turn_ids"]} == {"D1:1", "D1:2", "D1:3"}


def test_a_plug_in_that_wants_the_date_gets_it(checkpointed):
    days = []

    class Dated:
        def add(self, session): ...

        def answer(self, question, *, date):
            days.append(f"{date:%d %b}")
            return "Pim"

    evaluate(checkpointed, Dated, checkpoints=True, types="update")
    assert days == ["03 Jan", "21 Jun", "20 Jun"]


def test_one_reader_prompt_serves_a_whole_dataset(dataset, sample, model_server, tmp_path):
    def requests():
        model_server.requests.clear()
        evaluate(
            dataset,
            "oracle",
            types="fact,when",
            model=as_model(model_server),
            out=tmp_path,
        )
        return model_server.requests

    assert not any("conflict" in each.system or "Today" in each.user_text for each in requests())
    with_questions(dataset, sample, [*sample["qa"], sample["qa"][0] | {"type": "disputed"}])
    assert ["conflict" in each.system and "Today: 2024-06-21" in each.user_text for each in requests()] == [
        True
    ] * 2


def test_the_judge_decides_only_what_the_rules_cannot(dataset, model_server, tmp_path):
    answers = ["20 mg", "20 June 2024", "Pim " * 2000, "Not mentioned"]
    alone = scored(dataset, answers)
    assert [(row["exact"], row["undecided"]) for row in alone.questions] == [
        (0, False),
        (1, False),
        (0, True),
        (1, False),
    ]
    model_server.intercept = lambda prompt, text: '{"correct": true}'
    judged = scored(dataset, answers, judge=True, model=as_model(model_server), out=tmp_path)
    assert [(row["exact"], row["judge"], row["failure"]) for row in judged.questions] == [(0, 1, "stale")] + [
        (1, 1, None)
    ] * 3
    assert (alone.summary["undecided"], judged.summary["undecided"]) == (1, 0)


def test_f1_is_also_given_without_category_5(dataset):
    f1 = scored(dataset, ["40 mg", "20 June 2024", "Pim", "Pim"]).summary["f1"]
    assert (f1["overall"], f1["without_adversarial"]) == (0.75, 1)


def test_fail_under_gates_after_the_result_is_written(loom, dataset):
    command = (
        "eval",
        dataset,
        "--system",
        "bm25",
        "--top-k",
        1,
        "--fail-under",
        "recall=0.875",
        "--fail-under",
    )
    loom(*command, "recall.by_type.when = 100%")
    failed = loom(*command, "recall.without_adversarial=0.85", "--save", "run.json", code=1)
    assert "recall.without_adversarial is 0.8333, under 0.85" in failed.err and loom.read("run.json")
    assert "measures only recall" in loom(*command, "f1=0.1", code=2).err
    assert "no question of this run" in loom(*command, "recall.by_type.chain=0", code=2).err


@pytest.mark.parametrize(
    "typed", ["recall", "recall=", "recall=nan", "recall=0,8", "recal=1", "recall.counts=1", "=1"]
)
def test_a_mistyped_threshold_is_refused(typed):
    with pytest.raises(LoomError, match="--fail-under"):
        Threshold.parse(typed)


def test_equal_means_do_not_hide_changed_questions(dataset, sample):
    with_questions(dataset, sample, [sample["qa"][2]] * 40)
    a, b = scored(dataset, ["Rex"] * 5 + ["Pim"] * 35), scored(dataset, ["Pim"] * 35 + ["Rex"] * 5)
    comparison = compare(a, b)
    exact = comparison.metrics["exact"]
    assert (exact["a"], exact["b"], exact["difference"], exact["better"], exact["worse"]) == (
        0.875,
        0.875,
        0,
        5,
        5,
    )
    assert exact["interval"][0] < 0 < exact["interval"][1] and comparison.regressions == []
    assert [(each["change"], each["qa_index"]) for each in comparison.changed[4:6]] == [
        ("worse", 39),
        ("better", 0),
    ]


def test_pairing_finds_a_regression_that_two_intervals_would_hide(loom, dataset, sample):
    with_questions(dataset, sample, [sample["qa"][2]] * 100)
    a, b = (scored(dataset, ["Pim"] * right + ["Rex"] * (100 - right)) for right in (50, 42))
    assert a.summary["exact"]["intervals"]["overall"][0] < b.summary["exact"]["intervals"]["overall"][1]
    a.save(loom.folder / "a.json")
    b.save(loom.folder / "b.json")
    failed = loom("compare", "a.json", "b.json", "--fail-on-regression", code=1)
    assert "exact -0.080" in failed.err and "8 of 100 questions changed" in failed.out
    assert loom("compare", "b.json", "a.json", "--fail-on-regression", "--json").json["exact"]["better"] == 8


def test_a_worse_ranking_lists_its_questions(dataset, sample):
    with_questions(dataset, sample, [sample["qa"][2]] * 5)

    def ranking(*turn_ids):
        class Fixed:
            def add(self, session):
                pass

            def search(self, question, k):
                return [MemoryHit("text", [turn_id]) for turn_id in turn_ids]

        return evaluate(dataset, Fixed)

    comparison = compare(ranking("D1:3", "D2:1"), ranking("D2:1", "D1:3"))
    assert comparison.regressions == ["ndcg"]
    assert [each["change"] for each in comparison.changed] == ["worse"] * 5


def test_runs_that_cannot_be_compared_are_refused(dataset, sample, tmp_path):
    whole, when, fact = (evaluate(dataset, "bm25", types=types) for types in (None, "when", "fact"))
    assert "The 1 in both" in compare(whole, when).summary["notices"][0]
    (tmp_path / "new.json").write_text('{"format_version": 2}')
    for other, message in [
        (fact, "no question in common"),
        (scored(dataset, ["a", "b"]), "no metric in common"),
        (dataset, "not a saved run"),
        (tmp_path / "new.json", "newer Loom"),
        (evaluate(with_questions(dataset, sample, sample["qa"][:2]), "bm25"), "different datasets"),
    ]:
        with pytest.raises(LoomError, match=message):
            compare(when, other)


def test_the_best_places_are_those_of_a_full_stable_sort():
    draw = random.Random(1)
    for _ in range(200):
        scores, k = (
            np.array([draw.choice([0, 0, 0, 0, 1.5, draw.random()]) for _ in range(draw.randint(1, 300))]),
            draw.randint(1, 12),
        )
        assert best_places(scores, k) == list(np.argsort(-scores, kind="stable")[:k])
    assert fuse([[1, 2, 3], [4, 3, 2]], 3) == [2, 3, 1]


def test_recent_puts_the_newest_of_bm25s_hits_first(long_dataset):
    plain, recent = (
        [hit["turn_ids"][0] for hit in evaluate(long_dataset, name, top_k=3).questions[6]["hits"]]
        for name in ("bm25", "recent")
    )
    assert (plain, recent) == (["D7:1", "D8:1", "D9:1"], ["D9:1", "D8:1", "D7:1"])


def test_what_mem0_found_under_the_first_release_is_still_used(dataset, tmp_path):
    class Released(BaseModel):
        responses: list[dict]

    found = {"hits": [{"text": "A ferret", "turn_ids": ["D1:3"]}], "answer": None, "seconds": 0.5}
    # The key under which 0.1.0 stored them for this dataset.
    RecordStore(tmp_path / ".stored").put(
        "progress", "292cc621ed8779ade9470c84", Released(responses=[found] * 4)
    )
    run = evaluate(dataset, "mem0", out=tmp_path)
    assert [row["hits"][0]["text"] for row in run.questions] == ["A ferret"] * 4
