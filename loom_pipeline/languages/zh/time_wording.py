"""Chinese time phrases. They stand before the verb, or after 是."""

import re
from datetime import date

from loom_pipeline.languages.time_wording import Precision, TimeWording, period_start

_DAYS_AGO = {
    0: ["今天"],
    1: ["昨天"],
    2: ["前天"],
    **{count: [f"{numeral}天前"] for count, numeral in enumerate("三四五六七八九", 3)},
}
_WEEKS_AGO = {0: ["这周", "这个星期"], 1: ["上周", "上个星期"], 2: ["上上周"]}
_MONTHS_AGO = {0: ["这个月"], 1: ["上个月"]}
_CHINESE = re.compile("[\u3000-\u303f\u3400-\u9fff\uff00-\uffef]")
# What follows a phrase and repeats its end, by that end.
_REPEATS = {"前": "[以之]?前(?![往后面])", "周": "那一?周", "份": "份", "日": "号", "号": "号"}


class ChineseTime(TimeWording):
    def answer(self, day: date, precision: Precision) -> str:
        first = period_start(day, precision)
        if precision == "month":
            return _month(first, yearless=False)
        return f"{_month(first, yearless=False)}{first.day}日" + ("那一周" if precision == "week" else "")

    def days(self, count: int) -> str:
        return f"{count}天"

    def mend_before(self, text: str, phrase: str) -> str:
        trimmed = text.rstrip(" ")
        return trimmed if _CHINESE.match(trimmed[-1:]) else text

    def mend_after(self, phrase: str, text: str) -> str:
        if _CHINESE.match(text.lstrip(" ")):
            text = text.lstrip(" ")
        if repeat := _REPEATS.get(phrase[-1]):
            text = re.sub(rf"\A{repeat}", "", text)
        # 上周 and 一起 would read as 上周一.
        if phrase.endswith(("周", "星期")) and re.match("[一二三四五六日天末]", text):
            return "的时候" + text
        return text

    def _days_ago(self, count: int) -> list[str]:
        return list(_DAYS_AGO.get(count, ()))

    def _weeks_ago(self, count: int, said_on: date) -> list[str]:
        return list(_WEEKS_AGO.get(count, ()))

    def _weeks_before_sunday(self, count: int, day: date) -> list[str]:
        # In Chinese usage, Sunday ends the week.
        return list(_WEEKS_AGO.get(count, ()))

    def _day_and_month(self, day: date) -> str:
        return self._on_day(day, yearless=True)[0]

    def _months_ago(self, count: int, said_on: date) -> list[str]:
        return list(_MONTHS_AGO.get(count, ()))

    def _on_day(self, day: date, yearless: bool) -> list[str]:
        return [f"{_month(day, yearless)}{day.day}{word}" for word in "日号"]

    def _in_week(self, monday: date, yearless: bool) -> list[str]:
        return [f"{_month(monday, yearless)}{monday.day}{words}" for words in ("日那一周", "号那周")]

    def _in_month(self, first: date, yearless: bool) -> list[str]:
        # Without 份, a number that follows would read as the day.
        return [f"{_month(first, yearless)}份"]


def _month(day: date, yearless: bool) -> str:
    return f"{day.month}月" if yearless else f"{day.year}年{day.month}月"


RULES = ChineseTime()
