"""The off-peak schedule under an injected clock. Its runs execute in this process."""

from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import dagster as dg
import pytest

from loom_pipeline.orchestration.instance import open_instance
from loom_pipeline.orchestration.location import load_definitions
from loom_pipeline.orchestration.off_peak import window_start
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.story import open_story
from loom_pipeline.story.discovery import find_stories
from tests.small_story import BIBLE, EDITED, is_screenwriting, model_environment, write_story

pytestmark = pytest.mark.filterwarnings("ignore::dagster.PreviewWarning")

CHECKOUT = Path(__file__).parents[2]


def march(day, hour, minute=0):
    """2 March 2026 is a Monday."""
    return datetime(2026, 3, day, hour, minute, tzinfo=UTC)


class Scheduler:
    """Does what Dagster's daemon does, at the time that a test sets."""

    def __init__(self, instance):
        self.instance = instance
        self.now = None
        self.definitions = load_definitions(clock=lambda: self.now)
        self.schedule = self.definitions.resolve_schedule_def("off_peak")

    def tick(self, now):
        self.now = now
        repository = self.definitions.get_repository_def()
        with dg.build_schedule_context(self.instance, repository_def=repository) as context:
            return self.schedule.evaluate_tick(context).run_requests

    def run(self, request):
        """The reason why the run failed, or None."""
        result = self.definitions.resolve_job_def("all_stories").execute_in_process(
            request.run_config | {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
            instance=self.instance,
            asset_selection=request.asset_selection,
            tags=request.tags,
            raise_on_error=False,
        )
        return next(
            (event.step_failure_data.error.message for event in result.get_step_failure_events()), None
        )


@pytest.fixture
def instance(tmp_path, monkeypatch, model_server):
    monkeypatch.chdir(tmp_path)
    for name, value in model_environment(model_server).items():
        monkeypatch.setenv(name, value)
    write_story(tmp_path, "boat")
    with open_instance(Home.locate()) as opened:
        yield opened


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


def test_it_is_off_at_first_and_asks_for_work_only_off_peak(instance, tmp_path):
    write_story(tmp_path, "broken", "persona: [")
    scheduler = Scheduler(instance)
    assert scheduler.schedule.default_status == dg.DefaultScheduleStatus.STOPPED
    for peak in (march(3, 1), march(3, 3, 59), march(3, 6), march(3, 9, 59)):
        assert scheduler.tick(peak) == []
    for off_peak in (march(3, 0, 59), march(3, 4), march(3, 10), march(7, 8)):
        assert stories_of(scheduler.tick(off_peak)) == ["boat"]


def test_it_stops_at_the_peak_and_goes_on_in_the_next_window(instance, tmp_path, model_server):
    scheduler = Scheduler(instance)
    (request,) = scheduler.tick(march(3, 5, 55))
    model_server.intercept = lambda prompt, text: setattr(scheduler, "now", march(3, 6))
    assert "peak hours began" in scheduler.run(request)
    assert len(model_server.requests) == 1
    assert scheduler.tick(march(3, 6, 5)) == []

    model_server.script()
    (request,) = scheduler.tick(march(3, 10))
    assert scheduler.run(request) is None
    assert sum(map(is_screenwriting, model_server.requests)) == 3
    assert (tmp_path / "datasets/boat/locomo.json").exists()
    assert scheduler.tick(march(3, 10, 5)) == scheduler.tick(march(4, 4)) == []

    # An edit is stale work, and so is undoing it, though this window has seen that text before.
    for text in (EDITED, BIBLE):
        write_story(tmp_path, "boat", text)
        (request,) = scheduler.tick(march(3, 11))
        assert scheduler.run(request) is None
    assert sum(map(is_screenwriting, model_server.requests)) == 4


def test_the_stories_of_a_window_share_one_budget(instance, tmp_path, model_server, monkeypatch):
    write_story(tmp_path, "canal")
    for source in find_stories([tmp_path / "stories"]):
        open_story(source, Home.locate(), RunOptions(price="100,0").story_flags()).remember()
    monkeypatch.setenv("LOOM_MAX_COST", "0.7")
    scheduler = Scheduler(instance)

    def calls_until_the_cap(request):
        before = len(model_server.requests)
        assert "Stopped at" in scheduler.run(request)
        return len(model_server.requests) - before

    boat, canal = scheduler.tick(march(3, 4))
    # The stories are alike, so with a budget each they would get equally far.
    assert calls_until_the_cap(boat) > calls_until_the_cap(canal)
    assert model_server.stats.input_tokens * 100 / 1e6 <= 0.7
    assert scheduler.tick(march(3, 5)) == []

    _, canal = scheduler.tick(march(3, 10))
    assert calls_until_the_cap(canal) > 0


def test_the_checkouts_home_is_configured_like_a_new_one(instance):
    assert not instance.telemetry_enabled
    assert not instance.nux_enabled
    created = Home.locate().path / "dagster.yaml"
    assert (CHECKOUT / "dagster_home/dagster.yaml").read_text() == created.read_text()
