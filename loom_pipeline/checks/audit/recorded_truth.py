"""Answers against the events and values that a Loom file records under `loom`. Here faults are certain."""

from collections import defaultdict
from collections.abc import Iterator
from typing import cast

from loom_pipeline.checks.audit.sample_index import SampleIndex, quoted
from loom_pipeline.checks.finding import Finding, Severity
from loom_pipeline.formats.locomo_records import LoomEvent, LoomValue, SampleQuestion
from loom_pipeline.languages.time_wording import Precision
from loom_pipeline.languages.value_matching import spelling_key

_PRECISIONS = ("day", "week", "month")


class RecordedTruth:
    def __init__(self, index: SampleIndex) -> None:
        loom = index.sample.loom
        self._index = index
        self._sessions = loom.sessions if loom else ()
        self._events = {event.id: event for event in loom.events} if loom else {}
        self._values: dict[str, list[LoomValue]] = defaultdict(list)
        for session in self._sessions:
            for value in session.values:
                self._values[value.fact].append(value)

    def check_filler(self) -> Iterator[Finding]:
        for session in self._sessions:
            for value in session.values if session.filler else ():
                if value.stance == "asserted":
                    yield Finding(
                        code="answer-unsupported",
                        severity="warning",
                        message=f"Filler says {quoted(value.quote)}, a value of {quoted(value.fact)}, "
                        "which may change an answer.",
                        sample_id=self._index.sample.sample_id,
                        dia_id=value.dia_id,
                    )

    def check(self, question: SampleQuestion) -> Iterator[Finding]:
        if question.source != "computed" or not question.answer:
            return
        # A reviewer may have known better than the bible.
        severity: Severity = "warning" if question.review == "corrected" else "error"
        said = f"The answer is {quoted(question.answer)}"
        if fault := self._time_fault(question, question.answer):
            yield self._index.finding("answer-date", severity, f"{said}, but {fault}.", question)
        elif fault := self._value_fault(question, question.answer):
            yield self._index.finding("answer-unsupported", severity, f"{said}, but {fault}.", question)

    def _time_fault(self, question: SampleQuestion, answer: str) -> str | None:
        events = [self._events[each] for each in question.events if each in self._events]
        days = [event.date for event in events if event.date]
        if len(days) != len(question.events):
            return None
        time = self._index.language.time
        if question.type == "when" and len(days) == 1 and events[0].precision in _PRECISIONS:
            right = time.answer(days[0], cast("Precision", events[0].precision))
            found = (self._index.language.dates.find(text, days[0]) for text in (answer, right))
            given, meant = ([mention.readings[:1] for mention in mentions] for mentions in found)
            return None if given == meant else f"the event is recorded as {right}"
        if question.type == "duration" and len(days) == 2:
            right = time.days(abs((days[1] - days[0]).days))
            fault = f"{min(days)} and {max(days)} are {right} apart"
            return None if self._index.language.values.contains(answer, right) else fault
        if question.type == "order" and len(days) == 2:
            earlier, later = events if days[0] <= days[1] else reversed(events)
            if self._likeness(answer, later) > self._likeness(answer, earlier):
                return f"that was on {later.date}, and the other event on {earlier.date}"
        return None

    def _likeness(self, answer: str, event: LoomEvent) -> float:
        words = self._index.words(answer)
        names = (self._index.words(name) for name in (event.title, event.label or ""))
        return max(len(words & name) / (len(words | name) or 1) for name in names)

    def _value_fault(self, question: SampleQuestion, answer: str) -> str | None:
        if spelling_key(answer) in map(spelling_key, question.superseded):
            return "that value is recorded as superseded"
        if question.type not in ("list", "count") or not (said := self._values.get(question.fact or "")):
            return None
        # Sessions may tell of a list out of order, so a member that ever left it proves nothing.
        members = {value.value: value for value in said if value.stance in ("asserted", "past", "ended")}
        unsure = {value.value for value in said if value.stance in ("past", "ended")}
        unsure.update(question.superseded)
        gone = {spelling_key(value) for value in unsure}
        sure = {
            spelling_key(name): value for name, value in members.items() if spelling_key(name) not in gone
        }
        if question.type == "count":
            if answer.isdecimal() and len(answer) < 10 and not len(sure) <= int(answer) <= len(members):
                return f"the conversation names {max(len(sure), min(int(answer), len(members)))}"
            return None
        current = set(members) - set(question.superseded)
        if self._index.words(answer) - self._index.words(", ".join(current)):
            return f"the members that were said are {quoted(', '.join(sorted(current)))}"
        contains = self._index.language.values.contains
        missing = next((value for value in sure.values() if not contains(answer, value.value)), None)
        return f"{missing.dia_id} also names {quoted(missing.value)}" if missing else None
