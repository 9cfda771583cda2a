"""The ledger beside the text: which of its statements were said, and which keys the chat puts in doubt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from loom_pipeline.checks.statements import confirming_spans, spoiled_keys
from loom_pipeline.languages.value_matching import spelling_key
from loom_pipeline.questions.transcript import Transcript, TurnRef, TurnSpan
from loom_pipeline.story.bible import FactKind
from loom_pipeline.story.fact_timeline import FactTimeline
from loom_pipeline.story.session import Stance
from loom_pipeline.story.spell import Ending, Spell
from loom_pipeline.story.statement import Change, LedgerEntry
from loom_pipeline.timeline.plan import StoryPlan

UNSAID = "a fact was not plainly said"
_GIVES_NO_ANSWER = ("planned", "denied")
_SPOILED = {
    "settled": "the chat says what a reader should have to work out",
    "leaked": "the chat repeats a value that was to be forgotten",
    "extra-amount": "the chat gives an amount that the bible lacks",
}


@dataclass
class KeyHistory:
    key: str
    entries: Sequence[LedgerEntry]
    spells: Sequence[Spell]
    # Values that a correction struck out.
    mistakes: Sequence[Spell]
    forgotten_by: LedgerEntry | None
    disputed_by: LedgerEntry | None
    # Statements whose session is not among those that are asked about.
    untold: frozenset[LedgerEntry]
    # By folded value.
    mentions: dict[str, list[tuple[TurnSpan, Stance | None]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    # Why nothing may be asked about it.
    doubt: str | None = None

    @property
    def kind(self) -> FactKind:
        return self.entries[0].kind

    @property
    def about(self) -> str:
        return self.entries[0].about

    @property
    def is_single_valued(self) -> bool:
        return self.kind in ("state", "preference")

    @property
    def base_keys(self) -> set[str]:
        """The keys whose changes can change this one."""
        rules = {entry.condition.key for entry in self.entries if entry.condition}
        return rules | {entry.depends_on for entry in self.entries if entry.depends_on}

    def spellings(self, value: str) -> tuple[str, ...]:
        """The other ways to write it."""
        same = [entry for entry in self.entries if entry.value.casefold() == value.casefold()]
        return tuple(dict.fromkeys(alias for entry in same for alias in entry.aliases if alias != value))

    def values_other_than(self, *values: str) -> tuple[str, ...]:
        right = {value.casefold() for value in values}
        told = (entry.value for entry in self.entries if entry.value and entry not in self.untold)
        others = {value.casefold(): value for value in told}
        return tuple(value for folded, value in others.items() if folded not in right)

    def places_giving(self, *values: str) -> list[TurnRef]:
        said = (each for value in values for each in self.mentions.get(value.casefold(), ()))
        return [span.place for span, stance in said if stance not in _GIVES_NO_ANSWER]


class SaidFacts:
    def __init__(self, plan: StoryPlan, transcript: Transcript, last_day: int | None = None) -> None:
        """With `last_day`, the story as it stood on that day."""
        self._plan = plan
        self._transcript = transcript
        self.timeline = timeline = plan.ledger.timeline
        entries: Sequence[LedgerEntry] = plan.ledger.entries
        if last_day is not None:
            entries = [entry for entry in entries if entry.day_offset <= last_day]
            self.timeline = timeline = FactTimeline(entries)
        by_key: dict[str, list[LedgerEntry]] = defaultdict(list)
        for entry in entries:
            by_key[entry.key].append(entry)
        self.histories = {
            key: KeyHistory(
                key,
                own,
                timeline.spells(key),
                timeline.mistakes(key),
                timeline.forgotten.get(key),
                timeline.disputed.get(key),
                frozenset(entry for entry in own if self.told(entry) not in transcript.sessions),
            )
            for key, own in by_key.items()
        }
        # Filler counts here alone: the gates keep it clean, but a real agent's replies are never refused.
        sessions = transcript.sessions.values()
        self.unplanned = {key for session in sessions for key in session.analysis.unplanned}
        self._spoiled = {key: how for each in sessions for key, how in spoiled_keys(plan, each).items()}
        self._spans = dict(self._find_confirmations())
        self._collect_mentions()
        for history in self.histories.values():
            history.doubt = self._doubt(history)
        for entry in plan.ledger.entries[len(entries) :]:
            if entry.change in (Change.CORRECTED, Change.FORGOTTEN) and entry.key in self.histories:
                self.histories[entry.key].doubt = "it is later corrected or forgotten"
        self._pass_doubts_on()

    def spans(self, entry: LedgerEntry) -> tuple[TurnSpan, ...]:
        """Where the right speaker plainly says it, in the session that tells it. Empty if nowhere."""
        return self._spans.get(entry, ())

    def confirmed(self, entry: LedgerEntry) -> TurnSpan | None:
        return next(iter(self.spans(entry)), None)

    def all_spans(self, entries: Iterable[LedgerEntry]) -> list[TurnSpan] | None:
        """None if any of them was not said."""
        found = [self.spans(entry) for entry in entries]
        return [span for spans in found for span in spans] if all(found) else None

    def stated(self, spell: Spell) -> tuple[LedgerEntry, TurnSpan] | None:
        """The first time that the value itself is said. A rule only says what it would be."""
        own = (entry for entry in spell.entries if entry.change is not Change.RULE)
        return next(((entry, said) for entry in own if (said := self.confirmed(entry))), None)

    def told(self, entry: LedgerEntry) -> int:
        """The index of the session that tells it."""
        return self._plan.calendar.told_in[entry.event_id].index

    def _find_confirmations(self) -> Iterator[tuple[LedgerEntry, tuple[TurnSpan, ...]]]:
        for session in self._transcript.event_sessions:
            for entry in (e for event_id in session.event_ids for e in self._plan.ledger.of_event(event_id)):
                spans = confirming_spans(self._plan, entry, session)
                yield entry, tuple(TurnSpan(TurnRef(session.index, s.turn), s.start, s.end) for s in spans)

    def _collect_mentions(self) -> None:
        for session in self._transcript.sessions.values():
            for position, turn in enumerate(session.turns):
                for mention in turn.values:
                    is_chance = session.is_filler and mention.stance is None
                    if mention.stance != "unrelated" and not is_chance and mention.key in self.histories:
                        end = mention.start + len(mention.quote)
                        span = TurnSpan(TurnRef(session.index, position), mention.start, end)
                        mentions = self.histories[mention.key].mentions
                        mentions[mention.value.casefold()].append((span, mention.stance))

    def _doubt(self, history: KeyHistory) -> str | None:
        if history.key in self.unplanned:
            return "the chat gives a value that the bible lacks"
        if history.key in self._spoiled:
            return _SPOILED[self._spoiled[history.key]]
        if history.key in self.timeline.unclear:
            return "a reader could not tell what holds"
        if history.forgotten_by or history.kind in ("amount", "plan"):
            return None
        # A reader who misses a correction takes the mistake for an earlier value.
        if self.all_spans(entry for entry in history.entries if entry.change is Change.CORRECTED) is None:
            return UNSAID
        days = [spell.since for spell in history.spells]
        if history.is_single_valued and not history.disputed_by and len(set(days)) < len(days):
            return "it has two values on one day"
        if _has_a_respelled_value([entry for entry in history.entries if entry.value]):
            return "the bible spells one value in two ways"
        return next(filter(None, self._conflicts(history)), None)

    def _pass_doubts_on(self) -> None:
        """If the chat may have changed a key, it may have set off a rule or a lapse too."""
        resting_on: dict[str, list[KeyHistory]] = defaultdict(list)
        for history in self.histories.values():
            for key in sorted(history.base_keys):
                resting_on[key].append(history)
        doubted = [history for history in self.histories.values() if history.doubt]
        while doubted:
            for history in resting_on[doubted.pop().key]:
                if not history.doubt:
                    history.doubt = "it rests on a key that is in doubt"
                    doubted.append(history)

    def _conflicts(self, history: KeyHistory) -> Iterator[str | None]:
        spells_of: dict[str, list[Spell]] = defaultdict(list)
        for spell in (*history.spells, *history.mistakes):
            spells_of[spell.value.casefold()].append(spell)
        for value, mentions in history.mentions.items():
            for span, stance in mentions:
                if not self._is_excused(history, value, span, stance):
                    yield self._conflict(spells_of[value], span, stance)

    def _is_excused(self, history: KeyHistory, value: str, span: TurnSpan, stance: Stance | None) -> bool:
        """Whether a mention makes no claim about what holds, or one that a later correction undoes."""
        session = span.place.session
        if stance in ("planned", "asked"):
            return True
        event_ids = self._transcript.sessions[session].event_ids
        for rule in (entry for event_id in event_ids for entry in self._plan.ledger.of_event(event_id)):
            halves = [(half.key, half.value.casefold()) for half in (rule, rule.condition or rule)]
            is_in_rule = stance != "asserted" or any(said.place == span.place for said in self.spans(rule))
            if rule.condition and is_in_rule and (history.key, value) in halves:
                return True
        # Until it is corrected, a mistake seems to have ended the value before it.
        return stance in ("past", "ended") and any(
            mistake.end and self.told(mistake.start) <= session <= self.told(mistake.end)
            for mistake in history.mistakes
        )

    def _conflict(self, spells: list[Spell], span: TurnSpan, stance: Stance | None) -> str | None:
        """How one mention of a value disagrees with the spells in which that value holds."""
        session = span.place.session
        over = [spell for spell in spells if self._is_over(spell, session)]
        told = [spell for spell in spells if self._is_told(spell, session)]
        holding = next((spell for spell in told if spell not in over), None)
        if stance in ("asserted", None):
            if holding or any(self._ends_later_in_session(spell, span) for spell in told):
                return None
            return "a superseded value is put as current" if told else "a value is said before its time"
        if not holding:
            is_early = spells and not told and not over and stance != "denied"
            return "a value is said before its time" if is_early else None
        own = [entry for entry in holding.entries if self.told(entry) == session]
        is_said_after = any((said := self.confirmed(entry)) and said >= span for entry in own)
        if is_said_after or (stance == "past" and (own or over)):
            return None
        return "the chat takes back a value that still holds"

    def _is_told(self, spell: Spell, session: int) -> bool:
        is_said = any(self.told(e) <= session for e in spell.entries if e.change is not Change.RULE)
        return is_said or all(self.told(entry) <= session for entry in spell.rests_on)

    def _is_over(self, spell: Spell, session: int) -> bool:
        """A change on a session's own day counts once it is told. So does a correction on any day."""
        if spell.end is None:
            return False
        if spell.ending is Ending.CORRECTED:
            return self.told(spell.end) <= session
        day = (self._transcript.sessions[session].start.date() - self._plan.bible.start_date).days
        return (spell.end.day_offset, self.told(spell.end)) <= (day, session)

    def _ends_later_in_session(self, spell: Spell, span: TurnSpan) -> bool:
        said = self.confirmed(spell.end) if spell.end else None
        return said is not None and said.place.session == span.place.session and said > span


def _has_a_respelled_value(entries: Sequence[LedgerEntry]) -> bool:
    """The ledger takes "5 mg" and "5mg" for a change, or for two members, and a reader does not."""
    values = {spelling_key(entry.value): entry.value.casefold() for entry in entries}
    return any(
        values.get(spelling_key(text), entry.value.casefold()) != entry.value.casefold()
        for entry in entries
        for text in (entry.value, *entry.aliases)
    )
