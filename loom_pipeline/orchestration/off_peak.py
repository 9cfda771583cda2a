"""The schedule that does stale work while DeepSeek charges half."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

import dagster as dg

from loom_pipeline.errors import LoomError
from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.assets.group import StoryGroup
from loom_pipeline.orchestration.assets.writers import DATASET
from loom_pipeline.orchestration.choices import StoryFlags
from loom_pipeline.orchestration.freshness import survey_story
from loom_pipeline.orchestration.home import Home
from loom_pipeline.orchestration.jobs import STORY_TAG, keys_of_stories, run_config, story_keys
from loom_pipeline.orchestration.options import RunOptions
from loom_pipeline.orchestration.release import is_published
from loom_pipeline.orchestration.run_locks import fail_killed_runs
from loom_pipeline.orchestration.runtime import Clock
from loom_pipeline.orchestration.story import open_story
from loom_pipeline.providers.prices import is_off_peak

_HOUR = timedelta(hours=1)


def off_peak_schedule(
    groups: Sequence[StoryGroup], home: Home, clock: Clock, cron: str
) -> dg.ScheduleDefinition:
    job = dg.define_asset_job(
        "all_stories", selection=keys_of_stories(groups), description="Bring every story up to date."
    )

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
        requests = [request for group in groups if (request := _request(group, home, batch, context))]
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


def _request(
    group: StoryGroup, home: Home, batch: str, context: dg.ScheduleEvaluationContext
) -> dg.RunRequest | None:
    try:
        story = open_story(group.source, home, StoryFlags(), context.instance)
    except LoomError as error:
        context.log.warning("%s", error)
        return None
    # One try for each window and edit: otherwise a session that keeps failing is paid for at every tick.
    attempt = digest(batch, story.loaded.text, story.choices.remembered)
    tags = {STORY_TAG: group.prefix, "loom/attempt": attempt}
    if context.instance.get_runs(dg.RunsFilter(tags=tags), limit=1):
        return None
    if is_published(story, survey_story(story, context.instance), context.instance):
        return None
    options = RunOptions(batch=batch, off_peak_only=True)
    return dg.RunRequest(
        asset_selection=[*story_keys(group, options), DATASET], run_config=run_config(options), tags=tags
    )
