"""How a language words questions. Each method gives every fitting wording, and the caller picks one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

# What is asked of a topic: its only value, its latest, the one on a date, a list's members or size,
# all of its values in order, an amount's sum, or a plan's date.
# "last-change" is a wording of "current" that is no longer asked, and that stored reviews may hold.
# "standing" is "current", and takes more of a bible's own questions.
# An `update` keeps to "current", whose wordings stored reviews hold.
Ask = Literal[
    "value", "current", "standing", "last-change", "as-of", "members", "count", "history", "total", "plan"
]


class Speaker(NamedTuple):
    name: str
    pronouns: str | None = None
    # False for the assistant, which has no life of its own to be asked about.
    is_person: bool = True


class EventName(NamedTuple):
    title: str
    label: str | None = None


@dataclass(frozen=True)
class Cast:
    speakers: tuple[Speaker, ...] = ()
    # The topics whose values the bible shows to be people, whatever their nouns are.
    roles: frozenset[str] = frozenset()

    def __iter__(self) -> Iterator[Speaker]:
        return iter(self.speakers)


class QuestionWording(Protocol):
    # The gold answer for a plan that is called off, then its other spellings.
    cancelled: tuple[str, ...]
    # The answers that make a question a two-way choice.
    yes_or_no: tuple[str, ...]
    # The words by which a question is in the first person.
    first_person: tuple[str, ...]

    def ask(self, ask: Ask, about: str, cast: Cast, date: str = "") -> list[str]:
        """Questions about a topic. `date` is the day that "as-of" asks about, or the period of a "total"."""

    def reword(self, ask: Ask, question: str, date: str = "") -> list[str]:
        """A bible's own question made to ask this, or nothing if it may mean something else."""

    def asks_who(self, question: str) -> bool: ...

    def given_by(self, speaker: Speaker, about: str, value: str, cast: Cast) -> list[str]:
        """Questions about what this speaker put forward, or nothing if nobody would offer such a value."""

    def changed_after(self, about: str, event: EventName, cast: Cast) -> list[str]:
        """Questions that take for granted a change after this event, and ask for the new value."""

    def can_end(self, about: str, cast: Cast) -> bool:
        """False for a topic in the past tense: "the book that Ines borrowed" has an answer for good."""

    def stale_premise(self, about: str, old_value: str, cast: Cast) -> list[str]:
        """Questions that take an old value for granted, and need the present one."""

    def year(self, year: int) -> str: ...

    def conflict(self, one: str, other: str) -> str:
        """The gold answer for a disputed topic."""

    def role(self, about: str, cast: Cast) -> str | None:
        """A topic whose value is a person, as a phrase that can stand in place of their name."""

    def role_through(self, about: str, name: tuple[int, int], role: str, cast: Cast) -> str:
        """The phrase `about`, with `role` in place of the name that stands at that span."""

    def ask_through(self, question: str, name: tuple[int, int], role: str, cast: Cast) -> str:
        """The same for a question."""

    def kind_asked(self, about: str, cast: Cast, value: str = "") -> str:
        """What sort of value a topic has, such as "person" or "money". Only equality matters."""

    def when(self, event: EventName, precision: str, cast: Cast) -> list[str]: ...

    def order(self, one: EventName, other: EventName, cast: Cast) -> list[str]:
        """Questions that name the two events in the order given, and ask for the earlier."""

    def duration(self, earlier: EventName, later: EventName, cast: Cast) -> list[str]: ...

    def names(self, text: str, speaker: Speaker) -> bool:
        """Whether `text` refers to this speaker by name."""

    def swap(self, text: str, speaker: Speaker, other: Speaker) -> str | None:
        """`text` about `other` in place of `speaker`, or None unless it is plainly about `speaker` alone."""
