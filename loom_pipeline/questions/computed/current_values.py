"""The one question about each key's present value. Its type says what makes it hard; its wording does not."""

from collections.abc import Iterator, Sequence

from loom_pipeline.languages.question_wording import Ask
from loom_pipeline.questions.computed.giveaways import with_frame
from loom_pipeline.questions.computed.plans import due_date
from loom_pipeline.questions.proofs import Proof, together
from loom_pipeline.questions.said_facts import UNSAID, KeyHistory
from loom_pipeline.questions.transcript import TurnSpan
from loom_pipeline.questions.workbench import ONE_SESSION, Candidate, Workbench
from loom_pipeline.story.amounts import total_of
from loom_pipeline.story.question import AnswerPart, QuestionType
from loom_pipeline.story.spell import Spell
from loom_pipeline.story.statement import LedgerEntry


def current_type(history: KeyHistory) -> QuestionType | None:
    if history.doubt or not history.spells:
        return None
    if history.forgotten_by:
        return "forgotten"
    if not history.is_single_valued:
        return None
    if history.disputed_by:
        return "disputed"
    last = history.spells[-1]
    if last.ending:
        return "lapsed"
    if not last.is_said:
        return "cascade"
    if last.corrects:
        return "corrected"
    if len(history.spells) > 1:
        return "update"
    if last.start.speaker == "assistant":
        return "assistant-fact"
    return "preference" if history.kind == "preference" else "fact"


def current_wordings(bench: Workbench, history: KeyHistory, about: str) -> list[list[str]]:
    """As a `fact` question if the key only ever had one true value, else as an `update` question."""
    last = history.spells[-1]
    has_changed = len(history.spells) > 1 or last.trigger or (last.ending and not history.forgotten_by)
    if not has_changed or history.disputed_by:
        return bench.wordings("value", history, about)
    wordings = bench.wordings("current" if current_type(history) == "update" else "standing", history, about)
    if any(entry.question for entry in history.entries) and not any(wordings[:-1]):
        bench.passed_over.add(history.key)
    return wordings


def only_value_questions(bench: Workbench, kind: QuestionType) -> Iterator[Candidate]:
    for history in _asked_as(bench, kind):
        if not (stated := bench.facts.stated(history.spells[0])):
            bench.drop(UNSAID, history.key)
            continue
        entry, speaker = stated[0], bench.speakers[stated[0].speaker]
        wordings, given = current_wordings(bench, history, entry.about), []
        if not speaker.is_person and len(bench.keys_asked_by(entry.about)) == 1:
            # False premises are worded this way too.
            given = bench.wording.given_by(speaker, entry.about, entry.value, bench.cast)
            wordings[-1] = [*wordings[-1], *given]
        made = _make(bench, kind, history, wordings, list(bench.facts.spans(entry)), [entry])
        is_framed = made and made[0].question.question in given
        yield from with_frame(bench, made, entry.about, after_event=False) if is_framed else made


def update_questions(bench: Workbench) -> Iterator[Candidate]:
    for history in _asked_as(bench, "update"):
        yield from _update(bench, history)


def cascade_questions(bench: Workbench) -> Iterator[Candidate]:
    return _worked_out(bench, "cascade")


def corrected_questions(bench: Workbench) -> Iterator[Candidate]:
    return _worked_out(bench, "corrected")


def disputed_questions(bench: Workbench) -> Iterator[Candidate]:
    for history in _asked_as(bench, "disputed"):
        said = [stated for spell in history.spells if (stated := bench.facts.stated(spell))]
        if len(said) != 2:
            bench.drop(UNSAID, history.key)
            continue
        entries = [entry for entry, _ in said]
        parts = [AnswerPart(value=entry.value, aliases=history.spellings(entry.value)) for entry in entries]
        yield from bench.make(
            "disputed",
            (history.key,),
            current_wordings(bench, history, history.about),
            bench.wording.conflict(parts[0].value, parts[1].value),
            [span for _, span in said],
            events=[entry.event_id for entry in entries],
            fact=history.key,
            secrets=[text for part in parts for text in (part.value, *part.aliases)],
            parts=parts,
            also=history.places_giving(*(part.value for part in parts)),
        )


def lapsed_questions(bench: Workbench) -> Iterator[Candidate]:
    for history in _asked_as(bench, "lapsed"):
        last = history.spells[-1]
        proof = together(bench.proofs.of_value(last), bench.proofs.of_end(last))
        if last.end and last.is_said and not last.is_end_said:
            # Said again after the change, the value would hold.
            proof = together(proof, bench.proofs.of_order(last.entries[-1], last.end))
        wordings = current_wordings(bench, history, last.start.about)
        if not bench.wording.can_end(last.start.about, bench.cast) and not any(wordings := wordings[:-1]):
            bench.drop(
                "its `about` is in the past tense, so an ended value would still answer it", history.key
            )
            continue
        yield from _make(bench, "lapsed", history, wordings, proof, [*last.rests_on, *last.end_rests_on])


def forgotten_questions(bench: Workbench) -> Iterator[Candidate]:
    for history in _asked_as(bench, "forgotten"):
        said = [spell for spell in history.spells if bench.proofs.of_value(spell)]
        request = history.forgotten_by
        if not said or not request or not bench.facts.spans(request):
            bench.drop(UNSAID, history.key)
            continue
        last = said[-1]
        decoy, *others = _forgotten_values(bench, history, last)
        yield from bench.make(
            "forgotten",
            (history.key,),
            _wordings_of_kind(bench, history),
            decoy,
            [*(bench.proofs.of_value(last) or ()), *bench.facts.spans(request)],
            events=[last.start.event_id, request.event_id],
            fact=history.key,
            aliases=history.spellings(decoy),
            superseded=others,
        )


