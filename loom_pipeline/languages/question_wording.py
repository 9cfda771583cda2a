"""How a language words questions. Each method gives every fitting wording, and the caller picks one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

# What is asked of a topic: its only value, its latest, the one on a date, or a list's members or size.
Ask = Literal["value", "current", "as-of", "members", "count"]


@dataclass(frozen=True)
class Speaker:
    name: str
    pronouns: str | None = None
    # False for the assistant, which has no life of its own to be asked about.
    is_person: bool = True


@dataclass(frozen=True)
class EventName:
    title: str
    label: str | None = None


Cast = Sequence[Speaker]


class QuestionWording(Protocol):
    def ask(self, ask: Ask, about: str, cast: Cast, date: str = "") -> list[str]:
        """Questions about a topic. `date` is the day that "as-of" asks about."""

    def reword(self, ask: Ask, question: str, date: str = "") -> list[str]:
        """A bible's own question made to ask this, or nothing if it may mean something else."""

    def given_by(self, speaker: Speaker, about: str, value: str, cast: Cast) -> list[str]:
        """Questions about what this speaker put forward, or nothing if nobody would offer such a value."""

    def changed_after(self, about: str, event: EventName, cast: Cast) -> list[str]:
        """Questions that take for granted a change after this event, and ask for the new value."""

    def when(self, event: EventName, precision: str, cast: Cast) -> list[str]: ...

    def order(self, one: EventName, other: EventName, cast: Cast) -> list[str]:
        """Questions that name the two events in the order given, and ask for the earlier."""

    def duration(self, earlier: EventName, later: EventName, cast: Cast) -> list[str]: ...

    def names(self, text: str, speaker: Speaker) -> bool:
        """Whether `text` refers to this speaker by name."""

    def swap(self, text: str, speaker: Speaker, other: Speaker) -> str | None:
        """`text` about `other` in place of `speaker`, or None unless it is plainly about `speaker` alone."""
