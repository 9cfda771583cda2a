"""What the pipeline reads from the log of earlier runs. Dagster's event log provides it."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class LoggedSession:
    """The last finished session at one index."""

    key: str
    signature: str
    # A digest of each input, by name.
    inputs: dict[str, str]


class RunLog(Protocol):
    def sessions(self, story_name: str, count: int) -> dict[int, LoggedSession]:
        """By index, for at least the first `count` that were ever logged."""

    def latest(self, story_name: str, stage: str, label: str) -> str | None:
        """One entry of the stage's last result."""

    def position(self, story_name: str) -> object:
        """A JSON-like value that changes whenever a session of the story is logged."""


class EmptyLog:
    """The log of a home in which nothing has run."""

    def sessions(self, story_name: str, count: int) -> dict[int, LoggedSession]:
        return {}

    def latest(self, story_name: str, stage: str, label: str) -> str | None:
        return None

    def position(self, story_name: str) -> object:
        return None


NO_LOG: RunLog = EmptyLog()
