"""English dates that name their place on the calendar: "4 March", "2025-03-04", "May 2023"."""

import re
from datetime import date

from loom_pipeline.languages import date_spans as spans
from loom_pipeline.languages.date_mention import DateMention, Form
from loom_pipeline.languages.en.date_reading.vocabulary import (
    DAY,
    FULL_MONTH,
    FULL_WEEKDAY,
    MEASURE,
    MONTH,
    ORDINAL,
    SEASON,
    SEASON_STARTS,
    WEEKDAY,
    month_number,
    number,
    pattern,
)
from loom_pipeline.languages.folded_text import FoldedText

_YEAR = rf"(?P<year>[1-9]\d{{3}}(?!\w|{MEASURE})|'\d\d\b|(?:last|this|next) year\b(?!'))"
_WITH_YEAR = rf"(?:\.?,? ?(?:of |in )?{_YEAR})?"
_UP_TO = rf"(?:(?: ?- ?| (?:to|through|and) (?:the )?)(?P<until>{DAY})(?!{MEASURE}))?"
_YEAR_SHIFTS = {"last": -1, "this": 0, "next": 1}

_MEASURE = re.compile(MEASURE)
_AFTER_WEEKDAY = re.compile(rf"\b{WEEKDAY}\.?,? ?\(?$")
_DATE_CUE = re.compile(
    rf"\b(?:on|by|until|till|since|from|due|for|of|before|after|is|was|it'?s|today'?s|{WEEKDAY})\.?,? \(?$"
)
_VERB_FOLLOWS = re.compile(
    r" (?:be|have|not|well|seem|sound|need|help|work|come|go|take|get|want|look|do|make|still|also|never|"
    r"miles|into|down|through|past)\b"
)
# After "the 4th", anything but a noun that it would count.
_NO_NOUN_FOLLOWS = re.compile(
    r" ?(?:$|[^\w ']|(?:and|but|so|or|at|is|was|will|would|i|we|he|she|they|it|you|to|for|in|on|with|from|if|"
    rf"then|when|which|because|as|works?|suits?|today|tomorrow|yesterday|already|now|right|instead|too|"
    rf"around|after|before|falls|fell|the|my|our|there|that|though|please|{FULL_WEEKDAY})\b)"
)
_MONTH_CUE = re.compile(
    r"\b(?:in|since|until|till|during|of|early|late|mid|around|this|last|next|through|is|was|it'?s|"
    r"is it|already|only|now|finally|still|officially|happy)[ -]$"
)
_YEAR_CUE = re.compile(
    r"(?:^ ?|\(|\b(?:in|since|until|till|during|of|early|late|mid|around|from|before|after|by|year|is|was|"
    r"it'?s|already|only|now|finally|still|officially|happy)[ ,-]{1,2})$"
)
_SCORE = re.compile(r"\b(?:won|lost|beat|scored?|rated?|rating|drew|got|gave|pain|mood|size|went|slept)\b")
_CODE = re.compile(
    r"(?:\b(?:version|v|number|no|id|code|ref|order|invoice|serial|build|part|ticket)\W{0,3}|#)$"
)


