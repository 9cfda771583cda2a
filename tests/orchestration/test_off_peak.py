"""The off-peak schedule under an injected clock. Its runs execute in this process."""

import re
import shutil
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import dagster as dg
import pytest

from loom_pipeline.orchestration.instance import open_instance
from loom_pipeline.orchestration.off_peak import window_start
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.story import open_story
from loom_pipeline.story.discovery import find_stories
from tests.small_story import BIBLE, EDITED, is_screenwriting, write_story

CHECKOUT = Path(__file__).parents[2]


def march(day, hour, minute=0):
    """2 March 2026 is a Monday."""
    return datetime(2026, 3, day, hour, minute, tzinfo=UTC)


class Scheduler:
    """Does what Dagster's daemon does, at the time that a test sets."""

    def __init__(self, ui):
        self.ui = ui
        ui.reload()
        self.schedule = ui.definitions.resolve_schedule_def("off_peak")

    def tick(self, now):
        """The runs that it asks for. `reason` is then what the tick's row says, if it asks for none."""
        self.ui.now = now
        repository = self.ui.definitions.get_repository_def()
        with dg.build_schedule_context(self.ui.instance, repository_def=repository) as context:
            result = self.schedule.evaluate_tick(context)
        self.reason = result.skip_message
        return result.run_requests

    def run(self, request):
        selection = {"asset_selection": request.asset_selection, "tags": request.tags}
        return self.ui.execute("all_stories", request.run_config, **selection)


def stories_of(requests):
    return [request.tags["loom/story"] for request in requests]


@pytest.mark.parametrize(
    ("now", "start"),
    [
        (march(3, 4), march(3, 4)),
        (march(3, 5, 59), march(3, 4)),
        (march(4, 0, 59), march(3, 10)),
        (march(9, 0, 30), march(6, 10)),
        (march(3, 5).astimezone(timezone(timedelta(hours=5, minutes=45))), march(3, 4)),
        (datetime(2026, 10, 7, 8, tzinfo=UTC), datetime(2026, 9, 30, 10, tzinfo=UTC)),
    ],
)
def test_a_window_runs_from_the_end_of_the_last_peak(now, start):
    assert window_start(now) == start


def test_it_is_off_at_first_and_asks_for_work_only_off_peak(ui, folder):
    write_story(folder, "broken", "persona: [")
    scheduler = Scheduler(ui)
    assert scheduler.schedule.default_status == dg.DefaultScheduleStatus.STOPPED
    for peak in (march(3, 1), march(3, 3, 59), march(3, 6), march(3, 9, 59)):
        assert scheduler.tick(peak) == []
    for off_peak in (march(3, 0, 59), march(3, 4), march(3, 10), march(7, 8)):
        assert stories_of(scheduler.tick(off_peak)) == ["boat"]


def test_it_stops_at_the_peak_and_goes_on_in_the_next_window(ui, folder, model_server):
    scheduler = Scheduler(ui)
    (request,) = scheduler.tick(march(3, 5, 55))
    model_server.intercept = lambda prompt, text: setattr(ui, "now", march(3, 6))
    assert "peak hours began" in scheduler.run(request)
    assert len(model_server.requests) == 1
    assert scheduler.tick(march(3, 6, 5)) == []

    model_server.script()
    (request,) = scheduler.tick(march(3, 10))
    assert scheduler.run(request) == "SUCCESS"
    assert sum(map(is_screenwriting, model_server.requests)) == 3
    assert (folder / "datasets/boat/locomo.json").exists()
    assert scheduler.tick(march(3, 10, 5)) == scheduler.tick(march(4, 4)) == []

    # An edit is stale work, and so is undoing it, though this window has seen that text before.
    for text in (EDITED, BIBLE):
        write_story(folder, "boat", text)
        (request,) = scheduler.tick(march(3, 11))
        assert scheduler.run(request) == "SUCCESS"
    assert sum(map(is_screenwriting, model_server.requests)) == 4


