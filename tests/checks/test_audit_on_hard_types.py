"""The audit on the shipped story that has every hard type: silent on it, and not on a spoiled copy."""

import copy
from pathlib import Path

import pytest

from loom_pipeline.checks.audit import audit
from loom_pipeline.formats.locomo import build_sample
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.story.question import HARD_TYPES
from tests.questions.stories import questions_of
from tests.sample_corpus import draft_corpus

WRONG = {"total": "9 pounds", "plan": "1 January 2031"}


@pytest.fixture(scope="module")
def sample():
    plan, corpus = draft_corpus(Path(__file__).parents[2] / "stories" / "night-baker")
    return build_sample(corpus, questions_of(plan, corpus).questions, False)


def findings(sample):
    return audit(parse_samples(sample)).findings


def test_no_finding(sample):
    assert set(HARD_TYPES) <= {entry["type"] for entry in sample["qa"]}
    assert findings(sample) == ()


def test_every_spoiled_answer_is_an_error(sample):
    spoiled, planted = copy.deepcopy(sample), set()
    for index, entry in enumerate(spoiled["qa"]):
        if entry["type"] in HARD_TYPES and "answer" in entry:
            entry.update(answer=WRONG.get(entry["type"], "Zanzibar"), aliases=[])
            planted.add((index, "error"))
    assert {(finding.qa_index, finding.severity) for finding in findings(spoiled)} == planted


def test_a_forgotten_value_in_a_later_summary(sample):
    leaky = copy.deepcopy(sample)
    forgotten = next(entry for entry in leaky["qa"] if entry["type"] == "forgotten")
    leaky["session_summary"][list(leaky["session_summary"])[-1]] = (
        f"It was {forgotten['adversarial_answer']}."
    )
    (finding,) = findings(leaky)
    assert "was to be forgotten" in finding.message
