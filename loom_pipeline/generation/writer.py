"""The interface that the model's screenwriter and the draft writer both fill."""

from dataclasses import dataclass
from typing import Protocol

from loom_pipeline.story.session import Analysis, RawTurn, Turn
from loom_pipeline.timeline.brief import Brief


@dataclass(frozen=True)
class Continuity:
    """What a session knows of the ones before it. Ledger values are masked, and every part is capped."""

    summary: str = ""
    previous_chat: str = ""
    # Titles of events told in between, in sessions that the window does not wait for.
    told_since: tuple[str, ...] = ()


@dataclass(frozen=True)
class Assignment:
    brief: Brief
    continuity: Continuity = Continuity()
    # A reviewer's reason for having it written again, or why the last try was refused.
    note: str | None = None
    # A real agent will replace the assistant's turns, so the user's must make sense whatever it says.
    for_replay: bool = False


class SessionWriter(Protocol):
    async def write(self, assignment: Assignment) -> tuple[RawTurn, ...]:
        """The best try, after any re-asks. It may still have findings: the caller runs the gates."""

    async def analyze(self, brief: Brief, turns: tuple[Turn, ...]) -> Analysis:
        """Mark a finished session, and label each value that code found in its turns."""
