"""The schedule that does stale work while DeepSeek charges half."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

import dagster as dg

from loom_pipeline.errors import LoomError
from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.assets.group import StoryGroup
from loom_pipeline.orchestration.assets.writers import DATASET
from loom_pipeline.orchestration.event_log import EventLog, latest_record
from loom_pipeline.orchestration.jobs import STORY_TAG, keys_of_stories, run_config, story_keys
from loom_pipeline.orchestration.run_locks import fail_killed_runs
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.models import Clock
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.story_pipeline import StoryPipeline
from loom_pipeline.providers.prices import is_off_peak

_HOUR = timedelta(hours=1)
_BATCH_TAG = "loom/window"
_ATTEMPT_TAG = "loom/attempt"


def off_peak_schedule(
    groups: Sequence[StoryGroup], home: Home, clock: Clock, cron: str
) -> dg.ScheduleDefinition:
    job = dg.define_asset_job(
        "all_stories", selection=keys_of_stories(groups), description="Bring every story up to date."
    )
    backlog = _Backlog(home)

    @dg.schedule(
        cron_schedule=cron,
        execution_timezone="UTC",
        job=job,
        default_status=dg.DefaultScheduleStatus.STOPPED,
        description="Does stale work at DeepSeek's off-peak rate, under LOOM_MAX_COST per window.",
    )
    def off_peak(context: dg.ScheduleEvaluationContext) -> Iterator[dg.RunRequest | dg.SkipReason]:
        now = clock()
        if not is_off_peak(now):
            yield dg.SkipReason("It is peak time at DeepSeek.")
            return
        fail_killed_runs(home, context.instance)
        batch = f"off_peak_{window_start(now):%Y%m%d_%H}"
        requests = [request for group in groups if (request := backlog.request(group, batch, context))]
        yield from requests
        if not requests:
            yield dg.SkipReason("No story has stale work that this window has not tried.")

    return off_peak


def window_start(now: datetime) -> datetime:
    """When the off-peak window around `now` opened. Windows open on the hour."""
    start = now.astimezone(UTC).replace(minute=0, second=0, microsecond=0)
    while is_off_peak(start - _HOUR):
        start -= _HOUR
    return start


class _Backlog:
    """Finds the stories that have stale work."""

    def __init__(self, home: Home) -> None:
        self._home = home
        # Checking every session of every finished story at every tick would outlast Dagster's time limit.
        self._finished: dict[str, str] = {}

    def request(
        self, group: StoryGroup, batch: str, context: dg.ScheduleEvaluationContext
    ) -> dg.RunRequest | None:
        instance = context.instance
        pipeline = StoryPipeline(group.source, self._home, RunOptions(), EventLog(instance))
        try:
            story = pipeline.story
        except LoomError as error:
            context.log.warning("%s", error)
            return None
        # One try for each window and edit: otherwise a session that keeps failing is paid for at every tick.
        attempt = digest(batch, story.loaded.text, story.review.text, story.choices.remembered)
        tags = {STORY_TAG: group.prefix, _BATCH_TAG: batch}
        last_try = instance.get_runs(dg.RunsFilter(tags=tags), limit=1)
        if last_try and last_try[0].tags.get(_ATTEMPT_TAG) == attempt:
            return None
        last_session = latest_record(instance, story.name, "lint")
        situation = digest(attempt, last_session and last_session.storage_id)
        if self._finished.get(story.name) == situation or pipeline.is_published:
            self._finished[story.name] = situation
            return None
        options = RunOptions(batch=batch, off_peak_only=True)
        return dg.RunRequest(
            run_key=group.prefix,
            asset_selection=[*story_keys(group, options), DATASET],
            run_config=run_config(options),
            tags=tags | {_ATTEMPT_TAG: attempt},
        )
