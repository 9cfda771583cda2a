import json
import random
import re
from datetime import date, timedelta
from functools import cache
from pathlib import Path

import pytest
import yaml

from loom_pipeline.checks.audit import audit
from loom_pipeline.checks.evidence import check_questions
from loom_pipeline.formats.locomo import build_sample, dump_samples
from loom_pipeline.formats.locomo_reader import parse_samples
from tests.questions import independent_checker
from tests.questions.independent_checker import wrong_answers
from tests.questions.stories import questions_of
from tests.sample_corpus import draft_corpus

SEEDS = range(16)
THINGS = "canoe piano kiln loom tractor tent drone harp wardrobe telescope greenhouse anvil barrow".split()  # noqa: SIM905
TOPICS = "mascot password motto nickname callsign emblem playlist recipe".split()  # noqa: SIM905
ZONES = ["America/New_York", "Europe/Lisbon", "Australia/Lord_Howe", "Asia/Kolkata", "Pacific/Auckland"]


def random_bible(seed):
    draw = random.Random(seed)
    has_partner = draw.random() < 0.4
    events, day = [], 0
    for thing in draw.sample(THINGS, draw.randint(4, 12)):
        who = "partner" if has_partner and draw.random() < 0.5 else "persona"
        verb = draw.choice(["buys", "repairs", "sells", "borrows"])
        event = {"id": thing, "dayOffset": day, "who": who, "facts": []}
        event["title"] = f"{'Rui' if who == 'partner' else 'Ines'} {verb} a {thing}"
        event["precision"] = draw.choice(["day", "day", "week", "month"])
        if draw.random() < 0.4:
            event["label"] = f"the business with the {thing}"
        if draw.random() < 0.3:
            event["toldOffset"] = day + draw.randint(1, 300)
        events.append(event)
        day += draw.choice([1, 2, 6, 20, 45, 130])
    codes = (f"{a}{b}{c}" for a in ("Zor", "Quil", "Vex", "Jun") for b in "aeiou" for c in ("th", "mp", "nx"))
    for key in draw.sample(TOPICS, 6):
        kind, speaker = (
            draw.choice(["state", "state", "preference", "list"]),
            draw.choice(["user"] * 2 + ["assistant"]),
        )
        owner = "Rui" if has_partner and speaker == "assistant" else "Ines"
        about = f"the entries in {owner}'s {key} collection" if kind == "list" else f"{owner}'s {key}"
        held, gone = [], []
        count = draw.randint(2, 4) if kind == "list" else draw.choice([1, 1, 2, 3, 4])
        for place in sorted(draw.sample(range(len(events)), count)):
            fact = {"key": key, "about": about, "kind": kind, "speaker": speaker}
            if held and draw.random() < 0.2:
                gone.append(held.pop(draw.randrange(len(held))))
                fact |= {"value": gone[-1], "ended": True}
            else:
                fact["value"] = gone.pop() if gone and draw.random() < 0.4 else next(codes)
                if kind != "list":
                    gone, held = gone + held, []
                held.append(fact["value"])
            events[place]["facts"].append(fact)
    decoy = next(fact["value"] for event in events for fact in event["facts"])
    draw.shuffle(events)
    bible = {
        "persona": {"name": "Ines", "summary": "A potter."},
        "startDate": str(date(2023, 10, 1) + timedelta(days=draw.randint(0, 500))),
        "timezone": draw.choice(ZONES),
        "settings": {
            "seed": seed,
            "turns": 16,
            "gapDays": draw.choice([0, 14]),
            "filler": draw.choice([0, 2]),
        },
        "events": events,
        "unknowns": [{"key": "horoscope", "about": "Ines's horoscope", "decoy": decoy}],
    }
    return yaml.safe_dump(bible | ({"partner": {"name": "Rui", "summary": "A cook."}} if has_partner else {}))


@cache
def exported(seed):
    plan, corpus = draft_corpus(random_bible(seed))
    questions = questions_of(plan, corpus).questions
    assert check_questions(corpus, questions) == []
    return dump_samples([build_sample(corpus, questions, official=False)])


@pytest.mark.parametrize("seed", SEEDS)
def test_an_independent_checker_confirms_every_computed_answer(seed):
    samples = json.loads(exported(seed))
    assert len(samples[0]["qa"]) >= 5
    assert wrong_answers(samples[0], random_bible(seed)) == []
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
