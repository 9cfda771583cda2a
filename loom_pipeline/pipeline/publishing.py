"""The files of an output folder, in groups that are each written by one asset."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from loom_pipeline.checks.audit import audit
from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.card import build_card
from loom_pipeline.formats.locomo import build_sample, dump_samples
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.formats.longmemeval import estimated_bytes, stream_entries
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.formats.previously import build_tree
from loom_pipeline.formats.tables import build_tables
from loom_pipeline.pipeline.dataset_record import DATASET_FILE
from loom_pipeline.pipeline.gated import Release
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.review.page import build_page
from loom_pipeline.story.discovery import StorySource

Files = Mapping[str, str | Iterable[str]]

# The files of each format whose names do not depend on the data.
_FIXED = {
    "locomo": ["locomo.json"],
    "longmemeval": ["longmemeval.json"],
    "previously": [
        *("episodic/current-previously.md", "episodic/strands.json", "episodic/timeline.md"),
        *("episodic/timeline/index.json", "user/profile.md", "evolution/direction.md"),
    ],
}
_MERGED = ("locomo.json", "longmemeval.json", "manifest.json", "tables")
_LARGE_BYTES = 200_000_000


@dataclass(frozen=True)
class Publication:
    """The stories of one output folder: a single story's, or all of a dataset's."""

    releases: Sequence[Release]
    official: bool
    notify: Callable[[str], None]

    @cached_property
    def samples(self) -> list[dict[str, Any]]:
        return [
            build_sample(release.sessions.corpus, release.questions.questions, self.official)
            for release in self.releases
        ]


def locomo_files(publication: Publication) -> Files:
    return {"locomo.json": dump_samples(publication.samples)}


def longmemeval_files(publication: Publication) -> Files:
    size = estimated_bytes(publication.samples)
    if size > _LARGE_BYTES:
        publication.notify(
            f"longmemeval.json takes about {size // 1_000_000:,} MB: that format repeats the whole history "
            "for each question. A smaller --qa shrinks it."
        )
    if any(release.sessions.corpus.bible.partner for release in publication.releases):
        publication.notify(
            "In longmemeval.json the partner is the assistant. LongMemEval retrieves from user turns alone, "
            "so it finds no evidence for questions about the partner."
        )
    return {"longmemeval.json": stream_entries(publication.samples)}


def previously_files(publication: Publication) -> Files:
    (release,) = publication.releases
    tree = build_tree(release.sessions.corpus)
    for notice in tree.notices:
        publication.notify(notice)
    return tree.files


FORMAT_WRITERS: dict[str, Callable[[Publication], Files]] = {
    "locomo": locomo_files,
    "previously": previously_files,
    "longmemeval": longmemeval_files,
}


def publish_card(
    folder: OutputFolder, publication: Publication, record: dict[str, Any], beside: Files
) -> None:
    """Write what describes the data. `dataset.json` comes last and lists the rest."""
    samples = parse_samples(publication.samples)
    files = {**build_tables(publication.samples), **beside}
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
    for source in sources:
        folder = OutputFolder(options.folder_of(source.name))
        bible = ["story.yaml"] * ships_bible(source, folder)
        folder.refuse_foreign([*always, *bible, *(path for name in options.formats for path in _FIXED[name])])
    if not options.is_one_story:
        if clash := {*always, *_MERGED}.intersection(source.name for source in sources):
            raise InputError(
                f"A story cannot be named {min(clash)}: the merged dataset needs that name. Rename it."
            )
        merged = ["manifest.json" if name == "previously" else f"{name}.json" for name in options.formats]
        OutputFolder(options.out_folder).refuse_foreign([*always, *merged])


def ships_bible(source: StorySource, folder: OutputFolder) -> bool:
    """Where the output goes into the story's own folder, the bible is in place already."""
    return (folder.root / "story.yaml").resolve() != source.bible_path.resolve()
