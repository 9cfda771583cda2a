"""A bible's facts may not contradict each other."""

import pytest

from loom_pipeline.story.ledger import Ledger
from loom_pipeline.story.loading import parse_bible
from tests.story.bible_texts import BIBLE, assert_one_mistake

CLUB = "key: club, about: the club, value: Rooks"


def with_facts(*facts, unknowns=""):
    """One event for each (day, fact), from line 15."""
    events = [
        f"  - {{id: e{n}, dayOffset: {day}, title: x, facts: [{{{fact}}}]}}\n"
        for n, (day, fact) in enumerate(facts)
    ]
    return f"{BIBLE}{''.join(events)}unknowns: [{unknowns}]\n"


@pytest.mark.parametrize(
    ("day", "fact", "words"),
    [
        (2, "key: clb, value: Pawns", ["first use", "'club'?"]),
        (2, "key: club, value: Pawns, kind: list", ["a state on line 15", "a list here"]),
        (1, "key: club, value: Pawns", ["two values on day 1", "line 15"]),
        (2, "key: club, value: Rook, ended: true", ["cannot end", "'Rooks'?"]),
        (0, "key: club, value: Rooks, ended: true", ["does not hold it on day 0"]),
        (2, "key: club, value: Rooks, ended: maybe", ["neither true nor false"]),
        (2, "key: club, value: Pawns, speaker: partner", ["'assistant'?"]),
        ("soon", "key: club, value: Rooks, ended: true", ["whole number"]),
    ],
)
def test_a_fact_that_contradicts_an_earlier_one(day, fact, words):
    assert_one_mistake(with_facts((1, CLUB), (day, fact)), 16, *words)


def test_a_superseded_value_cannot_end():
    text = with_facts((1, CLUB), (2, "key: club, value: Pawns"), (3, "key: club, value: Rooks, ended: yes"))
    assert_one_mistake(text, 17, "It holds 'Pawns'")


@pytest.mark.parametrize(
    ("facts", "holding"),
    [
        ([(1, CLUB), (2, "key: club, value: Pawns"), (3, "key: club, value: Rooks")], ["Rooks"]),
        ([(5, "key: club, value: Pawns"), (1, CLUB)], ["Pawns"]),
        ([(1, CLUB), (2, "key: CLUB, value: Pawns")], ["Pawns"]),
        ([(1, CLUB), (2, "key: club, value: Pawns"), (2, "key: club, value: rooks, ended: true")], ["Pawns"]),
        ([(1, f"{CLUB}, kind: List"), (1, "key: club, value: Pawns")], ["Rooks", "Pawns"]),
    ],
)
def test_consistent_histories(facts, holding):
    loaded = parse_bible(with_facts(*facts))
    assert [entry.value for entry in Ledger(loaded.bible).holding("club")] == holding
    assert loaded.warnings == ()


@pytest.mark.parametrize(
    ("unknowns", "words"),
    [
        ("{key: club, about: the fee}", "fact on line 15"),
        ("{key: fee, about: The club}", "settles this unknown"),
        ("{key: fee, about: a}, {key: fee, about: b}", "already on line 16"),
    ],
)
def test_an_unknown_that_clashes(unknowns, words):
    assert_one_mistake(with_facts((1, CLUB), unknowns=unknowns), 16, words)


def test_an_unsaid_decoy_and_a_shared_about_are_warnings():
    text = with_facts(
        (1, CLUB),
        (2, "key: team, about: the club, value: Pawns, aliases: [P]"),
        unknowns="{key: a, about: a, decoy: Rook}, {key: b, about: b, decoy: p}",
    )
    shared_about, decoy = parse_bible(text).warnings
    assert shared_about.startswith("story.yaml:16: events[3].facts[0].about: The keys 'club' and 'team'")
    assert decoy.startswith("story.yaml:17: unknowns[0].decoy: ")
    assert decoy.endswith("Did you mean 'Rooks'?")


@pytest.mark.parametrize(
    ("typed", "speaker", "warnings"),
    [("", "user", 1), (", speaker: user", "user", 0), (", speaker: assistant", "assistant", 0)],
)
def test_the_persona_says_a_fact_by_default_and_in_a_partners_event_that_is_a_warning(
    typed, speaker, warnings
):
    loaded = parse_bible(
        "persona: {name: Ines, summary: A potter.}\npartner: {name: Rui, summary: A baker.}\n"
        "startDate: 2025-03-01\ntimezone: UTC\nevents:\n"
        f"- {{id: join, dayOffset: 0, title: Rui joins a club, who: partner, facts: [{{{CLUB}{typed}}}]}}\n"
    )
    assert Ledger(loaded.bible).entries[0].speaker == speaker
    assert ["speaker: assistant" in warning for warning in loaded.warnings] == [True] * warnings
