"""The gate's own replay of a bible's facts. It shares no code with the fact timeline, which it checks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter

from loom_pipeline.languages.value_matching import spelling_key
from loom_pipeline.story.bible import Bible, Event, Fact


@dataclass
class Value:
    """A value that was once true, and the event with which it began."""

    text: str
    event: Event
    due_offset: int | None = None
    is_held: bool = True
    is_said: bool = True
    is_corrected: bool = False
    # Whether the next value replaced it, with no gap between the two.
    is_replaced: bool = False


@dataclass
class Key:
    kind: str = "state"
    values: list[Value] = field(default_factory=list)
    # "forgotten", "disputed", "cancelled" or "done", with the event that said so.
    outcome: str | None = None
    outcome_event: Event | None = None
    # Each role, with a folded value that is theirs to say.
    sayings: set[tuple[str, str]] = field(default_factory=set)

    @property
    def held(self) -> list[Value]:
        return [value for value in self.values if value.is_held]


def replay_facts(bible: Bible, last_day: int | None = None) -> dict[str, Key]:
    events = sorted(bible.events, key=lambda event: event.day_offset)
    replay = _Replay([fact for event in events for fact in event.facts])
    for event in events:
        if last_day is None or event.day_offset <= last_day:
            for fact in _bases_first(event.facts):
                replay.take(fact, event)
    return dict(replay.keys)


def _bases_first(facts: Sequence[Fact]) -> list[Fact]:
    """Within an event, a key changes before those that rest on it."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for fact in facts:
        if base := fact.depends_on or (fact.condition and fact.condition.key):
            sorter.add(fact.key, base)
    places = {key: place for place, key in enumerate(sorter.static_order(), 1)}
    return sorted(facts, key=lambda fact: places.get(fact.key, 0))


class _Replay:
    def __init__(self, facts: Sequence[Fact]) -> None:
        self.keys: dict[str, Key] = defaultdict(Key)
        # A rule may name the value that it waits for by any of its spellings.
        self._spelled: dict[tuple[str, tuple[str, ...]], str] = {}
        for fact in facts:
            self.keys[fact.key].kind = fact.kind or self.keys[fact.key].kind
            self._spelled.setdefault((fact.key, spelling_key(fact.value)), fact.value)
        for fact in facts:
            for alias in fact.aliases:
                self._spelled.setdefault((fact.key, spelling_key(alias)), fact.value)
        # By the key and folded value that they wait for.
        self._rules: dict[tuple[str, str], list[Fact]] = defaultdict(list)
        # By the key on whose present value they rest.
        self._resting: dict[str, list[tuple[str, Value]]] = defaultdict(list)

    def take(self, fact: Fact, event: Event) -> None:
        key = self.keys[fact.key]
        key.sayings.add((fact.speaker, fact.value.casefold()))
        if fact.condition:
            base, awaited = fact.condition.key, fact.condition.value
            self._rules[base, self._spelled.get((base, spelling_key(awaited)), awaited).casefold()].append(
                fact
            )
        elif fact.ended:
            self._end(fact.key, [value for value in key.held if _is_same(value, fact)])
        elif fact.change == "corrected":
            self._correct(key, fact)
        elif fact.change == "disputed":
            key.values.append(Value(fact.value, event))
        elif fact.change:
            self._end(fact.key, key.held)
        else:
            self._state(fact, event)
        if fact.change != "corrected" and not fact.condition and key.outcome != "forgotten":
            key.outcome, key.outcome_event = fact.change, event
        if fact.depends_on:
            self._resting[fact.depends_on] += [(fact.key, value) for value in key.held]

    def _state(self, stated: Fact, event: Event) -> None:
        """The list grows as rules set off rules."""
        due = [stated]
        for fact in due:
            key = self.keys[fact.key]
            same = [] if key.kind == "amount" else [value for value in key.held if _is_same(value, fact)]
            if same:
                same[0].is_said |= fact is stated
            elif key.outcome != "forgotten":
                for replaced in key.held if key.kind not in ("list", "amount") else ():
                    replaced.is_replaced = True
                    self._end(fact.key, [replaced])
                key.values.append(Value(fact.value, event, fact.due_offset, is_said=fact is stated))
                due += self._rules.pop((fact.key, fact.value.casefold()), ())

    def _correct(self, key: Key, fact: Fact) -> None:
        mistake = key.values.pop()
        if not (key.values and key.values[-1].is_replaced and _is_same(key.values[-1], fact)):
            key.values.append(Value(fact.value, mistake.event, fact.due_offset))
        last = key.values[-1]
        last.is_held = last.is_said = last.is_corrected = True
        last.is_replaced = False

    def _end(self, name: str, values: list[Value]) -> None:
        ending = [(name, value) for value in values]
        for key, value in ending:
            if value.is_held:
                value.is_held = False
                ending += self._resting.pop(key, ())


def _is_same(value: Value, fact: Fact) -> bool:
    if fact.due_offset is not None:
        return value.due_offset == fact.due_offset
    return value.text.casefold() == fact.value.casefold()
