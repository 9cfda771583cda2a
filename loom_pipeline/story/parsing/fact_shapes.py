"""Rules on which keys of one fact go together, given the kind of its key."""

import re
from collections.abc import Iterator, Sequence

from loom_pipeline.story.amounts import read_amount
from loom_pipeline.story.parsing.mistakes import Mistakes, Place, quote
from loom_pipeline.story.parsing.parts import Part

SINGLE_VALUED = ("state", "preference")
_NEEDS_NO_VALUE = ("forgotten", "cancelled", "done")
_TYPED = {"depends_on": "dependsOn", "condition": "if", "ended": "ended", "change": "change"}


def with_article(kind: str) -> str:
    return f"an {kind}" if kind == "amount" else f"a {kind}"


def check_shape(fact: Part, kind: str, day: int | None, mistakes: Mistakes) -> bool:
    """Whether the fact is sound. Only its first mistake is reported, as the others tend to follow from it."""
    if not fact.faulty.isdisjoint(("value", "due_offset", *_TYPED)):
        return False
    for name, message in _faults(fact, kind, day):
        place = fact.place(name)
        mistakes.add(place if name in fact.keys else Place(fact.line, place.key), message)
        return False
    return True


def check_units(facts: Sequence[Part], mistakes: Mistakes) -> bool:
    """Whether the occurrences of an amount can be added up."""
    first: tuple[Part, str] | None = None
    is_sound = True
    for fact in facts:
        if fact.get("change") or not (value := fact.get("value")):
            continue
        try:
            amount = read_amount(value)
        except ValueError as error:
            problem = f"{error}. Write one number and a unit, such as 42 euros."
        else:
            if amount.is_money and re.search(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,]| ?[mb]illion)", value):
                mistakes.warn(
                    fact.place("value"),
                    f"A point marks decimals, so {quote(value)} is added up as "
                    f"{amount.number.normalize():f}. If it marks thousands, remove it.",
                )
            first = first or (fact, amount.unit)
            if amount.unit == first[1]:
                continue
            problem = (
                f"has another unit than {quote(first[0].get('value'))} on line {first[0].place('value').line}"
                ", so they cannot be added up. Convert it, or use another key."
            )
        mistakes.add(fact.place("value"), f"The amount {quote(value)} {problem}")
        is_sound = False
    return is_sound


def _faults(fact: Part, kind: str, day: int | None) -> Iterator[tuple[str, str]]:
    key, change = quote(fact.get("key")), fact.get("change")
    is_a = f"{key} is {with_article(kind)}"
    used = [name for name in _TYPED if fact.get(name)]
    if len(used) > 1 and not (used == ["depends_on", "change"] and change == "corrected"):
        first, second = (_TYPED[name] for name in used[:2])
        yield used[1], f"One fact cannot have both {first} and {second}. Keep one, or write two facts."
    if kind == "plan":
        yield from _faults_of_plan(fact, day)
    elif fact.has("due_offset"):
        yield "due_offset", f"Only a plan has a dueOffset, and {is_a}. Add kind: plan to the key's first use."
    elif change in ("cancelled", "done"):
        yield "change", f"Only a plan can be {change}, and {is_a}. To end a value, write ended: true."
    elif not fact.has("value") and change not in _NEEDS_NO_VALUE:
        state = (
            "is empty. Fill it in or, if you mean the text null or ~, quote it"
            if "value" in fact.keys
            else "is missing. Add it"
        )
        wanted = "The value that ends" if fact.get("ended") else "What must be said, such as '640 euros'"
        yield "value", f"value {state}. {wanted}."
    if kind not in SINGLE_VALUED:
        if change == "disputed" or (change == "corrected" and kind != "plan"):
            remedy = (
                "end the wrong member with ended: true" if kind == "list" else "edit the wrong value itself"
            )
            yield "change", f"{is_a}, which cannot be {change}. Remove change, and {remedy}."
        for name in ("depends_on", "condition"):
            if fact.has(name):
                yield name, f"{is_a}, and only a state or a preference can have {_TYPED[name]}. Remove it."
    if kind == "amount" and fact.get("ended"):
        yield "ended", f"{is_a}: each use is one occurrence, which cannot end. Remove ended."


def _faults_of_plan(fact: Part, day: int | None) -> Iterator[tuple[str, str]]:
    change, due = fact.get("change"), fact.get("due_offset")
    if fact.get("ended"):
        yield (
            "ended",
            "A plan ends with change: cancelled or change: done. Write one of them in place of ended.",
        )
    if change in _NEEDS_NO_VALUE:
        if due is not None:
            yield (
                "due_offset",
                f"A plan that is {change} gets no new date. Remove dueOffset, or remove change.",
            )
    elif due is None:
        yield (
            "key",
            (
                "A plan needs the day for which it is arranged. Add dueOffset, counted from startDate, "
                "or end the plan with change: cancelled or change: done."
            ),
        )
    elif day is not None and due < day:
        yield (
            "due_offset",
            (
                f"The plan is for day {due}, before it is made on day {day}. "
                f"dueOffset also counts from startDate: for {due} days later, write {day + due}."
            ),
        )
