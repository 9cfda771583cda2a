"""Questions about a list: its members at the end of the story, and their number."""

from collections.abc import Iterator

from loom_pipeline.checks.values import as_list
from loom_pipeline.questions.said_facts import UNSAID, KeyHistory
from loom_pipeline.questions.transcript import TurnSpan
from loom_pipeline.questions.workbench import ONE_SESSION, Candidate, Workbench

# Beyond these, an answer is no longer short, and a second look no longer bounded.
_MOST_MEMBERS_LISTED = 12
_MOST_CHANGES_COUNTED = 40


def list_questions(bench: Workbench) -> Iterator[Candidate]:
    for history, members, proof, events in _proven_lists(bench):
        if len(members) <= _MOST_MEMBERS_LISTED:
            yield from bench.make(
                "list",
                (history.key,),
                bench.wordings("members", history, history.about),
                as_list(members),
                proof,
                events=events,
                fact=history.key,
                secrets=[text for member in members for text in (member, *history.spellings(member))],
                superseded=history.values_other_than(*members),
                also=history.places_giving(*members),
                topics=(history.about, *members),
            )


def count_questions(bench: Workbench) -> Iterator[Candidate]:
    for history, members, proof, events in _proven_lists(bench):
        yield from bench.make(
            "count",
            (history.key,),
            bench.wordings("count", history, history.about),
            str(len(members)),
            proof,
            events=events,
            fact=history.key,
            also=history.places_giving(*members),
            topics=(history.about, *members),
        )


def _proven_lists(bench: Workbench) -> Iterator[tuple[KeyHistory, list[str], list[TurnSpan], list[str]]]:
    """Each list with its present members, and the turns and events of all its changes."""
    for history in bench.histories("list"):
        changes = [entry for spell in history.spells for entry in (spell.start, spell.end) if entry]
        proof = bench.facts.all_spans(changes)
        members = [spell.value for spell in history.spells if not spell.end]
        sessions = [{place.session for place in history.places_giving(member)} for member in members]
        if proof is None:
            bench.drop(UNSAID, history.key)
        elif not members or set.intersection(*sessions):
            bench.drop(ONE_SESSION, history.key)
        elif len(changes) > _MOST_CHANGES_COUNTED:
            bench.drop("the list is too long", history.key)
        else:
            changes.sort(key=lambda entry: entry.day_offset)
            yield history, members, proof, [entry.event_id for entry in changes]
