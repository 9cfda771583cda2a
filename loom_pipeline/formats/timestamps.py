"""The time of a session, a turn or a question, from any spelling that has only one reading."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache

from loom_pipeline.languages.calendar_names import MONTHS

_MONTHS = [name.lower() for name in MONTHS]
_STANDARD_TIME = re.compile(
    rf"(0?[1-9]|1[0-2]):\d\d [ap]m on \d\d? ({'|'.join(_MONTHS)}), \d{{4}}", re.IGNORECASE | re.ASCII
)
_CLOCK = re.compile(
    r"(?<![\d+:])(?P<hour>\d\d?)(?::(?P<minute>\d\d)(?::\d\d)?|(?= ?[ap]\.?m\b)) ?(?:(?P<half>[ap])\.?m\b)?"
)
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>[a-z]{3,9})\.?", r"(?P<year>\d{4})"
_DATES = (
    re.compile(rf"(?<![\d:]){_DAY}(?: of |\.? |[-/]){_MONTH}[-/,]? ?{_YEAR}\b"),
    re.compile(rf"\b{_MONTH}[-/ ]{_DAY}[-/, ] ?{_YEAR}\b"),
    re.compile(rf"(?<!\d){_YEAR} ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)(?!\d)"),
)
_YEAR_LAST = re.compile(rf"(?<![\d:])(?P<first>\d\d?)[-/.] ?(?P<second>\d\d?)[-/.] ?{_YEAR}\b")
# Seconds or milliseconds since 1970.
_UNIX_TIME = re.compile(r"([0-9]{10})(?:[0-9]{3})?(?:\.[0-9]+)?")


def format_date(moment: datetime) -> str:
    return f"{moment.day} {MONTHS[moment.month - 1]}, {moment.year}"


def format_time(moment: datetime) -> str:
    """As LoCoMo has it: "1:04 pm on 8 May, 2023"."""
    half = "am" if moment.hour < 12 else "pm"
    return f"{moment.hour % 12 or 12}:{moment.minute:02} {half} on {format_date(moment)}"


def is_standard_time(text: str) -> bool:
    return _STANDARD_TIME.fullmatch(text) is not None


def is_day_first(texts: Iterable[str]) -> bool | None:
    """The order that dates such as 24.03.2025 prove for all of them. None if none does, or they disagree."""
    pairs = [(int(m["first"]), int(m["second"])) for text in texts if (m := _YEAR_LAST.search(text))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def is_ambiguous(text: str) -> bool:
    return read_time(text) is None and read_time(text, day_first=True) is not None


@lru_cache(maxsize=4096)
def read_time(text: str, day_first: bool | None = None) -> datetime | None:
    """Local time as written; a Unix time is UTC. `day_first` settles a date such as 05/08/2023."""
    if not text:
        return None
    text = re.sub(r"(?<=\d)t(?=\d)", " ", " ".join(text.lower().split()))
    if unix := _UNIX_TIME.fullmatch(text):
        return datetime(1970, 1, 1) + timedelta(seconds=int(unix[1]))
    hour = minute = 0
    if clock := _CLOCK.search(text):
        hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
        half = "p" if "下午" in text or "晚上" in text else clock["half"]
        if half and hour <= 12:
            hour = hour % 12 + (12 if half == "p" else 0)
    try:
        return datetime(*day, hour, minute) if (day := _read_day(text, day_first)) else None
    except ValueError:
        return None


def _read_day(text: str, day_first: bool | None) -> tuple[int, int, int] | None:
    for match in filter(None, (pattern.search(text) for pattern in _DATES)):
        named = (number for number, name in enumerate(_MONTHS, 1) if name.startswith(match["month"]))
        if month := int(match["month"]) if match["month"].isdigit() else next(named, 0):
            return int(match["year"]), month, int(match["day"])
    if numeric := _YEAR_LAST.search(text):
        first, second = int(numeric["first"]), int(numeric["second"])
        if max(first, second) > 12 or first == second:
            day_first = first > 12
        if day_first is not None:
            return (
                (int(numeric["year"]), second, first) if day_first else (int(numeric["year"]), first, second)
            )
    return None
