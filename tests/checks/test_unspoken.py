"""Chats that give away what must stay unspoken, and statements in wordings that no frame of ours has."""

import pytest

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.checks.statements import confirming_spans, spoiled_keys
from loom_pipeline.generation.forgetting import without_forgotten
from loom_pipeline.story.bible import Condition, Fact
from loom_pipeline.story.session import Analysis, Confirmation, Observation, RawTurn, Session, ValueLabel
from tests.timeline.plans import event, plan

STORY = plan(
    [
        event(
            "rent",
            0,
            facts=[
                Fact(key="studio", about="the town of the studio", value="Gaia"),
                Fact(key="parking", about="the parking space", value="bay 14", depends_on="studio"),
                Fact(
                    key="bus",
                    about="the bus",
                    value="route 502",
                    condition=Condition(key="studio", value="Maia"),
                ),
                Fact(key="debt", about="the overdraft", value="3,870 euros"),
                Fact(key="clay", about="the spending on clay", value="42 euros", kind="amount"),
                Fact(key="allergy", about="her father's allergy", value="penicillin"),
            ],
        ),
        event(
            "fix",
            30,
            facts=[
                Fact(key="allergy", value="sulfa drugs", change="corrected"),
                Fact(key="check", about="the kiln inspection", kind="plan", due_offset=65),
            ],
        ),
        event("move", 60, facts=[Fact(key="studio", value="Maia"), Fact(key="debt", change="forgotten")]),
        event("later", 90),
        event("park", 120, facts=[Fact(key="parking", value="bay 14")]),
    ],
    turns=2,
)


def session_of(index, text, reply="I see.", stance="asserted", **marks):
    checker, brief = SessionChecker(STORY), STORY.briefs[index]
    raw = [RawTurn(speaker="user", text=text), RawTurn(speaker="assistant", text=reply)]
    labels = [
        ValueLabel(turn=n, key=mention.key, value=mention.value, stance=stance)
        for n, turn in enumerate(checker.read(brief, raw))
        for mention in turn.values
    ]
    analysis = Analysis(focus="", summary="", labels=labels, **marks)
    report = checker.check(brief, raw, analysis)
    fields = {"index": index, "number": 1, "key": brief.key, "version": "", "event_ids": [brief.key]}
    return Session(turns=report.turns, analysis=analysis, **fields), report


@pytest.mark.parametrize(
    ("text", "marks", "spoiled", "finding"),
    [
        ("I miss bay 14.", {}, {"parking": "settled"}, ("fact-settled", "warning")),
        ("I take route 502.", {}, {"bus": "settled"}, ("fact-settled", "warning")),
        ("I lost my space.", {"settled": ["parking"]}, {"parking": "settled"}, ("fact-settled", "warning")),
        ("Those 3870 euros!", {}, {"debt": "leaked"}, ("fact-forgotten", "error")),
        ("Clay was 42 euros.", {}, {"clay": "extra-amount"}, ("amount-extra", "warning")),
        (
            "Clay was 9 euros.",
            {"unplanned": ["clay"]},
            {"clay": "extra-amount"},
            ("fact-unplanned", "warning"),
        ),
    ],
)
def test_a_slip_spoils_its_key(text, marks, spoiled, finding):
    session, report = session_of(3, text, **marks)
    assert spoiled_keys(STORY, session) == spoiled
    assert [(each.code, each.severity) for each in report.facts] == [finding]


@pytest.mark.parametrize(
    ("index", "text"), [(1, "I park in bay 14, and owe 3,870 euros."), (4, "It's bay 14.")]
)
def test_a_value_may_be_said_before_its_silence_and_once_it_is_restored(index, text):
    assert spoiled_keys(STORY, session_of(index, text)[0]) == {}


@pytest.mark.parametrize(
    ("index", "fact", "text", "is_proven"),
    [
        (0, 1, "I get bay 14, if I keep the studio. No studio, no space.", True),
        (0, 1, "The space comes with the studio.", False),
        (0, 2, "Should the studio ever end up in Maia, it's route 502 for me.", True),
        (0, 2, "If I move, it's route 502 for me.", False),
        (1, 0, "I was wrong about Dad, it's sulfa drugs, I got that wrong.", True),
        (1, 0, "Was I wrong, is it sulfa drugs?", False),
        (1, 1, "They inspect the kiln on May 7th.", True),
        (1, 1, "They inspect the kiln on the 7th.", False),
        (1, 1, "They inspect the kiln on 8 May.", False),
        (2, 1, "Wipe that money business from your memory, please.", True),
    ],
)
def test_a_proof_needs_both_the_words_and_the_analyzer(index, fact, text, is_proven):
    entry = STORY.ledger.of_event(STORY.briefs[index].key)[fact]

    def spans(*turns):
        confirmations = [Confirmation(fact=fact, turn=turn) for turn in turns]
        return confirming_spans(STORY, entry, session_of(index, text, confirmations=confirmations)[0])

    assert spans(0) == (((0, 0, len(text)),) if is_proven else ())
    assert spans() == spans(1) == ()


def test_an_analysis_loses_a_forgotten_value_from_the_request_on():
    owes = "Ines owes 3,870 euros."
    said = [Observation(speaker="user", text=text, turn=0) for text in (owes, "Ines makes pots.")]
    analysis = Analysis(focus=owes, summary=owes, open_loops=[owes], observations=said)
    before, after = (
        without_forgotten(STORY, SessionChecker(STORY).values, b, analysis) for b in STORY.briefs[1:3]
    )
    assert before == analysis
    assert "3,870" not in after.model_dump_json()
    assert after.observations == (said[1],)
