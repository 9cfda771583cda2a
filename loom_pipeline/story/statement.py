"""One statement of the bible about a key: what it says, and what it does to the key."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from loom_pipeline.languages.value_matching import spelling_key
from loom_pipeline.story.bible import Condition, Event, Fact, FactKind, Role


class Change(Enum):
    # A new value, a restatement, a list's member, one occurrence of an amount, or a plan's date.
    STATED = "stated"
    ENDED = "ended"
    CORRECTED = "corrected"
    FORGOTTEN = "forgotten"
    DISPUTED = "disputed"
    RULE = "rule"
    CANCELLED = "cancelled"
    DONE = "done"

    @classmethod
    def of(cls, fact: Fact) -> "Change":
        if fact.change:
            return cls(fact.change)
        return cls.RULE if fact.condition else cls.ENDED if fact.ended else cls.STATED

    @property
    def gives_value(self) -> bool:
        return self not in (Change.FORGOTTEN, Change.CANCELLED, Change.DONE)


class LedgerEntry(NamedTuple):
    """A bible fact, with what it inherits from its event and from other uses of its key."""

    key: str
    about: str
    # Empty where nothing is to be said: a request to forget, or a plan that is only a date.
    value: str
    aliases: tuple[str, ...]
    kind: FactKind
    speaker: Role
    question: str | None
    change: Change
    event_id: str
    day_offset: int
    told_day: int
    # Its place in the order in which the story's statements take effect.
    position: int
    depends_on: str | None = None
    condition: Condition | None = None
    due_offset: int | None = None

    @property
    def ended(self) -> bool:
        return self.change is Change.ENDED


def read_entries(events: Iterable[Event]) -> tuple[LedgerEntry, ...]:
    """One for each fact, by the day on which it becomes true and then as the bible lists them."""
    in_time = sorted(events, key=lambda event: event.day_offset)
    facts = [fact for event in in_time for fact in event.facts]
    abouts = {fact.key: fact.about for fact in reversed(facts) if fact.about}
    kinds = {fact.key: fact.kind for fact in reversed(facts) if fact.kind}
    values = _values_by_spelling(facts)
    entries: list[LedgerEntry] = []
    for event in in_time:
        first = len(entries)
        for fact, rank in zip(event.facts, _ranks(event.facts), strict=True):
            change, condition = Change.of(fact), fact.condition
            if condition and (value := values.get((condition.key, spelling_key(condition.value)))):
                condition = Condition(key=condition.key, value=value)
            entries.append(
                LedgerEntry(
                    key=fact.key,
                    about=fact.about or abouts.get(fact.key, fact.key),
                    value=fact.value if change.gives_value else "",
                    aliases=fact.aliases if change.gives_value else (),
                    kind=kinds.get(fact.key, "state"),
                    speaker=fact.speaker,
                    question=fact.question,
                    change=change,
                    event_id=event.id,
                    day_offset=event.day_offset,
                    told_day=event.told_day,
                    position=first + rank,
                    depends_on=fact.depends_on,
                    condition=condition,
                    due_offset=fact.due_offset,
                )
            )
    return tuple(entries)


def _values_by_spelling(facts: Sequence[Fact]) -> dict[tuple[str, tuple[str, ...]], str]:
    """A rule's condition may name a value by an alias, or spell it a little differently."""
    watched = {fact.condition.key for fact in facts if fact.condition}
    facts = [fact for fact in reversed(facts) if fact.key in watched and fact.value]
    by_alias = {(fact.key, spelling_key(alias)): fact.value for fact in facts for alias in fact.aliases}
    return by_alias | {(fact.key, spelling_key(fact.value)): fact.value for fact in facts}


def _ranks(facts: Sequence[Fact]) -> Sequence[int]:
    """Within an event, a key takes effect before the keys that rest on it, however they are listed."""
    bases: dict[str, list[str]] = defaultdict(list)
    for fact in facts:
        if base := fact.condition.key if fact.condition else fact.depends_on:
            bases[fact.key].append(base)
    if not bases:
        return range(len(facts))
    try:
        depth = {key: place for place, key in enumerate(TopologicalSorter(bases).static_order())}
    except CycleError:
        return range(len(facts))
    order = sorted(range(len(facts)), key=lambda index: depth.get(facts[index].key, -1))
    return sorted(range(len(facts)), key=order.__getitem__)
