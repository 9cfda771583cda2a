"""Plain `dagster dev` in a folder like the checkout: its daemon, its `.env` and its temporary home."""

import shutil
from pathlib import Path

import pytest

from tests.small_story import is_screenwriting, model_environment, write_story
from tests.system.dagster_server import serving, wait_for

pytestmark = pytest.mark.system

CHECKOUT = Path(__file__).parents[2]
ON_A_SUNDAY = """\
from datetime import UTC, datetime

from loom_pipeline.orchestration.location import load_definitions

defs = load_definitions(clock=lambda: datetime(2026, 3, 8, 12, tzinfo=UTC), cron="* * * * *")
"""


@pytest.fixture
def checkout(tmp_path):
    write_story(tmp_path, "boat")
    (tmp_path / "dagster_home").mkdir()
    for name in ("workspace.yaml", "dagster_home/dagster.yaml"):
        shutil.copy(CHECKOUT / name, tmp_path / name)
    return tmp_path


def test_a_real_tick_writes_the_stale_story_once_switched_on(checkout, model_server):
    (checkout / ".env").write_text("DAGSTER_HOME=${PWD}/dagster_home\n")
    (checkout / "on_a_sunday.py").write_text(ON_A_SUNDAY)
    workspace = checkout / "workspace.yaml"
    workspace.write_text(workspace.read_text().replace("loom_pipeline.definitions", "on_a_sunday"))
    with serving(["dagster", "dev"], checkout, model_environment(model_server)) as ui:
        assert ui.schedule() == {"status": "STOPPED", "ticks": []}
        ui.start_schedule()
        (run,) = wait_for(ui.runs, "a tick")
        assert ui.ending(run["id"]) == "SUCCESS"
        assert [run["id"]] in [tick["runIds"] for tick in ui.schedule()["ticks"]]
        assert ui.having_status("boat", "STALE") == set()
    assert sum(map(is_screenwriting, model_server.requests)) == 3
    assert (checkout / "datasets/boat/locomo.json").exists()
    assert (checkout / "datasets/locomo.json").exists()


def test_a_temporary_home_shows_the_stories_but_refuses_to_spend(checkout, model_server):
    with serving(["dagster", "dev"], checkout, model_environment(model_server)) as ui:
        assert ui.groups() == {"boat", "dataset"}
        assert "home is temporary" in ui.run_job("boat")
    assert model_server.requests == []
