"""What was forgotten, corrected or has lapsed, in summaries and on Previously's cards."""

import json
from datetime import date

import pytest

from loom_pipeline.formats.locomo import build_sample
from loom_pipeline.formats.previously import build_tree
from loom_pipeline.story.loading import parse_bible
from loom_pipeline.story.session import Observation
from tests.formats.corpora import corpus, session

BIBLE = """
persona: {name: Ines, summary: A potter.}
startDate: 2025-03-31
timezone: UTC
direction:
  portrait:
    - {section: Patterns & loops, text: Frets about €480, refs: [first]}
events:
  - id: first
    dayOffset: 0
    title: Ines takes stock
    facts:
      - {key: debt, about: Ines's overdraft, value: 480 euros, aliases: ["€480"]}
      - {key: allergy, about: her father's allergy, value: penicillin}
      - {key: studio, about: the town of her studio, value: Porto}
      - {key: parking, about: her parking space, value: bay 14, dependsOn: studio}
      - {key: bus, about: her bus, value: the 300}
      - {key: bus, value: the 502, if: {key: studio, value: Braga}}
  - id: second
    dayOffset: 1
    title: Ines moves
    facts:
      - {key: debt, change: forgotten}
      - {key: allergy, value: sulfa, change: corrected}
      - {key: studio, value: Braga}
  - {id: third, dayOffset: 2, title: Ines goes to the bank}
"""
SEEN = ["Owes €480", "Father reacts to penicillin", "Works in Porto", "Parks in bay 14", "Takes the 300"]


def told(number, event, observed, **marks):
    observations = [Observation(speaker="user", text=text, turn=0) for text in observed]
    return session(number, f"2025-04-0{number}T10:00:00+00:00", [event], observations=observations, **marks)


@pytest.fixture(scope="module")
def story():
    bible = parse_bible(BIBLE).bible
    # The first summary is clipped inside the value.
    sessions = (
        told(1, "first", SEEN, summary=f"{'So much to do. ' * 5}Her overdraft is 480 euros now."),
        told(2, "second", ["Father reacts to sulfa"], summary="Ines moved. She wants the €480 forgotten."),
        told(3, "third", ["Repaid 480 euros"], summary="She repaid 480 euros.", open_loops=["Bank the €480"]),
    )
    days = {event.id: date(2025, 4, 1) for event in bible.events}
    return corpus(sessions).model_copy(update={"bible": bible, "event_dates": days})


def test_a_forgotten_value_stands_in_nothing_later(story):
    sample = build_sample(story, [], False)
    assert sample["session_summary"]["session_2_summary"] == "Ines moved."
    for part in ("session_summary", "observation"):
        first, *later = sample[part].values()
        assert "480" not in json.dumps(later)
        assert "480" in json.dumps(first)
    giving = {path for path, text in build_tree(story).files.items() if "480" in text}
    assert {path for path in giving if "/04/01/" not in path and "index.json" not in path} == set()


def test_a_card_drops_what_is_no_longer_true(story):
    files = build_tree(story).files
    assert all(text in files["episodic/slices/2025/04/01/1000/previously.md"] for text in SEEN)
    card = files["episodic/slices/2025/04/02/1000/previously.md"]
    assert [text for text in SEEN if text in card] == ["Works in Porto"]
    assert "sulfa" in card and "overdraft" not in card
