import calendar
import re
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loom_pipeline.languages import get_language
from loom_pipeline.languages.time_wording import period_start

MONTHS = "January February March April May June July August September October November December"
COUNTS = "two three four five six seven eight nine"
UNITS_AGO = {
    "day": {"today": 0, "yesterday": 1, "the day before yesterday": 2, "今天": 0, "昨天": 1, "前天": 2}
    | {f"{word} days ago": count for count, word in enumerate(COUNTS.split(), 2)}
    | {f"{numeral}天前": count for count, numeral in enumerate("三四五六七八九", 3)},
    "week": {"this week": 0, "last week": 1, "the week before last": 2}
    | {"这周": 0, "这个星期": 0, "上周": 1, "上个星期": 1, "上上周": 2},
    "month": {"this month": 0, "last month": 1, "这个月": 0, "上个月": 1},
}


def readings(phrase, precision, said_on):
    """The first day of each period that the phrase can mean: the nearest such date, and the most recent."""
    ago = UNITS_AGO[precision].get(phrase.removeprefix("earlier "))
    if ago is not None and precision == "month":
        year, month = divmod(said_on.year * 12 + said_on.month - 1 - ago, 12)
        return {date(year, month + 1, 1)}
    if ago is not None:
        return {said_on - timedelta(ago if precision == "day" else 7 * ago + said_on.weekday())}
    assert bool(re.search("week|周", phrase)) == (precision == "week")
    numbers = [int(number) for number in re.findall(r"\d+", phrase)]
    years = [number for number in numbers if number > 31]
    rest = [n for n, name in enumerate(MONTHS.split(), 1) if name in phrase] + [n for n in numbers if n <= 31]
    month, day = [*rest, 1] if precision == "month" else rest
    if years:
        return {date(years[0], month, day)}
    around = range(said_on.year - 8, said_on.year + 9)
    dates = [date(year, month, day) for year in around if day <= calendar.monthrange(year, month)[1]]
    return {min(dates, key=lambda d: abs(d - said_on)), max(d for d in dates if d <= said_on)}


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize("precision", ["day", "week", "month"])
@settings(derandomize=True, max_examples=120, deadline=None, database=None)
@given(
    said_on=st.dates(date(2023, 12, 1), date(2025, 3, 31)),
    ago=st.integers(0, 40) | st.integers(140, 200) | st.integers(330, 800),
)
def test_a_phrase_has_one_reading_and_says_no_more_than_its_precision(code, precision, said_on, ago):
    wording = get_language(code).time
    day = said_on - timedelta(ago)
    first = {"day": day, "week": day - timedelta(day.weekday()), "month": day.replace(day=1)}[precision]
    phrases = wording.phrases(day, precision, said_on)
    assert period_start(day, precision) == first
    assert phrases
    assert phrases == wording.phrases(first, precision, said_on)
    for phrase in phrases:
        assert readings(phrase, precision, said_on) == {first}, phrase


def test_no_week_is_named_by_distance_on_a_sunday():
    phrases = get_language("en").time.phrases(date(2025, 5, 7), "week", said_on=date(2025, 5, 11))
    assert phrases == ["in the week of 5 May", "in the week of May 5th"]


@pytest.mark.parametrize(
    ("code", "answers"),
    [
        ("en", ["2 January 2025", "the week of 30 December 2024", "January 2025", "1 day", "41 days"]),
        ("zh", ["2025年1月2日", "2024年12月30日那一周", "2025年1月", "1天", "41天"]),
    ],
)
def test_gold_answers(code, answers):
    wording = get_language(code).time
    dates = [wording.answer(date(2025, 1, 2), precision) for precision in ("day", "week", "month")]
    assert [*dates, wording.days(1), wording.days(41)] == answers


@pytest.mark.parametrize(
    ("code", "day", "precision", "said_on", "phrases"),
    [
        ("en", 15, "week", 15, ["this weekend"]),
        ("en", 11, "week", 15, ["earlier this week"]),
        ("en", 12, "week", 12, ["this week"]),
        ("en", 8, "week", 15, ["last weekend"]),
        ("zh", 11, "week", 15, ["这周", "这个星期"]),
        ("en", 11, "day", 15, ["four days ago"]),
        ("en", 2, "day", 15, ["on 2 June", "on June 2nd", "on the 2nd of June"]),
    ],
)
def test_a_person_counts_back_to_what_is_near(code, day, precision, said_on, phrases):
    wording = get_language(code).time
    assert wording.spoken_phrases(date(2025, 6, day), precision, date(2025, 6, said_on)) == phrases


def test_a_plans_date_has_its_year_unless_it_is_soon():
    due = get_language("en").time.due
    days = [date(2025, 5, 7), date(2025, 12, 7), date(2025, 2, 7)]
    assert [due(day, said_on=date(2025, 3, 1)) for day in days] == [
        "7 May",
        "7 December 2025",
        "7 February 2025",
    ]
