"""English names of days, months and numbers, and the pieces of pattern made from them."""

import re

from loom_pipeline.languages.en.number_words import BELOW_TWENTY, NUMBER_WORDS, ORDINALS, TENS

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_WEEKDAYS = "mon tue wed thu fri sat sun"
_NUMBERS = {
    **{word: value for word, value in NUMBER_WORDS.items() if value},
    **{word: value for value, word in enumerate(ORDINALS, 1)},
    "thirtieth": 30,
    "a": 1,
    "an": 1,
}
SEASON_STARTS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}

FULL_MONTH = "(?:january|february|march|april|may|june|july|august|september|october|november|december)"
MONTH = rf"(?:{FULL_MONTH}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)(?![a-z])"
FULL_WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
WEEKDAY = rf"(?:{FULL_WEEKDAY}|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)\b"
SEASON = f"(?:{'|'.join(SEASON_STARTS)})"
_ORDINAL_WORD = rf"(?:(?:twenty|thirty)[-\s])?(?:{'|'.join(ORDINALS)}|thirtieth)"
ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|{_ORDINAL_WORD})"
DAY = rf"(?:{ORDINAL}|\d\d?)"
_COUNT_WORD = "|".join(BELOW_TWENTY[1:])
COUNT = rf"(?:\d{{1,4}}|(?:{'|'.join(TENS)})(?:[-\s](?:{_COUNT_WORD}))?|{_COUNT_WORD}|an?)"
AMOUNT = (
    rf"(?:(?:a )?couple(?: of)?|(?:a )?few|several|some|many|half an?|{COUNT}(?:(?: or | to |-){COUNT})?"
    r"(?: and a half)?)"
)
UNIT = "(?:day|night|weekend|week|fortnight|month|year|decade)"
DAY_PART = "(?:morning|afternoon|evening|night|lunchtime|arvo)"
# After a number, these show that it is an amount.
MEASURE = (
    r"(?:%|:\d|[.,]\d{1,3}\b|\s?(?:[ap]\.?m\b|k\b|o'clock)|[-\s](?:of (?:us|them|the|my|our|a)|people|"
    r"guests|kids|students|times|years?|months?|weeks?|days?|hours?|hrs|minutes?|mins?|miles?|km|kg|lbs?|"
    r"cups?|inch(?:es)?|dollars|bucks|euros?|pounds|quid|percent|points|stars|steps|words|pages|degrees|"
    r"more|new)\b)"
)


def pattern(source: str) -> re.Pattern[str]:
    """A space stands for a short run of them, as typing and Markdown leave."""
    return re.compile(re.sub(r" (\?)?", lambda space: " {0,4}" if space[1] else " {1,4}", source))


def month_number(name: str) -> int:
    return _MONTHS.split().index(name[:3]) + 1


def weekday_number(name: str) -> int:
    return _WEEKDAYS.split().index(name[:3])


def number(words: str) -> int:
    """A count or an ordinal, in digits or in words."""
    if digits := re.match(r"\d+", words):
        return int(digits[0])
    return sum(_NUMBERS[word] for word in re.split(r"[-\s]+", words))


def amount(words: str) -> tuple[float, float]:
    """The least and the most that an `AMOUNT` may mean."""
    words = " ".join(words.split())
    if "couple" in words:
        return 2, 4
    if words.endswith(("few", "several", "some", "many")):
        return 2, 50 if words == "many" else 10
    if words.startswith("half"):
        return 0.5, 0.5
    whole = words.removesuffix(" and a half")
    counts = [number(count) + (whole != words) / 2 for count in re.findall(rf"\b{COUNT}\b", whole)]
    return min(counts), max(counts)
