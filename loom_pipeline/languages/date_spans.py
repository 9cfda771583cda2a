"""The calendar arithmetic behind date expressions, whatever their language."""

from calendar import monthrange
from datetime import date, timedelta
from typing import Literal, NamedTuple

Unit = Literal["day", "week", "weekend", "month", "year"]
_DAYS_IN = {"day": 1, "week": 7, "weekend": 7, "month": 30.44, "year": 365.25}
# How far "three weeks ago" may be from 21 days, and so on.
_SLACK_DAYS = {"day": 0, "week": 6, "weekend": 6, "month": 30, "year": 365}


class Span(NamedTuple):
    """Both ends are included."""

    first: date
    last: date

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last

    def days(self) -> list[date]:
        return [self.first + timedelta(n) for n in range((self.last - self.first).days + 1)]

    def widened(self, before: int, after: int) -> "Span":
        return Span(self.first - timedelta(before), self.last + timedelta(after))


def day_span(day: date, shift: int = 0) -> Span:
    return Span(day + timedelta(shift), day + timedelta(shift))


def week_span(day: date, shift: int = 0) -> Span:
    monday = day + timedelta(7 * shift - day.weekday())
    return Span(monday, monday + timedelta(6))


def month_span(year: int, month: int) -> Span:
    """`month` may run past either end of the year."""
    year, index = divmod(year * 12 + month - 1, 12)
    return Span(date(year, index + 1, 1), date(year, index + 1, monthrange(year, index + 1)[1]))


def year_span(year: int) -> Span:
    return Span(date(year, 1, 1), date(year, 12, 31))


def season_span(year: int, first_month: int) -> Span:
    """Wide enough for both the weather's seasons and the astronomers'."""
    return Span(month_span(year, first_month).first, month_span(year, first_month + 2).last + timedelta(22))


def part_of(span: Span, part: Literal["early", "mid", "late"]) -> Span:
    trim = (span.last - span.first).days * 3 // 10
    before, after = {"early": (0, 2 * trim), "mid": (trim, trim), "late": (2 * trim, 0)}[part]
    return span.widened(-before, -after)


def exact_day(year: int, month: int, day: int) -> list[Span]:
    """That day, or nothing if the calendar lacks it."""
    try:
        return [day_span(date(year, month, day))]
    except ValueError:
        return []


def by_nearness(spans: list[Span], said_on: date) -> list[Span]:
    """Nearest first; of two equally near, the earlier."""
    return sorted(spans, key=lambda span: (distance(span, said_on), span))


def distance(span: Span, day: date) -> int:
    return max((span.first - day).days, (day - span.last).days, 0)


def yearless_day(month: int, day: int, said_on: date) -> list[Span]:
    """The nearest such date, and the one on the other side of today where it is about as near."""
    years = range(said_on.year - 8, said_on.year + 9) if (month, day) == (2, 29) else _years_around(said_on)
    found = by_nearness([span for year in years for span in exact_day(year, month, day)], said_on)
    return found[:1] + [span for span in found[1:2] if distance(span, said_on) <= 200]


def yearless_month(month: int, said_on: date) -> list[Span]:
    return by_nearness([month_span(year, month) for year in _years_around(said_on)], said_on)[:2]


def monthless_day(day: int, said_on: date) -> list[Span]:
    """The nearest such day of a month, and the next nearest unless the first is within a few days."""
    months = [month_span(said_on.year, said_on.month + shift).first for shift in range(-2, 3)]
    found = by_nearness([s for month in months for s in exact_day(month.year, month.month, day)], said_on)
    return found[:1] if found and distance(found[0], said_on) <= 3 else found[:2]


def weekday_from(day: date, weekday: int, direction: int) -> date:
    """The first such weekday strictly before (-1) or after (1) `day`."""
    return day + timedelta(direction * ((direction * (weekday - day.weekday()) - 1) % 7 + 1))


def weekend_from(day: date, direction: int) -> Span:
    """The first whole weekend before (-1) or after (1) `day`."""
    if direction < 0:
        return day_span(weekday_from(day, 6, -1)).widened(1, 0)
    return day_span(weekday_from(day, 5, 1)).widened(0, 1)


def named_period(unit: Unit, shift: int, said_on: date) -> list[Span]:
    """Last (-1), this (0) or next (1) week, month and so on: the calendar's reading, then looser ones."""
    if unit == "day":
        return [day_span(said_on, shift)]
    if unit == "month":
        return [month_span(said_on.year, said_on.month + shift)]
    if unit == "year":
        return [year_span(said_on.year + shift)]
    week = week_span(said_on, shift)
    if unit == "weekend":
        other = week_span(said_on, shift - 1 if shift >= 0 else shift)
        return [week.widened(-5, 0), week.widened(-4, 0), other.widened(-4, 0)]
    from_sunday = week_span(said_on + timedelta(1), shift).widened(1, -1)
    return [week, from_sunday, day_span(said_on, 7 * shift).widened(3, 3)]


def counted_from(anchor: Span, unit: Unit, least: float, most: float, direction: int) -> Span:
    """Between `least` and `most` units before (-1) or after (1) the anchor, as loosely as people count."""
    near = max(round(least * _DAYS_IN[unit]) - _SLACK_DAYS[unit], 1)
    far = round(most * _DAYS_IN[unit]) + _SLACK_DAYS[unit]
    return anchor.widened(far, -near) if direction < 0 else anchor.widened(-near, far)


def exactly_from(day: date, unit: Unit, count: int) -> Span:
    """`count` units after `day`, to the day; before it if negative."""
    if unit in ("month", "year"):
        month = month_span(day.year, day.month + count * (12 if unit == "year" else 1))
        return day_span(month.first.replace(day=min(day.day, month.last.day)))
    return day_span(day, count * int(_DAYS_IN[unit]))


def _years_around(day: date) -> range:
    return range(max(day.year - 1, date.min.year), min(day.year + 1, date.max.year) + 1)
