"""What a run does to the dataset that is already in its output folder."""

from pathlib import Path
from typing import Any

from loom_pipeline.errors import InputError
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.pipeline.dataset_record import read_record
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.origin import was_renamed
from loom_pipeline.story.corpus import DRAFT


def refuse_draft_over_model(folder: Path, options: RunOptions) -> None:
    """Call it before draft text goes into `folder`. Only this run's own flag allows that over a model's."""
    record = read_record(OutputFolder(folder))
    if record.get("written_by_model") and (options.provider or "").strip().lower() != DRAFT:
        raise InputError(
            f"A model wrote {' and '.join(_stories(record)) or 'the dataset'} in {folder}, and this run "
            "would replace that with the draft writer's text. To go on with a model, set its key, name it "
            "with --provider, or set DAGSTER_HOME to the home that wrote it. Otherwise choose another --out, "
            "or replace it with --provider draft."
        )


def describe_loss(folder: Path, before: dict[str, Any], home: Home) -> list[str]:
    """Notices on what the folder's dataset held `before`, and holds no longer."""
    after = read_record(OutputFolder(folder))
    notices = []
    gone = [name for name in _stories(before) if name not in _stories(after)]
    if removed := [name for name in gone if not was_renamed(home.story_store(name))]:
        notices.append(
            f"Removed {', '.join(removed)} from {folder}, which now holds only {', '.join(_stories(after))}. "
            "All paid text stays in the Dagster home. To keep stories together, give each with --story."
        )
    old, new = _size(before), _size(after)
    if old and new and (new[0] < old[0] or new[1] < old[1]):
        notices.append(
            f"Replaced the dataset in {folder} with a smaller one. "
            f"Sessions: {old[0]:,} before, {new[0]:,} now. Questions: {old[1]:,} before, {new[1]:,} now."
        )
    return notices


def _stories(record: dict[str, Any]) -> list[str]:
    names = record.get("stories")
    return [
        name
        for name in (names if isinstance(names, list) else [record.get("story")])
        if isinstance(name, str)
    ]


def _size(record: dict[str, Any]) -> tuple[int, int] | None:
    sessions, questions = record.get("sessions"), record.get("questions")
    return (sessions, questions) if isinstance(sessions, int) and isinstance(questions, int) else None
