"""BEAM, the blind copy, checkpoints, and Loom reading back what it wrote."""

import json
from dataclasses import replace

import pytest
import yaml

from loom_pipeline.checks.audit import audit
from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.predictions import join_predictions
from loom_pipeline.formats.export_format import ExportData
from loom_pipeline.formats.exports import FORMAT_CHOICES, FORMATS
from loom_pipeline.formats.loading import load_dataset
from loom_pipeline.formats.locomo import build_sample
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.formats.publication_terms import canary_of, licence_fields, licence_of
from loom_pipeline.formats.tables import build_tables
from loom_pipeline.story.bible import Person
from loom_pipeline.story.question import QUESTION_TYPES, AnswerPart
from tests.formats.corpora import QUESTIONS, corpus, question

PARTS = [AnswerPart(value="640 euros", aliases=["€640"]), AnswerPart(value="700 euros")]
NO_ANSWER = {"answer": None, "adversarial_answer": "640 euros"}
ASKED = [
    *QUESTIONS,
    question("history", "D1:1", "D3:1", answer="640 euros, 700 euros", parts=PARTS),
    question("disputed", "D1:1", "D3:1", answer="Both 640 euros and 700 euros", parts=PARTS),
    question("cascade", "D1:1", "D3:1", question_first_person="What do I pay?", certified=True),
    question("lapsed", "D1:1", "D3:1", **NO_ANSWER),
    question("forgotten", "D1:1", "D3:1", **NO_ANSWER),
    question("custom", "D1:1", source="author", own_category=5, **NO_ANSWER),
]


def written(name, story=None):
    story = story or corpus()
    data = ExportData([story], [build_sample(story, ASKED, False)], lambda notice: None)
    return {path: "".join(text) for path, text in FORMATS[name].write(data).items()}


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_writes_the_files_that_it_declares(name):
    assert set(FORMATS[name].files) <= set(written(name))


def test_all_is_every_format_but_the_blind_copy():
    assert FORMAT_CHOICES["all"] == ["locomo", "previously", "longmemeval", "beam"]


@pytest.mark.parametrize("name", ["longmemeval", "beam"])
@pytest.mark.parametrize("partner", [None, Person(name="Rui")])
def test_loom_reads_back_what_it_wrote(tmp_path, name, partner):
    story = corpus(partner=partner)
    (tmp_path / "data.json").write_text(written(name, story)[f"{name}.json"], encoding="utf-8")
    (read,) = load_dataset(tmp_path / "data.json").samples
    (original,) = parse_samples(build_sample(story, ASKED, False))
    assert (read.sample_id, read.turns) == (original.sample_id, original.turns)
    assert [each.day for each in read.sessions] == [each.day for each in original.sessions]
    assert [replace(each, asked_at=None) for each in read.questions] == [
        replace(each, question=each.question_first_person or each.question) for each in original.questions
    ]


def test_longmemevals_own_results_fit_looms_file(tmp_path):
    text = written("longmemeval")["longmemeval.json"]
    (tmp_path / "data.json").write_text(text, encoding="utf-8")
    rows = [
        {"question_id": each["question_id"], "hypothesis": str(n)} for n, each in enumerate(json.loads(text))
    ]
    expected = {("ines", n): str(n) for n in range(len(ASKED))}
    assert join_predictions(rows, load_dataset(tmp_path / "data.json").samples) == expected


def test_hard_types_in_longmemeval():
    entries = {
        each["loom"]["qa"]["id"]: each for each in json.loads(written("longmemeval")["longmemeval.json"])
    }
    assert (entries["cascade"]["question"], entries["cascade"]["question_type"]) == (
        "What do I pay?",
        "knowledge-update",
    )
    for name, told in (
        ("lapsed", "no longer holds"),
        ("forgotten", "forgotten"),
        ("custom", "never mention"),
    ):
        assert entries[name]["question_id"].endswith("_abs")
        assert told in entries[name]["answer"] and "640" not in entries[name]["answer"]


def test_beam():
    (entry,) = json.loads(written("beam")["beam.json"])
    assert [session[0]["time_anchor"] for session in entry["chat"]] == [
        "March-31-2025",
        "April-02-2025",
        "May-08-2025",
    ]
    assert [message["id"] for session in entry["chat"] for message in session] == list(range(6))
    probes = entry["probing_questions"]
    assert {info.beam for info in QUESTION_TYPES.values()} <= set(probes)
    assert [each["ideal_response"] == each["answer"] for each in probes["abstention"]] == [True] * 5
    (disputed,), (history,) = probes["contradiction_resolution"], probes["event_ordering"]
    assert (disputed["ideal_answer"], disputed["source_chat_ids"]) == ("Both 640 euros and 700 euros", [0, 4])
    assert (history["rubric"], history["difficulty"]) == (["640 euros", "700 euros"], "hard")


def test_the_blind_copy_gives_nothing_away(tmp_path):
    story = corpus(licence="CC-BY-4.0")
    files = written("blind", story)
    (sample,) = json.loads(files["blind/locomo.json"])
    assert set(sample) == {"sample_id", "blind", "canary", "conversation", "qa"}
    assert {key for each in sample["qa"] for key in each} == {"question", "question_first_person"}
    assert sample["canary"] == canary_of([story]) and sample["canary"] in files["blind/README.md"]
    assert yaml.safe_load(files["blind/README.md"].split("---")[1])["license"] == "cc-by-4.0"
    (tmp_path / "blind.json").write_text(files["blind/locomo.json"], encoding="utf-8")
    dataset = load_dataset(tmp_path / "blind.json")
    assert "blind copy" in dataset.notices[0] and audit(dataset.samples).findings == ()
    with pytest.raises(InputError, match="no answers to score against"):
        join_predictions([{"sample_id": "ines", "qa_index": 0, "prediction": "x"}], dataset.samples)


def test_terms():
    assert canary_of([corpus()]) == canary_of([corpus()]) != canary_of([corpus(name="other")])
    assert licence_of([corpus(licence="MIT"), corpus()]) == "mixed"
    assert [licence_fields(each) for each in (None, "mixed", "Ask me first")] == [
        {},
        *[{"license": "other"}] * 2,
    ]


def test_checkpoints():
    early = [question("fact", "D1:1"), question("update", "D1:1", "D3:1")]
    sample = build_sample(corpus(), [], False, [(1, early[:1]), (2, early)])
    (read,) = parse_samples(sample)
    assert [(each.after_session, len(each.questions)) for each in read.checkpoints] == [(1, 1), (2, 2)]
    rows = map(json.loads, build_tables([sample])["tables/checkpoints.jsonl"].splitlines())
    assert [(row["after_session"], row["id"]) for row in rows] == [(1, "fact"), (2, "fact"), (2, "update")]
    (finding,) = audit([read]).findings
    assert (
        finding.message == "Checkpoint after session 2, qa[1]: The evidence D3:1 has not been said by then."
    )
