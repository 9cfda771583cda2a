"""What a session is told of the ones before it: composed by code, capped, and with no ledger value."""

from collections.abc import Iterable, Sequence
from itertools import islice

from loom_pipeline.checks.values import MASK, ValueFinder
from loom_pipeline.generation.prompt_text import clip, one_line, within, without_times
from loom_pipeline.generation.writer import Continuity
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.story.session import Analysis, Turn
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.plan import StoryPlan

# Caps, in tokens.
_LAST_CHAT = 420
_RECAPS = 100
_OPEN_LOOPS = 50
_OBSERVATIONS = 80
_TOLD_SINCE = 80
_ITEM = 40

_RECENT_SESSIONS = 4
_LAST_CHAT_TURNS = 10


class History:
    """A story's finished sessions, added in any order. Filler sessions give and get nothing."""

    def __init__(self, plan: StoryPlan, values: ValueFinder) -> None:
        self._plan = plan
        self._values = values
        self._slots = [slot for slot in plan.calendar.slots if slot.event_ids]
        self._ordinal_of = {event: n for n, slot in enumerate(self._slots) for event in slot.event_ids}
        self._due = {fact.due for brief in plan.briefs for fact in brief.facts if fact.due}
        self._turns: dict[int, Sequence[Turn]] = {}
        self._analyses: dict[int, Analysis] = {}

    def add_turns(self, brief: Brief, turns: Sequence[Turn]) -> None:
        if not brief.is_filler:
            self._turns[brief.ordinal] = turns

    def add_analysis(self, brief: Brief, analysis: Analysis) -> None:
        if not brief.is_filler:
            self._analyses[brief.ordinal] = analysis

    def continuity(self, brief: Brief, window: int) -> Continuity:
        """Reads only what `window` waits for, so the result never depends on which call finished first."""
        if brief.is_filler:
            return Continuity()
        seen = brief.ordinal - window
        between = range(brief.ordinal - 1, max(seen, -1), -1)
        titles = (self._plan.events[e].title for n in between for e in reversed(self._slots[n].event_ids))
        return Continuity(
            summary=self._summary(brief, before=seen),
            previous_chat=self._excerpt(self._turns.get(seen, ())),
            told_since=tuple(reversed(self._fit(titles, _TOLD_SINCE))),
        )

    def _summary(self, brief: Brief, before: int) -> str:
        newest_first = range(before - 1, before - 1 - _RECENT_SESSIONS, -1)
        recent = [self._analyses[n] for n in newest_first if n in self._analyses]
        recaps = self._fit((analysis.summary for analysis in recent), _RECAPS)
        loops = self._fit((loop for analysis in recent[:2] for loop in analysis.open_loops), _OPEN_LOOPS)
        known = self._fit(self._bearing_on(brief, before), _OBSERVATIONS)
        lines = [f"- {recap}" for recap in reversed(recaps)]
        if loops:
            lines.append(f"Loose ends: {'; '.join(loops)}")
        if known:
            lines.append(f"Known: {' '.join(known)}")
        return "\n".join(lines)

    def _bearing_on(self, brief: Brief, before: int) -> list[str]:
        """Observations from the sessions of its causes and background, however old, the closest first."""
        words = self._plan.language.words
        subject = set(words.content(" ".join(f"{e.title} {e.detail}" for e in brief.foreground)))
        sources = dict.fromkeys(self._ordinal_of[event.id] for event in brief.background)
        analyses = [self._analyses[n] for n in sources if n < before and n in self._analyses]
        texts = [observation.text for analysis in analyses for observation in analysis.observations]
        return sorted(texts, key=lambda text: -len(subject.intersection(words.content(text))))

    def _excerpt(self, turns: Sequence[Turn]) -> str:
        """The whole chat if it fits. Else its news and its end, with the long turns cut short."""
        with_news = [n for n, turn in enumerate(turns) if turn.times][: _LAST_CHAT_TURNS // 2]
        chosen = dict.fromkeys([*with_news, *reversed(range(len(turns)))])
        lines = {n: self._line(turns[n]) for n in islice(chosen, _LAST_CHAT_TURNS)}
        room = _LAST_CHAT
        for done, n in enumerate(sorted(lines, key=lambda n: estimate_tokens(lines[n]))):
            lines[n] = clip(lines[n], room // (len(lines) - done))
            room -= estimate_tokens(lines[n])
        return "\n".join(lines[n] for n in sorted(lines))

    def _line(self, turn: Turn) -> str:
        text = self._values.mask(without_times(turn, self._plan.language))
        # An everyday value may have been recognised only by the question that it answered.
        for quote in dict.fromkeys(mention.quote for mention in turn.values):
            for start, end in reversed(self._plan.language.values.spans(text, quote)):
                text = text[:start] + MASK + text[end:]
        # A plan's date is its value.
        for mention in reversed(self._plan.language.dates.find(text, turn.at.date()) if self._due else ()):
            if mention.kind == "date" and any(map(mention.allows, self._due)):
                text = text[: mention.start] + MASK + text[mention.end :]
        return f"{turn.speaker}: {one_line(text)}"

    def _fit(self, texts: Iterable[str], tokens: int) -> list[str]:
        # No more than this many can fit, and masking all of a long list would cost more as the story grows.
        leading = islice(texts, tokens // 6)
        return within((clip(one_line(self._values.mask(text)), _ITEM) for text in leading), tokens)