def test_the_stories_of_a_window_share_one_cap_that_can_be_raised(ui, folder, model_server, monkeypatch):
    write_story(folder, "canal")
    for source in find_stories([folder / "stories"]):
        open_story(source, Home.locate(), RunOptions(price="100,0").story_flags()).remember()
    monkeypatch.setenv("LOOM_MAX_COST", "0.7")
    scheduler = Scheduler(ui)

    def calls_until_the_cap(request):
        before = len(model_server.requests)
        assert "Stopped at" in scheduler.run(request)
        return len(model_server.requests) - before

    boat, canal = scheduler.tick(march(3, 4))
    # The stories are alike, so with a budget each they would get equally far.
    assert calls_until_the_cap(boat) > calls_until_the_cap(canal)
    assert model_server.stats.input_tokens * 100 / 1e6 <= 0.7
    write_story(folder, "adrift", "persona: [")
    scheduler = Scheduler(ui)
    assert scheduler.tick(march(3, 5)) == []
    assert re.search(
        r"adrift: skipped.*story.yaml.*boat: skipped.*Stopped at.*canal: ", scheduler.reason, re.S
    )
    assert "LOOM_MAX_COST" in scheduler.reason and "--" not in scheduler.reason

    monkeypatch.setenv("LOOM_MAX_COST", "50")
    boat, _ = scheduler.tick(march(3, 5, 5))
    assert scheduler.run(boat) == "SUCCESS"
    monkeypatch.setenv("LOOM_MAX_COST", "0.7")

    (canal,) = scheduler.tick(march(3, 10))
    assert calls_until_the_cap(canal) > 0


def test_it_writes_missing_and_outdated_files_without_a_call(ui, folder, loom, model_server):
    write_story(folder, "canal")
    scheduler = Scheduler(ui)

    def catch_up():
        model_server.requests.clear()
        requests = scheduler.tick(march(3, 4))
        assert {scheduler.run(request) for request in requests} == {"SUCCESS"}
        assert model_server.requests == scheduler.tick(march(3, 4, 5)) == []
        return stories_of(requests)

    loom("generate", "--story", "stories")
    assert catch_up() == ["boat", "canal"]
    assert scheduler.reason == "boat: up to date.\ncanal: up to date."
    (folder / "datasets/boat/locomo.json").unlink()
    assert catch_up() == ["boat"]

    write_story(folder, "canal", BIBLE.replace("bottle green", "signal red"))
    loom("generate", "--story", "stories")
    assert "canal" in catch_up()
    assert loom.read("datasets/locomo.json") == loom.read("out/locomo.json")

    shutil.rmtree(folder / "stories/canal")
    scheduler = Scheduler(ui)
    assert catch_up() == ["dataset"]
    assert [sample["sample_id"] for sample in loom.read("datasets/locomo.json")] == ["boat"]


def test_a_home_of_the_first_release_begins_to_keep_the_schedules_logs(ui):
    path = Home.locate().path / "dagster.yaml"
    no_logs = "compute_logs:\n  module: dagster._core.storage.noop_compute_log_manager\n"
    no_logs += "  class: NoOpComputeLogManager\n"
    as_released = (
        "# Loom reports through events. Capturing stdout would start two more processes for each run.\n"
    )
    for comment, is_migrated in ((as_released, True), ("# My choice.\n", False)):
        path.write_text(f"nux: {{enabled: false}}\n{comment}{no_logs}")
        with open_instance(Home.locate()):
            assert ("TickLogs" in path.read_text()) == is_migrated
            assert path.read_text().startswith("nux: {enabled: false}\n")


def test_the_checkouts_home_is_configured_like_a_new_one(ui):
    assert not ui.instance.telemetry_enabled
    assert not ui.instance.nux_enabled
    created = Home.locate().path / "dagster.yaml"
    assert (CHECKOUT / "dagster_home/dagster.yaml").read_text() == created.read_text()
