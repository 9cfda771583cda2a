"""The patterns of facts that make hard questions, as shapes without content. A model fills them in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from loom_pipeline.story.bible import FactKind
from loom_pipeline.story.statement import Change

# `outline_rules.jinja` explains each of these to the model.
Pattern = Literal[
    "changes", "taste", "list", "advice", "anchor", "rests", "rule",
    "corrected", "disputed", "forgotten", "amount", "plan", "person", "detail",
]  # fmt: skip
KINDS: Mapping[Pattern, FactKind] = {
    "taste": "preference",
    "list": "list",
    "amount": "amount",
    "plan": "plan",
}


@dataclass(eq=False)
class PlannedKey:
    pattern: Pattern
    value_count: int
    # The key that it rests on, waits for or describes, and which of that key's values, from 0.
    base: "PlannedKey | None" = None
    base_value: int = 0
    # Another key that asks the same thing about someone else.
    like: "PlannedKey | None" = None
    # What the prompt calls it, and the part of life that it suggests.
    id: str = ""
    area: str = ""
    is_partners: bool = False


@dataclass(eq=False)
class Step:
    """One thing that an event must bring up."""

    key: PlannedKey
    value: int = 0
    change: Change = Change.STATED
    is_recall: bool = False
    due_day: int | None = None


@dataclass
class Thread:
    """Steps in order. Those of one stage share an event."""

    keys: list[PlannedKey] = field(default_factory=list)
    stages: list[list[Step]] = field(default_factory=list)

    def key(
        self, pattern: Pattern, values: int, base: PlannedKey | None = None, base_value: int = 0
    ) -> PlannedKey:
        self.keys.append(PlannedKey(pattern, values, base, base_value))
        return self.keys[-1]

    def then(self, *steps: Step) -> "Thread":
        self.stages.append(list(steps))
        return self

    @property
    def size(self) -> int:
        return sum(map(len, self.stages))


Maker = Callable[[], Thread]


def series(pattern: Pattern, *values: int, recalled: bool = False) -> Maker:
    """One key, stated once for each of `values`. A repeated number is a value that returns."""

    def make() -> Thread:
        thread = Thread()
        key = thread.key(pattern, max(values) + 1)
        for value in values:
            thread.then(Step(key, value))
        return thread.then(Step(key, is_recall=True)) if recalled else thread

    return make


def shrinking_list() -> Thread:
    thread = series("list", 0, 1, 2)()
    return thread.then(Step(thread.keys[0], 0, Change.ENDED))


def contradiction(pattern: Literal["corrected", "disputed"]) -> Maker:
    def make() -> Thread:
        thread = series(pattern, 0, 1)()
        thread.stages[-1][0].change = Change(pattern)
        return thread

    return make


def forgetting() -> Thread:
    thread = series("forgotten", 0)()
    return thread.then(Step(thread.keys[0], change=Change.FORGOTTEN))


def plan(*changes: Change) -> Maker:
    """Arranged, and then moved by each STATED, or ended."""

    def make() -> Thread:
        thread = Thread()
        key = thread.key("plan", 0)
        for change in (Change.STATED, *changes):
            thread.then(Step(key, change=change))
        return thread

    return make


def small_upheaval() -> Thread:
    """One change voids a value and fires a rule."""
    thread = Thread()
    anchor = thread.key("anchor", 2)
    resting, ruled = thread.key("rests", 1, anchor), thread.key("rule", 2, anchor, 1)
    thread.then(Step(anchor), Step(resting)).then(_rule(ruled)).then(Step(ruled))
    return thread.then(Step(anchor, 1))


def deep_upheaval() -> Thread:
    """One change, whose lapse passes down a chain and whose rule sets off another."""
    thread = Thread()
    anchor = thread.key("anchor", 2)
    first = thread.key("rests", 1, anchor)
    second, third = thread.key("rests", 1, first), thread.key("rests", 1, anchor)
    ruled = thread.key("rule", 2, anchor, 1)
    knock_on = thread.key("rule", 2, ruled, 1)
    thread.then(Step(anchor), Step(first)).then(Step(second)).then(Step(ruled), _rule(ruled))
    thread.then(_rule(knock_on)).then(Step(third)).then(Step(knock_on))
    return thread.then(Step(anchor, 1)).then(Step(anchor, is_recall=True))


def double_upheaval() -> Thread:
    """Two changes. Each voids a value, and each fires a rule."""
    thread = Thread()
    anchor = thread.key("anchor", 3)
    early, late = thread.key("rests", 1, anchor), thread.key("rests", 1, anchor, 1)
    first, second = thread.key("rule", 2, anchor, 1), thread.key("rule", 2, anchor, 2)
    thread.then(Step(anchor), Step(early)).then(_rule(first)).then(Step(first))
    thread.then(Step(anchor, 1), Step(late)).then(_rule(second)).then(Step(second))
    return thread.then(Step(anchor, 2))


def false_alarm() -> Thread:
    """A rule that never fires and a value that never lapses, so that assuming they all do is no strategy."""
    thread = Thread()
    anchor = thread.key("anchor", 2)
    resting, ruled = thread.key("rests", 1, anchor), thread.key("rule", 2, anchor, 1)
    return thread.then(Step(anchor), Step(resting)).then(Step(ruled), _rule(ruled))


def acquaintances(depth: int) -> Maker:
    """People who lead to one another, with something to ask about each."""

    def make() -> Thread:
        thread, link = Thread(), None
        for level in range(depth):
            link = thread.key("person", 1, link)
            thread.then(Step(link))
            for _ in range(1 if 0 < level < depth - 1 else 2):
                thread.then(Step(thread.key("detail", 1, link)))
        return thread

    return make


def succession() -> Thread:
    """Someone takes over another's role, and the same thing is known of both."""
    thread = Thread()
    link = thread.key("person", 2)
    old, new, more = (thread.key("detail", 1, link, holder) for holder in (0, 1, 1))
    new.like = old
    return thread.then(Step(link), Step(old)).then(Step(link, 1)).then(Step(new)).then(Step(more))


def _rule(key: PlannedKey) -> Step:
    return Step(key, 1, Change.RULE)
