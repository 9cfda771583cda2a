"""Tell cheaply that nothing has changed since a stage last ran, so that its result still stands.

A stage records the state of all that it read and wrote. Without this, a rerun of a long story would spend
its time checking every session again, to get the same findings.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from loom_pipeline.hashing import digest
from loom_pipeline.pipeline.run_log import RunLog
from loom_pipeline.pipeline.story import Story
from loom_pipeline.story.session import Record

_STORED_KINDS = ("transcripts", "replays", "analyses", "gated")


class StageResult(Record):
    """What one of the stages from `corpus` on made."""

    # The key of the gated record that it made, or wrote files from.
    record: str
    # Figures to show, as JSON.
    details: dict[str, Any]
    notices: tuple[str, ...] = ()
    # A digest of all that it read and wrote. Empty where the next run must do the stage again regardless.
    state: str = ""


def story_state(story: Story, log: RunLog) -> str:
    replay = story.choices.replay
    stored = [
        files_state(sorted((story.store.folder / kind).glob("*.json"), key=str)) for kind in _STORED_KINDS
    ]
    return digest(
        (story.loaded.text, story.review.text, story.plan.settings, story.writer_identity),
        replay and (replay.base_url, replay.model),
        log.position(story.name),
        stored,
        files_state(map(Path, story.plan.settings.files.values())),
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
