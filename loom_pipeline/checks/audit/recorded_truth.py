"""Answers against the events and values that a Loom file records under `loom`. Here faults are certain."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import cast

from loom_pipeline.checks.audit.sample_index import SampleIndex, quoted
from loom_pipeline.checks.finding import Finding, Severity
from loom_pipeline.formats.locomo_records import LoomEvent, LoomValue, SampleQuestion, SampleTurn
from loom_pipeline.languages.time_wording import Precision
from loom_pipeline.languages.value_matching import spelling_key
from loom_pipeline.story.amounts import read_amount, total_of

_PRECISIONS = ("day", "week", "month")
_VALUE_IS_CITED = ("cascade", "corrected", "chain", "stale-premise", "history", "disputed")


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
        if question.source != "computed":
            return
        if question.type == "forgotten":
            yield from self._check_forgotten(question)
        if question.is_adversarial or not question.answer:
            return
        # A reviewer may have known better than the bible.
        severity: Severity = "warning" if question.review == "corrected" else "error"
        said = f"The answer is {quoted(question.answer)}"
        if fault := self._time_fault(question, question.answer):
            yield self._index.finding("answer-date", severity, f"{said}, but {fault}.", question)
        elif fault := self._value_fault(question, question.answer) or self._hard_fault(
            question, question.answer
        ):
            yield self._index.finding("answer-unsupported", severity, f"{said}, but {fault}.", question)

    def _time_fault(self, question: SampleQuestion, answer: str) -> str | None:
        events = [self._events[each] for each in question.events if each in self._events]
        days = [event.date for event in events if event.date]
        if len(days) != len(question.events):
            return None
        time = self._index.language.time
        if question.type == "plan":
            return self._plan_fault(question, answer, days)
        if question.type == "when" and len(days) == 1 and events[0].precision in _PRECISIONS:
            right = time.answer(days[0], cast("Precision", events[0].precision))
            if answer == right:
                return None
            found = (self._index.language.dates.find(text, days[0]) for text in (answer, right))
            given, meant = ([mention.readings[:1] for mention in mentions] for mentions in found)
            return None if given == meant else f"the event is recorded as {right}"
        if question.type == "duration" and len(days) == 2:
            right = time.days(abs((days[1] - days[0]).days))
            fault = f"{min(days)} and {max(days)} are {right} apart"
            is_bare = answer.strip() == str(abs((days[1] - days[0]).days))
            return None if is_bare or self._index.language.values.contains(answer, right) else fault
        if question.type == "order" and len(days) == 2:
            earlier, later = events if days[0] <= days[1] else reversed(events)
            if self._likeness(answer, later) > self._likeness(answer, earlier):
                return f"that was on {later.date}, and the other event on {earlier.date}"
        return None

    def _plan_fault(self, question: SampleQuestion, answer: str, event_days: list[date]) -> str | None:
        """Its date is said in the evidence, or is the day of the event at which it was done."""
        dated = [(turn, day) for turn in self._cited(question) if (day := self._index.day_of(turn))]
        dates = self._index.language.dates
        given = next((each.first for _, day in dated[:1] for each in dates.find(answer, day)), None)
        if given is None or given in event_days:
            return None
        is_said = any(each.allows(given) for turn, day in dated for each in dates.find(turn.text, day))
        return None if is_said else "no cited turn gives that date"

    def _hard_fault(self, question: SampleQuestion, answer: str) -> str | None:
        cited = self._cited(question)
        if question.type == "total":
            return self._total_fault(question, answer, {turn.dia_id for turn in cited})
        if question.type not in _VALUE_IS_CITED or not cited:
            return None
        contains = self._index.language.values.contains
        for spellings in question.parts or [(answer, *question.aliases)]:
            if question.parts and not any(contains(answer, each) for each in spellings):
                return f"it lacks {quoted(spellings[0])}, which is recorded as a part of it"
            if not any(contains(turn.text_and_caption, each) for turn in cited for each in spellings):
                return f"no cited turn says {quoted(spellings[0])}"
        return None

    def _total_fault(self, question: SampleQuestion, answer: str, cited: set[str]) -> str | None:
        """A turn may repeat an amount, so the sum lies between that of the different ones and that of all."""
        said = [v for v in self._values.get(question.fact or "", ()) if v.dia_id in cited]
        asserted = {(v.dia_id, v.value) for v in said if v.stance == "asserted"}
        try:
            least = sum(read_amount(value).number for _, value in asserted)
            most = sum(read_amount(v.value).number for v in said)
            if not asserted or least <= read_amount(answer).number <= most:
                return None
            return f"the cited amounts come to {total_of([value for _, value in sorted(asserted)])}"
        except ValueError:
            return None

    def _check_forgotten(self, question: SampleQuestion) -> Iterator[Finding]:
        """The request is the last turn cited. Nothing after it may give the value."""
        sample, cited = self._index.sample, self._cited(question)
        if not cited or not question.adversarial_answer:
            return
        request = max(cited, key=lambda turn: turn.position)
        spellings = (question.adversarial_answer, *question.aliases)
        # Another key may have the same value, and then nothing tells the two apart.
        others = (v.value for key, values in self._values.items() if key != question.fact for v in values)
        contains = sample.language.values.contains
        if any(contains(other, spelling) for other in set(others) for spelling in spellings):
            return
        later = [session for session in sample.sessions if session.number >= request.session]
        texts = [(f"the summary of session {s.number}", s.summary) for s in later]
        texts += [(f"an observation of session {s.number}", o.text) for s in later for o in s.observations]
        for place, text in texts:
            if any(contains(text, spelling) for spelling in spellings):
                message = f"{quoted(spellings[0])} was to be forgotten, but {place} gives it."
                yield self._index.finding("adversarial-answerable", "warning", message, question, request)
                return

    def _cited(self, question: SampleQuestion) -> list[SampleTurn]:
        return self._index.sample.evidence_turns(question)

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
