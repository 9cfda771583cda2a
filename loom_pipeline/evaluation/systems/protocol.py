"""What a run asks of any system under test, and what it gets back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Protocol

from pydantic import Field

from loom_pipeline.evaluation.hit_matching import HitMatcher
from loom_pipeline.evaluation.memory_system import MemoryHit, MemorySession, MemoryTurn
from loom_pipeline.formats.locomo_records import Sample, SampleSession, SampleTurn
from loom_pipeline.story.session import Record


@dataclass(frozen=True)
class Query:
    text: str
    # The last session that the system may know when it is asked.
    after_session: int
    date: datetime | None
    # For the oracle and the storage probe. A user's system is never shown it with the question.
    evidence: tuple[SampleTurn, ...] = ()
    # Whether a miss is worth a probe. Category 5's evidence is a trap, so missing it is no fault.
    needs_evidence: bool = False


@dataclass(frozen=True)
class Conversation:
    sample: Sample
    # In the order of `after_session`.
    queries: Sequence[Query]

    @cached_property
    def matcher(self) -> HitMatcher:
        return HitMatcher(self.sample)

    @cached_property
    def sessions(self) -> list[MemorySession]:
        return [memory_session(self.sample, session) for session in self.sample.sessions]


class Response(Record):
    hits: tuple[MemoryHit, ...] = ()
    answer: str | None = None
    # For the search and the answer together, and for the search alone.
    seconds: float = 0.0
    search_seconds: float | None = None
    error: str | None = None


class Storage(Record):
    """Turn ids. A turn in neither list was not looked for."""

    held: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    # For a turn that was given at a checkpoint: the session after which it last was.
    held_until: dict[str, int] = Field(default_factory=dict)
    # No search gave anything at all.
    is_empty: bool = False
    # Searches gave hits at first, and the same ones give none now.
    was_emptied: bool = False


@dataclass(frozen=True)
class Outcome:
    # One for each query.
    responses: Sequence[Response]
    storage: Storage
    ingestion_seconds: float | None = None


class System(Protocol):
    name: str
    searches: bool
    answers: bool

    def run(self, conversations: Sequence[Conversation]) -> list[Outcome]: ...

    def steps_done(self) -> int:
        """Sessions added and questions asked so far. Another thread may ask."""

    def forget_progress(self) -> None:
        """Once a result is whole: the next run may be of a changed system."""


def memory_session(sample: Sample, session: SampleSession) -> MemorySession:
    turns = tuple(
        MemoryTurn(turn.dia_id, turn.speaker, sample.role_of(turn), turn.text, turn.caption)
        for turn in session.turns
    )
    return MemorySession(session.number, session.start, turns)
