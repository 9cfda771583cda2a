"""Saying when something happened, in phrases with one reading. Each language fills in its own words."""

from abc import ABC, abstractmethod
from datetime import date, timedelta
from typing import Literal

Precision = Literal["day", "week", "month"]

# Up to here a date without a year is both the nearest such date and the most recent.
YEARLESS_DAYS = 180
SUNDAY = 6


class TimeWording(ABC):
    def phrases(self, day: date, precision: Precision, said_on: date) -> list[str]:
        """Whole adverbials that all mean that day, week or month, and say no more. Weeks start on Monday."""
        first = period_start(day, precision)
        yearless = 0 <= (said_on - first).days <= YEARLESS_DAYS and (first.month, first.day) != (2, 29)
        if precision == "day":
            ago = (said_on - day).days
            relative, dated = self._days_ago(ago), self._on_day(day, yearless)
            return relative if 0 <= ago <= 2 else relative * 2 + dated
        if precision == "week":
            ago = (period_start(said_on, "week") - first).days // 7
            # On a Sunday, people disagree about which week is this one.
            relative = [] if said_on.weekday() == SUNDAY else self._weeks_ago(ago, said_on)
            return relative if relative and ago <= 1 else relative * 2 + self._in_week(first, yearless)
        ago = (said_on.year - day.year) * 12 + said_on.month - day.month
        relative = self._months_ago(ago, said_on)
        return relative if ago == 0 else relative * 2 + self._in_month(first, yearless)

    def spoken_phrases(self, day: date, precision: Precision, said_on: date) -> list[str]:
        """Those that a person would use: nobody gives the date of what they can count back to."""
        first, current = period_start(day, precision), period_start(said_on, precision)
        if precision == "day":
            near = self._days_ago((said_on - day).days)
        elif precision == "month":
            near = self._months_ago((current.year - first.year) * 12 + current.month - first.month, said_on)
        elif said_on.weekday() == SUNDAY:
            near = self._weeks_before_sunday((current - first).days // 7, day)
        else:
            near = self._weeks_ago((current - first).days // 7, said_on)
        # The first phrase is the plainest. "Earlier this week" will not do for today.
        near = near[:1] if day == said_on and precision != "day" else near
        return near or self.phrases(day, precision, said_on)

    def due(self, day: date, said_on: date) -> str:
        """The date of a plan, to the day, and without a preposition."""
        return self.answer(day, "day") if needs_year(day, said_on) else self._day_and_month(day)

    @abstractmethod
    def answer(self, day: date, precision: Precision) -> str:
        """The gold answer to a `when` question."""

    @abstractmethod
    def days(self, count: int) -> str:
        """The gold answer to a `duration` question."""

    @abstractmethod
    def mend_before(self, text: str, phrase: str) -> str:
        """The text before a phrase, without what a writer who could not see the phrase added to it."""

    @abstractmethod
    def mend_after(self, phrase: str, text: str) -> str:
        """The same for the text after it."""

    def starts_sentence(self, text_before: str) -> bool:
        """Whether a phrase needs a capital letter here."""
        return False

    @abstractmethod
    def _days_ago(self, count: int) -> list[str]:
        """Empty where no such phrase is exact. So too for weeks and months."""

    @abstractmethod
    def _weeks_ago(self, count: int, said_on: date) -> list[str]: ...

    @abstractmethod
    def _weeks_before_sunday(self, count: int, day: date) -> list[str]:
        """For a day that many weeks back, said on a Sunday, which some take for a week's first day."""

    @abstractmethod
    def _day_and_month(self, day: date) -> str: ...

    @abstractmethod
    def _months_ago(self, count: int, said_on: date) -> list[str]: ...

    @abstractmethod
    def _on_day(self, day: date, yearless: bool) -> list[str]: ...

    @abstractmethod
    def _in_week(self, monday: date, yearless: bool) -> list[str]: ...

    @abstractmethod
    def _in_month(self, first: date, yearless: bool) -> list[str]: ...


def needs_year(due: date, said_on: date) -> bool:
    """Without one, a plan's date is taken for the next such day."""
    return not 0 <= (due - said_on).days <= YEARLESS_DAYS


def period_start(day: date, precision: Precision) -> date:
    """The day itself, its week's Monday, or the first of its month."""
    if precision == "week":
        return day - timedelta(days=day.weekday())
    return day.replace(day=1) if precision == "month" else day
