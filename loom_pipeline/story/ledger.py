"""The fact ledger: a story's statements, by key and by event, and the timeline that follows from them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from loom_pipeline.story.bible import Bible, Event
from loom_pipeline.story.fact_timeline import FactTimeline
from loom_pipeline.story.people import People
from loom_pipeline.story.spell import Ending, Spell
from loom_pipeline.story.statement import Change, LedgerEntry, read_entries

__all__ = ["Change", "Ledger", "LedgerEntry", "find_recalled", "telling_order"]


class Ledger:
    def __init__(self, bible: Bible) -> None:
        self._bible = bible
        self.entries = read_entries(bible.events)
        by_key: dict[str, list[LedgerEntry]] = defaultdict(list)
        by_event: dict[str, list[LedgerEntry]] = defaultdict(list)
        for entry in self.entries:
            by_key[entry.key].append(entry)
            by_event[entry.event_id].append(entry)
        self.by_key = {key: tuple(entries) for key, entries in by_key.items()}
        self._by_event = by_event

    @cached_property
    def timeline(self) -> FactTimeline:
        return FactTimeline(self.entries)

    @cached_property
    def people(self) -> People:
        return People(self._bible.people, self._bible.language)

    def of_event(self, event_id: str) -> tuple[LedgerEntry, ...]:
        return tuple(self._by_event.get(event_id, ()))

    def holding(self, key: str, day_offset: int | None = None) -> tuple[LedgerEntry, ...]:
        """The statement that gives each value true at the end of that day (default: of the story)."""
        return tuple(spell.start for spell in self.timeline.holding(key, day_offset))

    def recalled(self, event_id: str) -> tuple[Spell, ...]:
        """The earlier values that come up again in this event."""
        return self._recalled.get(event_id, ())

    @cached_property
    def _recalled(self) -> dict[str, tuple[Spell, ...]]:
        told = telling_order(self._bible.events)
        return {
            event.id: tuple(filter(None, (find_recalled(self.timeline, key, event, told) for key in keys)))
            for event in self._bible.events
            if (keys := event.recalls)
        }


def telling_order(events: Iterable[Event]) -> dict[str, int]:
    """Each event's place in the order in which the chat tells them."""
    return {event.id: place for place, event in enumerate(sorted(events, key=lambda event: event.told_day))}


def find_recalled(timeline: FactTimeline, key: str, event: Event, told: dict[str, int]) -> Spell | None:
    """The key's latest value that the chat has given and openly left behind by the time it tells the event.

    A value that lapsed, or that a rule replaced, will not do: calling it past would say what nobody may.
    """
    now = told[event.id]
    current = {spell.value.casefold() for spell in timeline.holding(key, event.told_day)}
    for position in reversed(range(timeline.begun_by(key, event.told_day))):
        spell = timeline.spells(key)[position]
        if (
            spell.end
            and spell.ending in (Ending.REPLACED, Ending.ENDED)
            and spell.is_said
            and spell.is_end_said
            and spell.value.casefold() not in current
            and told[spell.start.event_id] < now
            and told[spell.end.event_id] <= now
        ):
            return spell
    return None
