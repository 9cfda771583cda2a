"""Questions about the calendar: when an event was, which of two came first, and the days between."""

from collections.abc import Sequence
from math import ceil

from loom_pipeline.hashing import digest
from loom_pipeline.questions.said_events import DatedEvent
from loom_pipeline.questions.workbench import AMBIGUOUS, Candidate, Workbench

# How many neighbours in time an event may be paired with.
_REACH = 8
_PAIRS_PER_LATE_EVENT = 2
_EVENTS_PER_PLAIN_ORDER_QUESTION = 5

Pair = tuple[DatedEvent, DatedEvent]


def when_questions(bench: Workbench) -> list[Candidate]:
    for session in bench.transcript.event_sessions:
        for event_id in session.event_ids:
            if event_id not in bench.events.names:
                bench.drop(AMBIGUOUS, event_id)
            elif event_id not in bench.events.dated:
                bench.drop("no one turn names the event and says when it was", event_id)
    return [found for dated in bench.events.named for found in _when(bench, dated)]


def order_questions(bench: Workbench) -> list[Candidate]:
    return [found for pair in _order_pairs(bench, bench.events.named) for found in _order(bench, *pair)]


def duration_questions(bench: Workbench) -> list[Candidate]:
    return [found for pair in _duration_pairs(bench.events.named) for found in _duration(bench, *pair)]


def _when(bench: Workbench, dated: DatedEvent) -> list[Candidate]:
    event, language = dated.event, bench.plan.language
    name = bench.events.names[event.id]
    if any(mention.allows(dated.day) for mention in language.dates.find(name.label or name.title, dated.day)):
        bench.drop("it would hold its own answer", event.id)
        return []
    answer = language.time.answer(dated.day, event.precision)
    return bench.make(
        "when",
        (event.id,),
        [bench.wording.when(name, event.precision, bench.cast)],
        answer,
        [dated.passage],
        events=[event.id],
        # "The June party" gives its month away, even without the year.
        secrets=answer.split()[:1] if event.precision == "month" else None,
        also=dated.other_places,
    )


def _order_pairs(bench: Workbench, events: Sequence[DatedEvent]) -> list[Pair]:
    """Pairs told in the wrong order, and about as many others, so that the order of telling is no guide."""
    reversed_pairs: list[Pair] = []
    plain_pairs: list[Pair] = []
    for place, earlier in enumerate(events):
        later = [other for other in events[place + 1 : place + 1 + _REACH] if earlier.last < other.first]
        told_before = [other for other in later if other.passage < earlier.passage]
        reversed_pairs += [(earlier, other) for other in told_before[:_PAIRS_PER_LATE_EVENT]]
        # Common sense puts a cause before its effect.
        later.sort(key=lambda other: earlier.event.id in other.event.caused_by)
        plain_pairs += [(earlier, other) for other in later if other.passage > earlier.passage][:1]
    wanted = max(len(reversed_pairs), ceil(len(events) / _EVENTS_PER_PLAIN_ORDER_QUESTION))
    plain_pairs.sort(key=lambda pair: digest(bench.plan.settings.seed, "order", pair[0].event.id))
    return reversed_pairs + plain_pairs[:wanted]


def _order(bench: Workbench, earlier: DatedEvent, later: DatedEvent) -> list[Candidate]:
    subject = sorted((earlier.event.id, later.event.id))
    shown = bench.random("order shown", *subject).sample(subject, 2)
    names = bench.events.names
    name = names[earlier.event.id]
    return bench.make(
        "order",
        subject,
        [bench.wording.order(names[shown[0]], names[shown[1]], bench.cast)],
        name.label or name.title,
        [earlier.passage, later.passage],
        events=shown,
        secrets=(),
        also=earlier.other_places + later.other_places,
    )


def _duration_pairs(events: Sequence[DatedEvent]) -> list[Pair]:
    """Each event with its latest cause, else with the event before it."""
    exact = [dated for dated in events if dated.event.precision == "day"]
    by_id = {dated.event.id: dated for dated in exact}
    pairs = []
    for place, later in enumerate(exact):
        causes = [by_id[cause] for cause in later.event.caused_by if cause in by_id]
        before = [dated for dated in causes or exact[max(0, place - _REACH) : place] if dated.day < later.day]
        if before:
            pairs.append((max(before, key=lambda dated: dated.day), later))
    return pairs


def _duration(bench: Workbench, earlier: DatedEvent, later: DatedEvent) -> list[Candidate]:
    subject = (earlier.event.id, later.event.id)
    return bench.make(
        "duration",
        subject,
        [bench.wording.duration(bench.events.names[subject[0]], bench.events.names[subject[1]], bench.cast)],
        bench.plan.language.time.days((later.day - earlier.day).days),
        [earlier.passage, later.passage],
        events=subject,
        also=earlier.other_places + later.other_places,
    )
