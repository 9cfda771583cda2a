"""What a session must not say: values that lapsed, that a rule set, or that are disputed or forgotten."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from loom_pipeline.story.ledger import Change, Ledger, LedgerEntry
from loom_pipeline.timeline.calendar import Calendar

# "implied": the value lapsed, or a rule set it, and the reader is to work that out.
Reason = Literal["implied", "disputed", "forgotten"]


class Silence(NamedTuple):
    """A stretch of sessions, by index, in which a key stays unspoken."""

    key: str
    reason: Reason
    # The statement that brings it about.
    cause: LedgerEntry
    sessions: range


class Unspoken:
    def __init__(self, ledger: Ledger, calendar: Calendar) -> None:
        self._ledger, self._calendar = ledger, calendar
        self.silences = tuple(self._find())
        self._by_key: dict[str, list[Silence]] = defaultdict(list)
        self._by_event: dict[str, list[Silence]] = defaultdict(list)
        for silence in self.silences:
            self._by_key[silence.key].append(silence)
            self._by_event[silence.cause.event_id].append(silence)

    def reason(self, key: str, session: int) -> Reason | None:
        """Why the key is unspoken in that session, if it is. Forgetting outranks the rest."""
        return next((each.reason for each in self._by_key.get(key, ()) if session in each.sessions), None)

    def caused_by(self, event_id: str) -> tuple[Silence, ...]:
        return tuple(self._by_event.get(event_id, ()))

    def _find(self) -> Iterator[Silence]:
        timeline, end = self._ledger.timeline, len(self._calendar.slots)
        for key, request in timeline.forgotten.items():
            yield Silence(key, "forgotten", request, range(self._told(request), end))
        for key, second in timeline.disputed.items():
            yield Silence(key, "disputed", second, range(self._told(second), end))
        for key, entries in self._ledger.by_key.items():
            spells = timeline.spells(key)
            causes = [spell.end for spell in spells if spell.end and not spell.is_end_said]
            causes += [spell.began_by for spell in spells if spell.trigger]
            for cause in dict.fromkeys(causes):
                # A later statement of the key's own brings it into the open again.
                later = (e for e in entries if e.position > cause.position and e.change is not Change.RULE)
                if sessions := range(self._told(cause), min(map(self._told, later), default=end)):
                    yield Silence(key, "implied", cause, sessions)

    def _told(self, entry: LedgerEntry) -> int:
        return self._calendar.told_in[entry.event_id].index
