import pytest

from loom_pipeline.review.decisions import Review
from loom_pipeline.review.entries import TurnEdit
from loom_pipeline.review.turn_edits import shows_edit
from loom_pipeline.story.session import AgentTrace, RawTurn
from loom_pipeline.timeline.rendering import render_turns
from tests.sample_corpus import draft_plan

BIBLE = """
persona: {name: Ines, summary: A potter.}
startDate: "2025-03-01"
timezone: Europe/Lisbon
events:
  - {id: lease, dayOffset: DAY, title: Ines signs a lease}
  - {id: kiln, dayOffset: 90, title: Ines buys a kiln}
"""
RAW = RawTurn(speaker="user", text="I signed the lease {{when:lease}}, you know.")


def shown(*edits, lease_day=0, raw=RAW):
    """The turn as published in the kiln's session."""
    plan = draft_plan(BIBLE.replace("DAY", str(lease_day)))
    brief = plan.briefs[1]
    edited = Review(edits).edit_turns("kiln", "v1", [raw], render_turns(plan, brief, [raw]))
    return render_turns(plan, brief, edited)[0]


def edit(turn, old, new, /, **other):
    times = [{"event": time.event_id, "phrase": time.phrase} for time in turn.times]
    fields = {"session": "kiln", "version": "v1", "turn": 1, "was": turn.text, "times": times}
    return TurnEdit(action="edit", text=turn.text.replace(old, new), **fields | other)


def test_an_edit_is_published_as_typed_and_keeps_its_time_phrase():
    made = edit(shown(), "you know", "{really} {{when:kiln}}")
    assert shown(made).text == made.text
    assert [time.event_id for time in shown(made).times] == ["lease"]


def test_a_second_round_builds_on_the_first_and_both_follow_a_moved_event():
    first = edit(shown(), "you know", "at last")
    second = edit(shown(first), "I signed", "We signed")
    for day in (0, 5):
        turn = shown(first, second, lease_day=day)
        assert turn.text == f"We signed the lease {shown(lease_day=day).times[0].phrase}, at last."
        assert shows_edit(turn, second) and not shows_edit(turn, first)
    assert shown().text != shown(lease_day=5).text


def test_a_date_in_the_reviewers_own_words_is_dropped_when_its_event_moves():
    first = edit(shown(), shown().times[0].phrase, "on the first day of March")
    second = edit(shown(first), "you know", "at last")
    assert shown(first, second).text == "I signed the lease on the first day of March, at last."
    assert shown(first, second, lease_day=5) == shown(lease_day=5)


def test_the_later_of_two_edits_holds():
    assert shown(edit(shown(), "you know", "one"), edit(shown(), "you know", "two")).text.endswith("two.")


@pytest.mark.parametrize("other", [{"version": "v0"}, {"was": "Other words."}, {"turn": 9}, {"session": "x"}])
def test_an_edit_of_other_text_is_not_applied(other):
    assert shown(edit(shown(), "you know", "at last", **other)) == shown()


def test_an_agents_turn_holds_no_markup():
    raw = RawTurn(speaker="assistant", text="Use {braces}.", agent=AgentTrace())
    assert shown(edit(shown(raw=raw), "Use", "Try"), raw=raw).text == "Try {braces}."
