"""The per-session assets, and the corpus that gathers them.

Backfills run the partitioned assets. The story's job runs `corpus` alone, which writes and announces the
same partitions: a ranged run would be slow, and one bad session would mark all the others as failed.
"""

from collections.abc import Collection, Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any

import dagster as dg

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.orchestration.assets.group import (
    RESOURCE,
    StoryGroup,
    passed,
    refused,
    result_metadata,
    with_runtime,
)
from loom_pipeline.orchestration.data_versions import read_up_to
from loom_pipeline.orchestration.event_log import latest_record
from loom_pipeline.orchestration.runtime import Runtime
from loom_pipeline.orchestration.session_events import (
    STRUCTURE_CHECK,
    TEMPORAL_CHECK,
    SessionEvent,
    announce_brief,
    announce_checks,
    announce_failure,
    announce_session,
)
from loom_pipeline.pipeline.story_pipeline import StoryPipeline

_STAGES = {
    "brief": "What one session must and may say.",
    "transcript": "One session's dialogue.",
    "replay": "One session, with a real agent's replies as the assistant's turns.",
    "analysis": "One session's summary, tags, open loops and observations.",
    "lint": "The findings on one session's dates and facts.",
}
_GATES = {
    STRUCTURE_CHECK: "The turns are whole, in order and not degenerate.",
    TEMPORAL_CHECK: "Every date and weekday in the text agrees with the calendar.",
}


def session_assets(group: StoryGroup) -> list[dg.AssetsDefinition]:
    return [_partitioned_stages(group), _corpus(group)]


def _partitioned_stages(group: StoryGroup) -> dg.AssetsDefinition:
    partitions = dg.StaticPartitionsDefinition([str(index) for index in range(group.session_count)])
    stages = [stage for stage in _STAGES if stage != "replay" or group.has_replay]

    def run(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        pipeline = runtime.pipeline(group.source)
        story, survey = pipeline.story, pipeline.survey
        if not context.selected_asset_keys:
            yield from announce_checks(story, survey.states)
            return
        if not (context.has_partition_key or context.has_partition_key_range):
            raise InputError("Choose the sessions' partitions, or run the story's job to write them all.")
        indexes = {int(key) for key in context.partition_keys}
        if max(indexes) >= len(survey.states):
            raise InputError(
                f"{story.name} now has {len(survey.states)} sessions. Choose Reload definitions."
            )
        selected = {key.path[-1] for key in context.selected_asset_keys}
        if selected == {"brief"}:
            yield from (announce_brief(story, survey.states[index]) for index in sorted(indexes))
            return
        yield from _write_sessions(pipeline, runtime, indexes)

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
            for upstream, stage in pairwise(["calendar", *stages])
        ],
        check_specs=[
            dg.AssetCheckSpec(name, asset=group.key(stage), description=text, partitions_def=partitions)
            for (stage, name), text in _GATES.items()
        ],
        can_subset=True,
        backfill_policy=dg.BackfillPolicy.single_run(),
        required_resource_keys={RESOURCE},
    )(with_runtime(run))


def _corpus(group: StoryGroup) -> dg.AssetsDefinition:
    @group.asset(
        "corpus",
        "All of the story's sessions. Materializing it writes the stale ones.",
        after=["bible", "calendar", "lint"],
        gate=("fresh_and_valid", "Every session is up to date and has passed its own gates."),
    )
    def corpus(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        pipeline = runtime.pipeline(group.source)
        pipeline.start()
        try:
            yield from _write_sessions(pipeline, runtime)
        except LoomError as error:
            yield from refused(error)
        result = pipeline.gather_corpus()
        last_lint = latest_record(runtime.instance, group.name, "lint")
        yield from passed(result.record, result_metadata(result), read_up_to(group.key("lint"), last_lint))

    return corpus


def _write_sessions(
    pipeline: StoryPipeline, runtime: Runtime, partitions: Collection[int] | None = None
) -> Iterator[SessionEvent]:
    """Announce each session as it finishes, so that a killed run keeps them."""
    with closing(pipeline.write_sessions(partitions)) as results:
        for result in results:
            state = result.state
            runtime.observer.count(result)
            # A backfill that skips a partition ends as failed, so fresh ones are announced again.
            is_wanted = state.brief.index in (partitions or ())
            if result.failure:
                yield from announce_failure(pipeline.story, result)
            elif state.is_fresh and (is_wanted or not pipeline.survey.is_announced(state)):
                yield from announce_session(pipeline.story, state)
