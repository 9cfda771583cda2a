from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loom_pipeline.languages import get_language
from loom_pipeline.languages.time_wording import period_start

WEDNESDAY = date(2025, 3, 12)
MEANINGS = [
    ("en", "yesterday", "2025-03-11", "2025-03-11"),
    ("en", "last Friday", "2025-03-07", "2025-03-07"),
    ("en", "last Wednesday", "2025-03-05", "2025-03-05"),
    ("en", "Tuesday last week", "2025-03-04", "2025-03-04"),
    ("en", "last weekend", "2025-03-08", "2025-03-09"),
    ("en", "two weeks ago", "2025-02-20", "2025-03-04"),
    ("en", "a week ago today", "2025-03-05", "2025-03-05"),
    ("en", "twenty-one days ago", "2025-02-19", "2025-02-19"),
    ("en", "last year", "2024-01-01", "2024-12-31"),
    ("en", "last May", "2024-05-01", "2024-05-31"),
    ("en", "2022", "2022-01-01", "2022-12-31"),
    ("en", "Feb 2024", "2024-02-01", "2024-02-29"),
    ("en", "Tues the 4th", "2025-03-04", "2025-03-04"),
    ("en", "the third of March", "2025-03-03", "2025-03-03"),
    ("en", "Monday, 30 December", "2024-12-30", "2024-12-30"),
    ("en", "3 March last year", "2024-03-03", "2024-03-03"),
    ("en", "6-8 June 2024", "2024-06-06", "2024-06-08"),
    ("en", "the Friday before 14 February 2025", "2025-02-07", "2025-02-07"),
    ("en", "the weekend after 4February, 2025", "2025-02-08", "2025-02-09"),
    ("en", "the week before 6 June 2024", "2024-05-27", "2024-06-05"),
    ("en", "the first Monday of April 2024", "2024-04-01", "2024-04-01"),
    ("zh", "上周五", "2025-03-07", "2025-03-07"),
    ("zh", "大前天", "2025-03-09", "2025-03-09"),
    ("zh", "三月十二号", "2025-03-12", "2025-03-12"),
    ("zh", "２０２４年１２月１日", "2024-12-01", "2024-12-01"),
    ("zh", "上个月二十八号", "2025-02-28", "2025-02-28"),
    ("zh", "去年五月", "2024-05-01", "2024-05-31"),
    ("zh", "十五天前", "2025-02-25", "2025-02-25"),
]


@pytest.mark.parametrize(("code", "text", "first", "last"), MEANINGS)
def test_an_expression_means_its_range(code, text, first, last):
    [mention] = get_language(code).dates.find(text, WEDNESDAY)
    assert (mention.text, str(mention.first), str(mention.last)) == (text, first, last)


def test_an_impossible_date_has_no_range():
    [mention] = get_language("en").dates.find("Due on Monday, 31 April.", WEDNESDAY)
    assert (mention.text, mention.start, mention.first, mention.weekday) == ("Monday, 31 April", 7, None, 0)


def test_the_tense_says_which_friday_is_meant():
    find = get_language("en").dates.find
    assert find("I went on Friday.", WEDNESDAY)[0].first == date(2025, 3, 7)
    assert find("I'll go on Friday.", WEDNESDAY)[0].first == date(2025, 3, 14)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "April and June sat in the sun, as they may on Mondays."),
        ("en", "I read it in three days, and 3/4 of it cost 2000 euros."),
        ("en", "It was our last night there, in the last week of the tour."),
        ("zh", "我一周三次坐3号线，以后天天坐，之前天气不好。"),
    ],
)
def test_lookalikes_are_no_dates(code, text):
    assert get_language(code).dates.find(text, WEDNESDAY) == []


FRAMES = {
    "en": ["{}", "I signed the lease {}, at last.", "It's odd: {} I was sure I would be late.", "It was {}."],
    "zh": ["{}", "我{}签了租约。", "租约是{}签的。", "对了，{}我把租约签了。"],
}


@settings(derandomize=True, max_examples=250, deadline=None)
@given(
    st.dates(date(1010, 1, 1), date(9990, 1, 1)) | st.dates(date(2023, 12, 1), date(2025, 3, 1)),
    st.integers(0, 20) | st.integers(0, 800),
    st.sampled_from(["day", "week", "month"]),
    st.sampled_from(["en", "zh"]),
)
def test_every_phrase_that_loom_writes_reads_back_as_its_date(said_on, ago, precision, code):
    language, day = get_language(code), said_on - timedelta(ago)
    for phrase in language.time.phrases(day, precision, said_on):
        for frame in FRAMES[code]:
            text = frame.format(phrase)
            [mention] = language.dates.find(text, said_on)
            assert mention.first == period_start(day, precision), text
            assert period_start(mention.last, precision) == mention.first, text
            assert period_start(mention.last + timedelta(1), precision) != mention.first, text
            assert language.dates.faults(text, said_on) == []
