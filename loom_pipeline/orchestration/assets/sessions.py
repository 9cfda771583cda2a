"""The per-session assets, and the corpus that gathers them.

Backfills run the partitioned assets. The story's job runs `corpus` alone, which writes and announces the
same partitions: a ranged run would be slow, and one bad session would mark all the others as failed.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Generator, Iterator
from itertools import pairwise
from typing import Any

import dagster as dg

from loom_pipeline.errors import InputError, LoomError, ProviderUnusable
from loom_pipeline.orchestration.assets.group import (
    RESOURCE,
    StoryGroup,
    passed,
    refused,
    repeated,
    with_runtime,
)
from loom_pipeline.orchestration.background import Background
from loom_pipeline.orchestration.data_versions import read_up_to
from loom_pipeline.orchestration.event_log import latest_record
from loom_pipeline.orchestration.freshness import Survey
from loom_pipeline.orchestration.release import gather_corpus, list_sessions, store_gated
from loom_pipeline.orchestration.runtime import Runtime
from loom_pipeline.orchestration.session_events import (
    STRUCTURE_CHECK,
    TEMPORAL_CHECK,
    SessionEvent,
    announce_brief,
    announce_checks,
    announce_failure,
    announce_session,
    usage_metadata,
)
from loom_pipeline.orchestration.session_steps import SessionSteps
from loom_pipeline.orchestration.session_work import SessionResult, SessionWork, WorkOrder
from loom_pipeline.orchestration.unchanged import LastResult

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
        story, survey = runtime.story(group.source), runtime.survey(group.source)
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
        # A backfill that skips a partition ends as failed, so fresh ones are announced again.
        if error := (yield from _write_sessions(group, runtime, indexes, announce_again=True)):
            raise error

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
        story = runtime.story(group.source)
        if runtime.is_settled(group.source) and (
            last := LastResult.of(runtime.instance, story.name, "corpus")
        ):
            yield from repeated(context, runtime, last)
            return
        indexes = story.selected_indexes(runtime.options.slice)
        if error := (yield from _write_sessions(group, runtime, indexes, announce_again=False)):
            yield from refused(error)
        gated = gather_corpus(story, runtime.survey(group.source))
        key = store_gated(story.store, gated)
        metadata = {
            "sessions": len(gated.corpus.sessions),
            "partial": gated.corpus.is_partial,
            "warnings": gated.warnings,
            "record": key,
            **usage_metadata(gated.usage),
        }
        last_lint = latest_record(runtime.instance, story.name, "lint")
        yield from passed(key, metadata, read_up_to(group.key("lint"), last_lint))

    return corpus


def _write_sessions(
    group: StoryGroup, runtime: Runtime, indexes: Collection[int], *, announce_again: bool
) -> Generator[SessionEvent, None, LoomError | None]:
    """Announce each session as it finishes, so that a killed run keeps them. Returns what went wrong."""
    story, survey, options = runtime.story(group.source), runtime.survey(group.source), runtime.options
    runtime.check_ready_to_write(story)
    story.remember()
    order = WorkOrder(indexes, options.force, options.cascade, options.concurrency)

    async def work(report: Callable[[SessionResult], None]) -> LoomError | None:
        async with runtime.models(story.choices.provider, story.choices.replay) as (model, agent):
            return await SessionWork(story, survey.states, order, SessionSteps(story, model, agent)).run(
                report
            )

    states = list(survey.states)
    failures: dict[int, str] = {}
    with Background(work) as running:
        for result in running:
            state, index = result.state, result.state.brief.index
            states[index] = state
            runtime.observer.count(result)
            if result.failure:
                failures[index] = result.failure
                yield from announce_failure(story, result)
            elif state.is_fresh and (not survey.is_announced(state) or (announce_again and index in indexes)):
                yield from announce_session(story, state)
    if isinstance(running.result(), ProviderUnusable) and not any(state.take for state in states):
        story.remember_earlier_provider()
    runtime.update_survey(Survey(tuple(states), survey.logged))
    return running.result() or _explain_failures(story.name, failures, options.force)


def _explain_failures(story_name: str, failures: dict[int, str], forced: bool) -> LoomError | None:
    if not failures:
        return None
    by_reason: dict[str, list[str]] = defaultdict(list)
    for index, reason in sorted(failures.items()):
        by_reason[reason].append(str(index))
    lines = list_sessions(
        [
            f"session{'s' * (len(indexes) > 1)} {', '.join(indexes)}: {reason}"
            for reason, indexes in by_reason.items()
        ]
    )
    remedy = "Retry each with --slice N --force." if forced else "Run again to retry only these."
    return LoomError(
        f"{story_name}: {len(failures)} of its sessions failed, so no output was written.\n{lines}\n"
        f"All finished sessions are kept. {remedy}"
    )
