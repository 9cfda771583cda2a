"""A session, as written (`RawTurn`), as analyzed (`Analysis`) and as published (`Session`)."""

from datetime import datetime
from functools import partial
from operator import eq
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from loom_pipeline.story.bible import Role

Tone = Literal["positive", "neutral", "negative", "mixed"]
# "past": said to have held at an earlier time. "unrelated": the same words, about someone or something else.
Stance = Literal["asserted", "past", "ended", "planned", "asked", "denied", "unrelated"]


# How a new turn's time phrases are chosen, and how strictly it is checked. A stored turn keeps its own.
CURRENT_EDITION = 2


def _added(default: object) -> Any:
    """A field that the first release lacked. Dumps omit its default, so stored records keep their digests."""
    return Field(default=default, exclude_if=partial(eq, default))


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class AgentTrace(Record):
    """What a real agent reported beside its reply."""

    reasoning: str = ""
    tool_calls: tuple[JsonValue, ...] = ()


class RawTurn(Record):
    """A message whose text still holds `{{when:…}}` placeholders."""

    speaker: Role
    text: str
    # The event whose photo this message shares. The caption comes from the bible.
    photo_of: str | None = None
    # Set on a real agent's reply, whose text is kept exactly and holds no placeholder.
    agent: AgentTrace | None = None
    edition: int = _added(1)


class TimeMention(Record):
    """A placeholder that code rendered: `phrase` stands in the turn's text at `start`."""

    event_id: str
    phrase: str
    start: int


class ValueMention(Record):
    """A ledger value that code found: `quote` stands in the turn's text at `start`."""

    key: str
    value: str
    quote: str
    start: int
    # None until the analyzer has labelled it. An unlabelled mention confirms nothing.
    stance: Stance | None = None


class Turn(Record):
    speaker: Role
    text: str
    at: datetime
    caption: str | None = None
    times: tuple[TimeMention, ...] = ()
    values: tuple[ValueMention, ...] = ()
    agent: AgentTrace | None = None


class Observation(Record):
    """Something that a turn shows about a speaker. Turn positions count from 0, here and everywhere."""

    speaker: Role
    text: str
    turn: int


class ValueLabel(Record):
    turn: int
    key: str
    value: str
    stance: Stance


class Confirmation(Record):
    """The turn that makes a statement which is more than a value, such as a correction or a rule."""

    # The fact's place in `Brief.facts`.
    fact: int
    turn: int


class Analysis(Record):
    focus: str
    summary: str
    tags: tuple[str, ...] = ()
    open_loops: tuple[str, ...] = ()
    decisions: tuple[str, ...] = ()
    tone: Tone = "neutral"
    observations: tuple[Observation, ...] = ()
    labels: tuple[ValueLabel, ...] = ()
    # Keys of the unknowns, lists and facts to which the chat gave a value that the ledger lacks.
    unplanned: tuple[str, ...] = ()
    confirmations: tuple[Confirmation, ...] = _added(())
    # Keys that had to stay unspoken, and whose present state the chat gives away.
    settled: tuple[str, ...] = _added(())


class Session(Record):
    # Its place in the schedule from 0, and in the dataset from 1. A partial dataset skips indexes.
    index: int
    number: int
    # Stable while other sessions come and go: the first event's id, or a filler's own key.
    key: str
    # A digest of the text as written, before any reviewer's edit.
    version: str
    event_ids: tuple[str, ...]
    turns: tuple[Turn, ...]
    analysis: Analysis
    # The positions of the turns that a reviewer edited.
    edited: tuple[int, ...] = ()

    @property
    def start(self) -> datetime:
        """Local time, with its offset."""
        return self.turns[0].at

    @property
    def is_filler(self) -> bool:
        return not self.event_ids

    def dia_id(self, turn: int) -> str:
        return f"D{self.number}:{turn + 1}"
