"""Chinese dates: 3月12日, 三月十二号, 上周五, 昨天, 两个月前."""

import re
from datetime import date
from typing import Literal

from loom_pipeline.languages import date_spans as spans
from loom_pipeline.languages.date_mention import DateMention, Form, bare_weekday, relative
from loom_pipeline.languages.date_spans import Span, Unit
from loom_pipeline.languages.folded_text import FoldedText
from loom_pipeline.languages.zh.date_reading.grammar import GRAMMAR

_DIGITS = {**{numeral: n for n, numeral in enumerate("零一二三四五六七八九")}, "〇": 0, "两": 2}
_NUMERAL = r"[\d零〇一二两三四五六七八九十]"
_NUMBER = r"(?:\d{1,3}|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九])"
_WEEK = "(?:周|週|星期|礼拜|禮拜)"
_YEAR_SHIFTS = {"大前": -3, "前": -2, "去": -1, "今": 0, "明": 1, "后": 2}
_DAY_SHIFTS = {"大前": -3, "前": -2, "昨": -1, "今": 0, "明": 1, "后": 2, "大后": 3}
_SHIFTS = {"上上": -2, "上": -1, "这": 0, "本": 0, "下": 1, "下下": 2}
_SEASON_STARTS = {"春": 3, "夏": 6, "秋": 9, "冬": 12}
_PARTS: dict[str, Literal["early", "mid", "late"]] = {
    "初": "early", "上旬": "early", "中": "mid", "中旬": "mid", "底": "late", "末": "late", "下旬": "late",
}  # fmt: skip
_UNITS: dict[str, Unit] = {"天": "day", "月": "month", "年": "year"}

_YEAR = r"(?:(?P<year>[1-9]\d{3}|[一二][零〇一二三四五六七八九]{3}|\d\d)|(?P<named>大前|前|去|今|明|后)) ?年"
# The 上 of 晚上 and the 下 of 一下 belong to the word before.
_WHICH = "(?P<which>(?<![晚早加马线网班路])上上?|这|(?<![原基根])本|(?<![一剩])下下?)(?:一?个)?"
_PART = "(?P<part>初(?![一二三四五六七八九十])|[上中下]旬|中|底|末)"
# 3号线 is a metro line.
_DAY_MARK = (
    r"(?:日|[号號](?![线楼门馆床院房店厅桌位口机车]|电[梯池]|窗口|航站|球衣|病[房床]|教室|[站柜]台"
    r"|选手|球员|嘉宾|考场|地铁|公路))"
)
_DAY_PART = "(?:早上|上午|中午|下午|傍晚|晚上|夜里|凌晨)?"
# What follows the 一 of 这周一直, the 三 of 一周三次, the 天 of 这周天气.
_NOT_A_WEEKDAY = (
    "(?![次趟遍回节顿杯场件个位名岁年块元万千百十点]|天(?![气色空])|小时|分钟|(?<=一)[直起共定样切般些下口边会旦度连]"
    "|(?<=天)[气天]|(?<=日)[子程本常记语料])"
)
_LUNAR = re.compile("(?:农历|阴历|旧历|闰)[^,。]{0,6}$")


def _number(written: str) -> int:
    if written.isdecimal():
        return int(written)
    tens, ten, ones = written.partition("十")
    if ten:
        return _DIGITS.get(tens, 1) * 10 + _DIGITS.get(ones, 0)
    return int("".join(str(_DIGITS[numeral]) for numeral in written))


def _year(match: re.Match[str], said_on: date) -> int | None:
    if match["named"]:
        return said_on.year + _YEAR_SHIFTS[match["named"]]
    if not match["year"]:
        return None
    year, latest = _number(match["year"]), said_on.year + 15
    return year if year >= 100 else latest - (latest - year) % 100


