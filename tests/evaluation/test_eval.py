import json
import os
from pathlib import Path

import pytest

from tests.model_server import Fault

SYSTEMS = """
import os, sys
from loom_pipeline import MemoryHit

class Latest:
    def __init__(self):
        self.turns = []

    def add(self, session):
        print("ADD", session)
        self.turns += session.turns

    def search(self, question, k):
        print("ASK", question)
        return [MemoryHit(turn.text, [turn.id]) for turn in reversed(self.turns)]

class Parrot:
    async def add(self, session): ...
    async def answer(self, question):
        return "Pim"

class Broken(Latest):
    def search(self, question, k):
        return {}["lost"]

class Flaky(Latest):
    def search(self, question, k):
        if "ferret" in question and "FLAKY" in os.environ:
            sys.exit(0)
        return super().search(question, k)

class Shapeless(Latest):
    def search(self, question, k):
        return [1]

class Crumbling(Latest):
    def add(self, session):
        self.store.save(session)

    def close(self):
        self.store.close()

class Touchy(Latest):
    def search(self, question, k):
        assert os.environ["TOUCHY"] not in question
        return super().search(question, k)
"""


@pytest.fixture(autouse=True)
def systems(loom):
    (loom.folder / "mine.py").write_text(SYSTEMS)


@pytest.mark.parametrize(
    ("system", "recall"),
    [
        ("none", 0),
        ("full-context", 1),
        ("oracle", 1),
        ("bm25", 3.5 / 4),
        ("observations", 0.5),
        ("mine:Latest", 0.25),
    ],
)
def test_recall_needs_no_model(loom, dataset, system, recall):
    report = loom("eval", dataset, "--system", system, "--top-k", 1, "--json").json
    assert report["recall"]["overall"] == recall
    assert "f1" not in report


@pytest.mark.skipif(not os.environ.get("LOOM_LOCOMO10"), reason="needs LOOM_LOCOMO10")
def test_bm25_gives_the_known_recall_on_locomo(loom):
    report = loom("eval", Path(os.environ["LOOM_LOCOMO10"]), "--system", "bm25", "--json").json
    assert report["recall"]["overall"] == pytest.approx(0.57, abs=0.01)


def test_a_reader_writes_predictions_resumes_and_obeys_the_cap(loom, dataset, model_server):
    command = ("eval", dataset, "--system", "oracle", "--json", "--price", "1,1", *model_server.flags)
    assert "is above --max-cost" in loom(*command, "--max-cost", 0.0001, code=3).err
    model_server.script(None, None, Fault(status=401))
    loom(*command, "--concurrency", 1, code=1)
    report = loom(*command).json
    assert model_server.stats.calls == 5
    assert (report["reader"]["usage"]["calls"], report["reader"]["this_run"]["calls"]) == (4, 2)
    assert report["reader"]["latency_seconds"]["median"] > 0
    assert report["f1"]["overall"] > 0
    assert loom("score", dataset, report["predictions"], "--json").json["f1"] == report["f1"]


def test_a_system_sees_sessions_and_questions_and_nothing_else(loom, dataset):
    result = loom("eval", dataset, "--system", "mine:Latest", "--json")
    assert [line[:3] for line in result.err.splitlines()] == ["ADD"] * 2 + ["ASK"] * 4 + ["not"]
    assert "note: A question's hits cover 100%" in result.err
    assert "datetime(2024, 6, 20, 21, 30)" in result.err
    assert "20 June 2024" not in result.err and "evidence" not in result.err
    assert json.loads(result.out)

    events = loom("eval", dataset, "--system", "mine:Latest", "--task", "events")
    assert [line[:3] for line in events.err.splitlines()] == ["ADD", "ASK"]


def test_a_stopped_system_is_asked_no_question_twice(loom, dataset):
    command = ("eval", dataset, "--system", "mine:Flaky")
    assert "ferret called?" in loom(*command, code=1, env={"FLAKY": "1"}).err.splitlines()[-1]
    resumed = loom(*command).err
    assert resumed.count("ASK") == 2 and "in a stopped evaluation" in resumed
    assert loom(*command).err.count("ASK") == 4


