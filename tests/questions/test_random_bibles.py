import json
import re
from functools import cache
from pathlib import Path

import pytest

from loom_pipeline.checks.audit import audit
from loom_pipeline.checks.evidence import check_questions
from loom_pipeline.formats.locomo import build_sample, dump_samples
from loom_pipeline.formats.locomo_reader import parse_samples
from tests.questions import independent_checker
from tests.questions.independent_checker import wrong_answers
from tests.questions.random_bibles import random_bible
from tests.questions.stories import questions_of
from tests.sample_corpus import draft_corpus

SEEDS = range(16)


@cache
def exported(seed):
    plan, corpus = draft_corpus(random_bible(seed), checkpoints=2)
    made = questions_of(plan, corpus)
    assert check_questions(corpus, made.questions) == []
    for each in made.checkpoints:
        assert check_questions(corpus, each.questions, each.day_offset) == []
    checkpoints = [(each.after_session, each.questions) for each in made.checkpoints]
    return dump_samples([build_sample(corpus, made.questions, official=False, checkpoints=checkpoints)])


@pytest.mark.parametrize("seed", SEEDS)
def test_an_independent_checker_confirms_every_computed_answer(seed):
    samples = json.loads(exported(seed))
    assert len(samples[0]["qa"]) >= 5
    assert wrong_answers(samples[0], random_bible(seed)) == []
    for checkpoint in samples[0]["loom"].get("checkpoints", ()):
        assert wrong_answers(samples[0], random_bible(seed), checkpoint) == []
    assert [f.message for f in audit(parse_samples(samples)).findings if f.qa_index is not None] == []


def test_the_random_bibles_give_every_computed_type():
    types = {qa["type"] for seed in SEEDS for qa in json.loads(exported(seed))[0]["qa"]}
    assert types == {kind for kinds in independent_checker.CATEGORIES.values() for kind in kinds}


def test_the_checker_rejects_every_answer_once_it_is_falsified():
    for seed in SEEDS[:8]:
        sample = json.loads(exported(seed))[0]
        for qa in sample["qa"]:
            key = "answer" if "answer" in qa else "adversarial_answer"
            off_by_one = re.sub(r"\d+", lambda number: str(int(number[0]) + 1), qa[key], count=1)
            qa[key] = off_by_one if off_by_one != qa[key] else qa.get("superseded", ["Zzyzx"])[0]
        assert len(wrong_answers(sample, random_bible(seed))) == len(sample["qa"])


def test_the_checker_rejects_every_question_that_cites_the_wrong_turns():
    sample = json.loads(exported(0))[0]
    for qa in sample["qa"]:
        last_turns = [
            sample["conversation"][f"session_{each[1:].split(':')[0]}"][-1] for each in qa["evidence"]
        ]
        qa["evidence"], qa["quotes"] = [t["dia_id"] for t in last_turns], [t["text"] for t in last_turns]
    assert len(wrong_answers(sample, random_bible(0))) == len(sample["qa"])


def test_the_checker_shares_no_code_with_loom():
    assert "loom_pipeline" not in Path(independent_checker.__file__).read_text(encoding="utf-8")


def test_neither_position_nor_telling_order_gives_away_which_came_first():
    named_first, told_first = [], []
    for seed in SEEDS:
        sample = json.loads(exported(seed))[0]
        events = {event["id"]: event for event in sample["loom"]["events"]}
        for qa in (qa for qa in sample["qa"] if qa["type"] == "order"):
            earlier, later = sorted(qa["events"], key=lambda each: events[each]["date"])
            named_first.append(qa["question"].index(earlier) < qa["question"].index(later))
            told_first.append(events[earlier]["session"] < events[later]["session"])
    assert 0.35 < sum(named_first) / len(named_first) < 0.65
    assert 0.35 < sum(told_first) / len(told_first) < 0.65
