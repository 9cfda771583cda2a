"""Questions about a list: its members at the end of the story, and their number."""

from loom_pipeline.checks.values import as_list
from loom_pipeline.questions.said_facts import KeyHistory
from loom_pipeline.questions.workbench import ONE_SESSION, UNSAID, Candidate, Workbench

# Beyond these, an answer is no longer short, and a second look no longer bounded.
_MOST_MEMBERS_LISTED = 12
_MOST_CHANGES_COUNTED = 40


def list_questions(bench: Workbench, history: KeyHistory) -> list[Candidate]:
    changes = [entry for spell in history.spells for entry in (spell.start, spell.end) if entry]
    passages = [passage for entry in changes if (passage := bench.facts.confirmed(entry))]
    if len(passages) < len(changes):
        bench.drop(UNSAID, history.key)
        return []
    members = [spell.value for spell in history.spells if not spell.end]
    sessions = [{place.session for place in history.places_giving(member)} for member in members]
    if not members or set.intersection(*sessions):
        bench.drop(ONE_SESSION, history.key)
        return []
    if len(changes) > _MOST_CHANGES_COUNTED:
        bench.drop("the list is too long", history.key)
        return []
    about = history.entries[0].about
    spellings = [text for member in members for text in (member, *history.spellings(member))]
    events = [entry.event_id for entry in sorted(changes, key=lambda entry: entry.day_offset)]
    topics = (about, *members)
    found = bench.make(
        "count",
        (history.key,),
        bench.wordings("count", history, about),
        str(len(members)),
        passages,
        events=events,
        fact=history.key,
        also=history.places_giving(*members),
        topics=topics,
    )
    if len(members) > _MOST_MEMBERS_LISTED:
        return found
    return found + bench.make(
        "list",
        (history.key,),
        bench.wordings("members", history, about),
        as_list(members),
        passages,
        events=events,
        fact=history.key,
        secrets=spellings,
        superseded=history.values_other_than(*members),
        also=history.places_giving(*members),
        topics=topics,
    )