def test_a_question_that_raises_is_a_row_and_is_the_only_one_asked_again(loom, dataset):
    command = ("eval", dataset, "--system", "mine:Touchy", "--save", "run.json")
    assert "1 question failed" in loom(*command, code=1, env={"TOUCHY": "choir"}).err
    assert [row["failure"] for row in loom.read("run.json")["questions"]] == [None, "error", None, None]
    assert loom(*command, env={"TOUCHY": "nothing"}).err.count("ASK") == 1


def test_a_system_may_answer_by_itself(loom, dataset):
    report = loom("eval", dataset, "--system", "mine:Parrot", "--json").json
    assert (report["f1"]["overall"], report["recall"]) == (0.25, None)


@pytest.mark.parametrize(
    ("system", "code", "message"),
    [
        ("bm52", 2, "Use one of none"),
        ("nowhere:System", 2, "No module named 'nowhere'"),
        ("./mine.py:Latest", 2, "--system mine:Latest"),
        ("mine:Lastest", 2, "It has: MemoryHit, Latest"),
        ("mine:sys", 2, "needs the method add"),
        ("mine:Shapeless", 2, "must return a list"),
        ("mine:Broken", 1, "mine.py, line 24"),
        ("mine:Crumbling", 1, "Crumbling.add(session 1) raised AttributeError"),
    ],
)
def test_a_faulty_system_gets_a_clear_error(loom, dataset, system, code, message):
    assert message in loom("eval", dataset, "--system", system, code=code).err


def test_event_summaries_are_scored_with_rouge(loom, dataset, model_server):
    model_server.intercept = lambda prompt, text: "Edda adopted two ferrets."
    report = loom(
        "eval", dataset, "--system", "full-context", "--task", "events", "--json", *model_server.flags
    ).json
    assert report["rouge"]["rouge1"] == pytest.approx(6 / 7)
    assert "choir" not in model_server.requests[0].text


def test_a_reader_and_a_judge_with_its_own_prompt_share_one_run(loom, dataset, model_server):
    (loom.folder / "judge.txt").write_text("Grade {prediction} against {gold} for: {question}")
    model_server.intercept = lambda prompt, text: "CORRECT" if prompt.user_text.startswith("Grade") else "Pim"
    command = ("eval", dataset, "--system", "oracle", "--judge-prompt", "judge.txt", "--json")
    summary = loom(*command, "--fail-under", "judge=1", *model_server.flags).json
    assert (summary["judge"]["overall"], summary["exact"]["by_type"]["unknown"]) == (1, 0)
    assert summary["judge"]["error_rates"]["decoy"]["rate"] == 1
    assert summary["reader"]["this_run"]["calls"] == 4


def test_a_blind_dataset_gives_predictions_and_no_score(loom, dataset, sample):
    blind = sample | {"blind": True, "qa": [{"question": each["question"]} for each in sample["qa"]]}
    dataset.write_text(json.dumps([blind]))
    summary = loom("eval", dataset, "--system", "mine:Parrot", "--json").json
    assert "f1" not in summary and len((loom.folder / summary["predictions"]).read_text().splitlines()) == 4
    loom("eval", dataset, "--system", "mine:Parrot", "--fail-under", "f1=0", code=2)
    dataset.write_text(json.dumps([blind | {"blind": False}]))
    assert "there is no score" in loom("eval", dataset, "--system", "mine:Parrot", code=2).err


def test_a_language_that_loom_cannot_read_gets_a_notice(loom, dataset, sample):
    for turn in sample["conversation"]["session_1"] + sample["conversation"]["session_2"]:
        turn["text"] = "Вчера я взяла домой хорька и назвала его Пим, он очень любит спать. " * 10
    dataset.write_text(json.dumps([sample]))
    (loom.folder / "p.jsonl").write_text('{"sample_id": "edda", "qa_index": 2, "prediction": "Пим"}')
    for command in (("eval", dataset, "--system", "bm25"), ("score", dataset, "p.jsonl")):
        assert "languages that Loom reads" in loom(*command).err
