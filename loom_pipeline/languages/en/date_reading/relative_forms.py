"""English dates that count from today or from another date: "last Friday", "the week before 9 June"."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Literal

from loom_pipeline.languages import date_spans as spans
from loom_pipeline.languages.date_mention import DateMention, Form, bare_weekday, relative, without_overlaps
from loom_pipeline.languages.date_spans import Span, Unit
from loom_pipeline.languages.en.date_reading.grammar import GRAMMAR
from loom_pipeline.languages.en.date_reading.vocabulary import (
    AMOUNT,
    DAY_PART,
    FULL_MONTH,
    FULL_WEEKDAY,
    MONTH,
    SEASON,
    SEASON_STARTS,
    UNIT,
    WEEKDAY,
    amount,
    month_number,
    number,
    pattern,
    weekday_number,
)
from loom_pipeline.languages.folded_text import FoldedText

_UNITS: dict[str, tuple[Unit, int]] = {
    "day": ("day", 1),
    "night": ("day", 1),
    "week": ("week", 1),
    "weekend": ("weekend", 1),
    "fortnight": ("week", 2),
    "month": ("month", 1),
    "year": ("year", 1),
    "decade": ("year", 10),
}
_PARTS: dict[str, Literal["early", "mid", "late"]] = {
    **dict.fromkeys(("early", "beginning", "start"), "early"),
    **dict.fromkeys(("mid", "middle"), "mid"),
    **dict.fromkeys(("late", "end"), "late"),
}
_WHICH = "(?P<which>this past|this last|this coming|last|this|next)"
_COUNTED = (
    r"(?P<hedge>(?:about|around|roughly|almost|nearly|over|like|maybe|"
    rf"exactly) )?(?P<amount>{AMOUNT}) (?P<unit>{UNIT})s?"
)
_DETERMINER = re.compile(r"\b(?:the|my|our|your|his|her|their|its|a|every|each|very|one) $")
_TITLE_BEFORE = re.compile(
    r"\b(?:every|each|black|cyber|easter|palm|ash|super|fat|shrove|pancake|maundy|freaky|ruby|manic|blue|"
    r"bloody|giving|holy|any given|every other|most) $"
)
_TITLE_AFTER = re.compile(r" (?:night (?:lights|live|fever|football)|addams|times\b|murder club)")
_DATE_FOLLOWS = re.compile(rf"\.?,? ?\(?(?:the )?(?:\d|{MONTH})")
_DATE_PRECEDES = re.compile(
    rf"(?:\d(?:st|nd|rd|th)?|\b{MONTH}|{DAY_PART}|today|tomorrow|yesterday)(?:,? \(|, )$"
)
_OFFSET = pattern(
    rf"\b(?:(?:the |last |an? )?(?P<weekday>{FULL_WEEKDAY})|{_COUNTED}|(?:the |last )?(?P<one>{UNIT}))"
    r" (?P<way>before|prior to|after|following|from|ago) $"
)
_PORTION = pattern(
    r"\b(?:(?:the )?(?P<nth>first|second|third|fourth|last|1st|2nd|3rd|4th) (?P<what>week|weekend|"
    rf"{FULL_WEEKDAY}) (?:of|in) |(?:the )?(?P<around>week|weekend) (?:of|starting|beginning|commencing) "
    r"|(?:the )?(?P<part>early|mid|late|beginning|start|middle|end)(?:-| of | in | ))$"
)


def with_anchors(passage: FoldedText, mentions: Sequence[DateMention]) -> list[DateMention]:
    """Grows each mention over the words that count from it, and joins the ends of a range."""
    grown: list[DateMention] = []
    for mention in mentions:
        try:
            mention = _counted_from(passage, _portion_of(passage, mention))
        except (OverflowError, ValueError):
            continue
        if grown and (whole := _range(passage, grown[-1], mention)):
            grown[-1] = whole
        else:
            grown.append(mention)
    return without_overlaps(grown)


def _portion_of(passage: FoldedText, anchor: DateMention) -> DateMention:
    match = _PORTION.search(passage.folded, max(anchor.start - 40, 0), anchor.start)
    if not match or not anchor.readings or bool(match["around"]) != (anchor.kind == "date"):
        return anchor
    if match["around"] == "week":
        readings = [spans.week_span(span.first) for span in anchor.readings]
        readings += [Span(span.first, span.first).widened(0, 6) for span in anchor.readings]
    elif match["around"]:
        readings = [spans.week_span(span.first).widened(-4, 0) for span in anchor.readings]
    elif anchor.kind != "period":
        return anchor
    elif match["part"]:
        readings = [spans.part_of(span, _PARTS[match["part"]]) for span in anchor.readings]
        readings += anchor.readings
    else:
        readings = [_nth_in(span, match["nth"], match["what"]) for span in anchor.readings]
    return anchor._replace(kind="period", readings=tuple(readings)).placed(passage, match.start(), anchor.end)


def _nth_in(period: Span, nth: str, what: str) -> Span:
    if nth == "last":
        week = spans.day_span(period.last).widened(6, 0)
    else:
        week = spans.day_span(period.first, 7 * (number(nth) - 1)).widened(0, 6)
    if what == "week":
        return week.widened(3 * (nth != "first"), 3 * (nth != "last"))
    weekday = 5 if what == "weekend" else weekday_number(what)
    day = spans.day_span(next(day for day in week.days() if day.weekday() == weekday))
    return day.widened(1, 1) if what == "weekend" else day


def _counted_from(passage: FoldedText, anchor: DateMention) -> DateMention:
    match = _OFFSET.search(passage.folded, max(anchor.start - 50, 0), anchor.start)
    if not match or not anchor.readings:
        return anchor
    if match["way"] == "from" and (not match["amount"] or anchor.kind == "period"):
        return anchor
    if match["way"] == "ago" and anchor.kind != "day":
        return anchor
    direction = 1 if match["way"] in ("after", "following", "from") else -1
    readings = [each for span in anchor.readings for each in _offset(match, span, direction)]
    is_one_day = readings[0].first == readings[0].last
    weekday = weekday_number(match["weekday"]) if match["weekday"] else None
    moved = DateMention("day" if is_one_day else "period", tuple(readings), anchor.is_relative, weekday)
    if anchor.repeats == "yearly":
        moved = moved._replace(repeats="yearly")
    return moved.placed(passage, match.start(), anchor.end)


def _offset(match: re.Match[str], anchor: Span, direction: int) -> list[Span]:
    edge = anchor.first if direction < 0 else anchor.last
    if match["weekday"]:
        return [spans.day_span(spans.weekday_from(edge, weekday_number(match["weekday"]), direction))]
    if match["one"] == "week":
        # The seven days next to the date, or the calendar's week.
        week = spans.week_span(edge, direction)
        day = spans.day_span(edge, direction)
        return [Span(min(week.first, day.first), max(week.last, day.last))]
    if match["one"] == "weekend":
        return [spans.weekend_from(edge, direction)]
    return _count(match, edge, direction, is_exact=match["way"] in ("ago", "from"))


def _count(match: re.Match[str], day: date, direction: int, is_exact: bool) -> list[Span]:
    unit, size = _UNITS[match["unit"] or match["one"]]
    least, most = (size * each for each in amount(match["amount"] or "one"))
    hedge = (match["hedge"] or "").strip()
    if unit == "weekend":
        weekend = spans.weekend_from(day, direction)
        near, far = (7 * direction * (round(count) - 1) for count in (least, most))
        return [weekend.widened(-min(near, far), max(near, far))]
    if least == most == int(least) and (hedge == "exactly" or (not hedge and (is_exact or unit == "day"))):
        return [spans.exactly_from(day, unit, direction * int(least))]
    if hedge:
        least, most = least * 0.7, most * 1.4
    return [spans.counted_from(spans.day_span(day), unit, least, most, direction)]


def _range(passage: FoldedText, left: DateMention, right: DateMention) -> DateMention | None:
    if right.start - left.end != len(" and ") or not passage.before(left.start).endswith("between "):
        return None
    if passage.between(left.end, right.start) != " and " or not right.last:
        return None
    starts = [span.first for span in left.readings]
    if left.repeats == "yearly" and left.first:
        month, day = left.first.month, left.first.day
        years = (right.last.year, right.last.year - 1)
        starts = [span.first for year in years for span in spans.exact_day(year, month, day)]
    first = next((start for start in starts if start <= right.last), None)
    if not first:
        return None
    whole = DateMention("period", (Span(first, right.last),), right.is_relative)
    return whole.placed(passage, left.start, right.end)


def _named_day(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    if match["last"] and _DETERMINER.search(passage.before(match.start())):
        return None
    shift = -1 if match["last"] or match["yesterday"] else 1 if match["tomorrow"] else 0
    return relative([spans.day_span(said_on, shift)])


def _recently(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention:
    return relative([spans.day_span(said_on).widened(14 if "day" in match[0] else 42, -1)])


def _before_last(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention:
    shift = -2 if match["way"].startswith("before") else 2
    return relative(spans.named_period(_UNITS[match["unit"]][0], shift, said_on))


def _ago(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention:
    direction = -1 if match["way"] in ("ago", "back") else 1
    return relative(_count(match, said_on, direction, is_exact=False))


def _from_now(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    # "I read it in three days" is a duration.
    tense = GRAMMAR.tense(passage, *match.span())
    is_duration = tense < 0 or (not tense and passage.before(match.start()).endswith((" it ", " them ")))
    if is_duration or re.match(r" (?:of|or|a|per)\b", passage.after(match.end())):
        return None
    return relative(_count(match, said_on, 1, is_exact=False))


def _weekday(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    before, after = passage.before(match.start()), passage.after(match.end())
    if _TITLE_BEFORE.search(before) or _TITLE_AFTER.match(after):
        return None
    if match[0] == "friday" and before.endswith("good "):
        return None
    if not match["weekday"].endswith("day") and not _is_short_weekday(match, passage):
        return None
    weekday, which = weekday_number(match["weekday"]), match["which"]
    if week := match["week"] or match["week_first"]:
        days = [day for span in spans.named_period("week", _shift(week), said_on)[:2] for day in span.days()]
        return relative([spans.day_span(day) for day in days if day.weekday() == weekday], weekday)
    if which and not _DETERMINER.search(before) and (shift := _shift(which)):
        nearest = spans.weekday_from(said_on, weekday, shift)
        return relative([spans.day_span(nearest), spans.day_span(nearest, 7 * shift)], weekday)
    mention = bare_weekday(weekday, said_on, GRAMMAR.tense(passage, *match.span()) or (1 if which else -1))
    return relative(mention.readings, weekday) if which == "this" else mention


def _is_short_weekday(match: re.Match[str], passage: FoldedText) -> bool:
    """Tells "Sat" and "Sun" from the verb and the star."""
    before, after = passage.before(match.start()), passage.after(match.end())
    if match["weekday"] not in ("sat", "sun", "wed", "mon"):
        return True
    if re.search(r"(?:\b(?:i|we|he|she|they|(?<!see )you|the|were|was|got|be|to|of|just) |c')$", before) and (
        passage.text[match.start("weekday")].islower()
    ):
        return False
    is_cued = (
        match["which"] or _DATE_PRECEDES.search(before) or re.search(r"(?:\bon|\bis|\bwas|'s) $", before)
    )
    closes = not after[:2].strip().isalpha() or (
        re.match(r" (?:and|so|but)\b", after) and passage.text[match.start("weekday")].isupper()
    )
    return bool(_DATE_FOLLOWS.match(after) or (is_cued and closes))


def _period(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    name, shift = match["name"], _shift(match["which"])
    if _DETERMINER.search(passage.before(match.start())):
        return None
    if name in _UNITS:
        return relative(spans.named_period(_UNITS[name][0], shift, said_on))
    if name in ("may", "march") and not shift and passage.text[match.start("name")].islower():
        return None
    years = range(said_on.year - 2, said_on.year + 3)
    if name in SEASON_STARTS:
        periods = [spans.season_span(year, SEASON_STARTS[name]) for year in years]
    else:
        periods = [spans.month_span(year, month_number(name)) for year in years]
    if shift:
        periods = [span for span in periods if (span.last < said_on if shift < 0 else span.first > said_on)]
    return relative(spans.by_nearness(periods, said_on)[:2])


def _shift(which: str) -> int:
    return {"past": -1, "last": -1, "this": 0, "coming": 1, "next": 1}[which.split()[-1]]


NAMED_DAY: Form = (
    pattern(
        rf"\b(?:(?:earlier |later )?today|tonight|this (?!night){DAY_PART}|(?P<last>last (?:night|"
        rf"evening))|(?:(?P<yesterday>yesterday|yday)|(?P<tomorrow>tomorrow|tmrw?))(?: {DAY_PART})?)"
        r"(?=s?\b)"
    ),
    _named_day,
)
PERIOD_FORMS: tuple[Form, ...] = (
    (pattern(r"\bthe other (?:day|week)\b"), _recently),
    (
        pattern(
            r"\bthe (?P<unit>night|weekend|week|month|year) (?P<way>before last|after next)\b(?! (?:week|"
            r"month|year|\w+day))"
        ),
        _before_last,
    ),
    (
        pattern(
            rf"\b{_WHICH} (?P<name>weekend|week|month|year|{SEASON}|{FULL_MONTH})\b(?! \d\d?(?:st|nd|rd|"
            r"th)?\b)"
        ),
        _period,
    ),
)
AGO: Form = (pattern(rf"(?<![\w.,]){_COUNTED} (?P<way>ago|back(?! (?:to|in|at|home)\b)|from now)\b"), _ago)
FROM_NOW: Form = (pattern(rf"\bin {_COUNTED}\b(?:'? time\b)?"), _from_now)
WEEKDAY_FORM: Form = (
    pattern(
        rf"\b(?:{_WHICH} |(?P<week_first>last|this|next) week(?:,? on)? )?(?P<weekday>{WEEKDAY})"
        rf"(?: {DAY_PART}\b(?! (?:lights|live|fever|football)))?(?:,? (?:of )?(?P<week>last|this|"
        r"next) week\b)?"
    ),
    _weekday,
)
