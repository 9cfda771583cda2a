"""Run a bible's facts through the timeline, and explain each statement that does not fit."""

import re
from collections.abc import Collection, Iterator
from typing import assert_never

from loom_pipeline.languages import get_language
from loom_pipeline.languages.value_matching import ValueIndex
from loom_pipeline.story.bible import Condition, Event, Fact
from loom_pipeline.story.fact_timeline import Conflict, FactTimeline
from loom_pipeline.story.ledger import find_recalled, telling_order
from loom_pipeline.story.parsing.mistakes import Mistakes, Suggester, quote
from loom_pipeline.story.parsing.parts import Part
from loom_pipeline.story.statement import Change, LedgerEntry, read_entries


def check_history(bible: Part, keys: Collection[str], mistakes: Mistakes) -> None:
    """Only of `keys`, whose facts have no other mistake: one slip should not be reported twice."""
    history = _History(bible, keys, mistakes)
    history.report_conflicts()
    history.check_telling_order()
    history.check_recalls()
    history.check_forgotten_stay_unsaid()
    history.warn_of_doubts()


class _History:
    def __init__(self, bible: Part, keys: Collection[str], mistakes: Mistakes) -> None:
        self._bible, self._keys, self._mistakes = bible, keys, mistakes
        parts = [part for part in bible.parts("events") if part.get("day_offset") is not None]
        # By number, because ids may be missing or repeated.
        self._events = [(part, self._as_event(str(number), part)) for number, part in enumerate(parts)]
        self._told = telling_order(event for _, event in self._events)
        self._entries = read_entries(event for _, event in self._events)
        in_time = sorted(parts, key=lambda part: part.get("day_offset"))
        facts = [fact for part in in_time for fact in self._facts(part)]
        self._fact = {entry.position: fact for entry, fact in zip(self._entries, facts, strict=True)}
        self._timeline = FactTimeline(self._entries)
        self._troubled = {conflict.entry.key for conflict in self._timeline.conflicts}

    def report_conflicts(self) -> None:
        for conflict in self._timeline.conflicts:
            name, message = self._explain(conflict)
            self._mistakes.add(self._fact[conflict.entry.position].place(name), message)

    def check_telling_order(self) -> None:
        for entry, earlier in self._references():
            if entry.key not in self._troubled and self._told[earlier.event_id] > self._told[entry.event_id]:
                name = "depends_on" if earlier.key != entry.key else "change"
                self._mistakes.add(
                    self._fact[entry.position].place(name),
                    f"This is told on day {entry.told_day}, before the fact on line {self._line(earlier)} "
                    f"that it refers to, which is told on day {earlier.told_day}. Change a toldOffset.",
                )

    def check_recalls(self) -> None:
        for part, event in self._events:
            for key in part.get("recalls") or ():
                if key not in self._keys or key in self._troubled:
                    continue
                request = self._timeline.forgotten.get(key)
                if request and self._told[request.event_id] <= self._told[event.id]:
                    problem = f"is forgotten on line {self._line(request)}, so it cannot come up again"
                elif not find_recalled(self._timeline, key, event, self._told):
                    problem = (
                        f"has no earlier value to recall on day {event.told_day}: one that the chat has "
                        "given, and has since replaced or ended in so many words"
                    )
                else:
                    continue
                self._mistakes.add(
                    part.place("recalls", key),
                    f"The key {quote(key)} {problem}. Move this to another event, or remove it.",
                )

    def check_forgotten_stay_unsaid(self) -> None:
        if not self._timeline.forgotten:
            return
        rules = get_language(self._bible.get("language") or "en").values
        index: ValueIndex[LedgerEntry] = ValueIndex(rules)
        for entry in self._entries:
            if request := self._timeline.forgotten.get(entry.key):
                for spelling in (entry.value, *entry.aliases):
                    if spelling and not rules.is_common(spelling):
                        index.add(spelling, request)
        for part, name, told in self._texts():
            text = part.get(name) or ""
            for start, end, requests in index.search(text):
                if self._told[requests[0].event_id] <= told:
                    self._mistakes.add(
                        part.place(name),
                        f"{quote(text[start:end])} is the value that line {self._line(requests[0])} asks to "
                        "forget, so nothing may give it from then on. Reword this.",
                    )

    def warn_of_doubts(self) -> None:
        values: dict[str, list[str]] = {}
        for entry in self._entries:
            values.setdefault(entry.key, []).append(entry.value)
        watched = {entry.condition.key for entry in self._entries if entry.condition}
        suggesters = {key: Suggester(values.get(key, ()), cutoff=0.85) for key in watched}
        for entry in self._entries:
            fact = self._fact[entry.position]
            if entry.change is Change.CORRECTED and (why := self._timeline.unclear.get(entry.key)):
                self._mistakes.warn(
                    fact.place("change"),
                    f"Nothing will be asked about {quote(entry.key)}, because {why}. "
                    "Repeat the dependsOn here.",
                )
            if entry.kind == "plan" and self._holds_a_date(entry.value):
                self._mistakes.warn(
                    fact.place("value"),
                    f"A plan's date comes from dueOffset alone, so {quote(entry.value)} would be said as a "
                    "second date. Remove the date from value.",
                )
            if entry.condition:
                typed = entry.condition.value
                meant = suggesters[entry.condition.key].closest(typed) or self._near_trigger(
                    entry, entry.condition
                )
                # Another number is another value, not a slip.
                is_slip = meant and re.findall(r"\d+", meant) == re.findall(r"\d+", typed)
                if meant and is_slip and meant.casefold() != typed.casefold():
                    self._mistakes.warn(
                        fact.place("condition"),
                        f"The key {quote(entry.condition.key)} never takes the value {quote(typed)}, so this "
                        f"rule never fires. Did you mean {quote(meant)}?",
                    )

    def _holds_a_date(self, text: str) -> bool:
        start, dates = self._bible.get("start_date"), get_language(self._bible.get("language") or "en").dates
        return bool(start) and any(mention.kind == "date" for mention in dates.find(text, start))

    def _near_trigger(self, rule: LedgerEntry, condition: Condition) -> str | None:
        """A later value that holds the one an unfired rule waits for, or the reverse: "the Faro studio"."""
        if rule not in self._timeline.waiting_rules(rule.key):
            return None
        contains = get_language(self._bible.get("language") or "en").values.contains
        later = (
            spell.value for spell in self._timeline.spells(condition.key) if spell.since > rule.day_offset
        )
        return next((v for v in later if contains(v, condition.value) or contains(condition.value, v)), None)

    def _explain(self, conflict: Conflict) -> tuple[str, str]:
        """The field at fault, and what to say about it."""
        problem, entry, other = conflict
        key, day, line = quote(entry.key), entry.day_offset, self._line(other or entry)
        match problem:
            case "two-values":
                return self._explain_two_values(entry, other or entry)
            case "not-held":
                return "ended", self._explain_false_ending(entry)
            case "nothing-held":
                what = "no open plan" if entry.kind == "plan" else "no value"
                return "change", (
                    f"The key {key} has {what} on day {day}, so nothing can be {entry.change.value}. "
                    "State it in an earlier event, or remove change."
                )
            case "never-said":
                return "change", (
                    f"The rule on line {line} set the value of {key}, and nobody has said it, so it cannot "
                    f"be {entry.change.value}. State it in an earlier event, or remove change."
                )
            case "same-value":
                return "change", (
                    f"The key {key} already has this value, from line {line}. "
                    f"Beside change: {entry.change.value}, give the value that contradicts it."
                )
            case "has-changed":
                return "change", (
                    f"Only something that cannot change can be disputed, and {key} changes on line {line}. "
                    "Use another key, or remove change."
                )
            case "no-base":
                return "depends_on", (
                    f"The key {quote(entry.depends_on or '')} has no value on day {day} for this one to rest "
                    "on. State it in this event or an earlier one."
                )
            case "condition-holds":
                return "condition", (
                    f"The rule's condition already holds on day {day}, from line {line}. "
                    "Move the rule to an earlier day, or remove if to state the value outright."
                )
            case "after-forgotten":
                return "key", (
                    f"The key {key} is forgotten on line {line}, so nothing may be said of it afterwards. "
                    "Use another key, or move this to an earlier day."
                )
            case "after-disputed":
                return "key", (
                    f"The key {key} is disputed on line {line}, and a dispute is never settled. "
                    "Remove this fact or, to settle it, write change: corrected in place of disputed."
                )
            case "after-done":
                return "due_offset", f"The plan {key} is done on line {line}. Give a new plan its own key."
            case _:
                assert_never(problem)

    def _explain_two_values(self, entry: LedgerEntry, other: LedgerEntry) -> tuple[str, str]:
        key, line = quote(entry.key), self._line(other)
        if entry.kind == "plan":
            return "due_offset", (
                f"The plan {key} gets two dates on day {entry.day_offset}, here and on line {line}. Keep one."
            )
        values = f"{quote(entry.value)} here and {quote(other.value)} on line {line}"
        if Change.RULE in (entry.change, other.change):
            return "value", (
                f"The key {key} gets two values on the day on which a rule fires: {values}. "
                "Move one to another day, or remove it."
            )
        return "value", (
            f"The key {key} gets two values on day {entry.day_offset}: {values}. "
            "Move one to another day or, if both are true, use kind: list."
        )

    def _explain_false_ending(self, entry: LedgerEntry) -> str:
        values = [spell.value for spell in self._timeline.holding(entry.key, entry.day_offset)[:100]]
        otherwise = (
            f"It holds {', '.join(map(quote, values[:5]))}." if values else "State it in an earlier event."
        )
        return (
            f"{quote(entry.value)} cannot end, because the key {quote(entry.key)} does not hold it on day "
            f"{entry.day_offset}. {Suggester(values).hint(entry.value, otherwise)}"
        )

    def _references(self) -> Iterator[tuple[LedgerEntry, LedgerEntry]]:
        """Each statement that makes no sense until another has been told, with that other."""
        for entry in self._entries:
            request = self._timeline.forgotten.get(entry.key)
            if request and entry is not request:
                yield request, entry
            if not (spell := self._timeline.spell_of(entry)):
                continue
            if entry.change in (Change.CANCELLED, Change.DONE):
                yield entry, self._first_told(spell.entries)
            if entry.change is Change.CORRECTED and spell.corrects and spell.correction is entry:
                yield from ((entry, said) for said in spell.corrects.entries)
            for dependence in spell.depends_on:
                if dependence.entry is entry:
                    base = dependence.base
                    yield entry, base.began_by if base.trigger else self._first_told(base.entries)

    def _texts(self) -> Iterator[tuple[Part, str, int]]:
        """What sessions and questions are written from, each with its place in the telling."""
        for part, event in self._events:
            for name in ("title", "detail", "photo"):
                yield part, name, self._told[event.id]
        people = [self._bible.get("persona"), self._bible.get("partner"), *self._bible.parts("people")]
        for person in filter(None, people):
            yield person, "summary", len(self._told)
        for question in self._bible.parts("questions"):
            yield question, "question", len(self._told)
            yield question, "answer", len(self._told)

    def _first_told(self, entries: list[LedgerEntry]) -> LedgerEntry:
        return min(entries, key=lambda entry: self._told[entry.event_id])

    def _line(self, entry: LedgerEntry) -> int:
        fact = self._fact[entry.position]
        return fact.place("value" if fact.has("value") else "key").line

    def _facts(self, event: Part) -> list[Part]:
        return [fact for fact in event.parts("facts") if fact.get("key") in self._keys]

    def _as_event(self, event_id: str, part: Part) -> Event:
        facts = tuple(_as_fact(fact) for fact in self._facts(part))
        day = part.get("day_offset")
        told = max(day, part.get("told_offset") or 0)
        return Event.model_construct(id=event_id, title="", day_offset=day, told_offset=told, facts=facts)


def _as_fact(part: Part) -> Fact:
    condition = part.get("condition") and Condition(**part.get("condition").values)
    return Fact(**part.values | {"condition": condition})
