"""Questions about a plan: its latest date, the day on which it was done, or that it is cancelled."""

from collections.abc import Iterator
from datetime import timedelta

from loom_pipeline.questions.proofs import together
from loom_pipeline.questions.said_facts import UNSAID, KeyHistory
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.spell import Ending, Spell


def plan_questions(bench: Workbench) -> Iterator[Candidate]:
    for history in bench.histories("plan"):
        yield from _plan(bench, history)


def due_date(bench: Workbench, spell: Spell) -> str:
    day = bench.plan.bible.start_date + timedelta(days=spell.due_offset or 0)
    return bench.plan.language.time.answer(day, "day")


def _plan(bench: Workbench, history: KeyHistory) -> list[Candidate]:
    last = history.spells[-1]
    answer, aliases = due_date(bench, last), []
    proofs = [bench.proofs.of_value(last)]
    deciding = (bench.facts.stated(last) or (last.start,))[0]
    if last.end:
        # An ending settles the answer, even if the date before it went unsaid.
        proofs, deciding = [proofs[0] or [], bench.proofs.of_end(last)], last.end
    if last.ending is Ending.CANCELLED:
        answer, *aliases = bench.wording.cancelled
    elif last.end:
        done = bench.events.dated.get(last.end.event_id)
        if not done or done.first != done.last:
            return bench.drop("the day on which it was done was not said", history.key)
        answer = bench.plan.language.time.answer(done.day, "day")
        proofs.append([done.passage])
    # The dates that it was moved from are cited too, as an update's old value is.
    for spell in history.spells[:-1]:
        if moved := bench.facts.stated(spell):
            is_told_after = bench.facts.told(moved[0]) > bench.facts.told(deciding)
            is_late = is_told_after or (not last.end and deciding.told_day != deciding.day_offset)
            proofs += [[moved[1]], bench.proofs.of_order(moved[0], deciding) if is_late else []]
    if (proof := together(*proofs)) is None:
        return bench.drop(UNSAID, history.key)
    dates = dict.fromkeys(due_date(bench, spell) for spell in (*history.spells, *history.mistakes))
    return bench.make(
        "plan",
        (history.key,),
        bench.wordings("plan", history, history.about),
        answer,
        proof,
        events=[entry.event_id for entry in history.entries],
        fact=history.key,
        aliases=aliases,
        superseded=[written for written in dates if written != answer],
    )
