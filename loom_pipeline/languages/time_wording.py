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
    def _months_ago(self, count: int, said_on: date) -> list[str]: ...

    @abstractmethod
    def _on_day(self, day: date, yearless: bool) -> list[str]: ...

    @abstractmethod
    def _in_week(self, monday: date, yearless: bool) -> list[str]: ...

    @abstractmethod
    def _in_month(self, first: date, yearless: bool) -> list[str]: ...


def period_start(day: date, precision: Precision) -> date:
    """The day itself, its week's Monday, or the first of its month."""
    if precision == "week":
        return day - timedelta(days=day.weekday())
    return day.replace(day=1) if precision == "month" else day
