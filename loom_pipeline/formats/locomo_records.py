"""A dataset as typed records. They follow LoCoMo, and every other layout is read into them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any, Literal, NamedTuple

from loom_pipeline.languages import Language, detect_language, get_language, language_codes
from loom_pipeline.languages.recognition import is_written_in
from loom_pipeline.story.question import ADVERSARIAL

Layout = Literal["locomo", "longmemeval", "beam"]

_TURNS_THAT_SHOW_THE_LANGUAGE = 200
_CHARACTERS_OF_EACH = 200


class Departure(NamedTuple):
    """A place where a sample leaves the format, which the reader worked around."""

    message: str
    severity: Literal["error", "warning"] = "error"
    qa_index: int | None = None
    dia_id: str | None = None
    # It changes what a score means, so a command that opens the file gives a notice.
    is_notice: bool = False


@dataclass(frozen=True)
class SampleTurn:
    # Such as "D2:1", or the file's own kind of id. Made from the turn's place where the file has none.
    dia_id: str
    speaker: str
    text: str
    caption: str | None
    session: int
    # Its place among all of the sample's turns, from 0.
    position: int
    raw: Mapping[str, Any] = field(repr=False, compare=False)
    # Its own timestamp, in local time.
    at: datetime | None = None

    @property
    def text_and_caption(self) -> str:
        return f"{self.text} {self.caption}" if self.caption else self.text

    @property
    def spoken(self) -> str:
        """As baselines index it and services are sent it."""
        return f"{self.speaker}: {self.text}" + f" [photo: {self.caption}]" * bool(self.caption)


class SampleObservation(NamedTuple):
    speaker: str
    text: str
    evidence: tuple[str, ...]


class SampleSession(NamedTuple):
    number: int
    # As written, and as read: local time, or None where it can't be read.
    date_time: str
    start: datetime | None
    turns: tuple[SampleTurn, ...]
    summary: str
    observations: tuple[SampleObservation, ...]
    # The event summary: each speaker's events.
    events: Mapping[str, tuple[str, ...]]

    @property
    def day(self) -> date | None:
        return self.start.date() if self.start else None


@dataclass(frozen=True)
class SampleQuestion:
    # Its place in the file's `qa`, from 0.
    index: int
    question: str
    # 1 to 5, or 0 where the file gives none of those.
    category: int
    answer: str | None
    adversarial_answer: str | None
    # The entries as written, and the ids that can be made out of them. An id may name no turn.
    raw_evidence: tuple[str, ...]
    evidence: tuple[str, ...]
    raw: Mapping[str, Any] = field(repr=False, compare=False)
    # Where the file lists several right answers, those after the first.
    other_answers: tuple[str, ...] = ()
    asked_at: datetime | None = None
    id: str | None = None
    # Loom's own keys, empty in most other files.
    type: str | None = None
    source: str | None = None
    fact: str | None = None
    review: str | None = None
    events: tuple[str, ...] = ()
    quotes: tuple[str, ...] = ()
    also_said_in: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    superseded: tuple[str, ...] = ()
    # Of an answer with several values: each one, then its aliases.
    parts: tuple[tuple[str, ...], ...] = ()
    question_first_person: str | None = None
    certified: bool = False

    @property
    def answers(self) -> tuple[str, ...]:
        """Every right answer."""
        return () if self.answer is None else (self.answer, *self.other_answers)

    @property
    def is_adversarial(self) -> bool:
        return self.category == ADVERSARIAL


class SampleCheckpoint(NamedTuple):
    """Questions to ask straight after a session, with the answers that hold then."""

    after_session: int
    questions: tuple[SampleQuestion, ...]


class LoomEvent(NamedTuple):
    id: str
    title: str
    label: str | None
    date: date | None
    precision: str
    who: str | None
    caused_by: tuple[str, ...]
    session: int | None


class LoomTime(NamedTuple):
    dia_id: str
    event: str
    phrase: str


class LoomValue(NamedTuple):
    dia_id: str
    fact: str
    value: str
    quote: str
    stance: str | None


class LoomSession(NamedTuple):
    number: int
    key: str
    version: str
    filler: bool
    times: tuple[LoomTime, ...]
    values: tuple[LoomValue, ...]
    # The turns that a reviewer edited.
    edited: tuple[str, ...] = ()


class LoomExtras(NamedTuple):
    """A sample's `loom` key."""

    language: str | None
    provider: str | None
    model: str | None
    partial: bool
    timezone: str | None
    events: tuple[LoomEvent, ...]
    sessions: tuple[LoomSession, ...]


@dataclass(frozen=True)
class Sample:
    sample_id: str
    speaker_a: str
    speaker_b: str
    sessions: tuple[SampleSession, ...]
    # An entry of `qa` that is no object is left out, so find a question by its `index`.
    questions: tuple[SampleQuestion, ...]
    loom: LoomExtras | None
    departures: tuple[Departure, ...]
    raw: Mapping[str, Any] = field(repr=False, compare=False)
    checkpoints: tuple[SampleCheckpoint, ...] = ()
    # Of the file that it was read from. `raw` is LoCoMo-shaped all the same.
    layout: Layout = "locomo"
    # A copy without answers and evidence, made by `--blind`.
    is_blind: bool = False

    @cached_property
    def turns(self) -> tuple[SampleTurn, ...]:
        return tuple(turn for session in self.sessions for turn in session.turns)

    @cached_property
    def turns_by_id(self) -> Mapping[str, SampleTurn]:
        """Of two turns with one id, the first."""
        return {turn.dia_id: turn for turn in reversed(self.turns)}

    @cached_property
    def sessions_by_number(self) -> Mapping[int, SampleSession]:
        return {session.number: session for session in self.sessions}

    @cached_property
    def language(self) -> Language:
        if self.loom and self.loom.language in language_codes():
            return get_language(self.loom.language)
        return detect_language(self._opening_text)

    @cached_property
    def is_language_known(self) -> bool:
        """False where `language` is only the nearest one that Loom has rules for."""
        if self.loom and self.loom.language in language_codes():
            return True
        return is_written_in(self._opening_text, self.language)

    @cached_property
    def _opening_text(self) -> str:
        texts = [turn.text for turn in self.turns] or [question.question for question in self.questions]
        return " ".join(text[:_CHARACTERS_OF_EACH] for text in texts[:_TURNS_THAT_SHOW_THE_LANGUAGE])

    def evidence_turns(self, question: SampleQuestion) -> list[SampleTurn]:
        """The cited turns that exist, in the order cited."""
        return [self.turns_by_id[dia_id] for dia_id in question.evidence if dia_id in self.turns_by_id]

    def role_of(self, turn: SampleTurn) -> Literal["user", "assistant"]:
        return "user" if turn.speaker == self.speaker_a else "assistant"

    def time_of(self, turn: SampleTurn) -> datetime | None:
        return turn.at or self.sessions_by_number[turn.session].start

    def asked_at(self, question: SampleQuestion) -> datetime | None:
        """The question's own date, else the day after the last session."""
        return question.asked_at or self._day_after

    @cached_property
    def _day_after(self) -> datetime | None:
        last = max((session.start for session in self.sessions if session.start), default=None)
        return last and min(last, datetime.max - timedelta(days=1)) + timedelta(days=1)


@dataclass(frozen=True)
class Dataset:
    samples: tuple[Sample, ...]
    layout: Layout
    # What a user should know before trusting a result on this file, each a whole sentence or two.
    notices: tuple[str, ...]
    # Of the file's bytes.
    sha256: str
