"""Questions about a state or a preference: its only value, its latest, or the one on a given day."""

from datetime import date, timedelta

from loom_pipeline.hashing import digest
from loom_pipeline.questions.said_events import DatedEvent
from loom_pipeline.questions.said_facts import KeyHistory, Spell
from loom_pipeline.questions.transcript import TurnSpan
from loom_pipeline.questions.workbench import ONE_SESSION, UNSAID, Candidate, Workbench
from loom_pipeline.story.ledger import LedgerEntry
from loom_pipeline.story.question import QuestionType

_DAY = timedelta(days=1)
# How far past its start the value that still holds is asked about.
_OPEN_SPELL_DAYS = 20
# Each question lists the key's other values, so asking about every spell would grow with their square.
_MOST_SPELLS_ASKED = 12


def value_questions(bench: Workbench, history: KeyHistory) -> list[Candidate]:
    spells = history.spells
    if len(spells) == 1 and not spells[0].end:
        return _only_value(bench, history, spells[0])
    found = _latest_value(bench, history) if spells and not spells[-1].end else []
    seed = bench.plan.settings.seed
    for spell in sorted(spells, key=lambda spell: digest(seed, spell.start.event_id))[:_MOST_SPELLS_ASKED]:
        found += _value_on_a_day(bench, history, spell)
    return found


def single_hop_type(entry: LedgerEntry) -> QuestionType:
    if entry.speaker == "assistant":
        return "assistant-fact"
    return "preference" if entry.kind == "preference" else "fact"


def _only_value(bench: Workbench, history: KeyHistory, spell: Spell) -> list[Candidate]:
    if not (stated := bench.facts.stated(spell)):
        bench.drop(UNSAID, history.key)
        return []
    entry, passage = stated
    wordings = bench.wordings("value", history, entry.about)
    speaker = bench.speakers[entry.speaker]
    if not speaker.is_person and len(bench.keys_asked_by(entry.about)) == 1:
        # False premises are worded this way too.
        wordings[-1] = [*wordings[-1], *bench.wording.given_by(speaker, entry.about, entry.value, bench.cast)]
    return _make(bench, single_hop_type(entry), history, entry, wordings, [passage], [entry])


def _latest_value(bench: Workbench, history: KeyHistory) -> list[Candidate]:
    *earlier, latest = history.spells
    new = bench.facts.stated(latest)
    others = [spell for spell in earlier if spell.value.casefold() != latest.value.casefold()]
    olds = [old for spell in others if (old := bench.facts.stated(spell))]
    if not new or (others and not olds):
        bench.drop(UNSAID, history.key)
        return []
    olds = [old for old in olds if old[1].place.session != new[1].place.session]
    if not olds:
        bench.drop(ONE_SESSION)
        return []
    (old_entry, old_passage), (entry, passage) = olds[-1], new
    wordings = bench.wordings("current", history, entry.about)
    return _make(bench, "update", history, entry, wordings, [old_passage, passage], [old_entry, entry])


def _value_on_a_day(bench: Workbench, history: KeyHistory, spell: Spell) -> list[Candidate]:
    bounds = [spell.start, spell.end] if spell.end else [spell.start]
    said = [passage for entry in bounds if (passage := bench.facts.confirmed(entry))]
    dated = [bench.events.dated[entry.event_id] for entry in bounds if entry.event_id in bench.events.dated]
    if not len(bounds) == len(said) == len(dated):
        bench.drop("a value or a date that bounds it was not said")
        return []
    draw = bench.random("as-of day", history.key, spell.start.event_id)
    # Asking now and then about the value that still holds keeps "never the latest" from being a winning rule.
    if not spell.end and draw.random() < 0.5:
        return []
    first, last = _certain_days(bench, dated, said[0])
    if first > last:
        return []
    # Early in the spell, since the chat may tie the next change to its event only loosely.
    day = first + timedelta(days=draw.randint(0, (last - first).days // 2))
    if day > bench.transcript.event_sessions[-1].start.date():
        return []
    written = bench.plan.language.time.answer(day, "day")
    wordings = bench.wordings("as-of", history, spell.start.about, written)
    passages = [*said, *(each.passage for each in dated)]
    return _make(bench, "as-of", history, spell.start, wordings, passages, bounds)


def _certain_days(bench: Workbench, dated: list[DatedEvent], said: TurnSpan) -> tuple[date, date]:
    """The days inside the spell on any reading of its dates, from the day it was told where that is one."""
    first = dated[0].last + _DAY
    told = bench.transcript.sessions[said.place.session].start.date()
    last = dated[1].first - _DAY if dated[1:] else first + _OPEN_SPELL_DAYS * _DAY
    return told if first < told <= last else first, last


def _make(
    bench: Workbench,
    kind: QuestionType,
    history: KeyHistory,
    entry: LedgerEntry,
    wordings: list[list[str]],
    passages: list[TurnSpan],
    about_entries: list[LedgerEntry],
) -> list[Candidate]:
    return bench.make(
        kind,
        (history.key, entry.event_id) if kind == "as-of" else (history.key,),
        wordings,
        entry.value,
        passages,
        events=[each.event_id for each in about_entries],
        fact=history.key,
        aliases=history.spellings(entry.value),
        superseded=history.values_other_than(entry.value),
        also=history.places_giving(entry.value),
    )
