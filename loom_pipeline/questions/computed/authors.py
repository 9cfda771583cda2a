"""The bible's own `questions`, with the turns that say their facts and events as evidence."""

from collections.abc import Iterator
from functools import cache

from loom_pipeline.checks.event_naming import names_event
from loom_pipeline.questions.computed.plans import due_date
from loom_pipeline.questions.computed.unanswerable import decoy_finder
from loom_pipeline.questions.proofs import Proof, together
from loom_pipeline.questions.transcript import TurnRef, TurnSpan
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.bible import AuthorQuestion, Unknown
from loom_pipeline.story.parsing.mistakes import quote


def author_questions(bench: Workbench) -> Iterator[Candidate]:
    seen = set()
    finder = cache(lambda: decoy_finder(bench))
    for own in bench.plan.bible.questions:
        name = quote(own.question)
        if bench.plain(own.question) in seen:
            bench.drop("the bible asks it twice", name)
            continue
        seen.add(bench.plain(own.question))
        facts = (_of_fact(bench, key) for key in own.facts)
        proof = together(*facts, *(_of_event(bench, event_id) for event_id in own.events))
        decoy = own.decoy
        if not (own.facts or own.events):
            # Harnesses need a decoy and a cited turn, even where nothing in the chat bears on the question.
            found = finder()(Unknown(key="custom", about=own.question, decoy=decoy)) or _any_event(bench)
            proof, decoy = ([found[1]], decoy or found[0]) if found else (None, decoy)
        if not proof:
            bench.drop("a fact or an event that it lists was not plainly said", name)
            continue
        entries = [entry for key in own.facts for entry in bench.facts.histories[key].entries]
        yield from bench.make(
            "custom",
            (name, own.question),
            [[" ".join(own.question.split())]],
            own.answer or decoy or _decoy(bench, own),
            proof,
            events=[*own.events, *(entry.event_id for entry in entries)],
            fact=own.facts[0] if len(own.facts) == 1 else None,
            aliases=own.aliases,
            # "Is it the red or the blue one?" is the author's to ask.
            secrets=(),
            source="author",
            category=own.asked_category,
        )


def _of_fact(bench: Workbench, key: str) -> Proof:
    """All that happens to the key, since code cannot tell which of its values the author means."""
    history = bench.facts.histories.get(key)
    if not history or history.doubt:
        return None
    if history.forgotten_by:
        # Only its `forgotten` question may quote the value.
        return bench.facts.all_spans([history.forgotten_by])
    ends = map(bench.proofs.of_end, history.spells)
    waiting = bench.facts.all_spans(bench.facts.timeline.waiting_rules(key))
    return together(*map(bench.proofs.of_value, history.spells), *ends, waiting)


def _of_event(bench: Workbench, event_id: str) -> Proof:
    if dated := bench.events.dated.get(event_id):
        return [dated.passage]
    session = bench.transcript.sessions.get(bench.plan.calendar.told_in[event_id].index)
    for position, turn in enumerate(session.turns) if session else ():
        is_tellers = turn.speaker == bench.plan.events[event_id].teller
        if session and is_tellers and names_event(bench.plan, event_id, turn.text):
            return [TurnSpan(TurnRef(session.index, position), 0, len(turn.text))]
    return None


def _any_event(bench: Workbench) -> tuple[str, TurnSpan] | None:
    told = ((bench.plan.events[name].title, dated.passage) for name, dated in bench.events.dated.items())
    return next((each for each in told if not bench.forgotten.are_in(each[0])), None)


def _decoy(bench: Workbench, own: AuthorQuestion) -> str:
    if not own.facts:
        return bench.plan.events[own.events[0]].title
    history = bench.facts.histories[own.facts[0]]
    if history.forgotten_by:
        return bench.plan.events[history.forgotten_by.event_id].title
    if history.kind == "plan":
        return due_date(bench, history.spells[-1])
    return history.spells[-1].value if history.spells else history.entries[-1].value
