"""The protocol for a memory system under test. Part of Loom's public API."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol


@dataclass(frozen=True)
class MemoryTurn:
    # Such as "D2:1". Give it back in a `MemoryHit`, and Loom can measure recall.
    id: str
    speaker: str
    # "user" for the sample's first speaker, "assistant" for the other.
    role: str
    text: str
    # The caption of a photo shared in this turn.
    caption: str | None = None


@dataclass(frozen=True)
class MemorySession:
    number: int
    # Local time. None where the file gives no readable date.
    date: datetime | None
    turns: tuple[MemoryTurn, ...]


@dataclass(frozen=True)
class MemoryHit:
    # What the reader model is shown.
    text: str
    # The turns that it came from.
    turn_ids: Sequence[str] = ()


class SearchingMemory(Protocol):
    """Finds memories, from which Loom's reader model answers. Each conversation gets a new instance."""

    def add(self, session: MemorySession) -> None: ...

    def search(self, question: str, k: int) -> Sequence[MemoryHit | str]:
        """At most `k` hits, the best first."""


class AnsweringMemory(Protocol):
    """Answers by itself, with no reader model. Each conversation gets a new instance."""

    def add(self, session: MemorySession) -> None: ...

    def answer(self, question: str) -> str: ...