def _day_and_month(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    day, month = number(match["day"]), month_number(match["month"])
    is_plain = match["day"].isdigit() and not match["year"]
    before, after = passage.before(match.start()), passage.after(match.end())
    day_comes_last = match.start("day") > match.start("month")
    if day == 0 or (day > 31 and is_plain and not before.endswith("on ")):
        return None
    if day_comes_last and not match["year"]:
        if _MEASURE.match(after) or (is_plain and re.search(r"\bin $", before)):
            return None
        if match["day"].isalpha() and not _NO_NOUN_FOLLOWS.match(after):
            return None
    is_lower_case = passage.text[match.start("month")].islower()
    if match["month"] in ("may", "march", "mar") and is_lower_case and not match["year"]:
        is_verb = _VERB_FOLLOWS.match(after) and " of " not in match[0]
        if is_verb or (is_plain and not _DATE_CUE.search(before)):
            return None
    mention = _calendar_day(_year(match, said_on), month, day, said_on)
    if match["until"] and mention.readings and (length := number(match["until"]) - day) > 0:
        readings = tuple(span.widened(0, length) for span in mention.readings)
        return DateMention("date", readings, repeats=mention.repeats)
    return mention


def _year_first(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    year, month, day = int(match[1]), int(match[3]), int(match[4])
    mention = _calendar_day(year, month, day, said_on)
    is_code = not (0 < month < 20 and 0 < day < 40) or _CODE.search(passage.before(match.start()))
    return None if is_code else mention


def _digits(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    """Day and month in either order: wrong only if neither fits."""
    one, other, year = int(match["one"]), int(match["other"]), _year(match, said_on)
    before, after = passage.before(match.start()), passage.after(match.end())
    if not (0 < min(one, other) <= 12 and max(one, other) <= 31) or _CODE.search(before):
        return None
    orders = [_calendar_day(year, *order, said_on) for order in ((one, other), (other, one))]
    readings = spans.by_nearness([span for order in orders for span in order.readings], said_on)
    if year is None:
        is_cued = (
            _AFTER_WEEKDAY.search(before)
            or re.search(r"\b(?:on|today is|today'?s|date is|tomorrow is|yesterday was) $", before)
            or re.match(rf",? \(?(?:(?:is|was) a )?{FULL_WEEKDAY}", after)
        )
        is_rating = other == 10 and one <= 10 and spans.distance(readings[0], said_on) > 45
        is_amount = match[0] == "24/7" or is_rating or _SCORE.search(passage.lead(match.start()))
        if not is_cued or is_amount or not _NO_NOUN_FOLLOWS.match(after):
            return None
    return DateMention("date", tuple(dict.fromkeys(readings)), repeats=None if year else "yearly")


def _day_alone(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    day, before = number(match["day"]), passage.before(match.start())
    if match["shift"]:
        month = spans.month_span(said_on.year, said_on.month + _YEAR_SHIFTS[match["shift"]]).first
        return DateMention("date", tuple(spans.exact_day(month.year, month.month, day)), is_relative=True)
    if not 0 < day <= 31 or not _NO_NOUN_FOLLOWS.match(passage.after(match.end())):
        return None
    has_article = match[0].startswith("the")
    if not _AFTER_WEEKDAY.search(before) and not (has_article and match["day"][0].isdigit()):
        return None
    if not has_article and not match["day"][0].isdigit():
        return None
    # "Friday the 13th" is a film, unless something happens on it.
    if (
        day == 13
        and before.endswith("friday ")
        and not re.search(r"(?:\bon|\bis|'s|this|next) friday $", before)
    ):
        return None
    return DateMention("date", tuple(spans.monthless_day(day, said_on)), repeats="monthly")


def _month(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    month = month_number(match["month"])
    if year := _year(match, said_on):
        return DateMention("period", (spans.month_span(year, month),), match["year"][0].isalpha())
    before, after = passage.before(match.start()), passage.after(match.end())
    stands_alone = not before.strip() and not after.strip(" .")
    is_named = re.fullmatch(FULL_MONTH, match["month"]) or not after[:2].strip().isalpha()
    is_cued = _MONTH_CUE.search(before) or re.search(r"month(?:, | \()$", before) or stands_alone
    if not is_named or not is_cued or after.startswith("'") or (month == 5 and _VERB_FOLLOWS.match(after)):
        return None
    return DateMention("period", tuple(spans.yearless_month(month, said_on)), repeats="yearly")


def _season(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    year, start = _year(match, said_on) or said_on.year, SEASON_STARTS[match["season"]]
    years = (year - 1, year) if start == 12 else (year,)
    return DateMention("period", tuple(spans.season_span(each, start) for each in years))


def _year_alone(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    if not _YEAR_CUE.search(passage.before(match.start())):
        return None
    return DateMention("period", (spans.year_span(int(match[0])),))


def _calendar_day(year: int | None, month: int, day: int, said_on: date) -> DateMention:
    if year is None:
        return DateMention("date", tuple(spans.yearless_day(month, day, said_on)), repeats="yearly")
    return DateMention("date", tuple(spans.exact_day(year, month, day)))


def _year(match: re.Match[str], said_on: date) -> int | None:
    written = (match["year"] or "").lstrip("'")
    if not written:
        return None
    if not written.isdigit():
        return said_on.year + _YEAR_SHIFTS[written[:4]]
    if len(written) == 4:
        if int(written) > max(said_on.year + 200, 2999):
            raise ValueError("a count, and no year")
        return int(written)
    latest = said_on.year + 15
    return latest - (latest - int(written)) % 100


_NO_MORE_DIGITS = r"(?![\w/]|[-.]\d)"
DIGIT_FORMS: tuple[Form, ...] = (
    (re.compile(r"(?<![\w/.-])([12]\d{3})([-/.])(\d\d?)\2(\d\d?)(?![\d/]|[-.]\d)"), _year_first),
    (
        re.compile(
            r"(?<![\w/.$£€-])(?P<one>\d\d?)(?:/|(?=[-.]\d\d?[-.][12]\d{3})[-.])(?P<other>\d\d?)"
            rf"(?:[-/.](?P<year>[12]\d{{3}}|(?<=/)\d\d))?{_NO_MORE_DIGITS}"
        ),
        _digits,
    ),
)
YEAR_ALONE: Form = (pattern(rf"(?<![\w$£€/.-])(?:1[89]|2[01])\d\d(?!\w|{MEASURE})"), _year_alone)
SEASON_FORM: Form = (pattern(rf"\b(?:the )?(?P<season>{SEASON}),? (?:of )?{_YEAR}"), _season)
DAY_ALONE: Form = (
    pattern(rf"\b(?:the )?(?P<day>{ORDINAL})\b(?: (?:of )?(?P<shift>last|this|next) month\b)?"),
    _day_alone,
)
MONTH_FORMS: tuple[Form, ...] = (
    (
        pattern(
            rf"(?<![\w$£€:/.])(?:the )?(?P<day>{DAY}){_UP_TO}(?: day(?= of))?(?: of |-|\.? ?)"
            rf"(?P<month>{MONTH})(?!'s)(?:-(?=\d{{4}}))?{_WITH_YEAR}"
        ),
        _day_and_month,
    ),
    (
        pattern(
            rf"\b(?P<month>{MONTH})(?:(?<=\b...)\.|"
            rf"(?<=sept)\.)? ?(?:the )?(?P<day>{DAY})\b{_UP_TO}\b{_WITH_YEAR}"
        ),
        _day_and_month,
    ),
    (pattern(rf"\b(?P<month>{MONTH}){_WITH_YEAR}"), _month),
)
