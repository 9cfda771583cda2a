"""Right questions on chat as people type it, which the audit must pass; and its report on shortcuts."""

import pytest

from loom_pipeline.checks.audit import audit
from loom_pipeline.formats.locomo_reader import parse_samples
from tests.locomo_samples import loom_sample, plain_sample, question


def codes(text, asked="", answer=None, category=4, speaker="Noor", **turn):
    """On Tuesday 4 March 2025."""
    conversation = {
        "speaker_a": speaker,
        "speaker_b": "Mark",
        "session_1_date_time": "2:10 pm on 4 March, 2025",
        "session_1": [
            {"speaker": speaker, "dia_id": "D1:1", "text": text, **turn},
            {"speaker": "Mark", "dia_id": "D1:2", "text": "Oh, I see."},
        ],
    }
    gold = "adversarial_answer" if category == 5 else "answer"
    qa = [{"question": asked, gold: answer, "evidence": ["D1:1"], "category": category}] if asked else []
    samples = parse_samples({"sample_id": "chat", "conversation": conversation, "qa": qa})
    return [finding.code for finding in audit(samples).findings]


@pytest.mark.parametrize(
    ("speaker", "named"),
    [("noor", "Noor"), ("NOOR", "Noor"), ("Noor", "noor"), ("noor_88", "Noor"), ("Zoë", "Zoe")],
)
def test_a_name_in_another_case(speaker, named):
    asked = f"Which landmark does {named} mention to Mark?"
    assert codes("I love the old mill.", asked, "the old mill", speaker=speaker) == []


def test_a_name_in_another_case_still_shows_the_wrong_speaker():
    assert codes("My cat is Miso.", "What is mark's cat called?", "Miso") == ["speaker-mismatch"]
    assert codes("My cat is called Miso.", "What is mark's cat called?", "Miso", 5) == []
    assert codes("I got a B plus.", "What mark was given for the essay?", "B plus") == []


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("I cook Italian most nights.", "food from Italy"),
        ("I only cook what I ate in France.", "French"),
        ("I cook Dutch pancakes.", "dishes of the Netherlands"),
        ("I cook what I learned in New York.", "food from NYC"),
        ("I cook for 1.5k people.", "1,500 meals"),
        ("I cook what I learned in LA.", "dishes from Los Angeles"),
        ("I cook whatever is fun.", "funny"),
        ("I cook eggs and 3 soups.", "1. eggs 2. soups"),
    ],
)
def test_another_form_of_a_word(said, answer):
    assert codes(said, "What does Noor cook?", answer) == []
    assert codes(said, "What does Noor cook?", "Georgian") == ["answer-unsupported"]


@pytest.mark.parametrize(
    ("said", "asked", "answer"),
    [
        ("I sail to Skye over the summer.", "When does Noor sail to Skye?", "summer 2025"),
        ("Yesterday I booked to sail to Skye in the fall.", "When does Noor sail to Skye?", "October 2025"),
        ("I sailed to Skye at Christmas.", "When did Noor sail to Skye?", "25 December 2024"),
        ("I began 11/22/63 and love it.", 'When did Noor begin "11/22/63"?', "4 March 2025"),
        ('I saw "Last Christmas" and loved it.', "When did Noor see the film?", "March 2025"),
        ("I began Wednesday over the break.", "When did Noor begin Wednesday?", "February 2025"),
        ("I have sailed 11 yrs this month.", "When did Noor first sail?", "March 2014"),
        ("I began the novel 2/30/99.", 'When did Noor begin "2/30/99"?', "4 March 2025"),
    ],
)
def test_seasons_and_titles_are_not_dates(said, asked, answer):
    assert codes(said, asked, answer, 2) == []


@pytest.mark.parametrize(
    "said",
    [
        "It was in Angling Today, June 3, 2019.",
        'My poem is called "Today is Monday".',
        "My list:\n30. February plans\n31. April showers",
    ],
)
def test_nor_are_they_in_the_dialogue(said):
    assert codes(said) == []


def test_a_turns_own_time_counts():
    told = ("I fixed my loom today. Today is Wednesday.", "When did Noor fix her loom?")
    assert codes(*told, "5 March 2025", 2, date_time="2025-03-05 00:30") == []
    assert codes(*told, "4 March 2025", 2, date_time="2025-03-05 00:30") == ["answer-date"]


@pytest.mark.parametrize("make", [plain_sample, loom_sample])
@pytest.mark.parametrize(("answer", "found"), [(60, []), ("60", []), (45, ["answer-date"])])
def test_a_bare_number_counts_like_one_with_its_unit(make, answer, found):
    sample = make()
    question(sample, "wait")["answer"] = answer
    assert [finding.code for finding in audit(parse_samples(sample)).findings] == found


def test_a_repeated_finding_is_folded():
    sample = plain_sample()
    for entry in sample["qa"]:
        entry["category"] = str(entry["category"])
    (finding,) = audit(parse_samples([sample, sample | {"sample_id": "other"}])).findings
    assert "Likewise in 25 more places: qa[1], qa[2]" in finding.message


def test_a_sample_without_evidence_is_told_so_once():
    sample = plain_sample()
    for entry in sample["qa"]:
        entry["evidence"] = []
    (finding,) = audit(parse_samples(sample)).findings
    assert (finding.code, finding.severity) == ("evidence-empty", "error")


def test_shortcuts():
    sample = loom_sample()
    things = ("kiln", "van", "shelf", "sign")
    sample["qa"] = [
        *(question(sample, "deposit") | {"question": f"What figure was given for the {n}?"} for n in things),
        question(sample, "rent") | {"type": "update"},
        question(sample, "rent") | {"type": "corrected", "answer": "700 euros"},
        question(sample, "deposit") | {"type": "lapsed", "fact": "rent", "question": "What is Ines's rent?"},
    ]
    scores = audit(parse_samples(sample)).stats["shortcuts"]
    assert scores["always_abstaining"] == {"rate": round(5 / 7, 4), "count": 5, "of": 7}
    assert scores["newest_mention"] == {"rate": round(1 / 3, 4), "count": 1, "of": 3}
    wording = scores["wording_alone"]
    assert (wording["rate"], wording["unanswerable_found"]["count"]) == (0.9, 4)
    assert wording["phrases"] == ["figure was given for"]
