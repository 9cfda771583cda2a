"""The fact ledger: which value holds for each key on each day of the story."""

from collections import defaultdict
from dataclasses import dataclass

from loom_pipeline.story.bible import Bible, FactKind, Role


@dataclass(frozen=True)
class LedgerEntry:
    """A bible fact, with what it inherits from its event and from other uses of its key."""

    key: str
    about: str
    value: str
    aliases: tuple[str, ...]
    kind: FactKind
    speaker: Role
    question: str | None
    ended: bool
    event_id: str
    day_offset: int


class Ledger:
    def __init__(self, bible: Bible) -> None:
        self.entries = _read_entries(bible)
        by_key: dict[str, list[LedgerEntry]] = defaultdict(list)
        by_event: dict[str, list[LedgerEntry]] = defaultdict(list)
        for entry in self.entries:
            by_key[entry.key].append(entry)
            by_event[entry.event_id].append(entry)
        self.by_key = {key: tuple(entries) for key, entries in by_key.items()}
        self._by_event = by_event

    def of_event(self, event_id: str) -> tuple[LedgerEntry, ...]:
        return tuple(self._by_event.get(event_id, ()))

    def holding(self, key: str, day_offset: int | None = None) -> tuple[LedgerEntry, ...]:
        """The entries true at the end of that day (default: of the story). At most one, except for a list."""
        held: dict[str, LedgerEntry] = {}
        for entry in self.by_key[key]:
            if day_offset is not None and entry.day_offset > day_offset:
                break
            value = entry.value.casefold()
            if entry.ended:
                held.pop(value, None)
            elif entry.kind == "list":
                held.setdefault(value, entry)
            else:
                held = {value: entry}
        return tuple(held.values())


def _read_entries(bible: Bible) -> tuple[LedgerEntry, ...]:
    """Entries in the order in which they become true, whichever is told first."""
    events = sorted(bible.events, key=lambda event: event.day_offset)
    facts = [(event, fact) for event in events for fact in event.facts]
    abouts = {fact.key: fact.about for _, fact in reversed(facts) if fact.about}
    kinds = {fact.key: fact.kind for _, fact in reversed(facts) if fact.kind}
    return tuple(
        LedgerEntry(
            key=fact.key,
            about=fact.about or abouts.get(fact.key, fact.key),
            value=fact.value,
            aliases=fact.aliases,
            kind=kinds.get(fact.key, "state"),
            speaker=fact.speaker,
            question=fact.question,
            ended=fact.ended,
            event_id=event.id,
            day_offset=event.day_offset,
        )
        for event, fact in facts
    )