def _on_calendar(readings: list[Span], match: re.Match[str], is_yearless: bool) -> DateMention:
    is_week = match["week"] and readings
    days = tuple(spans.week_span(span.first) for span in readings) if is_week else tuple(readings)
    return DateMention("period" if is_week else "date", days, repeats="yearly" if is_yearless else None)


def _full_date(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    if _LUNAR.search(passage.before(match.start())):
        return None
    # Without 日 or 号, 三月三 is a festival and 3月30人 is a count.
    if not match["mark"] and not (
        match["day"].isdecimal() and re.match(r"$|[\W是周星礼]", passage.after(match.end()))
    ):
        return None
    year, month, day = _year(match, said_on), _number(match["month"]), _number(match["day"])
    readings = spans.exact_day(year, month, day) if year else spans.yearless_day(month, day, said_on)
    return _on_calendar(readings, match, is_yearless=not year)


def _in_digits(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    month, day = int(match["month"]), int(match["day"])
    if not (0 < month < 14 and 0 < day < 33):
        return None
    if match["year"]:
        return DateMention("date", tuple(spans.exact_day(int(match["year"]), month, day)))
    if month > 12 or not re.match(rf" ?[(,]?{_WEEK}", passage.after(match.end())):
        return None
    return DateMention("date", tuple(spans.yearless_day(month, day, said_on)), repeats="yearly")


def _day_of_month(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    day = _number(match["day"])
    if match["which"]:
        month = spans.month_span(said_on.year, said_on.month + _SHIFTS[match["which"]]).first
        return DateMention("date", tuple(spans.exact_day(month.year, month.month, day)), is_relative=True)
    if not 0 < day <= 31 or passage.before(match.start()).endswith(("月", "第", "每")):
        return None
    is_beside_a_day = re.search(
        rf"(?:天[是(,]?|天都|{_WEEK}.[是(,]?) ?$", passage.before(match.start())
    ) or re.match(rf" ?[是(,]?{_WEEK}", passage.after(match.end()))
    readings = tuple(spans.monthless_day(day, said_on))
    return DateMention("date", readings, repeats="monthly") if is_beside_a_day else None


def _month(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    year, month = _year(match, said_on), _number(match["month"])
    if not 0 < month <= 12 or _LUNAR.search(passage.before(match.start())):
        return None
    months = [spans.month_span(year, month)] if year else spans.yearless_month(month, said_on)
    return DateMention(
        "period", _narrowed(months, match), bool(match["named"]), repeats=None if year else "yearly"
    )


def _whole_year(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    year = _year(match, said_on)
    # 20年 is more often a length of time.
    if not year or len(match["year"] or "") == 2:
        return None
    if match["season"]:
        start = _SEASON_STARTS[match["season"]]
        periods = [spans.season_span(each, start) for each in ((year, year - 1) if start == 12 else (year,))]
    else:
        periods = [spans.year_span(year)]
    return DateMention("period", _narrowed(periods, match), bool(match["named"]))


def _narrowed(periods: list[Span], match: re.Match[str]) -> tuple[Span, ...]:
    parts = [spans.part_of(span, _PARTS[match["part"]]) for span in periods if match["part"]]
    return (*parts, *periods)


def _named_day(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention:
    return relative([spans.day_span(said_on, _DAY_SHIFTS[match["day"] or match["short"]])])


def _weekday(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention | None:
    if (
        re.search(r"(?:每个?|每逢|逢|[一两几]个?|黑色|疯狂)$", passage.before(match.start()))
        and not match["which"]
    ):
        return None
    name = match["name"]
    weekday = 6 if name in "日天" else _number(name) - 1
    if not match["which"]:
        return bare_weekday(weekday, said_on, GRAMMAR.tense(passage, *match.span()) or -1)
    shift = _SHIFTS[match["which"]]
    days = [day for week in spans.named_period("week", shift, said_on)[:2] for day in week.days()]
    # 上周日 is said of the Sunday just gone, and 这周一 at the weekend of the Monday to come.
    if not shift and said_on.weekday() >= 5:
        days.append(spans.weekday_from(said_on, weekday, 1))
    fitting = dict.fromkeys(spans.day_span(day) for day in days if day.weekday() == weekday)
    return relative(list(fitting), weekday)


def _period(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention:
    unit: Unit = "month" if match["month"] else "weekend" if match["weekend"] else "week"
    return relative(_narrowed(spans.named_period(unit, _SHIFTS[match["which"]], said_on), match))


def _counted(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention:
    written, unit = match["count"], _UNITS.get(match["unit"], "week")
    direction = -1 if match["way"] == "前" else 1
    least: float
    most: float
    if "几" in written:
        least, most = (11, 19) if written.startswith("十") else (2, 10)
    elif written == "半":
        least = most = 0.5
    elif len(written) == 2 and "十" not in written and not written.isdecimal():
        least, most = _DIGITS[written[0]], _DIGITS[written[1]]
    else:
        least = most = _number(written)
    if match["more"]:
        most = most * 1.5 + 1
    if least == most >= 1 and (unit == "day" or match["exactly"]):
        return relative([spans.exactly_from(said_on, unit, direction * int(least))])
    return relative([spans.counted_from(spans.day_span(said_on), unit, least, most, direction)])


def _recently(match: re.Match[str], passage: FoldedText, said_on: date) -> DateMention:
    return relative([spans.day_span(said_on).widened(14, -1)])


_START = f"(?:(?<!{_NUMERAL})|(?<=[周期拜][一二三四五六]))"
FORMS: tuple[Form, ...] = tuple(
    (re.compile(source), read)
    for source, read in (
        (
            rf"(?:{_YEAR}的? ?|{_START})(?P<month>{_NUMBER}) ?月 ?(?P<day>{_NUMBER}) ?(?P<mark>{_DAY_MARK})?"
            r"(?P<week>[那这]一?(?:周|个?星期))?",
            _full_date,
        ),
        (
            r"(?<![\d./-])(?:(?P<year>[12]\d{3})[-/.])?(?P<month>\d\d?)[-/.](?P<day>\d\d?)(?![\d/]|[-.]\d)",
            _in_digits,
        ),
        (rf"(?:{_WHICH}月的? ?|{_START})(?P<day>{_NUMBER}) ?{_DAY_MARK}", _day_of_month),
        (rf"(?:{_YEAR}的? ?|{_START})(?P<month>{_NUMBER}) ?月份?{_PART}?", _month),
        (
            rf"{_START}(?<![之以目提往过如然])(?:{_YEAR})(?![前后轻纪级会])(?:的?(?P<season>[春夏秋冬])[天季]|{_PART})?",
            _whole_year,
        ),
        (
            r"(?<![之以目提往如至然最说证聪])(?:(?P<day>大前|大后|前|昨|今|明|后)天(?!天)|"
            rf"(?P<short>[昨今明])(?:晚上?|早|夜|日|"
            rf"儿个?)){_DAY_PART}",
            _named_day,
        ),
        (
            rf"(?:{_WHICH})?{_WEEK}(?:的?{_WEEK})?(?P<name>[一二三四五六日天1-7])"
            rf"(?:(?=.?.点)|(?<!\d)(?=\d)|"
            rf"(?!\d){_NOT_A_WEEKDAY}){_DAY_PART}",
            _weekday,
        ),
        (rf"{_WHICH}(?:(?P<month>月){_PART}?|{_WEEK}(?P<weekend>末)?)", _period),
        (
            rf"{_START}(?<!第)(?P<count>十?几|半|一两|两三|三四|四五|五六|七八|{_NUMBER}) ?"
            r"(?P<more>个?多|个半|来)?个?"
            rf"(?P<unit>天|{_WEEK}|(?<=[个多半])月|年)多?[之以]?(?P<way>[前后])(?P<exactly>的今天)?",
            _counted,
        ),
        ("前[两几些]天", _recently),
    )
)
