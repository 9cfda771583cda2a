"""Questions that turn on a key's earlier values: the one on a given day, all in order, or a stale one."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import pairwise

from loom_pipeline.checks.values import as_list
from loom_pipeline.hashing import digest
from loom_pipeline.questions.proofs import Proof, together
from loom_pipeline.questions.said_events import DatedEvent
from loom_pipeline.questions.said_facts import UNSAID, KeyHistory
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.question import AnswerPart
from loom_pipeline.story.spell import Spell

_DAY = timedelta(days=1)
# How far past its start the value that still holds is asked about.
_OPEN_SPELL_DAYS = 20
# Each question lists the key's other values, so asking about every spell would grow with their square.
_MOST_SPELLS_ASKED = 12


def as_of_questions(bench: Workbench) -> Iterator[Candidate]:
    seed = bench.plan.settings.seed
    for history in bench.histories("state", "preference"):
        if len(history.spells) > 1 or history.spells[0].ending:
            spells = sorted(history.spells, key=lambda spell: digest(seed, spell.began_by.event_id))
            for spell in spells[:_MOST_SPELLS_ASKED]:
                yield from _value_on_a_day(bench, history, spell)


def history_questions(bench: Workbench) -> Iterator[Candidate]:
    for history in bench.histories("state", "preference"):
        spells = history.spells
        # Whether a value that ends and then comes straight back counts twice is a matter of taste.
        if 1 < len(spells) <= _MOST_SPELLS_ASKED and not any(_is_same(*pair) for pair in pairwise(spells)):
            yield from _values_in_order(bench, history)


def stale_premise_questions(bench: Workbench) -> Iterator[Candidate]:
    for history in bench.histories("state", "preference"):
        *earlier, last = history.spells
        olds = [spell for spell in earlier if not _is_same(spell, last) and bench.facts.stated(spell)]
        if not olds or last.ending:
            continue
        old, about = olds[-1], last.start.about
        proof = together(bench.proofs.of_value(old), bench.proofs.of_current(history))
        if proof is None:
            bench.drop(UNSAID, history.key)
            continue
        yield from bench.make(
            "stale-premise",
            (history.key,),
            bench.if_unambiguous(about, bench.wording.stale_premise(about, old.value, bench.cast)),
            last.value,
            proof,
            events=[entry.event_id for entry in (old.start, *last.rests_on)],
            fact=history.key,
            aliases=history.spellings(last.value),
            superseded=history.values_other_than(last.value),
            also=history.places_giving(last.value),
            verbatim=[old.value],
        )


def _is_same(one: Spell, other: Spell) -> bool:
    return one.value.casefold() == other.value.casefold()


def _values_in_order(bench: Workbench, history: KeyHistory) -> list[Candidate]:
    spells = history.spells
    said = together(*map(bench.proofs.of_start, spells))
    if said is None:
        return bench.drop(UNSAID, history.key)
    order = together(*(_of_succession(bench, history, *pair) for pair in pairwise(spells)))
    if order is None:
        return bench.drop("the chat leaves the order of its values open", history.key)
    values = [spell.value for spell in spells]
    parts = [AnswerPart(value=value, aliases=history.spellings(value)) for value in values]
    return bench.make(
        "history",
        (history.key,),
        bench.wordings("history", history, history.about),
        as_list(values),
        [*said, *order],
        events=[spell.began_by.event_id for spell in spells],
        fact=history.key,
        secrets=[text for part in parts for text in (part.value, *part.aliases)],
        superseded=history.values_other_than(*values),
        parts=parts,
        also=history.places_giving(*values),
    )


def _of_succession(bench: Workbench, history: KeyHistory, earlier: Spell, later: Spell) -> Proof:
    proof = bench.proofs.of_order(earlier.began_by, later.began_by)
    # Whatever its date, the value that holds now comes last.
    return bench.proofs.of_current(history) if proof is None and not later.ending else proof


def _value_on_a_day(bench: Workbench, history: KeyHistory, spell: Spell) -> list[Candidate]:
    bounds = [spell.began_by, spell.end] if spell.end else [spell.began_by]
    said = together(bench.proofs.of_start(spell), bench.proofs.of_end(spell))
    dated = [bench.events.dated[entry.event_id] for entry in bounds if entry.event_id in bench.events.dated]
    if said is None or len(dated) < len(bounds):
        return bench.drop("a value or a date that bounds it was not said")
    subject = (history.key, spell.began_by.event_id)
    draw = bench.random("as-of day", *subject)
    # Asking now and then about the value that still holds keeps "never the latest" from being a winning rule.
    if not spell.end and draw.random() < 0.5:
        return []
    first, last = _certain_days(bench, dated, bench.facts.told(spell.began_by))
    if first > last:
        return []
    # Early in the spell, since the chat may tie the next change to its event only loosely.
    day = first + timedelta(days=draw.randint(0, (last - first).days // 2))
    if day > bench.transcript.event_sessions[-1].start.date():
        return []
    written = bench.plan.language.time.answer(day, "day")
    return bench.make(
        "as-of",
        subject,
        bench.wordings("as-of", history, spell.start.about, written),
        spell.value,
        [*said, *(each.passage for each in dated)],
        events=[entry.event_id for entry in bounds],
        fact=history.key,
        aliases=history.spellings(spell.value),
        superseded=history.values_other_than(spell.value),
        also=history.places_giving(spell.value),
        verbatim=[written],
    )


def _certain_days(bench: Workbench, dated: list[DatedEvent], session: int) -> tuple[date, date]:
    """The days inside the spell on any reading of its dates, from the day it was told where that is one."""
    first = dated[0].last + _DAY
    told = bench.transcript.sessions[session].start.date()
    last = dated[1].first - _DAY if dated[1:] else first + _OPEN_SPELL_DAYS * _DAY
    return told if first < told <= last else first, last
