"""The work of `loom plan`, and the notices that `loom generate` shares with it."""

import json
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from loom_pipeline.cli.plan_tables import show_story
from loom_pipeline.cli.plurals import counted
from loom_pipeline.cli.spending import warn_of_cost
from loom_pipeline.errors import InputError
from loom_pipeline.generation.sizing import filler_notices, typical_tokens
from loom_pipeline.orchestration.event_log import EventLog
from loom_pipeline.orchestration.instance import open_instance
from loom_pipeline.pipeline.forecast import Forecast
from loom_pipeline.pipeline.freshness import SessionState
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.run_log import NO_LOG
from loom_pipeline.pipeline.session_work import outdated_summaries
from loom_pipeline.pipeline.story import Story
from loom_pipeline.pipeline.story_pipeline import StoryPipeline
from loom_pipeline.providers.choice import unused_key
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.story.discovery import StorySource
from loom_pipeline.timeline.load import turns_needed

_CROWDED_NAMED = 8
log = logging.getLogger(__name__)


def run_plan(sources: Sequence[StorySource], options: RunOptions, as_json: bool) -> None:
    with opened_stories(sources, Home.locate(), options) as pipelines:
        forecasts = [pipeline.forecast() for pipeline in pipelines]
    stories = [_describe(forecast, options) for forecast in forecasts]
    cost = 0.0 if options.write_only else sum(forecast.cost_usd for forecast in forecasts)
    for forecast in forecasts:
        _warn_of_crowding(forecast)
    warn_of_surprises(forecasts)
    warn_of_cost(cost, options.spending_cap())
    if as_json:
        print(json.dumps({"estimated_cost_usd": round(cost, 6), "stories": stories}))
        return
    console = Console(highlight=False)
    for story in stories:
        for part in show_story(story, options.slice):
            console.print(part, soft_wrap=isinstance(part, Text))
    to_write = 0 if options.write_only else sum(len(forecast.to_write) for forecast in forecasts)
    total = sum(len(story["sessions"]) for story in stories)
    writers = sorted({f.story.choices.provider.model or "the draft writer" for f in forecasts})
    print(f"{to_write} of {total} sessions to write, by {' and '.join(writers)}.")
    print(f"Estimated cost: ${cost:.4f}")


@contextmanager
def opened_stories(
    sources: Sequence[StorySource], home: Home, options: RunOptions
) -> Iterator[list[StoryPipeline]]:
    """Raises the mistakes of all bibles at once."""
    with open_instance(home) if home.exists else nullcontext() as instance:
        run_log = EventLog(instance) if instance else NO_LOG
        pipelines = [StoryPipeline(source, home, options, run_log) for source in sources]
        mistakes = []
        for pipeline in pipelines:
            try:
                pipeline.story.refuse_unwritable()
            except InputError as error:
                mistakes.append(str(error))
        if mistakes:
            raise InputError("\n".join(dict.fromkeys(mistakes)))
        for pipeline in pipelines:
            story, was = pipeline.story, pipeline.origin.flags
            if Path(was.bible_path).resolve() != story.source.bible_path.resolve():
                log.warning(
                    "%s: reusing the sessions and flags of the story that was run from %s.",
                    story.name,
                    was.bible_path,
                )
            for notice in filler_notices(story.plan, story.chosen_chats):
                log.warning("%s: %s", story.name, notice)
            for warning in story.loaded.warnings:
                log.warning("%s", warning)
            if kept := [
                flag for flag in story.choices.remembered.as_flags() if flag in story.earlier.as_flags()
            ]:
                log.warning("%s: remembered %s", story.name, " ".join(kept))
        yield pipelines


def warn_of_surprises(forecasts: Sequence[Forecast]) -> None:
    is_draft_unasked = any(each.story.choices.provider.is_fallback and each.to_write for each in forecasts)
    if is_draft_unasked and (advice := unused_key()):
        log.warning("No model is chosen, so the draft writer makes the chats from templates. %s", advice)
    _warn_of_shared_filler([forecast.story for forecast in forecasts])


def _warn_of_shared_filler(stories: Sequence[Story]) -> None:
    """A story's filler must not depend on which others are in the command, so none gives way."""
    uses = Counter(chat for story in stories if story.chosen_chats for chat in story.chosen_chats.chats)
    if shared := sum(count > 1 for count in uses.values()):
        log.warning(
            "More than one story has the same filler (%s), since each starts at the top of the file. "
            "To keep them apart, run each story once with a --filler-from file of its own.",
            counted(shared, "chat"),
        )


def _describe(forecast: Forecast, options: RunOptions) -> dict[str, Any]:
    story, survey = forecast.story, forecast.survey
    assert survey is not None
    outdated = outdated_summaries(story, survey.states)
    to_write = set(forecast.to_write)
    sessions = []
    for state in survey.states:
        index = state.brief.index
        status, reason = survey.status_of(state)
        if state.is_fresh and index in to_write:
            status, reason = (
                "stale",
                "--force" if options.force else "--cascade: an earlier session changes",
            )
        elif index in outdated:
            reason = "written from an outdated summary of earlier sessions; --cascade rewrites it"
        slot = story.plan.calendar.slots[index]
        start, events = slot.start.isoformat(), list(slot.event_ids)
        sessions.append(
            {"index": index, "start": start, "events": events, "status": status, "reason": reason}
        )
    dates = story.plan.calendar.event_dates
    events_dated = [
        {"id": event.id, "date": dates[event.id].isoformat()} for event in story.plan.bible.events
    ]
    tokens = sum(_tokens(state, story.choices.provider.is_draft) for state in survey.states)
    return {"name": story.name, "tokens": tokens, "events": events_dated, "sessions": sessions}


def _tokens(state: SessionState, is_draft: bool) -> int:
    """Counted in the text where there is one, else typical."""
    if state.report and state.has_passed("transcript"):
        return estimate_tokens("".join(turn.text for turn in state.report.turns))
    return typical_tokens(state.brief, is_draft)


def _warn_of_crowding(forecast: Forecast) -> None:
    crowded = [brief for brief in forecast.story.plan.briefs if turns_needed(brief) > brief.turn_count]
    if crowded:
        named = ", ".join(str(brief.index) for brief in crowded[:_CROWDED_NAMED])
        log.warning(
            "%s: too many facts and dates for a natural chat in session %s%s. "
            "Use --turns %d, lower --max-events, or spread the facts over more events.",
            forecast.story.name,
            named,
            " and more" if len(crowded) > _CROWDED_NAMED else "",
            max(turns_needed(brief) for brief in crowded),
        )
