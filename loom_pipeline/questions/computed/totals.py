"""Questions about an amount's sum: over the whole story, and over a year or a month."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from loom_pipeline.hashing import digest
from loom_pipeline.questions.proofs import Proof, together
from loom_pipeline.questions.said_facts import UNSAID, KeyHistory
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.amounts import total_of
from loom_pipeline.story.statement import LedgerEntry

_MOST_PERIODS_OF_A_LENGTH = 3
# A year, or a year and a month.
Period = tuple[int, ...]


def total_questions(bench: Workbench) -> Iterator[Candidate]:
    for history in bench.histories("amount"):
        entries = [spell.start for spell in history.spells]
        yield from _total(bench, history, entries, bench.facts.all_spans(entries))
        seen = {tuple(entries)}
        for length in (2, 1):
            for period, inside in _periods(bench, entries, length):
                if tuple(inside) not in seen:
                    seen.add(tuple(inside))
                    yield from _total_in_period(bench, history, period, inside)


def _periods(
    bench: Workbench, entries: Sequence[LedgerEntry], length: int
) -> list[tuple[Period, list[LedgerEntry]]]:
    inside: dict[Period, list[LedgerEntry]] = defaultdict(list)
    for entry in entries:
        inside[_period(bench.plan.calendar.event_dates[entry.event_id], length)].append(entry)
    several = [(period, own) for period, own in inside.items() if len(set(map(bench.facts.told, own))) > 1]
    several.sort(key=lambda each: digest(bench.plan.settings.seed, "total", each[0]))
    return several[:_MOST_PERIODS_OF_A_LENGTH]


def _period(day: date, length: int) -> Period:
    return (day.year, day.month)[:length]


def _total_in_period(
    bench: Workbench, history: KeyHistory, period: Period, inside: list[LedgerEntry]
) -> list[Candidate]:
    """Every occurrence must be inside or outside on any reading of what the chat says of its date."""
    dates, length = [], len(period)
    for entry in (spell.start for spell in history.spells):
        dated = bench.events.dated.get(entry.event_id)
        told_on = bench.plan.calendar.told_in[entry.event_id].start.date()
        first, last = (dated.first, min(dated.last, told_on)) if dated else (date.min, told_on)
        if dated and _period(first, length) == period == _period(last, length):
            dates.append(dated.passage)
        elif _period(first, length) <= period <= _period(last, length):
            return bench.drop("the chat does not say which amounts fall in the period")
    first_day = bench.plan.calendar.event_dates[inside[0].event_id]
    written = (
        bench.plan.language.time.answer(first_day, "month") if length == 2 else bench.wording.year(period[0])
    )
    return _total(bench, history, inside, together(bench.facts.all_spans(inside), dates), written)


def _total(
    bench: Workbench, history: KeyHistory, entries: list[LedgerEntry], proof: Proof, period: str = ""
) -> list[Candidate]:
    # Two equal amounts in one session need a mention each.
    if proof is None or len(set(map(bench.facts.confirmed, entries))) < len(entries):
        return bench.drop(UNSAID, history.key)
    return bench.make(
        "total",
        (history.key, period),
        bench.wordings("total", history, history.about, period),
        total_of([entry.value for entry in entries]),
        proof,
        events=[entry.event_id for entry in entries],
        fact=history.key,
        verbatim=[period] if period else (),
    )
