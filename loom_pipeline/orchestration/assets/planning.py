"""The bible and the calendar."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from loom_pipeline.errors import InputError
from loom_pipeline.formats.markdown import plain_markdown
from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.assets.stage import refused, story_asset, unless_write_only
from loom_pipeline.orchestration.groups import StoryGroup
from loom_pipeline.orchestration.resource import Runtime
from loom_pipeline.orchestration.session_events import CALENDAR_VERSION
from loom_pipeline.orchestration.wording import in_ui_terms
from loom_pipeline.pipeline.story_pipeline import StoryPipeline

_LISTED_SESSIONS = 200


def bible_asset(group: StoryGroup) -> dg.AssetsDefinition:
    gate = ("valid", "The bible fits the schema, and its events and facts agree.")

    @story_asset(group, "bible", _describe_bible(group), gate=gate)
    @unless_write_only
    def bible(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        try:
            story = runtime.pipeline(group).story
        except InputError as error:
            yield from refused(error)
        runtime.pipeline(group).start()
        for warning in story.loaded.warnings:
            context.log.warning("%s", in_ui_terms(warning))
        version = digest(story.loaded.text, story.review.text, story.plan.settings, story.writer_identity)
        yield dg.MaterializeResult(
            data_version=dg.DataVersion(version),
            check_results=[dg.AssetCheckResult(passed=True)],
            metadata={
                "path": dg.MetadataValue.path(group.source.bible_path),
                "persona": story.plan.bible.persona.name,
                "events": len(story.plan.bible.events),
                "facts": len(story.plan.ledger.entries),
                "settings": story.plan.settings.model_dump(mode="json"),
                "remembered flags": " ".join(story.choices.remembered.as_flags()),
            },
        )

    return bible


def calendar_asset(group: StoryGroup) -> dg.AssetsDefinition:
    description = "The date of each event and session. Materialize it to list the stale sessions, at no cost."

    @story_asset(group, "calendar", description, after=["bible"])
    @unless_write_only
    def calendar(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        pipeline = runtime.pipeline(group)
        story = pipeline.story
        slots = story.plan.calendar.slots
        if len(slots) != group.session_count or bool(story.choices.replay) != group.has_replay:
            runtime.notify(
                context,
                f"{story.name} has changed shape since the UI loaded it, and now has {len(slots)} sessions. "
                "This run covers them all. Choose Reload definitions to see them.",
            )
        if not pipeline.is_settled:
            log = runtime.session_log(group)
            with log.writing(context):
                for state in pipeline.survey.states:
                    yield from log.update(state)
                yield from log.finish()
        yield dg.MaterializeResult(
            data_version=dg.DataVersion(CALENDAR_VERSION),
            metadata={
                "sessions": len(slots),
                **_describe_stale_work(pipeline),
                "first": slots[0].start.isoformat(),
                "last": slots[-1].start.isoformat(),
            },
        )

    return calendar


def _describe_stale_work(pipeline: StoryPipeline) -> dict[str, Any]:
    """What `loom plan` prints."""
    forecast = pipeline.forecast(in_full=False)
    rows = []
    if survey := forecast.survey:
        for state in (each for each in survey.states if not each.is_fresh):
            index, reason = state.brief.index, plain_markdown(in_ui_terms(survey.status_of(state)[1]))
            cost = f"${forecast.costs[index]:.4f}" if index in forecast.costs else ""
            rows.append(f"| {index} | {index + 1} | {state.brief.start:%Y-%m-%d} | {reason} | {cost} |")
    header = ["| Partition | Number in the dataset | Day | Why | Estimated cost |", "|---|---|---|---|---|"]
    rest = [f"\nAnd {len(rows) - _LISTED_SESSIONS} more."] * (len(rows) > _LISTED_SESSIONS)
    table = "\n".join(header + rows[:_LISTED_SESSIONS] + rest) if rows else "None."
    return {
        "to write": len(rows),
        "stale sessions": dg.MetadataValue.md(table),
        "estimated cost_usd": round(float(forecast.cost_usd), 4),
    }


def _describe_bible(group: StoryGroup) -> str:
    # The name, because the asset's key holds only the letters that Dagster allows.
    name = plain_markdown(group.name)
    if not (problem := group.search_problem or group.bible_problem):
        return f"{name}: the persona, events and facts, with the settings that apply to them."
    mistakes = "\n\n".join(plain_markdown(line) for line in in_ui_terms(problem).splitlines())
    return f"**{name} cannot be used.** Fix it, then choose Reload definitions.\n\n{mistakes}"
