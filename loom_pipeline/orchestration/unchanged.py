"""Tell cheaply that nothing has changed since a materialization, so that its result still stands.

A step records the state of all that it read and wrote. Without this, a rerun of a long story would spend
its time checking every session again, to get the same findings.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import dagster as dg

from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.event_log import latest_record, text_of
from loom_pipeline.orchestration.story import Story

_STORED_KINDS = ("transcripts", "replays", "analyses", "gated")


@dataclass(frozen=True)
class LastResult:
    metadata: dict[str, Any]

    @classmethod
    def of(cls, instance: dg.DagsterInstance, story_name: str, stage: str) -> "LastResult | None":
        record = latest_record(instance, story_name, stage)
        if record and record.asset_materialization and text_of(record, "record"):
            return cls(dict(record.asset_materialization.metadata))
        return None

    def __getitem__(self, label: str) -> Any:
        return self.metadata[label].value if label in self.metadata else None

    @property
    def notices(self) -> list[str]:
        return list(json.loads(self["notices"] or "[]"))


def repeatable(key: str, state: str | None, notices: Iterable[str]) -> dict[str, Any]:
    """The metadata from which a later run can repeat this result."""
    return {"record": key, "state": state or "", "notices": json.dumps(list(notices), ensure_ascii=False)}


def is_settled(story: Story, instance: dg.DagsterInstance) -> bool:
    """Whether the whole story has passed its gates, and no input, stored file or event has changed since."""
    last = LastResult.of(instance, story.name, "qa")
    return last is not None and bool(last["state"] == story_state(story, instance))


def story_state(story: Story, instance: dg.DagsterInstance) -> str:
    replay, corpus = story.choices.replay, LastResult.of(instance, story.name, "corpus")
    announced = [latest_record(instance, story.name, stage) for stage in ("brief", "transcript", "lint")]
    stored = [
        files_state(sorted((story.store.folder / kind).glob("*.json"), key=str)) for kind in _STORED_KINDS
    ]
    return digest(
        (story.loaded.text, story.review.text, story.plan.settings, story.writer_identity),
        replay and (replay.base_url, replay.model),
        [record and record.storage_id for record in announced],
        corpus and corpus["record"],
        stored,
    )


def files_state(paths: Iterable[Path]) -> str:
    """Covers Loom's own code too: another version may check or write differently."""
    return digest(_code_state(), [_file_state(path) for path in paths])


@cache
def _code_state() -> str:
    files = (path for path in Path(__file__).parents[1].rglob("*.*") if path.suffix != ".pyc")
    return digest([_file_state(path) for path in sorted(files, key=str)])


def _file_state(path: Path) -> tuple[object, ...]:
    try:
        status = path.stat()
    except OSError:
        return (str(path),)
    return str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns
