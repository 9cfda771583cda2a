"""Single values of a LoCoMo file: turn ids, session times, numbers and lists of text."""

import json
import re
import unicodedata
from datetime import datetime

from loom_pipeline.formats.json_file import as_text
from loom_pipeline.languages.calendar_names import MONTHS

_MONTHS = [name.lower() for name in MONTHS]
_STANDARD_ID = re.compile(r"D[1-9][0-9]*:[1-9][0-9]*")
_LOOSE_ID = re.compile(r"D\s*:?\s*([0-9]{1,9})\s*[:._-]\s*([0-9]{1,9})", re.IGNORECASE)
_STANDARD_TIME = re.compile(
    rf"(0?[1-9]|1[0-2]):\d\d [ap]m on \d\d? ({'|'.join(_MONTHS)}), \d{{4}}", re.IGNORECASE | re.ASCII
)
_CLOCK = re.compile(r"\b(\d\d?):(\d\d)(?::\d\d)?\s*(?:([ap])\.?m\b\.?)?")
_DAY_PATTERNS = (
    re.compile(r"\b(?P<day>\d\d?)(?:st|nd|rd|th)? (?P<month>[a-z]{3,9})\.?,? ?(?P<year>\d{4})\b"),
    re.compile(r"\b(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})\b"),
    re.compile(r"\b(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)\b"),
)


def is_standard_id(text: str) -> bool:
    return _STANDARD_ID.fullmatch(text) is not None


def read_ids(text: str) -> list[str]:
    """The turn ids that `text` can be taken to mean: "D3:1; d4:02" gives D3:1 and D4:2."""
    found = _LOOSE_ID.findall(unicodedata.normalize("NFKC", text))
    return [f"D{int(session)}:{int(turn)}" for session, turn in found]


def is_standard_time(text: str) -> bool:
    return _STANDARD_TIME.fullmatch(text) is not None


def read_time(text: str) -> datetime | None:
    """A session's local start, from any spelling that has only one reading."""
    text = re.sub(r"(?<=\d)t(?=\d)", " ", " ".join(text.lower().split()))
    day = next((match for pattern in _DAY_PATTERNS if (match := pattern.search(text))), None)
    if day is None:
        return None
    hour = minute = 0
    if clock := _CLOCK.search(text):
        hour, minute = int(clock[1]), int(clock[2])
        if clock[3] and hour <= 12:
            hour = hour % 12 + (12 if clock[3] == "p" else 0)
    named = (number for number, name in enumerate(_MONTHS, 1) if name.startswith(day["month"]))
    month = int(day["month"]) if day["month"].isdigit() else next(named, 0)
    try:
        return datetime(int(day["year"]), month, int(day["day"]), hour, minute)
    except ValueError:
        return None


def as_number(value: object) -> int | None:
    """A whole number from 0, also when it was saved as "4" or 4.0."""
    text = (as_text(value) or "").strip()
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None


def as_texts(value: object) -> tuple[str, ...]:
    """A list's entries, or a lone value as a list of one. An entry that is no text is given as JSON."""
    entries = value if isinstance(value, list | tuple) else [] if value in (None, "") else [value]
    return tuple(json.dumps(entry) if (text := as_text(entry)) is None else text for entry in entries)
