"""The audit on the published LoCoMo, found through `LOOM_LOCOMO10`."""

import json
import os
from collections import Counter
from pathlib import Path

import pytest

from loom_pipeline.checks.audit import audit
from loom_pipeline.formats.loading import load_dataset

PATH = Path(os.environ.get("LOOM_LOCOMO10", ""))
KNOWN_ERRORS = PATH.parent / "locomo10-known-errors.json"
pytestmark = pytest.mark.skipif(not PATH.is_file(), reason="LOOM_LOCOMO10 does not name the LoCoMo file")


@pytest.fixture(scope="module")
def report():
    return audit(load_dataset(PATH).samples)


def test_finds_every_certain_fault(report):
    errors = Counter(finding.code for finding in report.findings if finding.severity == "error")
    assert errors == {
        "evidence-malformed": 7,
        "evidence-unresolved": 2,
        "evidence-empty": 4,
        "question-duplicate": 12,
    }


def test_stats_match_the_known_figures(report):
    figures = ("turns_per_session", "words_per_turn", "single_hop_overlap", "evidence_turn_share")
    assert [report.stats[name] for name in figures] == pytest.approx([21.6, 22.7, 0.38, 0.24], rel=0.02)
    bigrams = [round(sample["distinct_bigrams"], 2) for sample in report.stats["by_sample"]]
    assert (min(bigrams), max(bigrams)) == (0.55, 0.63)


@pytest.mark.skipif(not KNOWN_ERRORS.is_file(), reason="no list of known errors beside the LoCoMo file")
def test_most_flagged_answers_are_known_to_be_wrong(report):
    known = json.loads(KNOWN_ERRORS.read_text(encoding="utf-8"))
    wrong = {(entry["sample_id"], entry["qa_index"]) for entry in known if entry["kind"] != "WRONG_CITATION"}
    flags = [
        (finding.sample_id, finding.qa_index)
        for finding in report.findings
        if finding.code in ("answer-date", "speaker-mismatch", "answer-unsupported")
        and finding.sample_id in {entry["sample_id"] for entry in known}
    ]
    assert len(wrong & set(flags)) >= 25
    assert sum(flag in wrong for flag in flags) / len(flags) >= 0.6
