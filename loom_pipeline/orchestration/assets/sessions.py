"""The stages of each session, and the corpus that gathers the sessions.

Both run the pipeline's `write_sessions`. The partitioned assets run it for the chosen stages and partitions.
A story's job has no partitions, since Dagster would plan an event for each, so there `corpus` runs it.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from typing import Any

import dagster as dg

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.orchestration.assets.stage import (
    materialized,
    refused,
    story_asset,
    unless_write_only,
    with_runtime,
)
from loom_pipeline.orchestration.event_log import latest_record
from loom_pipeline.orchestration.groups import StoryGroup, session_stages
from loom_pipeline.orchestration.internals.data_versions import read_up_to
from loom_pipeline.orchestration.internals.runs import assets_of_backfill, assets_of_run, proceed
from loom_pipeline.orchestration.resource import RESOURCE, Runtime
from loom_pipeline.orchestration.session_events import STRUCTURE_CHECK, TEMPORAL_CHECK
from loom_pipeline.pipeline.failures import SessionsFailed, explain_not_current, list_reasons
from loom_pipeline.pipeline.freshness import SESSION_STAGES
from loom_pipeline.pipeline.story_pipeline import StoryPipeline

_STAGES = {
    "brief": "What one session must and may say. Calls no model.",
    "transcript": "One session's dialogue.",
    "replay": "One session, with a real agent's replies as the assistant's turns.",
    "analysis": "One session's summary, tags, open loops and observations.",
    "lint": "The findings on one session's dates and facts. Calls no model.",
}
_CHECKS = {
    STRUCTURE_CHECK: "The turns are whole, in order and not degenerate.",
    TEMPORAL_CHECK: "Every date and weekday in the text agrees with the calendar.",
}


def session_assets(group: StoryGroup) -> dg.AssetsDefinition:
    partitions = dg.StaticPartitionsDefinition([str(index) for index in range(group.session_count)])

    def run(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        if not context.selected_asset_keys:
            yield from _repeat_checks(context, runtime, group)
            return
        stages = [stage for stage in SESSION_STAGES if group.key(stage) in context.selected_asset_keys]
        if (runtime.options.force or runtime.options.cascade) and "transcript" not in stages:
            runtime.notify(context, "Nothing is written again: only transcript obeys --force and --cascade.")
        indexes = _chosen_partitions(context, runtime, group)
        try:
            yield from _write_sessions(context, runtime, group, indexes, stages)
        except SessionsFailed as error:
            # Its own message is about the story's output, which this step would not have written.
            reasons = list_reasons(error.reasons)
            raise LoomError(
                f"{group.name}: these partitions failed. All others are kept.\n{reasons}"
            ) from error
        # Each partition has been logged with a data version of its own.
        yield from (proceed(group.key(stage)) for stage in stages)

    return dg.multi_asset(
        name=f"{group.prefix}__sessions",
        specs=[
            dg.AssetSpec(
                group.key(stage),
                deps=[group.key(upstream)],
                description=_STAGES[stage],
                group_name=group.prefix,
                partitions_def=partitions,
                skippable=True,
            )
            for upstream, stage in pairwise(["calendar", *session_stages(group.has_replay)])
        ],
        check_specs=[
            dg.AssetCheckSpec(name, asset=group.key(stage), description=text, partitions_def=partitions)
            for (stage, name), text in _CHECKS.items()
        ],
        can_subset=True,
        backfill_policy=dg.BackfillPolicy.single_run(),
        required_resource_keys={RESOURCE},
    )(with_runtime(run))


def corpus_asset(group: StoryGroup) -> dg.AssetsDefinition:
    @story_asset(
        group,
        "corpus",
        "All of the story's sessions. It writes the stale ones, unless you chose partitions to write.",
        after=["bible", "calendar", "lint"],
        gate=(
            "fresh_and_valid",
            "Fails if a session is stale or invalid, and warns if the corpus is partial.",
        ),
    )
    @unless_write_only
    def corpus(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        pipeline = runtime.pipeline(group)
        pipeline.start()
        launched = assets_of_run(context) | assets_of_backfill(context)
        try:
            if launched.isdisjoint(map(group.key, SESSION_STAGES)):
                if not pipeline.is_settled:
                    yield from _write_sessions(context, runtime, group)
            else:
                _require_sessions(pipeline)
        except LoomError as error:
            yield from refused(error)
        result = pipeline.gather_corpus()
        check = _completeness(result.details["sessions"], len(pipeline.story.plan.calendar.slots))
        last_lint = latest_record(runtime.instance, group.name, "lint")
        yield materialized(result, check, read_up_to(group.key("lint"), last_lint))

    return corpus


def mark_unwritten(instance: dg.DagsterInstance, groups: Sequence[StoryGroup]) -> None:
    """The UI asks "Are you sure?" if an input from outside the job has no event, as `lint` has at first."""
    keys = [group.key("lint") for group in groups]
    events = instance.get_latest_materialization_events(keys)
    for key in (each for each in keys if not events.get(each)):
        note = "A placeholder, which lets the story's job start without a warning."
        instance.report_runless_asset_event(dg.AssetMaterialization(key, note, partition="no session yet"))


def _chosen_partitions(context: dg.AssetExecutionContext, runtime: Runtime, group: StoryGroup) -> set[int]:
    if runtime.options.write_only:
        raise InputError("--write-only writes no session. Launch the story's job with it, not partitions.")
    if not (context.has_partition_key or context.has_partition_key_range):
        raise InputError("Choose the sessions' partitions, or run the story's job to write them all.")
    indexes = {int(key) for key in context.partition_keys}
    count = len(runtime.pipeline(group).story.plan.calendar.slots)
    if max(indexes) >= count:
        raise InputError(f"{group.name} now has {count} sessions. Choose Reload definitions.")
    return indexes


def _write_sessions(
    context: dg.AssetExecutionContext,
    runtime: Runtime,
    group: StoryGroup,
    partitions: Collection[int] | None = None,
    stages: Collection[str] = SESSION_STAGES,
) -> Iterator[dg.DagsterEvent]:
    log = runtime.session_log(group)
    with log.writing(context), closing(runtime.pipeline(group).write_sessions(partitions, stages)) as results:
        try:
            for result in results:
                runtime.observer.count(result)
                if partitions is None:
                    yield from log.update(result.state, failure=result.failure)
                elif result.state.brief.index in partitions:
                    # A backfill that skips a partition ends as failed, so a fresh one is logged again.
                    again = not result.failure and all(map(result.state.has_passed, stages))
                    yield from log.update(result.state, failure=result.failure, stages=stages, again=again)
        except LoomError:
            yield from log.finish()
            raise
        yield from log.finish()


def _require_sessions(pipeline: StoryPipeline) -> None:
    may_be_partial = pipeline.options.slice is not None or pipeline.story.plan.settings.allow_partial
    if not (any if may_be_partial else all)(state.is_fresh for state in pipeline.survey.states):
        raise explain_not_current(pipeline.source.name, pipeline.survey)


def _repeat_checks(context: dg.AssetExecutionContext, runtime: Runtime, group: StoryGroup) -> Iterator[Any]:
    """A run of checks alone gives the verdict on each stored session, without a model call."""
    checks = [(key.asset_key.path[-1], key.name) for key in context.selected_asset_check_keys]
    log = runtime.session_log(group)
    with log.writing(context):
        log.repeat_checks(runtime.pipeline(group).survey.states, checks)
        yield from log.finish()


def _completeness(sessions: int, planned: int) -> dg.AssetCheckResult:
    if sessions == planned:
        return dg.AssetCheckResult(passed=True, description="Every session is up to date and valid.")
    return dg.AssetCheckResult(
        passed=False,
        severity=dg.AssetCheckSeverity.WARN,
        description=(
            f"The corpus is partial: it has {sessions} of {planned} sessions. "
            "The others are stale or failed, and calendar lists them."
        ),
    )
