"""The turns from which a reader can work out a value, its end, or the order of two statements.

Each method gives None if the chat leaves a link unconfirmed.
"""

from collections.abc import Iterable

from loom_pipeline.questions.said_events import SaidEvents
from loom_pipeline.questions.said_facts import KeyHistory, SaidFacts
from loom_pipeline.questions.transcript import Transcript, TurnSpan
from loom_pipeline.story.spell import Spell
from loom_pipeline.story.statement import LedgerEntry

Proof = list[TurnSpan] | None


def together(*proofs: Proof) -> Proof:
    return None if None in proofs else [span for proof in proofs for span in proof or ()]


class Proofs:
    def __init__(self, transcript: Transcript, facts: SaidFacts, events: SaidEvents) -> None:
        self._transcript = transcript
        self._facts = facts
        self._events = events

    def of_value(self, spell: Spell) -> Proof:
        """That the key had this value: by the first time it is said, else by the rule that set it."""
        if spell.corrects:
            return self._facts.all_spans(spell.rests_on)
        if stated := self._facts.stated(spell):
            return list(self._facts.spans(stated[0]))
        return self.of_start(spell) if spell.trigger else None

    def of_start(self, spell: Spell) -> Proof:
        """That it began with the event of `spell.began_by`."""
        if not spell.trigger:
            return self._facts.all_spans(spell.rests_on)
        return self._of_consequence(spell.rests_on, spell.began_by)

    def of_end(self, spell: Spell) -> Proof:
        if spell.is_end_said or not spell.end:
            return self._facts.all_spans(spell.end_rests_on)
        # A reader must know a base's old value to see that it changed.
        bases, lapsing = [], spell
        while lapsing.lapsed_with:
            lapsing = lapsing.lapsed_with.base
            bases.append(self.of_value(lapsing))
        return together(self._of_consequence(spell.end_rests_on, spell.end), *bases)

    def of_current(self, history: KeyHistory) -> Proof:
        """That the key's last value is the one that holds now."""
        *earlier, last = history.spells
        if last.ending:
            return None
        proofs = [self.of_value(last)]
        stated = self._facts.stated(last)
        # Nobody says that a rule fired, so only the order of events shows which value is the later.
        before = self._facts.stated(earlier[-1]) if earlier and not stated else None
        if before and self._facts.told(before[0]) < self._facts.told(last.began_by):
            proofs.append(self.of_order(before[0], last.began_by))
        for spell in earlier:
            if stated and spell.trigger and self._facts.told(spell.began_by) >= self._facts.told(stated[0]):
                proofs.append(self.of_order(spell.began_by, stated[0]))
        return together(*proofs)

    def of_order(self, earlier: LedgerEntry, later: LedgerEntry) -> Proof:
        """Nothing, where the order of telling shows it; else the turns that date the two events."""
        told, dated = self._facts.told, self._events.dated
        is_told_in_order = told(earlier) < told(later)
        if is_told_in_order and later.told_day == later.day_offset:
            return []
        first, second = dated.get(earlier.event_id), dated.get(later.event_id)
        if first and second and first.last < second.first:
            return [first.passage, second.passage]
        session = self._transcript.sessions.get(told(earlier))
        if is_told_in_order and second and session and session.start.date() < second.first:
            return [second.passage]
        return None

    def _of_consequence(self, links: Iterable[LedgerEntry], cause: LedgerEntry) -> Proof:
        """Rules and dependences, the change that sets them off, and that they were in force by then."""
        links = list(links)
        # "If I move", heard after the move, sounds like a rule for the next one.
        if any(link.condition and self._facts.told(link) > self._facts.told(cause) for link in links):
            return None
        in_force = (self.of_order(link, cause) for link in links if link != cause)
        return together(self._facts.all_spans(links), *in_force)
