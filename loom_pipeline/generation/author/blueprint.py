"""Which mechanisms a stretch of story needs, and in which events. Code decides this before any model call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, cycle, pairwise
from random import Random
from typing import NamedTuple

from loom_pipeline.generation.author import threads
from loom_pipeline.generation.author.threads import Maker, PlannedKey, Step, Thread
from loom_pipeline.story.statement import Change

_MOVED, _CANCELLED, _DONE = Change.STATED, Change.CANCELLED, Change.DONE
_MOST_STEPS_OF_AN_EVENT = 3
# In events. Nobody arranges a visit to the dentist a year ahead.
_LONGEST_PLAN_GAP = 4
_PARTNERS_SHARE, _LATE_SHARE = 0.4, 0.3
# Left alone, a model gives every life the same rent, allergy and gym.
_AREAS = (
    "the premise", "their craft", "money", "the home", "health", "parents or elders", "the young ones",
    "an old friend", "the neighbourhood", "getting around", "food", "a pastime", "paperwork", "work",
    "animals or plants", "learning something", "a community they belong to", "tools and devices", "a journey",
    "their past",
)  # fmt: skip
_ANCHOR_AREAS = (
    "the premise",
    "work or study",
    "the home",
    "a pastime or community",
    "a service they rely on",
)


class Recipe(NamedTuple):
    steps_per_event: float
    events_of_a_session: int
    # Taken in order, and again from the start, until the story is full. A short story gets the first ones.
    threads: tuple[Maker, ...]


RECIPES = {
    "medium": Recipe(
        steps_per_event=1.4,
        events_of_a_session=2,
        threads=(
            threads.series("changes", 0, 1, 2),
            threads.series("list", 0, 1, 2),
            threads.small_upheaval,
            threads.plan(_MOVED),
            threads.contradiction("corrected"),
            threads.series("advice", 0),
            threads.acquaintances(1),
            threads.series("amount", 0, 1, 2),
            threads.series("taste", 0),
            threads.forgetting,
            threads.series("changes", 0, 1, recalled=True),
            threads.contradiction("disputed"),
            threads.series("changes", 0),
            threads.shrinking_list,
            threads.plan(_CANCELLED),
            threads.series("taste", 0, 1),
        ),
    ),
    "hard": Recipe(
        steps_per_event=2.0,
        events_of_a_session=1,
        threads=(
            threads.double_upheaval,
            threads.contradiction("corrected"),
            threads.forgetting,
            threads.contradiction("disputed"),
            threads.plan(_MOVED),
            threads.series("amount", 0, 1, 2, 3),
            threads.acquaintances(3),
            threads.deep_upheaval,
            threads.series("changes", 0, 1, 0, recalled=True),
            threads.plan(_CANCELLED),
            threads.succession,
            threads.series("taste", 0, 1, 2, recalled=True),
            threads.contradiction("corrected"),
            threads.series("amount", 0, 1, 2),
            threads.small_upheaval,
            threads.plan(_MOVED, _DONE),
            threads.forgetting,
            threads.contradiction("disputed"),
            threads.series("changes", 0, 1, 2, recalled=True),
            threads.acquaintances(2),
            threads.plan(),
            threads.false_alarm,
            threads.plan(_MOVED, _MOVED),
            threads.series("list", 0, 1, 2),
            threads.series("advice", 0),
        ),
    ),
}


@dataclass(eq=False)
class Slot:
    """An event that is yet to be written."""

    number: int
    day: int
    told_day: int
    is_partners: bool
    steps: list[Step] = field(default_factory=list)


@dataclass(frozen=True)
class Blueprint:
    keys: list[PlannedKey]
    slots: list[Slot]


def draw_blueprint(recipe: Recipe, numbers: range, days: range, has_partner: bool, draw: Random) -> Blueprint:
    """Events with these numbers, spread over these days."""
    slots = [
        Slot(number, day, day, has_partner and _is_partners(number))
        for number, day in zip(numbers, _uneven_days(len(numbers), days, draw), strict=True)
    ]
    chosen = _choose_threads(recipe, slots, has_partner)
    placed: list[tuple[Thread, list[Slot]]] = []
    # Long threads first, while there is room. The short ones then fill the gaps.
    for thread in sorted(chosen, key=lambda thread: -len(thread.stages)):
        own = [slot for slot in slots if slot.is_partners == thread.keys[0].is_partners]
        if places := _find_places(thread, own, recipe.events_of_a_session, draw):
            for stage, slot in zip(thread.stages, places, strict=True):
                slot.steps += stage
            _set_due_days(thread, places, draw)
            placed.append((thread, places))
    _tell_some_late(slots, [places for _, places in placed], days, draw)
    placed.sort(key=lambda each: each[1][0].number)
    return Blueprint(_name_keys([thread for thread, _ in placed], draw), slots)


def _is_partners(number: int) -> bool:
    return int(number * _PARTNERS_SHARE) > int((number - 1) * _PARTNERS_SHARE)


def _uneven_days(count: int, days: range, draw: Random) -> list[int]:
    marks = [0.0, *accumulate(draw.uniform(0.25, 1.75) for _ in range(count - 1))]
    return [days.start + round((len(days) - 1) * mark / (marks[-1] or 1)) for mark in marks]


def _choose_threads(recipe: Recipe, slots: Sequence[Slot], has_partner: bool) -> list[Thread]:
    events = {side: sum(slot.is_partners == side for slot in slots) for side in (False, True)}
    room = {side: round(recipe.steps_per_event * count) for side, count in events.items()}
    chosen: list[Thread] = []
    misfits = 0
    for make in cycle(recipe.threads):
        thread = make()
        pattern = thread.keys[0].pattern
        # Only the user can ask to be forgotten, and only an assistant recommends.
        sides = [False] if pattern in ("forgotten", "advice") else sorted(room, key=lambda side: -room[side])
        fitting = [side for side in sides if thread.size <= room[side] and len(thread.stages) <= events[side]]
        if fitting and not (pattern == "advice" and has_partner):
            room[fitting[0]] -= thread.size
            for key in thread.keys:
                key.is_partners = fitting[0]
            chosen.append(thread)
        elif (misfits := misfits + 1) >= len(recipe.threads):
            break
    return chosen


def _find_places(thread: Thread, slots: Sequence[Slot], least_gap: int, draw: Random) -> list[Slot]:
    """The emptiest events that keep its stages in order and apart. Empty if there are none."""
    is_plan = thread.keys[0].pattern == "plan"
    wide_gap = least_gap if is_plan else max(least_gap, len(slots) // (2 * len(thread.stages) + 1))
    for gap in dict.fromkeys((wide_gap, least_gap, 1)):
        # The cheapest way found so far to put the latest stage in each slot.
        best: dict[int, tuple[float, list[Slot]]] = {}
        for depth, stage in enumerate(thread.stages):
            earlier, best = best, {}
            for index, slot in enumerate(slots):
                ways = [
                    way
                    for before, way in earlier.items()
                    if gap <= index - before <= (_LONGEST_PLAN_GAP if is_plan else index)
                    and slots[before].day < slot.day
                ]
                if (ways or not depth) and len(slot.steps) + len(stage) <= _MOST_STEPS_OF_AN_EVENT:
                    cost, places = min(ways, key=lambda way: way[0], default=(0.0, []))
                    best[index] = cost + len(slot.steps) * len(stage) + draw.random(), [*places, slot]
        if best:
            return min(best.values(), key=lambda way: way[0])[1]
    return []


def _set_due_days(thread: Thread, places: Sequence[Slot], draw: Random) -> None:
    """Each date lies beyond the event that moves or cancels it, and on the one in which it is done."""
    if thread.keys[0].pattern != "plan":
        return
    steps = [stage[0] for stage in thread.stages]
    taken = {places[-1].day} if steps[-1].change is _DONE else set()
    for position, step in enumerate(steps):
        following = min(position + 1, len(steps) - 1)
        if step.change is not _MOVED:
            continue
        step.due_day = places[following].day
        if steps[following].change is not _DONE:
            step.due_day += draw.randint(8, 40)
            # Nobody has a reason to move an appointment by a day or two.
            while any(abs(step.due_day - day) < 5 for day in taken):
                step.due_day += 1
        taken.add(step.due_day)


def _tell_some_late(slots: Sequence[Slot], threads: Sequence[list[Slot]], days: range, draw: Random) -> None:
    """Never so late that a thread's next stage would be told first."""
    latest = dict.fromkeys(slots, days[-1])
    for places in threads:
        for slot, following in pairwise(places):
            latest[slot] = min(latest[slot], following.day - 1)
    for slot in slots:
        is_timely = any(
            step.key.pattern in ("plan", "advice", "rule") or step.change is Change.FORGOTTEN
            for step in slot.steps
        )
        if not is_timely and latest[slot] - slot.day >= 20 and draw.random() < _LATE_SHARE:
            slot.told_day = draw.randint(slot.day + 20, min(slot.day + 70, latest[slot]))


def _name_keys(placed: Sequence[Thread], draw: Random) -> list[PlannedKey]:
    areas, anchor_areas = _shuffled(_AREAS, draw), cycle(_ANCHOR_AREAS)
    keys = [key for thread in placed for key in thread.keys]
    for number, key in enumerate(keys, 1):
        key.id = f"f{number}"
        if key.base is None:
            key.area = next(anchor_areas if key.pattern == "anchor" else areas)
    return keys


def _shuffled(areas: Sequence[str], draw: Random) -> Iterator[str]:
    while True:
        yield from draw.sample(areas, len(areas))
