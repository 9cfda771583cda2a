"""Plain `dagster dev` in a folder like the checkout: its daemon, its `.env` and its temporary home."""

import shutil
from pathlib import Path

import pytest

from loom_pipeline.storage import write_atomically
from tests.small_story import is_screenwriting, model_environment, write_story
from tests.system.dagster_server import serving, wait_for

pytestmark = pytest.mark.system

CHECKOUT = Path(__file__).parents[2]
WITH_A_CLOCK = """\
from datetime import datetime
from pathlib import Path

from loom_pipeline.orchestration.location import load_definitions

NOW = Path(__file__).with_name("now")
defs = load_definitions(clock=lambda: datetime.fromisoformat(NOW.read_text()), cron="* * * * *")
"""


@pytest.fixture
def checkout(tmp_path):
    write_story(tmp_path, "boat")
    (tmp_path / "dagster_home").mkdir()
    for name in ("workspace.yaml", "dagster_home/dagster.yaml"):
        shutil.copy(CHECKOUT / name, tmp_path / name)
    return tmp_path


def test_a_peak_stops_a_scheduled_run_and_the_next_window_finishes_it(checkout, model_server):
    def set_clock(time_on_a_tuesday):
        write_atomically(checkout / "now", f"2026-03-03T{time_on_a_tuesday}Z")

    write_story(checkout, "wreck", "persona: [")
    (checkout / ".env").write_text("DAGSTER_HOME=${PWD}/dagster_home\n")
    (checkout / "with_a_clock.py").write_text(WITH_A_CLOCK)
    workspace = checkout / "workspace.yaml"
    workspace.write_text(workspace.read_text().replace("loom_pipeline.definitions", "with_a_clock"))
    set_clock("05:55")
    model_server.intercept = lambda *_: set_clock("06:00")
    with serving(["dagster", "dev"], checkout, model_environment(model_server)) as ui:
        assert ui.schedule() == {"status": "STOPPED", "ticks": []}
        ui.start_schedule()
        (stopped,) = wait_for(ui.runs, "a tick")
        assert "peak hours began" in ui.ending(stopped["id"])
        assert len(model_server.requests) == 1
        (tick,) = [tick for tick in ui.schedule()["ticks"] if tick["runIds"] == [stopped["id"]]]
        boat, wreck = (event["message"] for event in tick["logEvents"]["events"])
        assert "boat: writing" in boat and "wreck: skipped" in wreck and "story.yaml" in wreck

        model_server.script()
        set_clock("10:00")
        (finishing,) = wait_for(lambda: ui.runs()[:-1], "the next window's tick")
        assert ui.ending(finishing["id"]) == "SUCCESS"
        assert ui.having_status("boat", "STALE") == set()
    assert sum(map(is_screenwriting, model_server.requests)) == 3
    assert (checkout / "datasets/boat/locomo.json").exists()
    assert (checkout / "datasets/locomo.json").exists()


def test_a_temporary_home_shows_the_stories_but_refuses_to_spend(checkout, model_server):
    with serving(["dagster", "dev"], checkout, model_environment(model_server)) as ui:
        assert ui.groups() == {"boat", "dataset"}
        assert "home is temporary" in ui.run_job("boat")
    assert model_server.requests == []
