"""Read numbers, flags, dates and languages as people type them. Each raises ValueError with advice."""

import re
import unicodedata
from datetime import date

from loom_pipeline.languages import get_language, language_codes
from loom_pipeline.languages.calendar_names import MONTHS, WEEKDAYS
from loom_pipeline.story.limits import FIRST_YEAR, LAST_YEAR
from loom_pipeline.story.parsing.mistakes import quote

_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)
_WHOLE_NUMBER = re.compile(r"([+-]?(?:\d{1,3}(?:[,_ '’]\d{3})+|\d+))(?:[.,]0{1,2})?(?: ?(?:days?|d))?")
_CLOCK = re.compile(
    r"(?:t|,? (?:at )?)(\d\d?:\d\d(?::\d\d)?(?:\.\d+)?)(?: ?[ap]m)? ?(z|utc|gmt|[+-]\d\d:?(?:\d\d)?)?$"
)
_WRITE_ISO = "Write it as YYYY-MM-DD"
# Subtags for a script that Loom does not write, although it writes the language.
_OTHER_SCRIPTS = frozenset({"hant", "tw", "hk", "mo", "traditional"})


def read_whole_number(text: str) -> int:
    number = _WHOLE_NUMBER.fullmatch(plain_form(text).replace("−", "-"))
    if not number and re.fullmatch(r"\d{4}-\d\d?-\d\d?", plain_form(text)):
        raise ValueError(
            f"{quote(text)} is a date, not a whole number. For an offset, write the days since startDate."
        )
    if not number:
        raise ValueError(f"{quote(text)} is not a whole number. Write one in digits, such as 12.")
    if len(number[1]) > 40:
        raise ValueError(f"{quote(text)} is too large. Write a smaller number.")
    return int(re.sub(r"[^\d-]", "", number[1]))


def read_share(text: str) -> float:
    share = re.fullmatch(r"(-?(?:\d{1,9}(?:[.,]\d{0,9})?|[.,]\d{1,9})) ?(%?)", plain_form(text))
    if not share:
        raise ValueError(f"{quote(text)} is not a number. Write one in digits, such as 0.5.")
    return float(share[1].replace(",", ".")) / (100 if share[2] else 1)


def read_flag(text: str) -> bool:
    flag = _FLAGS.get(plain_form(text))
    if flag is None:
        raise ValueError(f"{quote(text)} is neither true nor false. Write one of the two.")
    return flag


def is_caption(text: str) -> bool:
    """False for a word that only says whether there is a photo."""
    return plain_form(text) not in _FLAGS.keys() | {"", "none", "null"}


def read_date(text: str) -> date:
    """Any spelling with exactly one reading."""
    spelled = plain_form(text)[:80]
    if clock := _CLOCK.search(spelled):
        if clock[2] and clock[1].strip("0:."):
            raise ValueError(f"{quote(text)} is a moment, whose date depends on the zone. {_WRITE_ISO}.")
        spelled = spelled[: clock.start()]
    spelled = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", spelled)
    words = [
        w
        for w in re.findall(r"[^\W\d_]+", spelled)
        if w not in ("st", "nd", "rd", "th", "of", "the", *"年月日号")
    ]
    months = [index + 1 for word in words for index in _abbreviated(word, MONTHS)]
    weekdays = [index for word in words for index in _abbreviated(word, WEEKDAYS)]
    orders = _possible_orders(re.findall(r"\d+", spelled), months)
    if not orders or len(months) + len(weekdays) != len(words):
        raise ValueError(
            f"{quote(text)} is not a full date with a four-digit year. {_WRITE_ISO}, such as 2025-03-01."
        )
    readings = sorted({day for order in orders if (day := _existing_date(*order))})
    if not readings:
        raise ValueError(
            f"{quote(text)} is not a day of the calendar. {_WRITE_ISO}, and check the month and day."
        )
    readings = [day for day in readings if all(day.weekday() == weekday for weekday in weekdays)]
    if not readings:
        raise ValueError(f"The weekday in {quote(text)} does not fit the date. {_WRITE_ISO}.")
    if len(readings) > 1:
        months_meant = " or ".join(MONTHS[day.month - 1] for day in readings)
        raise ValueError(
            f"{quote(text)} could be in {months_meant}. {_WRITE_ISO}: {readings[0]} or {readings[1]}."
        )
    if not FIRST_YEAR <= readings[0].year <= LAST_YEAR:
        raise ValueError(f"{quote(text)} is out of range. Choose a year from {FIRST_YEAR} to {LAST_YEAR}.")
    return readings[0]


def read_language(text: str) -> str:
    """The code of a supported language, from its code, a tag such as `zh-CN`, or its English name."""
    subtags = re.split(r"[-_ ]", plain_form(text))
    names = {code: get_language(code).name for code in language_codes()}
    if _OTHER_SCRIPTS.isdisjoint(subtags):
        for code, name in names.items():
            if subtags[0] == code or name.casefold().split()[-1] in subtags:
                return code
    supported = " or ".join(f"{code} ({name})" for code, name in names.items())
    raise ValueError(f"Loom cannot write the language {quote(text)}. Use {supported}.")


def plain_form(text: str) -> str:
    """Lower case, with ASCII digits and dashes, and without the curly quotes that a word processor adds."""
    text = unicodedata.normalize("NFKC", text).casefold().strip("“”‘’„«»\"' ")
    return re.sub("[‐‑–—]", "-", text)


def squash(name: str) -> str:
    """What is left of a name without its case and style: `day_offset` and `Day Offset` are `dayOffset`."""
    return re.sub(r"[\W_]+", "", plain_form(name).replace("&", "and"))


def fold_key(key: str) -> str:
    """What two spellings of a fact's key share: `Site_Rent` is `site-rent`."""
    return re.sub("[-_ ]", "", plain_form(key))


def _abbreviated(word: str, names: tuple[str, ...]) -> list[int]:
    return [index for index, name in enumerate(names) if len(word) >= 3 and name.lower().startswith(word)]


def _possible_orders(numbers: list[str], named_months: list[int]) -> list[tuple[int, int, int]]:
    """Each (year, month, day) that the numbers could stand for."""
    years = [number for number in numbers if len(number) == 4]
    rest = [int(number) for number in numbers if len(number) <= 2]
    if len(years) != 1 or len(rest) + 1 != len(numbers) or len(rest) + len(named_months) != 2 or not rest:
        return []
    year = int(years[0])
    if named_months:
        return [(year, named_months[0], rest[0])]
    if numbers[0] == years[0]:
        return [(year, rest[0], rest[1])]
    return [(year, rest[0], rest[1]), (year, rest[1], rest[0])]


def _existing_date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
