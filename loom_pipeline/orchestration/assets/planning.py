"""The bible and the calendar."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from loom_pipeline.errors import InputError
from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.assets.group import StoryGroup, passed, refused
from loom_pipeline.orchestration.data_versions import CALENDAR_VERSION
from loom_pipeline.orchestration.runtime import Runtime
from loom_pipeline.orchestration.session_events import announce_brief


def planning_assets(group: StoryGroup) -> list[dg.AssetsDefinition]:
    description = f"This bible cannot be used:\n\n{_as_code(group.problem)}" if group.problem else None

    @group.asset(
        "bible",
        description or "The persona, events and facts, with the settings that apply to them.",
        gate=("valid", "The bible fits the schema, and its events and facts agree."),
    )
    def bible(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        try:
            story = runtime.story(group.source)
        except InputError as error:
            yield from refused(error)
        runtime.require_means(story)
        story.remember()
        for warning in story.loaded.warnings:
            context.log.warning("%s", warning)
        yield from passed(
            digest(story.loaded.text, story.plan.settings, story.writer_identity),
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
        story, survey = runtime.story(group.source), runtime.survey(group.source)
        slots = story.plan.calendar.slots
        if len(slots) != group.session_count or bool(story.choices.replay) != group.has_replay:
            runtime.notify(
                context,
                f"{story.name} has changed shape since the UI loaded it, and now has {len(slots)} sessions. "
                "This run covers them all. Choose Reload definitions to see them.",
            )
        # From here on the UI shows exactly the edited sessions as stale.
        for state in survey.states:
            logged = survey.logged.get(state.brief.index)
            if logged and logged.inputs != state.inputs:
                yield announce_brief(story, state)
        yield dg.MaterializeResult(
            data_version=dg.DataVersion(CALENDAR_VERSION),
            metadata={
                "sessions": len(slots),
                "to write": sum(not state.is_fresh for state in survey.states),
                "first": slots[0].start.isoformat(),
                "last": slots[-1].start.isoformat(),
            },
        )

    return [bible, calendar]


def _as_code(text: str) -> str:
    return "\n".join(f"    {line}" for line in text.splitlines())
