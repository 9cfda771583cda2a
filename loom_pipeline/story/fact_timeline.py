"""Which value holds when. Everything asks here, except the gate that checks the answers."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, assert_never

from loom_pipeline.story.spell import Dependence, Ending, Spell
from loom_pipeline.story.statement import Change, LedgerEntry

Problem = Literal[
    "two-values", "not-held", "nothing-held", "never-said", "same-value", "has-changed",
    "no-base", "condition-holds", "after-forgotten", "after-disputed", "after-done",
]  # fmt: skip
_ADDING_UP = ("list", "amount")


class Conflict(NamedTuple):
    """A statement that does not fit those before it: a bible's mistake, or a gap in a subset."""

    problem: Problem
    entry: LedgerEntry
    other: LedgerEntry | None = None


class FactTimeline:
    """The spells that follow from some statements: all of a story's, or those told or confirmed so far."""

    def __init__(self, entries: Iterable[LedgerEntry] = ()) -> None:
        self.forgotten: dict[str, LedgerEntry] = {}
        self.disputed: dict[str, LedgerEntry] = {}
        # Keys whose value a reader of the chat could not be sure of, and why.
        self.unclear: dict[str, str] = {}
        self.conflicts: list[Conflict] = []
        self._spells: dict[str, list[Spell]] = defaultdict(list)
        self._mistakes: dict[str, list[Spell]] = defaultdict(list)
        self._held: dict[str, dict[object, Spell]] = defaultdict(dict)
        self._spell_of: dict[LedgerEntry, Spell] = {}
        self._dependents: dict[Spell, list[tuple[Spell, Dependence]]] = defaultdict(list)
        # By the key and value that they wait for, and by the key that they would set.
        self._rules_on: dict[tuple[str, str], list[LedgerEntry]] = defaultdict(list)
        self._rules_for: dict[str, dict[LedgerEntry, None]] = defaultdict(dict)
        self._last_set: dict[str, tuple[int, LedgerEntry]] = {}
        for entry in sorted(entries, key=lambda entry: entry.position):
            self.apply(entry)

    def spells(self, key: str) -> Sequence[Spell]:
        """What was ever true, in order."""
        return self._spells.get(key, ())

    def mistakes(self, key: str) -> Sequence[Spell]:
        """What a correction struck out."""
        return self._mistakes.get(key, ())

    def holding(self, key: str, day: int | None = None) -> tuple[Spell, ...]:
        """At the end of that day, or after the last statement. A correction counts from its mistake's day."""
        if day is None:
            return tuple(self._held[key].values())
        spells, begun = self.spells(key), self.begun_by(key, day)
        # Only the last to begin can hold, or the last two in a dispute, unless values add up.
        first = 0 if spells and spells[0].start.kind in _ADDING_UP else max(0, begun - 2)
        return tuple(spell for spell in spells[first:begun] if spell.holds_on(day))

    def begun_by(self, key: str, day: int) -> int:
        """How many of the key's spells have begun by the end of that day."""
        return bisect_right(self.spells(key), day, key=lambda spell: spell.since)

    def spell_of(self, entry: LedgerEntry) -> Spell | None:
        """The spell that the statement began, stated again or ended."""
        return self._spell_of.get(entry)

    def waiting_rules(self, key: str) -> tuple[LedgerEntry, ...]:
        """The rules that would set this key, and have not fired."""
        return tuple(self._rules_for[key])

    def apply(self, entry: LedgerEntry) -> None:
        """Take the next statement in time. One that does not fit is noted in `conflicts`."""
        if entry.key in self.forgotten:
            self._note("after-forgotten", entry, self.forgotten[entry.key])
            return
        if entry.key in self.disputed and entry.change is not Change.FORGOTTEN:
            self._note("after-disputed", entry, self.disputed[entry.key])
            return
        match entry.change:
            case Change.STATED:
                self._state(entry)
            case Change.ENDED:
                self._end(entry)
            case Change.CORRECTED:
                self._correct(entry)
            case Change.FORGOTTEN:
                self._forget(entry)
            case Change.DISPUTED:
                self._dispute(entry)
            case Change.RULE:
                self._await(entry)
            case Change.CANCELLED | Change.DONE:
                self._end_plan(entry)
            case _:
                assert_never(entry.change)

    def _state(self, entry: LedgerEntry) -> None:
        last = self._last_spell(entry.key)
        if last and last.ending is Ending.DONE:
            self._note("after-done", entry, last.end)
        self._note_second_value(entry, entry.day_offset)
        if spell := self._held[entry.key].get(_identity(entry)):
            spell.entries.append(entry)
            self._spell_of[entry] = spell
        else:
            spell = Spell([entry], began_by=entry)
            self._begin(spell)
            self._fire_rules(spell)
        self._depend(spell, entry)

    def _end(self, entry: LedgerEntry) -> None:
        if spell := self._held[entry.key].get(_identity(entry)):
            self._spell_of[entry] = spell
            self._close(spell, Ending.ENDED, entry)
            return
        # A day's facts may name the new value first, and end the old one after it.
        for spell in self.spells(entry.key)[-2:]:
            is_over_today = spell.until == entry.day_offset and spell.ending is not Ending.ENDED
            if is_over_today and _identity(spell.start) == _identity(entry):
                self._spell_of[entry] = spell
                if not spell.is_end_said:
                    spell.ending, spell.end, spell.lapsed_with = Ending.ENDED, entry, None
                return
        self._note("not-held", entry)

    def _correct(self, entry: LedgerEntry) -> None:
        mistake = self._said_value(entry)
        if mistake is None:
            self._state(entry)
            return
        self._close(mistake, Ending.CORRECTED, entry)
        self._mistakes[entry.key].append(self._spells[entry.key].pop())
        before = self._last_spell(entry.key)
        if before and before.successor is mistake and _identity(before.start) == _identity(entry):
            # The change never happened, so the value before it has held all along.
            spell, before.ending, before.end, before.successor = before, None, None, None
            spell.entries.append(entry)
        else:
            spell = Spell([entry], began_by=mistake.began_by)
            self._spells[entry.key].append(spell)
            if before and before.successor is mistake:
                before.successor = spell
        spell.corrects, spell.correction, mistake.successor = mistake, entry, spell
        self._held[entry.key][_identity(entry)] = self._spell_of[entry] = spell
        self._last_set[entry.key] = entry.day_offset, entry
        self._depend(spell, entry)
        bases = {each.base for each in (*mistake.depends_on, *spell.depends_on)}
        if bases and (any(base.end for base in bases) or len(spell.depends_on) < len(bases)):
            self.unclear[entry.key] = "the correction leaves open whether the value still depends on another"

    def _dispute(self, entry: LedgerEntry) -> None:
        if self._said_value(entry) is None:
            self._state(entry)
            return
        if len(self.spells(entry.key)) > 1:
            self._note("has-changed", entry, self.spells(entry.key)[1].start)
        self._hold(Spell([entry], began_by=entry))
        self.disputed[entry.key] = entry

    def _forget(self, entry: LedgerEntry) -> None:
        if last := self._last_spell(entry.key):
            self._spell_of[entry] = last
        else:
            self._note("nothing-held", entry)
        for spell in self.holding(entry.key):
            self._close(spell, Ending.FORGOTTEN, entry)
        self._rules_for[entry.key].clear()
        self.forgotten[entry.key] = entry

    def _end_plan(self, entry: LedgerEntry) -> None:
        if not self._held[entry.key]:
            self._note("nothing-held", entry)
        for spell in self.holding(entry.key):
            self._spell_of[entry] = spell
            self._close(spell, Ending(entry.change.value), entry)

    def _await(self, rule: LedgerEntry) -> None:
        assert rule.condition
        key, value = rule.condition.key, rule.condition.value.casefold()
        if spell := self._held[key].get(value):
            self._note("condition-holds", rule, spell.start)
        self._rules_on[key, value].append(rule)
        self._rules_for[rule.key][rule] = None

    def _fire_rules(self, begun: Spell) -> None:
        triggers = deque([begun])
        while triggers:
            trigger = triggers.popleft()
            for rule in self._rules_on.pop((trigger.key, trigger.value.casefold()), ()):
                if rule not in self._rules_for[rule.key]:
                    continue
                del self._rules_for[rule.key][rule]
                if rule.key in self.disputed:
                    self._note("after-disputed", rule, self.disputed[rule.key])
                    continue
                self._note_second_value(rule, trigger.since)
                if _identity(rule) not in self._held[rule.key]:
                    spell = Spell([rule], began_by=trigger.began_by, trigger=trigger)
                    self._begin(spell)
                    triggers.append(spell)

    def _begin(self, spell: Spell) -> None:
        if spell.start.kind not in _ADDING_UP:
            for replaced in self.holding(spell.key):
                replaced.successor = spell
                self._close(replaced, Ending.REPLACED, spell.began_by)
        self._hold(spell)

    def _hold(self, spell: Spell) -> None:
        self._spells[spell.key].append(spell)
        self._held[spell.key][_identity(spell.start)] = self._spell_of[spell.start] = spell

    def _close(self, spell: Spell, ending: Ending, cause: LedgerEntry) -> None:
        """What rests on the spell lapses with it, all the way down."""
        closing: deque[tuple[Spell, Dependence | None]] = deque([(spell, None)])
        while closing:
            spell, dependence = closing.popleft()
            if spell.end is None:
                spell.ending = Ending.LAPSED if dependence else ending
                spell.end, spell.lapsed_with = cause, dependence
                del self._held[spell.key][_identity(spell.start)]
                closing.extend(self._dependents.pop(spell, ()))

    def _depend(self, spell: Spell, entry: LedgerEntry) -> None:
        if entry.depends_on is None:
            return
        if not self._held[entry.depends_on]:
            self._note("no-base", entry)
        for base in self.holding(entry.depends_on):
            if all(base is not each.base for each in spell.depends_on):
                spell.depends_on.append(Dependence(entry, base))
                self._dependents[base].append((spell, spell.depends_on[-1]))

    def _said_value(self, entry: LedgerEntry) -> Spell | None:
        """The spell that a correction or a dispute contradicts."""
        spell = self._last_spell(entry.key)
        if spell is None or spell.end:
            self._note("nothing-held", entry)
        elif not spell.is_said:
            self._note("never-said", entry, spell.start)
        elif _identity(spell.start) == _identity(entry):
            self._note("same-value", entry, spell.start)
        else:
            return spell
        return None

    def _note_second_value(self, entry: LedgerEntry, day: int) -> None:
        if entry.kind in _ADDING_UP:
            return
        last_day, last = self._last_set.get(entry.key, (None, entry))
        is_second = last_day == day and _identity(last) != _identity(entry)
        if is_second and entry.change in (Change.STATED, Change.RULE):
            self._note("two-values", entry, last)
        self._last_set[entry.key] = day, entry

    def _last_spell(self, key: str) -> Spell | None:
        return next(reversed(self.spells(key)), None)

    def _note(self, problem: Problem, entry: LedgerEntry, other: LedgerEntry | None = None) -> None:
        self.conflicts.append(Conflict(problem, entry, other))


def _identity(entry: LedgerEntry) -> object:
    """What two statements of a key share when the second only says the first again."""
    if entry.kind == "amount":
        return entry.position
    return entry.due_offset if entry.kind == "plan" else entry.value.casefold()
