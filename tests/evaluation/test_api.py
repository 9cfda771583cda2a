"""The Python API."""

import asyncio
import json
import subprocess
import sys

import pytest

import loom_pipeline as loom_api
from loom_pipeline import LoomError, evaluate, load, reward, score


class Everything:
    def __init__(self, limit=None):
        self.texts, self.limit = [], limit

    async def add(self, session):
        self.texts += [turn.text for turn in session.turns]

    def search(self, question, k):
        return self.texts[: self.limit]


def test_a_system_may_be_a_class_a_function_or_an_instance(dataset, sample):
    systems = (Everything, lambda: Everything(limit=3), Everything())
    assert [evaluate(dataset, each).summary["recall"]["overall"] for each in systems] == [1, 2.5 / 4, 1]
    dataset.write_text(json.dumps([sample, sample | {"sample_id": "twin"}]))
    assert evaluate(load(dataset), lambda: Everything()).summary["context"]["turns"] <= 6
    with pytest.raises(LoomError, match="a memory of its own"):
        evaluate(dataset, Everything())


def test_it_runs_inside_a_notebooks_event_loop(dataset):
    async def cell():
        return evaluate(dataset, Everything)

    assert asyncio.run(cell()).failed == []


def test_a_key_in_the_environment_spends_nothing(dataset, model_server, monkeypatch):
    for name, value in {"PROVIDER": "compatible", "MODEL": "m", "BASE_URL": model_server.url}.items():
        monkeypatch.setenv(f"LOOM_{name}", value)
    assert "f1" not in evaluate(dataset, "bm25").summary and not model_server.requests


def test_predictions_come_as_rows_or_by_question(dataset):
    data = load(dataset)
    assert [len(session.turns) for session in data.conversations["edda"]] == [3, 3]
    assert score(data, {each: each.gold or "I don't know" for each in data.questions}).failed == []
    run = score(data, [{"sample_id": "edda", "qa_index": 2, "prediction": "Pim"}])
    assert (run.summary["failures"], run.questions[2]["hits"]) == ({"missing": 3}, None)


def test_the_reward_is_exact(dataset, sample):
    rows = evaluate(dataset, "none").questions
    for update, _, _, unknown in (load(dataset).questions, sample["qa"], rows):
        assert [reward(update, each) for each in ("It is 40 mg now.", "20 mg", "20 or 40 mg", "", None)] == [
            1,
            0,
            0,
            0,
            0,
        ]
        assert [reward(unknown, each) for each in ("The chat doesn't say.", "Pim", "")] == [1, 0, 0]
    with pytest.raises(LoomError, match="no gold answer"):
        reward({"question": "Who?"}, "Pim")


def test_a_tables_row_gives_the_same_reward_as_its_question(sample):
    row = sample["qa"][0] | {
        "aliases": '["two tablets"]',
        "superseded": '["20 mg"]',
        "parts": "[]",
        "fact": "",
    }
    assert [reward(row, each) for each in ("Two tablets", "40 mg", "20 mg or 40 mg")] == [1, 1, 0]
    assert reward({"question": "How many?", "answer": 3}, 3) == 1


def test_an_argument_of_the_wrong_kind_is_named(dataset, sample):
    for call, message in (
        (lambda: reward("How much?", "40 mg"), "questions"),
        (lambda: reward(sample["qa"][0], [{"content": "40 mg"}]), "as text"),
        (lambda: score(dataset, ["40 mg"]), "row 1: this is text"),
        (lambda: evaluate(dataset, "bm25", model="small"), "provider"),
    ):
        with pytest.raises(LoomError, match=message):
            call()


def test_it_never_imports_dagster(dataset):
    assert all(getattr(loom_api, name) for name in loom_api.__all__)
    script = (
        "import sys, loom_pipeline as l; l.evaluate(sys.argv[1], 'bm25'); sys.exit('dagster' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, dataset], check=True, capture_output=True)
