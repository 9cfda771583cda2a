"""What the pipeline reads from the log of earlier runs. Dagster's event log provides it."""

from typing import NamedTuple, Protocol


class LoggedSession(NamedTuple):
    """The last finished session at one index."""

    key: str
    # A digest of each input, by name.
    inputs: dict[str, str]


class LoggedRun(NamedTuple):
    """The first release kept these only in the log."""

    # The remembered flags, as JSON.
    flags: str
    # The key of the release that it published, if it got that far.
    release: str | None


class RunLog(Protocol):
    def sessions(self, story_name: str, count: int) -> dict[int, LoggedSession]:
        """By index, for at least the first `count` that were ever logged."""

    def runs(self, story_name: str) -> list[LoggedRun]:
        """Newest first."""

    def position(self, story_name: str) -> object:
        """A JSON-like value that changes whenever a session of the story is logged."""


class EmptyLog:
    """The log of a home in which nothing has run."""

    def sessions(self, story_name: str, count: int) -> dict[int, LoggedSession]:
        return {}

    def runs(self, story_name: str) -> list[LoggedRun]:
        return []

    def position(self, story_name: str) -> object:
        return None


NO_LOG: RunLog = EmptyLog()
