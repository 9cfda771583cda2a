"""What one session must and may say. A brief holds nothing from the future and no question's wording."""

from dataclasses import dataclass, fields
from datetime import date, datetime
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from loom_pipeline.languages.time_wording import Precision
from loom_pipeline.story.bible import FactKind, OtherPerson, Person, Role
from loom_pipeline.timeline.filler_shape import TurnShape

# What a fact says beyond giving a value or ending one.
Statement = Literal["corrected", "forgotten", "disputed", "rule", "cancelled", "done"]
# The texts of a chat that the user opens, and in which the speakers alternate.
Chat = tuple[str, ...]


@dataclass(frozen=True)
class Topic:
    """A ledger key or an unknown, without any value."""

    key: str
    about: str


@dataclass(frozen=True)
class Trigger:
    """The change for which a rule waits."""

    key: str
    about: str
    value: str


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
    statement: Statement | None = None
    depends_on: Topic | None = None
    trigger: Trigger | None = None
    # The day for which a plan is arranged.
    due: date | None = None

    @property
    def is_plain(self) -> bool:
        """Whether its value, and the way in which that is said, are all there is to confirm."""
        return self.statement in (None, "disputed") and not (self.depends_on or self.due)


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
    # Earlier values that come up again, as things of the past.
    recalls: tuple[BriefFact, ...] = ()
    # Keys that lapse, or that a rule sets, because of it. The chat must not say so.
    implies: tuple[str, ...] = ()


@dataclass(frozen=True)
class NearMiss:
    """A told key or event, without any value, of which a filler session gives somebody else's version."""

    key: str
    about: str
    kind: FactKind | Literal["event"]


@dataclass(frozen=True)
class Filler:
    """What a session without events is like."""

    # From 0. Unlike its place in the story, this stays the same when more fillers are asked for.
    number: int
    # One of the bible's `topics`, if it has any.
    topic: str | None
    turns: tuple[TurnShape, ...]
    near_misses: tuple[NearMiss, ...]

    @property
    def tokens(self) -> int:
        return sum(turn.tokens for turn in self.turns)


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
    # The others who are named in its events, and those who are named only in its background.
    people: tuple[OtherPerson, ...] = ()
    background_people: tuple[OtherPerson, ...] = ()
    # Topics that must not come up at all. Bounded, the most relevant first.
    unspoken: tuple[Topic, ...] = ()
    filler: Filler | None = None
    # Set in place of `filler` where the session is one of the user's own chats, which nobody writes.
    imported: Chat = ()

    @cached_property
    def facts(self) -> tuple[BriefFact, ...]:
        return tuple(fact for event in self.foreground for fact in event.facts)

    @cached_property
    def recalls(self) -> tuple[BriefFact, ...]:
        return tuple(fact for event in self.foreground for fact in event.recalls)

    @property
    def is_filler(self) -> bool:
        return not self.foreground

    def story_text(self) -> str:
        """What the bible wrote for this session, and a chat may therefore quote, however odd it looks."""
        parts = [text for p in (self.persona, self.partner) if p for text in (p.name, p.summary)]
        for event in (*self.foreground, *self.background):
            parts += [event.title, event.detail, event.photo or "", *event.causes]
        parts += [text for f in (*self.facts, *self.recalls) for text in (f.about, f.value, *f.aliases)]
        parts += [text for person in self.people for text in (person.name, *person.aliases)]
        return "\n.\n".join(parts)

    def speaker_of(self, turn: int) -> Role:
        """Speakers alternate, from the opener."""
        other: Role = "assistant" if self.opener == "user" else "user"
        return other if turn % 2 else self.opener

    def own_content(self) -> dict[str, object]:
        """What makes the session stale when it changes, by the name that `loom plan` gives as the reason.

        The rest is context. If it counted, one edit would rewrite every later session.
        """
        later = {
            "its people": [_person(person) for person in self.people],
            "its topic": self.filler and self.filler.topic,
            "its chat": self.imported,
        }
        return {
            "its events": [_EVENT.of(event) for event in self.foreground],
            "its facts": [_FACT.of(fact) for fact in self.facts],
            "its time": self.start.isoformat(),
            "the persona": (_person(self.persona), self.partner and _person(self.partner)),
            "the language": self.language,
            "--turns": self.turn_count,
            "--seed": (self.seed, self.key, self.opener),
        } | {name: part for name, part in later.items() if part}


class _Hashed(NamedTuple):
    """How a record enters a fingerprint, which is a stored format: a changed one is paid for again.

    The fields of the first release count by position. Any other counts by name, and only when it is not at
    its default, so adding a field leaves the fingerprints of bibles that do not use it as they were.
    """

    released: tuple[str, ...]
    context: tuple[str, ...]

    def of(self, record: BriefEvent | BriefFact) -> tuple[object, ...]:
        named = {
            field.name: _plain(getattr(record, field.name))
            for field in fields(record)
            if field.name not in self.released + self.context and getattr(record, field.name) != field.default
        }
        return (*(getattr(record, name) for name in self.released), *([named] if named else []))


_EVENT = _Hashed(("id", "title", "detail", "teller", "date", "precision", "photo"), ("causes", "facts"))
_FACT = _Hashed(("key", "about", "value", "aliases", "kind", "speaker", "ended", "outdated"), ("replaces",))


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return _FACT.of(value) if isinstance(value, BriefFact) else value


@lru_cache(maxsize=1024)
def _person(person: Person | OtherPerson) -> dict[str, object]:
    """Every session's fingerprint shares the result, so no caller may change it."""
    released = {"name": person.name, "summary": person.summary, "pronouns": person.pronouns}
    return person.model_dump(mode="json", exclude_defaults=True) | released
