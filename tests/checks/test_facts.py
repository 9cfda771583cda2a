import json

import pytest

from loom_pipeline.checks.facts import confirming_turns
from loom_pipeline.checks.statements import check_facts
from loom_pipeline.checks.values import ValueFinder, apply_labels
from loom_pipeline.languages import get_language
from loom_pipeline.story.session import AgentTrace, Analysis, TimeMention, Turn, ValueLabel
from tests.sample_corpus import draft_plan


def fact(key, value, about):
    return {"key": key, "value": value, "about": about}


EVENTS = [
    ("Ines signs a lease", [fact("rent", "640 euros", "the rent"), fact("home", "Porto", "Ines's city")]),
    ("Ines renews", [fact("rent", "700 euros", "the rent"), fact("kilns", "2", "the number of kilns")]),
    ("Ines travels", [fact("isle", "Porto Santo", "the island"), fact("fare", "640 euros", "the fare")]),
]
PLAN = draft_plan(
    json.dumps(
        {
            "persona": {"name": "Ines", "summary": "A potter in Porto."},
            "startDate": "2025-03-01",
            "timezone": "UTC",
            "events": [
                {"id": f"e{n}", "dayOffset": n * 30, "title": title, "facts": facts}
                for n, (title, facts) in enumerate(EVENTS)
            ],
        }
    ),
    filler=6,
)
FINDER = ValueFinder(PLAN)
FIRST, SECOND, _ = (brief for brief in PLAN.briefs if not brief.is_filler)
FILLER = [brief for brief in PLAN.briefs if brief.is_filler][-1]
FIRST_SAID = "The rent is 640 euros. I live in Porto."
SECOND_SAID = "The rent is 700 euros. I have 2 kilns."


def chat(*texts, stance=None, agent=None):
    turns = FINDER.mark(
        [
            Turn(speaker=FIRST.speaker_of(n), text=text, at=FIRST.start, agent=agent if n % 2 else None)
            for n, text in enumerate(texts)
        ]
    )
    labels = [
        ValueLabel(turn=n, key=mention.key, value=mention.value, stance=stance)
        for n, turn in enumerate(turns)
        for mention in turn.values
        if stance
    ]
    return apply_labels(turns, Analysis(focus="", summary="", labels=labels))


def verdicts(brief, turns):
    return [(f.code, f.severity, bool(f.correction)) for f in check_facts(PLAN, brief, turns)]


def test_the_longest_value_wins_and_a_shared_value_goes_to_its_topic():
    assert [m.key for m in FINDER.find("Porto Santo, then Porto")] == ["isle", "home"]
    assert [m.key for m in FINDER.find("The fare was 640 euros")] == ["fare"]
    assert [m.key for m in FINDER.find("It was 640 euros")] == ["rent", "fare"]
    assert FINDER.mask("It was 640 euros in Porto.") == "It was […] in […]."


def test_an_everyday_value_counts_only_near_its_topic_and_never_in_a_time_phrase():
    assert not FINDER.find("I ate 2 eggs")
    assert chat("Hello", "How many kilns?", "Just 2.")[2].values
    times = (TimeMention(event_id="e1", phrase="on 2 March", start=13),)
    turn = Turn(speaker="user", text="A kiln came, on 2 March.", at=FIRST.start, times=times)
    assert FINDER.find(turn.text) and not FINDER.mark([turn])[0].values


@pytest.mark.parametrize("stance", [None, "asserted"])
@pytest.mark.parametrize(
    ("texts", "codes"),
    [
        ([FIRST_SAID], []),
        (["I live in Porto. She doubled the rent."], ["fact-unsaid"]),
        (["I live in Porto.", "The rent is 640 euros."], ["fact-speaker"]),
        (["I live in Porto. The rent might be 640 euros."], ["fact-unconfirmed"]),
        ([f"{FIRST_SAID} Sorry, the rent is not 640 euros."], ["fact-unconfirmed"]),
        ([FIRST_SAID, "It could reach 700 euros."], ["fact-early"]),
    ],
)
def test_findings_before_and_after_a_credulous_analysis(texts, codes, stance):
    assert verdicts(FIRST, chat(*texts, stance=stance)) == [(code, "warning", True) for code in codes]


def test_confirming_needs_the_speaker_the_analyzer_and_the_text():
    rent = PLAN.ledger.entries[0]
    assert confirming_turns(get_language("en"), rent, chat(FIRST_SAID, FIRST_SAID, stance="asserted")) == [0]
    assert confirming_turns(get_language("en"), rent, chat(FIRST_SAID)) == []
    assert confirming_turns(get_language("en"), rent, chat(FIRST_SAID, stance="past")) == []
    assert (
        confirming_turns(get_language("en"), rent, chat(FIRST_SAID, stance="asserted"), outdated=True) == []
    )
    assert confirming_turns(get_language("en"), rent, chat("Is the rent 640 euros?", stance="asserted")) == []


def test_a_correction_does_not_say_what_an_early_value_is():
    (finding,) = check_facts(PLAN, FIRST, chat(FIRST_SAID, "I hear Porto Santo is lovely."))
    assert not {"island", "later", "future", "yet", "before"} & set(finding.correction.split())


def test_a_value_told_under_another_key_is_no_leak():
    assert verdicts(SECOND, chat(SECOND_SAID, "Hi", "It was 640 euros once.")) == []


def test_a_superseded_value_put_as_current():
    turns = chat(SECOND_SAID, "So your rent is 640 euros.", stance="asserted")
    assert verdicts(SECOND, turns) == [("fact-superseded", "warning", True)]


def test_filler_fails_for_a_ledger_value_but_not_for_chance_or_the_personas_own_words():
    assert verdicts(FILLER, chat("My rent is 700 euros.")) == [("filler-fact", "error", True)]
    assert verdicts(FILLER, chat("Her sofa was 700 euros.", stance="unrelated")) == []
    assert verdicts(FILLER, chat("It rains in Porto, and 2 of the kilns in the museum leak.")) == []


def test_an_agents_turn_is_never_an_error_or_corrected():
    turns = chat("Hello", "Rents run to 700 euros.", agent=AgentTrace())
    assert verdicts(FILLER, turns) == [("filler-fact", "warning", False)]
