"""The bible and the calendar."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from loom_pipeline.errors import InputError
from loom_pipeline.formats.markdown import plain_markdown
from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.assets.group import StoryGroup, passed, refused
from loom_pipeline.orchestration.data_versions import CALENDAR_VERSION, newer_partitions
from loom_pipeline.orchestration.runtime import Runtime
from loom_pipeline.orchestration.session_events import SessionEvent, announce_brief, announce_session


def planning_assets(group: StoryGroup) -> list[dg.AssetsDefinition]:
    @group.asset(
        "bible",
        _describe_bible(group),
        gate=("valid", "The bible fits the schema, and its events and facts agree."),
    )
    def bible(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        pipeline = runtime.pipeline(group.source)
        try:
            story = pipeline.story
        except InputError as error:
            yield from refused(error)
        pipeline.start()
        for warning in story.loaded.warnings:
            context.log.warning("%s", warning)
        yield from passed(
            digest(story.loaded.text, story.review.text, story.plan.settings, story.writer_identity),
            {
                "path": dg.MetadataValue.path(group.source.bible_path),
                "persona": story.plan.bible.persona.name,
                "events": len(story.plan.bible.events),
                "facts": len(story.plan.ledger.entries),
                "settings": story.plan.settings.model_dump(),
                "flags": story.choices.remembered.model_dump_json(),
            },
        )

    @group.asset("calendar", "The date of each event and the time of each session.", after=["bible"])
    def calendar(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        pipeline = runtime.pipeline(group.source)
        story = pipeline.story
        slots = story.plan.calendar.slots
        if len(slots) != group.session_count or bool(story.choices.replay) != group.has_replay:
            runtime.notify(
                context,
                f"{story.name} has changed shape since the UI loaded it, and now has {len(slots)} sessions. "
                "This run covers them all. Choose Reload definitions to see them.",
            )
        to_write = 0
        if not pipeline.is_settled:
            yield from _align_ui(group, runtime)
            to_write = sum(not state.is_fresh for state in pipeline.survey.states)
        yield dg.MaterializeResult(
            data_version=dg.DataVersion(CALENDAR_VERSION),
            metadata={
                "sessions": len(slots),
                "to write": to_write,
                "first": slots[0].start.isoformat(),
                "last": slots[-1].start.isoformat(),
            },
        )

    return [bible, calendar]


def _align_ui(group: StoryGroup, runtime: Runtime) -> Iterator[SessionEvent]:
    """From here on, the UI shows as stale exactly the sessions that `loom plan` does."""
    pipeline = runtime.pipeline(group.source)
    story, survey = pipeline.story, pipeline.survey
    shown_stale = newer_partitions(runtime.instance, group.key("brief"), than=group.key("lint"))
    for state in survey.states:
        index = state.brief.index
        if not state.is_fresh:
            if index in survey.logged:
                yield announce_brief(story, state)
        elif index in shown_stale or not survey.is_announced(state):
            # Its text is stored already, as when an edit was undone.
            yield from announce_session(story, state)
            survey.mark_announced(state)


def _describe_bible(group: StoryGroup) -> str:
    # The name, because the asset's key holds only the letters that Dagster allows.
    name = plain_markdown(group.name)
    if group.problem is None:
        return f"{name}: the persona, events and facts, with the settings that apply to them."
    mistakes = "\n\n".join(plain_markdown(line) for line in group.problem.splitlines())
    return f"**{name} cannot be used.** Mend it, then choose Reload definitions.\n\n{mistakes}"
