"""The files of an output folder, in groups that are each written by one asset."""

import json
import os
from collections.abc import Callable, Sequence
from typing import Any

from loom_pipeline.checks.audit import audit
from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.card import build_card
from loom_pipeline.formats.export_format import ExportData, Files
from loom_pipeline.formats.exports import FORMATS
from loom_pipeline.formats.locomo import build_sample
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.formats.tables import build_tables
from loom_pipeline.pipeline.dataset_record import DATASET_FILE
from loom_pipeline.pipeline.gated import Release
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.review.page import build_page
from loom_pipeline.story.discovery import StorySource


def export_data(releases: Sequence[Release], official: bool, notify: Callable[[str], None]) -> ExportData:
    corpora = [release.sessions.corpus for release in releases]
    samples = []
    for corpus, asked in zip(corpora, (release.questions for release in releases), strict=True):
        checkpoints = [(each.after_session, each.questions) for each in asked.checkpoints]
        samples.append(build_sample(corpus, asked.questions, official, checkpoints))
    return ExportData(corpora, samples, notify)


def publish_card(folder: OutputFolder, data: ExportData, record: dict[str, Any], beside: Files) -> None:
    """Write what describes the data. `dataset.json` comes last and lists the rest."""
    samples = parse_samples(data.samples)
    files = {**build_tables(data.samples), **beside}
    data_files = [path for path in folder.current_files() if path == "locomo.json"]
    report = audit(samples)
    files["README.md"] = build_card(samples, report, record, [*files, *data_files])
    files["review.html"] = build_page(samples, report)
    folder.publish("card", files)
    publish_record(folder, record)


def publish_record(folder: OutputFolder, record: dict[str, Any]) -> None:
    record = record | {"files": sorted({*folder.current_files(), DATASET_FILE})}
    folder.publish("record", {DATASET_FILE: json.dumps(record, indent=2, ensure_ascii=False) + "\n"})


def refuse_foreign_files(sources: Sequence[StorySource], options: RunOptions) -> None:
    """Find a clash with the user's own files now, not after the sessions are paid for."""
    root = options.out_folder
    nearest = next(path for path in (root, *root.parents) if path.exists())
    if nearest.is_dir() and not os.access(nearest, os.W_OK):
        raise InputError(f"Loom may not write in {nearest}. Mend its permissions, or choose another --out.")
    always = [DATASET_FILE, "README.md", "review.html"]
    formats = [FORMATS[name] for name in options.formats]
    for source in sources:
        folder = OutputFolder(options.folder_of(source.name))
        bible = ["story.yaml"] * ships_bible(source, folder)
        folder.refuse_foreign([*always, *bible, *(path for each in formats for path in each.files)])
    if not options.is_one_story:
        merged = [path for each in formats for path in each.merged_files]
        needed = {path.partition("/")[0] for path in merged}
        if clash := {*always, *needed, "tables"}.intersection(source.name for source in sources):
            raise InputError(
                f"A story cannot be named {min(clash)}: the merged dataset needs that name. Rename it."
            )
        OutputFolder(options.out_folder).refuse_foreign([*always, *merged])


def ships_bible(source: StorySource, folder: OutputFolder) -> bool:
    """Where the output goes into the story's own folder, the bible is in place already."""
    return (folder.root / "story.yaml").resolve() != source.bible_path.resolve()
