"""Loom's own datasets pass the audit, and stop passing when spoiled, with or without Loom's extra keys."""

import asyncio
import copy
import json
from datetime import date, timedelta
from pathlib import Path

import pytest

from loom_pipeline.checks.audit import audit
from loom_pipeline.formats.locomo import build_sample, dump_samples
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.questions.build import build_questions
from loom_pipeline.storage import RecordStore
from tests.questions.stories import POTTER, questions_of
from tests.sample_corpus import draft_corpus

STORIES = [Path(__file__).parents[2] / "stories" / name for name in ("example", "ferry-mate", "two-friends")]
LOCOMO_KEYS = ("question", "answer", "adversarial_answer", "evidence", "category")
with_or_without_keys = pytest.mark.parametrize("prepare", [copy.deepcopy, lambda sample: stripped(sample)])


@pytest.fixture(scope="module", params=STORIES, ids=lambda path: path.name)
def story(request, tmp_path_factory):
    plan, corpus = draft_corpus(request.param)
    store = RecordStore(tmp_path_factory.mktemp("store"))
    return plan, corpus, asyncio.run(build_questions(plan, corpus, None, store)).questions


def export(story, official=False):
    _, corpus, questions = story
    return json.loads(dump_samples([build_sample(corpus, questions, official)]))[0]


def stripped(sample):
    qa = [{key: entry[key] for key in LOCOMO_KEYS if key in entry} for entry in sample["qa"]]
    return {"sample_id": sample["sample_id"], "conversation": sample["conversation"], "qa": qa}


def findings(sample):
    return audit(parse_samples(sample)).findings


@pytest.mark.parametrize("official", [False, True])
def test_a_dataset_has_no_findings(story, official):
    assert findings(export(story, official)) == ()


def test_it_needs_none_of_looms_keys_to_pass(story):
    assert findings(stripped(export(story))) == ()


def test_a_decoy_said_of_a_like_thing_does_not_answer_an_unknown():
    about = "the name of the {} owned by Ines's neighbour Rui Costa Pinto"
    fact = f"{{key: goat, about: {about.format('goat')}, value: Senator}}"
    bible = POTTER.replace("- {key: fairs, value: Sintra}", f"- {fact}")
    plan, corpus = draft_corpus(f"{bible}  - {{key: dog, about: {about.format('dog')}, decoy: Senator}}")
    for animal, codes in (("goat", []), ("dog", ["adversarial-answerable"])):
        sample = export((plan, corpus, questions_of(plan, corpus).questions))
        sample["conversation"]["session_1"][-1]["text"] = (
            "Does any dog like the wiring? Every dog has its day."
        )
        sample["conversation"]["session_1"][-2]["text"] = (
            f"The name of the {animal} owned by my neighbour Rui Costa Pinto is Senator."
        )
        assert [finding.code for finding in findings(sample)] == codes


def test_single_hop_questions_are_no_easier_than_locomos(story):
    assert audit(parse_samples(export(story))).stats["single_hop_overlap"] <= 0.38


@with_or_without_keys
def test_every_spoiled_answer_is_caught(story, prepare):
    time, sample, planted = story[0].language.time, export(story), set()
    events = {event["id"]: event for event in sample["loom"]["events"]}
    for index, entry in enumerate(sample["qa"]):
        if entry["type"] == "when":
            event = events[entry["events"][0]]
            shift = {"day": 1, "week": 14, "month": 62}[event["precision"]]
            day = date.fromisoformat(event["date"]) - timedelta(shift)
            entry["answer"], code = time.answer(day, event["precision"]), "answer-date"
        elif entry["type"] == "duration":
            first, second = (date.fromisoformat(events[key]["date"]) for key in entry["events"])
            entry["answer"], code = time.days(abs((second - first).days) + 1), "answer-date"
        elif entry["type"] in ("fact", "assistant-fact", "preference", "update", "as-of"):
            entry.update(answer="Zanzibar", aliases=[])
            code = "answer-unsupported"
        else:
            continue
        planted.add((index, code))
    assert planted
    assert {(finding.qa_index, finding.code) for finding in findings(prepare(sample))} == planted
