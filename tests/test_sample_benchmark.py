"""The shipped benchmark is sound, and is what the manual says that it is."""

import json
import re
from pathlib import Path

import pytest

import loom_pipeline
from loom_pipeline.story.question import HARD_TYPES

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "benchmarks/sample"
FILE = FOLDER / "locomo.json"


@pytest.fixture(scope="module")
def samples():
    return json.loads(FILE.read_bytes())


def test_it_passes_the_audit_and_does_not_repeat_itself(loom):
    stats = loom("audit", FILE, "--json").json["stats"]
    assert stats["distinct_trigrams"] >= 0.8
    assert stats["shortcuts"]["newest_mention"]["rate"] <= 0.5
    said = f"{stats['sessions']} chat sessions and {stats['questions']} questions"
    assert said in (FOLDER / "README.md").read_text(encoding="utf-8")


def test_every_person_has_certified_questions_of_every_hard_type(samples):
    for sample in samples:
        hard = [qa["type"] for qa in sample["qa"] if qa["certified"] and qa["type"] in HARD_TYPES]
        assert set(hard) == set(HARD_TYPES)
        assert len(hard) >= 40


def test_its_files_hold_the_canaries_that_its_card_gives(samples):
    card = (FOLDER / "README.md").read_text(encoding="utf-8")
    for sample in samples:
        canary = sample["loom"]["canary"]
        assert canary in card
        assert canary in (FOLDER / sample["sample_id"] / "story.yaml").read_text(encoding="utf-8")


def test_its_bibles_still_give_its_answers(loom, samples):
    """Another writer words the chats differently, and must arrive at the same truth."""
    loom("generate", "--story", FOLDER, "--filler", "0", "--format", "locomo")
    redrawn = {(s["sample_id"], qa["id"]): qa for s in loom.read("out/locomo.json") for qa in s["qa"]}
    for sample in samples:
        for qa in (qa for qa in sample["qa"] if qa["type"] in HARD_TYPES):
            assert redrawn[sample["sample_id"], qa["id"]].get("answer") == qa.get("answer")


def test_the_manual_gives_the_recall_that_bm25_has():
    recall = loom_pipeline.evaluate(FILE, "bm25", types="hard").summary["recall"]
    page = (ROOT / "docs/sample-benchmark.md").read_text(encoding="utf-8")
    printed = dict(re.findall(r"^\| \W*([\w-]+)\W* \| \d+ \| (\d\.\d\d) \|", page, re.M))
    measured = recall["by_type"] | {"Answerable": recall["without_adversarial"], "All": recall["overall"]}
    assert printed == {name: f"{value:.2f}" for name, value in measured.items()}


def test_the_readme_quotes_it(samples):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    quotes = re.findall(r"^> \*\*.+?\*\* (?:… )?(.+?)(?: …)?$", readme, re.M)
    question, answer = re.search(r"^\*\*(.+\?)\*\* The answer is (.+?),", readme, re.M).groups()
    ((sample, qa),) = [(s, qa) for s in samples for qa in s["qa"] if qa["question"] == question]
    chat = json.dumps(sample["conversation"], ensure_ascii=False)
    assert qa["answer"] == answer
    assert quotes and [quote for quote in quotes if quote not in chat] == []
