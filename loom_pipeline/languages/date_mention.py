"""A date as someone wrote it, and the search for such dates with a language's patterns."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Literal, NamedTuple

from loom_pipeline.languages.date_spans import Span, day_span, weekday_from
from loom_pipeline.languages.folded_text import FoldedText

# "date": a day named by its number. "day": one named from today. "period": anything longer or vaguer.
Kind = Literal["date", "weekday", "day", "period"]
Repeat = Literal["yearly", "monthly", "weekly"]


class DateMention(NamedTuple):
    kind: Kind
    # What it may mean, the likeliest first. Empty for a date that no calendar has.
    readings: tuple[Span, ...]
    # It counts from the day on which it was said: "yesterday", "last week", "on Friday".
    is_relative: bool = False
    # The weekday that it names, from Monday as 0.
    weekday: int | None = None
    # Set where the words leave the year, the month or the week open: "4 March", "the 4th", "Friday".
    repeats: Repeat | None = None
    text: str = ""
    start: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def first(self) -> date | None:
        return self.readings[0].first if self.readings else None

    @property
    def last(self) -> date | None:
        return self.readings[0].last if self.readings else None

    def allows(self, day: date) -> bool:
        """Whether the speaker could mean that day, on the most generous reading."""
        if self.repeats == "weekly":
            return day.weekday() == self.weekday
        if self.repeats == "monthly":
            return any(span.first.day == day.day for span in self.readings)
        if self.repeats == "yearly":
            return any(_holds_in_some_year(span, day) for span in self.readings)
        return any(span.holds(day) for span in self.readings)

    def placed(self, passage: FoldedText, start: int, end: int) -> "DateMention":
        return self._replace(text=passage.text[start:end], start=start)


# A pattern over folded text, and what a match means; None if it is no date after all.
Form = tuple[re.Pattern[str], Callable[[re.Match[str], FoldedText, date], DateMention | None]]


def scan(forms: Iterable[Form], passage: FoldedText, said_on: date) -> list[DateMention]:
    found = []
    for pattern, read in forms:
        for match in pattern.finditer(passage.folded):
            try:
                mention = read(match, passage, said_on)
            except (OverflowError, ValueError):  # Beyond the calendar.
                continue
            if mention:
                found.append(mention.placed(passage, *match.span()))
    return without_overlaps(found) if found[1:] else found


def without_overlaps(mentions: Iterable[DateMention]) -> list[DateMention]:
    """In the order of the text. Of two that overlap, the longer stays."""
    kept: list[DateMention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
        elif len(mention.text) > len(kept[-1].text):
            kept[-1] = mention
    return kept


def relative(readings: Sequence[Span], weekday: int | None = None) -> DateMention:
    is_one_day = readings[0].first == readings[0].last
    return DateMention("day" if is_one_day else "period", tuple(readings), True, weekday)


def bare_weekday(weekday: int, said_on: date, direction: int) -> DateMention:
    days = [weekday_from(said_on, weekday, direction), weekday_from(said_on, weekday, -direction)]
    if said_on.weekday() == weekday:
        days.insert(0, said_on)
    return DateMention("weekday", tuple(map(day_span, days)), True, weekday, "weekly")


def _holds_in_some_year(span: Span, day: date) -> bool:
    first, last, asked = ((each.month, each.day) for each in (span.first, span.last, day))
    if last == (2, 28) and first != last:
        last = (2, 29)
    return first <= asked <= last if first <= last else asked >= first or asked <= last
