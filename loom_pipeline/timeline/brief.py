"""What one session must and may say. A brief holds nothing from the future and no question's wording."""

from dataclasses import dataclass
from datetime import date, datetime

from loom_pipeline.languages.time_wording import Precision
from loom_pipeline.story.bible import FactKind, Person, Role


@dataclass(frozen=True)
class BriefFact:
    key: str
    about: str
    value: str
    aliases: tuple[str, ...]
    kind: FactKind
    speaker: Role
    ended: bool
    # Told late: it held after its event, but no longer does on the session's day.
    outdated: bool
    # Another value of this key was told earlier and gives way to this one.
    replaces: bool


@dataclass(frozen=True)
class BriefEvent:
    id: str
    title: str
    detail: str
    teller: Role
    date: date
    precision: Precision
    photo: str | None
    # Titles of its causes that are told by this session.
    causes: tuple[str, ...]
    facts: tuple[BriefFact, ...]


@dataclass(frozen=True)
class Topic:
    """A ledger key or an unknown, without any value."""

    key: str
    about: str


@dataclass(frozen=True)
class Brief:
    index: int
    key: str
    start: datetime
    turn_count: int
    opener: Role
    language: str
    seed: int
    persona: Person
    partner: Person | None
    # Must be discussed. Empty for a filler session.
    foreground: tuple[BriefEvent, ...]
    # Told earlier, and may be mentioned. These carry no detail, photo or facts.
    background: tuple[BriefEvent, ...]
    # Lists that must gain no invented member, other known topics that must gain no invented value,
    # and topics to leave unsettled. Each is bounded, the most relevant first.
    closed_lists: tuple[Topic, ...]
    known_topics: tuple[Topic, ...]
    unknowns: tuple[Topic, ...]
    # How many event sessions, or for a filler how many fillers, come before it.
    ordinal: int

    @property
    def is_filler(self) -> bool:
        return not self.foreground

    def speaker_of(self, turn: int) -> Role:
        """Speakers alternate, from the opener."""
        other: Role = "assistant" if self.opener == "user" else "user"
        return other if turn % 2 else self.opener

    def own_content(self) -> dict[str, object]:
        """What makes the session stale when it changes, by the name that `loom plan` gives as the reason.

        The rest is context. If it counted, one edit would rewrite every later session.
        """
        return {
            "its events": [
                (event.id, event.title, event.detail, event.teller, event.date, event.precision, event.photo)
                for event in self.foreground
            ],
            "its facts": [
                (f.key, f.about, f.value, f.aliases, f.kind, f.speaker, f.ended, f.outdated)
                for event in self.foreground
                for f in event.facts
            ],
            "its time": self.start.isoformat(),
            "the persona": (self.persona, self.partner),
            "the language": self.language,
            "--turns": self.turn_count,
            "--seed": (self.seed, self.key, self.opener),
        }
