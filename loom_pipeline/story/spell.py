"""A stretch of the story during which one value holds, and the statements that prove it."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from loom_pipeline.story.statement import Change, LedgerEntry


class Ending(Enum):
    REPLACED = "replaced"
    ENDED = "ended"
    LAPSED = "lapsed"
    CORRECTED = "corrected"
    FORGOTTEN = "forgotten"
    CANCELLED = "cancelled"
    DONE = "done"


class Dependence(NamedTuple):
    """`entry` says that its value rests on `base`."""

    entry: LedgerEntry
    base: Spell


@dataclass(eq=False, repr=False)
class Spell:
    # The statement, correction or rule that gives the value, then those that state it again.
    entries: list[LedgerEntry]
    # The statement whose day is the spell's first: its own, a rule's trigger, or the one that was corrected.
    began_by: LedgerEntry
    # The spell whose beginning set off the rule.
    trigger: Spell | None = None
    corrects: Spell | None = None
    correction: LedgerEntry | None = None
    depends_on: list[Dependence] = field(default_factory=list)
    ending: Ending | None = None
    # The statement at which it stopped. For a lapse or a rule, that is about another key.
    end: LedgerEntry | None = None
    lapsed_with: Dependence | None = None
    successor: Spell | None = None

    def __repr__(self) -> str:
        return f"Spell({self.key}={self.value or self.due_offset!r}, days {self.since} to {self.until})"

    @property
    def start(self) -> LedgerEntry:
        return self.entries[0]

    @property
    def key(self) -> str:
        return self.start.key

    @property
    def value(self) -> str:
        return self.start.value

    @property
    def due_offset(self) -> int | None:
        return self.start.due_offset

    @property
    def since(self) -> int:
        return self.began_by.day_offset

    @property
    def until(self) -> int | None:
        return self.end.day_offset if self.end else None

    @property
    def is_said(self) -> bool:
        """False for a value that a rule has set, and that nobody has stated since."""
        return self.entries[-1].change is not Change.RULE

    @property
    def is_end_said(self) -> bool:
        return self.end is not None and self.end.key == self.key

    def holds_on(self, day: int) -> bool:
        return self.since <= day and (self.end is None or day < self.end.day_offset)

    @property
    def rests_on(self) -> tuple[LedgerEntry, ...]:
        """Every statement that is needed to prove the value, in order."""
        links: set[LedgerEntry] = set()
        spell: Spell | None = self
        while spell:
            links.update(filter(None, (spell.start, spell.correction)))
            if spell.trigger and spell.corrects:
                links.update(spell.corrects.rests_on)
            spell = spell.trigger or spell.corrects
        return _in_order(links)

    @property
    def end_rests_on(self) -> tuple[LedgerEntry, ...]:
        """Every statement that is needed to prove it over, in order."""
        links, spell = set(), self
        while spell.lapsed_with:
            links.add(spell.lapsed_with.entry)
            spell = spell.lapsed_with.base
        if spell.end:
            links.add(spell.end)
        if spell.successor and not spell.is_end_said:
            links.update(spell.successor.rests_on)
        return _in_order(links)


def _in_order(entries: set[LedgerEntry]) -> tuple[LedgerEntry, ...]:
    return tuple(sorted(entries, key=lambda entry: entry.position))
