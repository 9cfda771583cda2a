"""The story bible's schema."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

# With a partner, "assistant" is the partner's side of the chat.
Role = Literal["user", "assistant"]
Precision = Literal["day", "week", "month"]
FactKind = Literal["state", "list", "preference"]


class BiblePart(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", alias_generator=to_camel, populate_by_name=True)


class Person(BiblePart):
    name: str
    summary: str = ""
    pronouns: str | None = None


class Fact(BiblePart):
    key: str
    value: str
    about: str | None = None
    aliases: tuple[str, ...] = ()
    kind: FactKind | None = None
    speaker: Role | None = None
    question: str | None = None
    ended: bool = False


class Event(BiblePart):
    id: str
    day_offset: int = Field(ge=0)
    title: str
    detail: str = ""
    caused_by: tuple[str, ...] = ()
    label: str | None = None
    told_offset: int | None = None
    precision: Precision = "day"
    who: Literal["persona", "partner"] = "persona"
    photo: str | None = None
    facts: tuple[Fact, ...] = ()

    @property
    def told_day(self) -> int:
        return self.day_offset if self.told_offset is None else self.told_offset

    @property
    def teller(self) -> Role:
        return "user" if self.who == "persona" else "assistant"


class Unknown(BiblePart):
    key: str
    about: str
    decoy: str | None = None
    question: str | None = None


class PortraitEntry(BiblePart):
    section: str
    text: str
    refs: tuple[str, ...]


class Hypothesis(BiblePart):
    proposed: str
    guess: str
    falsify_if: str


class Direction(BiblePart):
    portrait: tuple[PortraitEntry, ...] = ()
    hypotheses: tuple[Hypothesis, ...] = ()


class Playbooks(BiblePart):
    recall: str | None = None
    search: str | None = None
    thinkdeep: str | None = None


class SettingChoices(BiblePart):
    """Settings that a bible or a command line chose. None leaves the choice to the next source."""

    turns: int | None = Field(None, ge=2, le=200)
    gap_days: int | None = Field(None, ge=0)
    max_events: int | None = Field(None, ge=1)
    seed: int | None = None
    qa: int | None = Field(None, ge=0, le=100_000)
    window: int | None = Field(None, ge=1)
    filler: int | None = Field(None, ge=0, le=50_000)


class Bible(BiblePart):
    persona: Person
    partner: Person | None = None
    language: str = "en"
    start_date: date
    timezone: str
    settings: SettingChoices = SettingChoices()
    events: tuple[Event, ...]
    unknowns: tuple[Unknown, ...] = ()
    direction: Direction | None = None
    playbooks: Playbooks | None = None

    def speaker_name(self, role: Role) -> str:
        if role == "user":
            return self.persona.name
        if self.partner:
            return self.partner.name
        return "AI assistant" if self.persona.name.casefold() == "assistant" else "Assistant"
