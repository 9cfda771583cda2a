"""Paid text, stored under the digest of what produced it. A run adds to it and never takes away."""

from collections import defaultdict
from collections.abc import Iterator

from loom_pipeline.providers.protocol import Usage
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.session import Analysis, RawTurn, Record


class Take(Record):
    """One writing of a session. `--force`, a refused try and a reviewer's request each add another."""

    fingerprint: str
    number: int
    turns: tuple[RawTurn, ...]
    # The ledger's (key, value) pairs that it states. It goes stale when the bible drops one.
    values: tuple[tuple[str, str], ...]
    # A digest of the summary that it was written on, and the window that chose that summary.
    continuity: str
    window: int
    usage: Usage
    # A reviewer's note that it follows, and the versions that it replaced at a reviewer's request.
    note: str | None = None
    replaces: tuple[str, ...] = ()
    served_by: str | None = None
    system_fingerprint: str | None = None

    @property
    def key(self) -> str:
        return f"{self.fingerprint}-{self.number}"


class Replayed(Record):
    turns: tuple[RawTurn, ...]
    usage: Usage


class Analyzed(Record):
    analysis: Analysis
    usage: Usage


class SessionStore:
    def __init__(self, records: RecordStore) -> None:
        self._records = records
        self._numbers: dict[str, set[int]] = defaultdict(set)

    def rescan(self) -> None:
        """Notice the takes that other runs have added."""
        self._numbers.clear()
        for key in self._records.keys("transcripts"):
            fingerprint, _, number = key.rpartition("-")
            if number.isdecimal():
                self._numbers[fingerprint].add(int(number))

    def takes(self, fingerprint: str) -> Iterator[Take]:
        """The readable takes, newest first."""
        for number in sorted(self._numbers[fingerprint], reverse=True):
            if take := self._records.get("transcripts", f"{fingerprint}-{number}", Take):
                yield take

    def next_number(self, fingerprint: str) -> int:
        """A lost take's number is used again, so that its stored replies can restore it for free."""
        return next((take.number for take in self.takes(fingerprint)), 0) + 1

    def add_take(self, take: Take) -> None:
        path = self._records.path("transcripts", take.key)
        if path.exists():
            path.replace(path.with_suffix(".damaged"))
        self._records.put("transcripts", take.key, take)
        self._numbers[take.fingerprint].add(take.number)

    def replayed(self, key: str) -> Replayed | None:
        return self._records.get("replays", key, Replayed)

    def add_replayed(self, key: str, replayed: Replayed) -> None:
        self._records.put("replays", key, replayed)

    def analyzed(self, key: str) -> Analyzed | None:
        return self._records.get("analyses", key, Analyzed)

    def add_analyzed(self, key: str, analyzed: Analyzed) -> None:
        self._records.put("analyses", key, analyzed)
