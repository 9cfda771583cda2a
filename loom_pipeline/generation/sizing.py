"""How large a story's history will be, and the filler that brings it to the size that was asked for."""

from pathlib import Path

from loom_pipeline.errors import InputError
from loom_pipeline.generation.imported_filler import ChosenChats, choose_chats
from loom_pipeline.languages import get_language
from loom_pipeline.story.settings import MOST_FILLERS
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.filler_shape import filler_turn_count, turn_shapes
from loom_pipeline.timeline.plan import StoryPlan

# The draft writer's averages over the shipped stories.
_DRAFT_TOKENS_PER_TURN = 20
_DRAFT_TOPIC_TOKENS_PER_TURN = 24


def fill_story(plan: StoryPlan, is_draft: bool) -> tuple[StoryPlan, ChosenChats | None]:
    """The plan with the filler that `--tokens` and `--filler-from` call for. `--filler` is then a minimum.

    It goes by typical sizes and never by stored text, so the same flags always give the same sessions.
    """
    settings = plan.settings
    if not (settings.tokens or settings.filler_from):
        return plan, None
    events = sum(typical_tokens(brief, is_draft) for brief in plan.with_filler(0).briefs)
    missing = max((settings.tokens or 0) - events, 0)
    if not settings.filler_from:
        return plan.with_filler(max(settings.filler, _fillers_for(plan, missing, is_draft))), None
    if not (settings.filler or missing):
        return plan, None
    chosen = choose_chats(plan, Path(settings.filler_from), settings.filler, missing)
    return plan.with_filler(len(chosen.chats), tuple(chosen.chats)), chosen


def filler_notices(plan: StoryPlan, chosen: ChosenChats | None) -> list[str]:
    settings = plan.settings
    if chosen:
        return chosen.notices()
    if settings.tokens and all(slot.event_ids for slot in plan.calendar.slots):
        return [f"its event sessions alone come to --tokens {settings.tokens:,}, so it gets no filler."]
    if settings.filler_from:
        return ["--filler-from adds nothing until --filler N or --tokens N says how much."]
    return []


def typical_tokens(brief: Brief, is_draft: bool) -> int:
    """The size of a session's text, before it is written."""
    if is_draft:
        return brief.turn_count * _draft_turn(bool(brief.filler and brief.filler.topic))
    if brief.filler:
        return brief.filler.tokens
    return brief.turn_count * get_language(brief.language).chat.tokens_per_turn


def _draft_turn(is_on_a_topic: bool) -> int:
    return _DRAFT_TOPIC_TOKENS_PER_TURN if is_on_a_topic else _DRAFT_TOKENS_PER_TURN


def _fillers_for(plan: StoryPlan, tokens: int, is_draft: bool) -> int:
    for number in range(MOST_FILLERS + 1):
        if tokens <= 0:
            return number
        turns = filler_turn_count(plan.bible, plan.settings, number)
        if is_draft:
            tokens -= turns * _draft_turn(bool(plan.bible.topics))
        else:
            tokens -= sum(turn.tokens for turn in turn_shapes(plan.bible, plan.settings.seed, number, turns))
    raise InputError(
        f"--tokens {plan.settings.tokens:,} needs more than {MOST_FILLERS:,} filler sessions, which is the "
        "limit. Lower it, or raise --turns."
    )