def _asked_as(bench: Workbench, kind: QuestionType) -> list[KeyHistory]:
    return [history for history in bench.facts.histories.values() if current_type(history) == kind]


def _worked_out(bench: Workbench, kind: QuestionType) -> Iterator[Candidate]:
    for history in _asked_as(bench, kind):
        last = history.spells[-1]
        wordings = current_wordings(bench, history, last.start.about)
        yield from _make(bench, kind, history, wordings, bench.proofs.of_current(history), last.rests_on)


def _update(bench: Workbench, history: KeyHistory) -> list[Candidate]:
    *earlier, latest = history.spells
    new, proof = bench.facts.stated(latest), bench.proofs.of_current(history)
    others = [spell for spell in earlier if spell.value.casefold() != latest.value.casefold()]
    olds = [(spell, old) for spell in others if (old := bench.proofs.of_value(spell))]
    if not new or not proof or (others and not olds):
        return bench.drop(UNSAID, history.key)
    entry, session = new[0], new[1].place.session
    if not others and earlier[-1].lapsed_with:
        # The same value, said anew: a system that takes every lapse to be for good gets this wrong.
        lapse = together(bench.proofs.of_value(earlier[-1]), bench.proofs.of_end(earlier[-1]))
        cause = earlier[-1].end
        if not (cause and (lapse := together(lapse, bench.proofs.of_order(cause, new[0])))):
            return bench.drop(UNSAID, history.key)
        olds = [(earlier[-1], lapse)]
    olds = [(spell, old) for spell, old in olds if any(span.place.session != session for span in old)]
    if not olds:
        return bench.drop(ONE_SESSION)
    old_spell, old = olds[-1]
    entries = [(bench.facts.stated(old_spell) or (old_spell.start,))[0], entry]
    wordings = current_wordings(bench, history, entry.about)
    # "What did it most recently change to" has another answer once a value has lapsed, so no type uses it.
    also_worded = bench.wording.ask("last-change", entry.about, bench.cast)
    after, dates = _asked_after_an_event(bench, history, entry)
    if after and not any(wordings[:-1]) and bench.random("changed after", history.key).random() < 0.5:
        made = _make(
            bench, "update", history, [after], old + proof + dates, entries, also_worded + wordings[-1]
        )
        return with_frame(bench, made, entry.about, after_event=True)
    made = _make(bench, "update", history, wordings, old + proof, entries, also_worded)
    if after and any(wordings[:-1]):
        # The author's wording stays, so this one is a second question.
        twin = _make(bench, "update", history, [after], old + proof + dates, entries, variant="after")
        made += [
            each._replace(is_twin=True) for each in with_frame(bench, twin, entry.about, after_event=True)
        ]
    return made


def _asked_after_an_event(
    bench: Workbench, history: KeyHistory, entry: LedgerEntry
) -> tuple[list[str], list[TurnSpan]]:
    """Wordings like a false premise's, on an event that only the last change follows, and their dates."""
    before, last = history.spells[-2:]
    start, change = (bench.events.dated.get(spell.start.event_id) for spell in (before, last))
    is_plain = not (history.base_keys or history.mistakes or bench.plan.bible.partner)
    is_one_change = before.end == last.start == entry and len(bench.keys_asked_by(entry.about)) == 1
    if not (start and change and is_plain and is_one_change):
        return [], []
    if not (event := bench.events.last_named_between(start.last, change.first)):
        return [], []
    wordings = bench.wording.changed_after(entry.about, bench.events.names[event.event.id], bench.cast)
    fitting = [text for text in wordings if not bench.fault_in(text, (entry.value, *entry.aliases))]
    return fitting, [start.passage, event.passage, change.passage]


def _wordings_of_kind(bench: Workbench, history: KeyHistory) -> list[list[str]]:
    asks: dict[str, Ask] = {"list": "members", "amount": "total", "plan": "plan"}
    if history.kind in asks:
        return bench.wordings(asks[history.kind], history, history.about)
    return current_wordings(bench, history, history.spells[-1].start.about)


def _forgotten_values(bench: Workbench, history: KeyHistory, last: Spell) -> list[str]:
    """The decoy, then all else that would give the key away."""
    if history.kind == "plan":
        return list(dict.fromkeys(due_date(bench, spell) for spell in (last, *history.spells)))
    values = [last.value, *history.values_other_than(last.value)]
    if history.kind == "amount" and len(history.spells) > 1:
        values.append(total_of([spell.value for spell in history.spells]))
    return values


def _make(
    bench: Workbench,
    kind: QuestionType,
    history: KeyHistory,
    wordings: list[list[str]],
    proof: Proof,
    entries: Sequence[LedgerEntry],
    also_worded: Sequence[str] = (),
    variant: str = "",
) -> list[Candidate]:
    if proof is None:
        return bench.drop(UNSAID, history.key)
    value = history.spells[-1].value
    return bench.make(
        kind,
        (history.key, variant) if variant else (history.key,),
        wordings,
        value,
        proof,
        events=[entry.event_id for entry in entries],
        fact=history.key,
        aliases=history.spellings(value),
        superseded=history.values_other_than(value),
        also=() if kind == "lapsed" else history.places_giving(value),
        also_worded=also_worded,
    )
