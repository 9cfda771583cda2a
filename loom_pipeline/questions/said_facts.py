"""The ledger beside the text: which of its values were said, and which keys the chat puts in doubt."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from loom_pipeline.checks.facts import confirming_turns
from loom_pipeline.languages.value_matching import spelling_key
from loom_pipeline.questions.transcript import Transcript, TurnRef, TurnSpan
from loom_pipeline.story.ledger import LedgerEntry
from loom_pipeline.story.session import Stance
from loom_pipeline.timeline.plan import StoryPlan

_GIVES_NO_ANSWER = ("planned", "denied")


@dataclass
class Spell:
    """A stretch of the story during which one value holds."""

    # The entry that begins it, then those that state it again.
    entries: list[LedgerEntry]
    end: LedgerEntry | None = None

    @property
    def start(self) -> LedgerEntry:
        return self.entries[0]

    @property
    def value(self) -> str:
        return self.start.value


@dataclass
class KeyHistory:
    key: str
    entries: Sequence[LedgerEntry]
    spells: list[Spell]
    # By folded value.
    mentions: dict[str, list[tuple[TurnSpan, Stance | None]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    # Why nothing may be asked about it.
    doubt: str | None = None

    @property
    def is_list(self) -> bool:
        return self.entries[0].kind == "list"

    def spellings(self, value: str) -> tuple[str, ...]:
        """The other ways to write it."""
        same = [entry for entry in self.entries if entry.value.casefold() == value.casefold()]
        return tuple(dict.fromkeys(alias for entry in same for alias in entry.aliases if alias != value))

    def values_other_than(self, *values: str) -> tuple[str, ...]:
        right = {value.casefold() for value in values}
        others = {entry.value.casefold(): entry.value for entry in self.entries}
        return tuple(value for folded, value in others.items() if folded not in right)

    def places_giving(self, *values: str) -> list[TurnRef]:
        said = (each for value in values for each in self.mentions.get(value.casefold(), ()))
        return [passage.place for passage, stance in said if stance not in _GIVES_NO_ANSWER]


class SaidFacts:
    def __init__(self, plan: StoryPlan, transcript: Transcript) -> None:
        self._plan = plan
        self._transcript = transcript
        self.histories = {
            key: KeyHistory(key, entries, _spells(entries)) for key, entries in plan.ledger.by_key.items()
        }
        # Filler counts here alone: the gates keep it clean, but a real agent's replies are never refused.
        self.unplanned = {
            key for session in transcript.sessions.values() for key in session.analysis.unplanned
        }
        self._confirmed = dict(self._find_confirmations())
        self._collect_mentions()
        for history in self.histories.values():
            history.doubt = self._doubt(history)

    def confirmed(self, entry: LedgerEntry) -> TurnSpan | None:
        """Where the right speaker first says it plainly, in the session that tells it."""
        return self._confirmed.get(entry)

    def stated(self, spell: Spell) -> tuple[LedgerEntry, TurnSpan] | None:
        return next(((entry, said) for entry in spell.entries if (said := self.confirmed(entry))), None)

    def _find_confirmations(self) -> Iterator[tuple[LedgerEntry, TurnSpan]]:
        for session in self._transcript.event_sessions:
            for event in self._plan.briefs[session.index].foreground:
                for entry, fact in zip(self._plan.ledger.of_event(event.id), event.facts, strict=True):
                    for turn in confirming_turns(self._plan.language, entry, session.turns, fact.outdated)[
                        :1
                    ]:
                        same = (entry.key, entry.value.casefold())
                        found = [m for m in session.turns[turn].values if (m.key, m.value.casefold()) == same]
                        end = found[-1].start + len(found[-1].quote)
                        yield entry, TurnSpan(TurnRef(session.index, turn), found[0].start, end)

    def _collect_mentions(self) -> None:
        for session in self._transcript.sessions.values():
            for position, turn in enumerate(session.turns):
                for mention in turn.values:
                    is_chance = session.is_filler and mention.stance is None
                    if mention.stance != "unrelated" and not is_chance and mention.key in self.histories:
                        end = mention.start + len(mention.quote)
                        passage = TurnSpan(TurnRef(session.index, position), mention.start, end)
                        mentions = self.histories[mention.key].mentions
                        mentions[mention.value.casefold()].append((passage, mention.stance))

    def _doubt(self, history: KeyHistory) -> str | None:
        if history.key in self.unplanned:
            return "the chat gives a value that the bible lacks"
        days = [spell.start.day_offset for spell in history.spells]
        if not history.is_list and len(set(days)) < len(days):
            return "it has two values on one day"
        if _has_a_respelled_value(history.entries):
            return "the bible spells one value in two ways"
        spells_of: dict[str, list[Spell]] = defaultdict(list)
        for spell in history.spells:
            spells_of[spell.value.casefold()].append(spell)
        for value, mentions in history.mentions.items():
            for passage, stance in mentions:
                if doubt := self._conflict(spells_of[value], passage, stance):
                    return doubt
        return None

    def _conflict(self, spells: list[Spell], passage: TurnSpan, stance: Stance | None) -> str | None:
        """How one mention of a value disagrees with the spells in which that value holds."""
        if stance in ("planned", "asked"):
            return None
        session = passage.place.session
        day = (self._transcript.sessions[session].start.date() - self._plan.bible.start_date).days
        over = [spell for spell in spells if spell.end and self._moment(spell.end) <= (day, session)]
        told = [spell for spell in spells if any(self._told(entry) <= session for entry in spell.entries)]
        holding = next((spell for spell in told if not any(spell is each for each in over)), None)
        if stance in ("asserted", None):
            if holding or any(self._ends_later_in_session(spell, passage) for spell in told):
                return None
            return "a superseded value is put as current" if told else "a value is said before its time"
        if not holding:
            is_early = spells and not told and not over and stance != "denied"
            return "a value is said before its time" if is_early else None
        own = [entry for entry in holding.entries if self._told(entry) == session]
        is_said_after = any((said := self.confirmed(entry)) and said >= passage for entry in own)
        if is_said_after or (stance == "past" and (own or over)):
            return None
        return "the chat takes back a value that still holds"

    def _ends_later_in_session(self, spell: Spell, passage: TurnSpan) -> bool:
        said = self.confirmed(spell.end) if spell.end else None
        return said is not None and said.place.session == passage.place.session and said > passage

    def _told(self, entry: LedgerEntry) -> int:
        return self._plan.calendar.told_in[entry.event_id].index

    def _moment(self, entry: LedgerEntry) -> tuple[int, int]:
        """A change on a session's own day counts once it is told."""
        return entry.day_offset, self._told(entry)


def _has_a_respelled_value(entries: Sequence[LedgerEntry]) -> bool:
    """The ledger takes "5 mg" and "5mg" for a change, or for two members, and a reader does not."""
    values = {spelling_key(entry.value): entry.value.casefold() for entry in entries}
    return any(
        values.get(spelling_key(text), entry.value.casefold()) != entry.value.casefold()
        for entry in entries
        for text in (entry.value, *entry.aliases)
    )


def _spells(entries: Sequence[LedgerEntry]) -> list[Spell]:
    spells: list[Spell] = []
    held: dict[str, Spell] = {}
    for entry in entries:
        value = entry.value.casefold()
        if entry.ended:
            if value in held:
                held.pop(value).end = entry
        elif value in held:
            held[value].entries.append(entry)
        else:
            if entry.kind != "list" and held:
                held.popitem()[1].end = entry
            held[value] = Spell([entry])
            spells.append(held[value])
    return spells
