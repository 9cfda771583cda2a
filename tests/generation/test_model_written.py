"""Natural chat, as a capable model wrote it, passes the gates without a re-ask."""

import json
from pathlib import Path

import pytest

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.generation.model_writer import ModelWriter
from loom_pipeline.generation.writer import Assignment
from tests.model_server.client import ask
from tests.sample_corpus import draft_plan

HERE = Path(__file__).parent


@pytest.mark.parametrize("path", sorted((HERE / "model_written").glob("*.json")), ids=lambda path: path.stem)
def test_a_first_reply_passes(model_server, path):
    fixture = json.loads(path.read_bytes())
    plan = draft_plan(HERE.parents[1] / "stories" / fixture["story"])
    brief = next(brief for brief in plan.briefs if brief.key == fixture["session"])
    checker = SessionChecker(plan)
    model_server.script(json.dumps({"turns": fixture["turns"]}))

    raw = ask(model_server, lambda model: ModelWriter(model, plan, checker).write(Assignment(brief)))

    report = checker.check(brief, raw)
    assert (len(model_server.requests), report.findings) == (1, ())
    assert {time.event_id for turn in report.turns for time in turn.times} == {e.id for e in brief.foreground}
