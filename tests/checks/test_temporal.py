import os
import re
import time
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loom_pipeline.checks.temporal import lint_text
from loom_pipeline.formats.loading import load_dataset
from loom_pipeline.languages import get_language

SENTENCES = Path(__file__).parent / "date_sentences"
EN = get_language("en")
WEDNESDAY = date(2025, 3, 12)
CHOICE = re.compile(r"\[(.*?)\|(.*?)\]")


def judge(name):
    """The wrong sentences, those of them that were missed, the right ones, and those that were flagged."""
    text = (SENTENCES / f"{name}.txt").read_text(encoding="utf-8")
    day, *lines = [line for line in text.splitlines() if not line.startswith("#")]
    wrong = [CHOICE.sub(r"\2", line) for line in lines if CHOICE.search(line)]
    right = [CHOICE.sub(r"\1", line) for line in lines]

    def is_flagged(sentence):
        return bool(lint_text(sentence, date.fromisoformat(day), get_language(name[:2])))

    return wrong, [s for s in wrong if not is_flagged(s)], right, [s for s in right if is_flagged(s)]


@pytest.mark.parametrize("name", ["en_tuning", "en_second", "zh_tuning"])
def test_wrong_dates_are_caught_and_right_ones_left_alone(name):
    wrong, missed, _, flagged = judge(name)
    assert flagged == []
    assert len(missed) <= 0.05 * len(wrong), missed


@pytest.mark.parametrize("name", ["en_third", "zh_second"])
def test_sentences_that_the_rules_were_not_tuned_on_meet_the_goal(name):
    wrong, missed, right, flagged = judge(name)
    assert len(missed) <= 0.15 * len(wrong), missed
    assert len(flagged) <= 0.05 * len(right), flagged


@pytest.mark.parametrize("name", ["blind", "blind_2"])
@pytest.mark.parametrize("code", ["en", "zh"])
def test_sentences_said_on_many_days(code, name):
    lines = (SENTENCES / f"{code}_{name}.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    flagged = {text for _, day, text in rows if lint_text(text, date.fromisoformat(day), get_language(code))}
    wrong = {text for label, _, text in rows if label == "wrong"}
    assert flagged - wrong == set()
    assert len(wrong - flagged) <= 0.05 * len(wrong), wrong - flagged


@pytest.mark.parametrize(
    ("text", "is_wrong"),
    [
        ("The recital got moved, it's Friday now.", False),
        ("They pushed it back, so now it's Monday.", False),
        ("Choir used to be midweek. It's Saturday now.", False),
        ("It's Friday now and I still haven't heard.", True),
        ("We moved in and it's Friday already.", True),
        ("Let's talk tomorrow, Saturday at the latest.", False),
        ("I'll send it tonight, Friday if not.", False),
        ("Let's talk tomorrow, Saturday, at noon.", True),
    ],
)
def test_a_new_arrangement_or_a_second_choice_is_no_claim(text, is_wrong):
    assert bool(lint_text(text, WEDNESDAY, EN)) == is_wrong


@pytest.mark.parametrize(
    ("code", "text", "is_wrong"),
    [
        ("en", "The hearing was set for 21 March, a Thursday.", True),
        ("en", "It's open until 28 March, a Tuesday would suit me.", False),
        ("en", "Since today's Saturday I let them sleep.", True),
        ("en", "Yesterday's Monday-style meeting was a drag.", False),
        ("en", "According to my calendar today is 21 March.", True),
        ("en", "Only three days until the 24th!", True),
        ("en", "Sunday is only two days away.", True),
        ("en", "Three days until Friday, counting today.", False),
        ("en", "I'm off for three days until Monday.", False),
        ("en", "It's the last day of the month today.", True),
        ("en", "Rent day? It's the first of the month.", False),
        ("en", "Have a good Saturday at the fair!", False),
        ("zh", "又是周一，真不想上班。", True),
        ("zh", "今天3号选手表现最好。", False),
        ("zh", "明天周三那节课的作业要交。", False),
    ],
)
def test_glosses_countdowns_and_lookalikes(code, text, is_wrong):
    assert bool(lint_text(text, WEDNESDAY, get_language(code))) == is_wrong


def test_a_finding_quotes_the_words_and_gives_the_true_weekday():
    [finding] = lint_text("We signed on Monday, 4 March and went for lunch.", WEDNESDAY, EN)
    assert (finding.code, finding.severity) == ("dialogue-date", "error")
    assert '"Monday, 4 March"' in finding.message
    assert "Tuesday 2025-03-04" in finding.message
    assert '"Monday, 4 March"' in finding.correction


def test_a_date_without_a_year_is_the_nearest_one_across_new_year():
    assert not lint_text("It was Monday 30 December.", date(2025, 1, 3), EN)
    assert lint_text("It was Tuesday 30 December.", date(2025, 1, 3), EN)


def test_an_answer_to_a_question_is_no_claim_about_today():
    assert lint_text("It's Friday.", WEDNESDAY, EN)
    assert not lint_text("It's Friday.", WEDNESDAY, EN, previous="When is the party?")


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize("unit", ["1", " ", "'a ", "Monday, 3 May ", "today is ", "一", "上周五3月12日"])
def test_the_work_grows_with_the_text_and_no_faster(code, unit):
    def seconds(size):
        started = time.process_time()
        lint_text("Friday 周五 " + unit * (size // len(unit)), WEDNESDAY, get_language(code))
        return time.process_time() - started

    assert seconds(4_000) < 12 * seconds(1_000) + 0.1


PIECES = (
    "Monday|sat|May|feb|29|31st|0|99|2024|9999|1/2|the|of|last|next|week|weekend|years|ago|before|in|"
    "a few|twenty|first|today|is|it's|between|and|,|(|.|\ud800|\0|İ|٣|２|"
    "月|日|号|周|上|十|两|三|零|年|天|前|几|半|个|是"
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES.split("|")), max_size=9),
    st.sampled_from(["", " "]),
    st.sampled_from([date(1, 1, 1), date(1000, 1, 1), date(2024, 2, 29), date(9999, 12, 31)]),
    st.sampled_from(["en", "zh"]),
)
def test_any_text_on_any_day_is_read_in_place(pieces, space, day, code):
    text, dates = space.join(pieces), get_language(code).dates
    for found in (*dates.find(text, day), *dates.faults(text, day)):
        assert text[found.start : found.end] == found.text


@pytest.mark.skipif("LOOM_LOCOMO10" not in os.environ, reason="needs LOOM_LOCOMO10")
def test_real_chat_raises_no_false_alarm():
    sessions = [
        s for sample in load_dataset(Path(os.environ["LOOM_LOCOMO10"])).samples for s in sample.sessions
    ]
    turns = [(turn.text, session.day) for session in sessions for turn in session.turns]
    assert len(turns) > 5000
    assert [finding for text, day in turns for finding in lint_text(text, day, EN)] == []
