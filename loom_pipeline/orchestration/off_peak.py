"""The schedule that does stale work while DeepSeek charges half."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import dagster as dg

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.event_log import EventLog
from loom_pipeline.orchestration.groups import DATASET, StoryGroup, gone_stories
from loom_pipeline.orchestration.jobs import STORY_TAG, all_stories_job, story_keys
from loom_pipeline.orchestration.resource import WINDOW_TAG, run_config
from loom_pipeline.orchestration.run_locks import fail_killed_runs
from loom_pipeline.orchestration.wording import in_ui_terms
from loom_pipeline.pipeline.dataset_record import read_record
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.merging import is_merge_current
from loom_pipeline.pipeline.models import Clock
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.story_pipeline import StoryPipeline
from loom_pipeline.providers.prices import is_off_peak

_HOUR = timedelta(hours=1)
_ATTEMPT_TAG = "loom/attempt"
_UP_TO_DATE = "up to date."


class _Decision(NamedTuple):
    subject: str
    reason: str
    request: dg.RunRequest | None = None

    def __str__(self) -> str:
        return f"{self.subject}: {self.reason}"


def off_peak_schedule(
    groups: Sequence[StoryGroup], home: Home, clock: Clock, cron: str
) -> dg.ScheduleDefinition:
    # Checking every session of every finished story at every tick would outlast Dagster's time limit.
    known_published: set[str] = set()

    @dg.schedule(
        cron_schedule=cron,
        execution_timezone="UTC",
        job=all_stories_job(groups),
        default_status=dg.DefaultScheduleStatus.STOPPED,
        description="Does stale work at DeepSeek's off-peak rate, under LOOM_MAX_COST per window.",
    )
    def off_peak(context: dg.ScheduleEvaluationContext) -> Iterator[dg.RunRequest | dg.SkipReason]:
        now = clock()
        if not is_off_peak(now):
            yield dg.SkipReason("It is peak time at DeepSeek.")
            return
        fail_killed_runs(home, context.instance)
        tick = _Tick(home, context.instance, f"off_peak_{window_start(now):%Y%m%d_%H}", known_published)
        decisions = [tick.decide(group) for group in groups]
        if not any(decision.request for decision in decisions):
            decisions += tick.decide_merge(groups)
        for decision in decisions:
            is_routine = decision.request or decision.reason == _UP_TO_DATE
            (context.log.info if is_routine else context.log.warning)("%s", decision)
        if requests := [decision.request for decision in decisions if decision.request]:
            yield from requests
        else:
            # A tick's row shows only the start of its reason.
            decisions.sort(key=lambda decision: decision.reason == _UP_TO_DATE)
            yield dg.SkipReason("\n".join(map(str, decisions)))

    return off_peak


def window_start(now: datetime) -> datetime:
    """When the off-peak window around `now` opened. Windows open on the hour."""
    start = now.astimezone(UTC).replace(minute=0, second=0, microsecond=0)
    while is_off_peak(start - _HOUR):
        start -= _HOUR
    return start


def _rewriting(folder: Path) -> RunOptions:
    """Options that write a folder's files again as they were asked for."""
    return RunOptions(write_only=True, official=bool(read_record(OutputFolder(folder)).get("locomo_compat")))


class _Tick(NamedTuple):
    home: Home
    instance: dg.DagsterInstance
    window: str
    known_published: set[str]

    def decide(self, group: StoryGroup) -> _Decision:
        try:
            return self._decide(group)
        except (LoomError, OSError) as error:
            return _Decision(group.name, f"skipped, because it cannot be used. {in_ui_terms(str(error))}")

    def decide_merge(self, groups: Sequence[StoryGroup]) -> list[_Decision]:
        """For when no story's run will merge them, as after a story was deleted."""
        root, gone = RunOptions().out_folder, gone_stories(self.home, groups)
        options = _rewriting(root)
        has_stories = any(read_record(OutputFolder(options.folder_of(group.name))) for group in groups)
        if not has_stories or is_merge_current(self.home, options, gone):
            return []
        return [self._try("dataset", "dataset", "merging the stories", [DATASET], options)]

    def _decide(self, group: StoryGroup) -> _Decision:
        if group.search_problem:
            raise InputError(group.search_problem)
        log = EventLog(self.instance)
        rewriting = _rewriting(RunOptions().folder_of(group.name))
        pipeline = StoryPipeline(group.source, self.home, rewriting, log)
        story = pipeline.story
        inputs = digest(story.loaded.text, story.review.text, story.choices.remembered)
        situation = digest(self.window, inputs, log.position(story.name), pipeline.origin.last_release())
        if situation in self.known_published or pipeline.is_settled or pipeline.is_published:
            self.known_published.add(situation)
            if pipeline.is_output_current:
                return _Decision(group.name, _UP_TO_DATE)
            work, options = "writing its missing or outdated files", rewriting
        else:
            work, options = "writing its stale sessions and questions", RunOptions(off_peak_only=True)
        return self._try(
            group.name, group.prefix, work, [*story_keys(group, options), DATASET], options, inputs
        )

    def _try(
        self,
        name: str,
        prefix: str,
        work: str,
        keys: list[dg.AssetKey],
        options: RunOptions,
        inputs: str = "",
    ) -> _Decision:
        """One try for each window, edit and cap, or a failing session would be paid for at every tick."""
        attempt = digest(work, inputs, options.spending_cap())
        tags = {STORY_TAG: prefix, WINDOW_TAG: self.window}
        for last in self.instance.get_runs(dg.RunsFilter(tags=tags), limit=1):
            if not last.is_finished:
                return _Decision(name, "skipped, because its last run has not ended.")
            # Files cost nothing, so they are written as often as they go missing.
            if last.tags.get(_ATTEMPT_TAG) == attempt and not (options.write_only and last.is_success):
                return _Decision(name, f"skipped until the next window or edit. {self._explain_ending(last)}")
        tags[_ATTEMPT_TAG] = attempt
        request = dg.RunRequest(prefix, run_config(options), tags, asset_selection=keys)
        return _Decision(name, f"{work}.", request)

    def _explain_ending(self, run: dg.DagsterRun) -> str:
        for entry in self.instance.all_logs(run.run_id, of_type=dg.DagsterEventType.STEP_FAILURE):
            failure = entry.get_dagster_event().step_failure_data
            if failure.user_failure_data:
                return f"Its last run failed: {failure.user_failure_data.description}"
        return f"Its last run ended as {run.status.value.lower()}, with work left."
