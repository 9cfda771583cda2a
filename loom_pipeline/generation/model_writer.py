"""Sessions by a model: one call writes each, and a second marks it."""

from dataclasses import dataclass

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.generation.analyzer import analyze_session, most_observations
from loom_pipeline.generation.screenwriter import write_session
from loom_pipeline.generation.script import JSON_TOKENS_PER_TURN
from loom_pipeline.generation.sizing import typical_tokens
from loom_pipeline.generation.writer import Assignment
from loom_pipeline.providers.protocol import ChatModel
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.story.session import Analysis, RawTurn, Turn
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.plan import StoryPlan

# Raising one makes users pay for that call again in every session, so do it only when the old text won't do.
SCREENWRITER_VERSION = "1"
ANALYZER_VERSION = "1"

_INSTRUCTION_TOKENS = 1100
_CONTINUITY_TOKENS = 480
_FILLER_NOTE_TOKENS = 250


@dataclass(frozen=True)
class ModelWriter:
    model: ChatModel
    plan: StoryPlan
    checker: SessionChecker

    async def write(self, assignment: Assignment) -> tuple[RawTurn, ...]:
        return await write_session(self.model, self.plan, self.checker, assignment)

    async def analyze(self, brief: Brief, turns: tuple[Turn, ...]) -> Analysis:
        return await analyze_session(self.model, self.plan, self.checker, brief, turns)


def estimate_session_tokens(brief: Brief) -> tuple[int, int]:
    """The typical input and output of both calls together, without re-asks."""
    chat = typical_tokens(brief, is_draft=False)
    facts = [fact for event in brief.foreground for fact in event.facts]
    topics = len(brief.unknowns) + len(brief.closed_lists) + len(brief.known_topics)
    notes = sum(estimate_tokens(person.summary) for person in (brief.persona, brief.partner) if person)
    notes += sum(35 + estimate_tokens(event.title + event.detail) for event in brief.foreground)
    notes += sum(20 + 2 * estimate_tokens(fact.about + fact.value) for fact in facts)
    notes += min(20 * topics, 370)
    notes += _FILLER_NOTE_TOKENS + 35 * len(brief.filler.near_misses) if brief.filler else 0
    continuity = _CONTINUITY_TOKENS if brief.ordinal and not brief.is_filler else 0
    marks = 90 + 25 * most_observations(brief.turn_count) + 10 * len(facts)
    return (
        _INSTRUCTION_TOKENS + continuity + notes + chat,
        chat + JSON_TOKENS_PER_TURN * brief.turn_count + marks,
    )
