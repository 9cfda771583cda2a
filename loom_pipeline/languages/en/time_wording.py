"""English time phrases. None names a weekday: "last Tuesday" has two readings."""

import re
from datetime import date

from loom_pipeline.languages.calendar_names import MONTHS
from loom_pipeline.languages.time_wording import Precision, TimeWording, period_start

# From ten on, a count of days sounds like a round figure.
_DAYS_AGO = {
    0: ["today", "earlier today"],
    1: ["yesterday"],
    2: ["two days ago", "the day before yesterday"],
    **{
        count: [f"{word} days ago"]
        for count, word in enumerate(("three", "four", "five", "six", "seven", "eight", "nine"), 3)
    },
}

# How much of the text before a phrase the rules below need to see.
_REACH = 120
_LEAD_IN = re.compile(
    r"(?<![\w'’-])(?P<back>(?:way )?back +)?"
    r"(?:(?:(?:in|during) )?the (?:week|month) of|(?P<preposition>on|in|at|during)(?: the)?|last(?= ))? *\Z",
    re.IGNORECASE,
)
_PRONOUN = "(?:it|them|him|her|me|us|you|everything)"
# Words that belong to the verb, as in "we moved in yesterday".
_PARTICLE = re.compile(
    r"\b(?:(?:mov(?:e|ed|ing)|check(?:ed)?|settled?|c[ao]me|dropped|popped|broke|kicked|joined|s[au]nk|gave"
    r"|stepped|stayed|slept|went|walked|called|got|clocked|chipped|caved|flew|rolled|set|sworn"
    rf"|(?:took|taken|brought|let|put|sent|moved|checked|booked|locked|got|called) {_PRONOUN}"
    r"|to (?:sleep|live|work|sit|stay|swim|cook|keep \S+)"
    r"|(?:handed|turned|plugged|traded|filled|cashed)(?: \S+){0,3}) in"
    r"|(?:work(?:ed|ing)|going|carried|caught|decided|operated|agreed|settled|taken|counting|focused"
    rf"|(?:took|put|had|kept|left) {_PRONOUN}|(?:switched|turned|tried)(?: \S+){{0,3}}) on"
    r"|(?:look(?:ed|ing)|laughed|shouted|yelled|stayed|staying) at) +\Z",
    re.IGNORECASE,
)
_RETURN = re.compile(
    r"\b(?:c[ao]me|got|get|went|gone|gave|given|brought|took|taken|sent|put|moved|paid|heard|called|wrote"
    r"|flew|drove|walked|won|turned|switched|changed|handed|cut|bounced|my|her|his)(?: \S+){0,3} +\Z",
    re.IGNORECASE,
)
# Where a phrase gets a capital. Stored sessions are rendered with it, so it must not change.
_TAKES_A_CAPITAL = re.compile(
    r"""(?:\A|\n|(?<!\.)(?<!\b[a-z]\.[a-z])(?<!\betc)[.!?]["'”’)]*\s)[\s"'“‘(*]*\Z""", re.IGNORECASE
)


class EnglishTime(TimeWording):
    def answer(self, day: date, precision: Precision) -> str:
        first = period_start(day, precision)
        month = f"{MONTHS[first.month - 1]} {first.year}"
        if precision == "month":
            return month
        return f"the week of {first.day} {month}" if precision == "week" else f"{first.day} {month}"

    def days(self, count: int) -> str:
        return "1 day" if count == 1 else f"{count} days"

    def mend_before(self, text: str, phrase: str) -> str:
        lead = _LEAD_IN.search(text, max(0, len(text) - _REACH))
        if not lead or not lead[0].strip():
            return text
        head, back, opening = text[: lead.start()], lead["back"] or "", phrase.split()[0]
        preposition = (lead["preposition"] or "").lower()
        if preposition != opening and _PARTICLE.search(text[-_REACH:]):
            return text
        if lead[0].strip().lower() == "last" and re.search(r"\b(?:at|came|the) \Z", head[-_REACH:], re.I):
            return text
        if back and opening != "back" and (opening in ("on", "in") or _RETURN.search(head[-_REACH:])):
            return head + back
        if back and opening != "back" and not preposition:
            return head + back
        return head

    def mend_after(self, phrase: str, text: str) -> str:
        return re.sub(r"\A +ago\b", "", text)

    def starts_sentence(self, text_before: str) -> bool:
        return bool(_TAKES_A_CAPITAL.search(text_before, max(0, len(text_before) - _REACH)))

    def _days_ago(self, count: int) -> list[str]:
        return list(_DAYS_AGO.get(count, ()))

    def _weeks_ago(self, count: int, said_on: date) -> list[str]:
        this_week = ["this week", "earlier this week"] if said_on.weekday() >= 2 else ["this week"]
        return {0: this_week, 1: ["last week"], 2: ["the week before last"]}.get(count, [])

    def _weeks_before_sunday(self, count: int, day: date) -> list[str]:
        is_weekend = day.weekday() >= 5
        phrases = {0: ["this weekend"], 1: ["last weekend"]} if is_weekend else {0: ["earlier this week"]}
        return phrases.get(count, [])

    def _day_and_month(self, day: date) -> str:
        return _spellings(day, yearless=True)[0]

    def _months_ago(self, count: int, said_on: date) -> list[str]:
        this_month = ["this month", "earlier this month"] if said_on.day > 7 else ["this month"]
        return {0: this_month, 1: ["last month"]}.get(count, [])

    def _on_day(self, day: date, yearless: bool) -> list[str]:
        spoken = [f"on the {_ordinal(day.day)} of {MONTHS[day.month - 1]}"] if yearless else []
        return [f"on {spelling}" for spelling in _spellings(day, yearless)] + spoken

    def _in_week(self, monday: date, yearless: bool) -> list[str]:
        return [f"in the week of {spelling}" for spelling in _spellings(monday, yearless)]

    def _in_month(self, first: date, yearless: bool) -> list[str]:
        month = MONTHS[first.month - 1] + ("" if yearless else f" {first.year}")
        return [f"in {month}", f"back in {month}"]


def _spellings(day: date, yearless: bool) -> list[str]:
    month = MONTHS[day.month - 1]
    if yearless:
        return [f"{day.day} {month}", f"{month} {_ordinal(day.day)}"]
    return [f"{day.day} {month} {day.year}", f"{month} {day.day}, {day.year}"]


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 11 <= number <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


RULES = EnglishTime()
