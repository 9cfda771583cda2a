"""A story's calendar: the date of each event, and the time of each session."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property


@dataclass(frozen=True)
class Slot:
    """One session's place in the schedule. A filler session has no events."""

    index: int
    key: str
    start: datetime
    event_ids: tuple[str, ...]
    # Which filler it is, from 0, in the order in which they were placed.
    filler_number: int | None = None


@dataclass(frozen=True)
class Calendar:
    event_dates: dict[str, date]
    slots: tuple[Slot, ...]

    @cached_property
    def told_in(self) -> dict[str, Slot]:
        """The session in which each event first comes up."""
        return {event_id: slot for slot in self.slots for event_id in slot.event_ids}
