"""Reading dates as people write them. A language supplies the patterns; the reasoning is here."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from loom_pipeline.languages.calendar_names import WEEKDAYS
from loom_pipeline.languages.clause_grammar import ClauseGrammar
from loom_pipeline.languages.date_mention import DateMention
from loom_pipeline.languages.date_spans import Span, distance, exact_day
from loom_pipeline.languages.folded_text import REACH, FoldedText, fold
from loom_pipeline.languages.sentences import Sentences

__all__ = ["DateFault", "DateMention", "DateReading", "describe_day"]

_OPENNESS = {None: 0, "yearly": 1, "monthly": 2, "weekly": 3}
# Before this year, much of the world counted weekdays on the Julian calendar.
_FIRST_GREGORIAN_YEAR = 1753
_NEIGHBOURS = 4


class DateFault(NamedTuple):
    """`text`, at `start`, cannot be true on the day on which it was said."""

    text: str
    start: int
    reason: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class DateReading(ABC):
    grammar: ClauseGrammar
    sentences: Sentences

    def find(self, text: str, said_on: date) -> list[DateMention]:
        """Every date and period in `text`, in order. A weekday and its date are one mention."""
        return [mention for mention, _ in _read_once(self, text, said_on)]

    def faults(self, text: str, said_on: date, previous: str = "") -> list[DateFault]:
        """What `text` gets wrong about the calendar. `previous` is the message that it answers."""
        if not _may_hold_fault(self, text):
            return []
        passage = FoldedText(text, self.sentences)
        read = _read_once(self, text, said_on)
        mentions = [mention for mention, _ in read]
        found = [
            *(DateFault(m.text, m.start, why) for m, why in read if why and not self.is_excused(passage, m)),
            *self._disagreements(passage, mentions),
            *self._false_claims(passage, mentions, said_on, previous),
        ]
        faults: list[DateFault] = []
        for fault in sorted(found, key=lambda fault: fault.start):
            if not faults or fault.start >= faults[-1].end:
                faults.append(fault)
        return faults

    @abstractmethod
    def may_hold_fault(self, folded: str) -> bool:
        """A quick look that spares most messages the full reading."""

    @abstractmethod
    def scan(self, passage: FoldedText, said_on: date) -> list[DateMention]:
        """The single expressions, in order, without overlaps."""

    @abstractmethod
    def is_one_date(self, passage: FoldedText, left: DateMention, right: DateMention) -> bool:
        """Whether a weekday and a date, in either order, are written as one: "Monday, 3 March"."""

    @abstractmethod
    def is_same_time(self, passage: FoldedText, left: DateMention, right: DateMention) -> bool:
        """Whether the speaker asserts that two neighbours are one time: "yesterday was Monday"."""

    @abstractmethod
    def claims(
        self, passage: FoldedText, mentions: Sequence[DateMention], said_on: date, previous: str
    ) -> Iterator[tuple[DateMention, Span]]:
        """Mentions said to be the present ("happy Friday"), each with the days that would make it true."""

    @abstractmethod
    def is_excused(self, passage: FoldedText, mention: DateMention) -> bool:
        """Whether a faulty date is only quoted, joked about or corrected."""

    @abstractmethod
    def is_long_ago(self, passage: FoldedText, mention: DateMention) -> bool:
        """Whether the words around a date put it in some year that they do not give."""

    def _read(self, passage: FoldedText, said_on: date) -> list[tuple[DateMention, str | None]]:
        """Each mention, with what is wrong within it."""
        if not (parts := self.scan(passage, said_on)):
            return []
        parts = [self._in_context(passage, parts, index, said_on) for index in range(len(parts))]
        joins = [
            _is_weekday_and_date(left, right) and self.is_one_date(passage, left, right)
            for left, right in pairwise(parts)
        ] + [False, False]
        read: list[tuple[DateMention, str | None]] = []
        index = 0
        while index < len(parts):
            part = parts[index]
            # In "3 March, Tuesday 4 March", the weekday belongs to the date after it.
            yields = part.kind == "date" and joins[index + 1] and _binds_forward(passage, parts, index + 1)
            if joins[index] and not yields:
                read.append(self._joined(passage, part, parts[index + 1]))
                index += 2
            else:
                read.append((part, None if part.readings else "the calendar has no such day"))
                index += 1
        return read

    def _in_context(
        self, passage: FoldedText, parts: Sequence[DateMention], index: int, said_on: date
    ) -> DateMention:
        """A date that leaves its year or month open may take it from the tense or from a neighbour."""
        mention = parts[index]
        if mention.kind != "date" or not mention.repeats or not mention.first:
            return mention
        near = [
            other
            for other in parts[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
            if other is not mention and other.readings and abs(other.start - mention.start) < REACH
        ]
        day = mention.first
        if mention.repeats == "monthly":
            ends = [end for other in near if other.kind in ("date", "period") for end in other.readings[0]]
            more = [span for end in ends for span in exact_day(end.year, end.month, day.day)]
        else:
            spans = [other.readings[0] for other in near if _sets_year(other, said_on)]
            years = [year for span in spans for year in range(span.first.year, span.last.year + 1)]
            tense = self.grammar.tense(passage, mention.start, mention.end)
            if (day - said_on).days * tense < -30:
                years.append(day.year + tense)
            more = [span for year in years for span in exact_day(year, day.month, day.day)]
        return mention._replace(readings=tuple(dict.fromkeys([*mention.readings, *more])))

    def _joined(
        self, passage: FoldedText, left: DateMention, right: DateMention
    ) -> tuple[DateMention, str | None]:
        dated, named = (left, right) if left.kind == "date" else (right, left)
        fitting = tuple(span for span in dated.readings if any(map(named.allows, span)))
        whole = dated._replace(weekday=named.weekday, readings=fitting or dated.readings)
        whole = whole.placed(passage, left.start, right.end)
        if not dated.readings:
            return whole, "the calendar has no such day"
        return whole, self._conflict(passage, left, right)

    def _disagreements(self, passage: FoldedText, mentions: Sequence[DateMention]) -> Iterator[DateFault]:
        for left, right in pairwise(mentions):
            if right.start - left.end > 50 or not (left.readings and right.readings):
                continue
            if self.is_same_time(passage, left, right) and (why := self._conflict(passage, left, right)):
                yield DateFault(passage.text[left.start : right.end], left.start, why)

    def _false_claims(
        self, passage: FoldedText, mentions: Sequence[DateMention], said_on: date, previous: str
    ) -> Iterator[DateFault]:
        for mention, true_on in self.claims(passage, mentions, said_on, previous):
            if mention.readings and not any(map(mention.allows, true_on.days())):
                yield DateFault(mention.text, mention.start, f"it is said on {describe_day(said_on)}")

    def _conflict(self, passage: FoldedText, left: DateMention, right: DateMention) -> str | None:
        """Why two mentions cannot be the same time; None if they can."""
        fixed, loose = sorted((left, right), key=lambda m: (_OPENNESS[m.repeats], m.kind == "period"))
        span = fixed.readings[0]
        if span.first.year < _FIRST_GREGORIAN_YEAR or (fixed.repeats and self.is_long_ago(passage, fixed)):
            return None
        if loose.repeats:
            # A year of days holds every weekday and date, so longer spans need no more.
            days = (day for each in fixed.readings for day in _first_year_of(each).days())
            if any(map(loose.allows, days)):
                return None
        elif any(a.first <= b.last and b.first <= a.last for a in fixed.readings for b in loose.readings):
            return None
        meant = describe_day(span.first) if span.first == span.last else f"{span.first} to {span.last}"
        return f'"{fixed.text}" is {meant}, which "{loose.text}" is not'


@lru_cache(maxsize=32_768)
def _read_once(rules: DateReading, text: str, said_on: date) -> tuple[tuple[DateMention, str | None], ...]:
    """A run reads each turn for its gates, and again for the card's audit."""
    return tuple(rules._read(FoldedText(text, rules.sentences), said_on))


@lru_cache(maxsize=32_768)
def _may_hold_fault(rules: DateReading, text: str) -> bool:
    return rules.may_hold_fault(fold(text))


def describe_day(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.isoformat()}"


def _is_weekday_and_date(left: DateMention, right: DateMention) -> bool:
    dated, named = (left, right) if left.kind == "date" else (right, left)
    is_weekday = named.kind != "date" and named.weekday is not None
    return dated.kind == "date" and is_weekday and right.start - left.end <= 30


def _binds_forward(passage: FoldedText, parts: Sequence[DateMention], index: int) -> bool:
    """False in a list written the other way: "3 March Monday, 4 March Tuesday"."""
    behind = passage.between(parts[index - 1].end, parts[index].start)
    ahead = passage.between(parts[index].end, parts[index + 1].start)
    return "(" not in behind and ("," in behind or "," not in ahead)


def _sets_year(mention: DateMention, said_on: date) -> bool:
    if mention.repeats:
        return False
    span = mention.readings[0]
    return not mention.is_relative or distance(span, said_on) > 120 or (span.last - span.first).days > 360


def _first_year_of(span: Span) -> Span:
    return span.widened(0, min(366 - (span.last - span.first).days, 0))
