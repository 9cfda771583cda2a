"""Write one group of a story's output files, from data that has passed its gates."""

from dataclasses import asdict
from functools import cached_property
from typing import Any

import dagster as dg

from loom_pipeline.errors import LoomError
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.dataset_record import describe_dataset
from loom_pipeline.orchestration.event_log import latest_text
from loom_pipeline.orchestration.merging import PART, remove_former_stories
from loom_pipeline.orchestration.outcome import Published
from loom_pipeline.orchestration.publishing import (
    FORMAT_WRITERS,
    Publication,
    publish_card,
    publish_record,
    ships_bible,
)
from loom_pipeline.orchestration.release import Release, current_stamp, explain_not_current, load_gated
from loom_pipeline.orchestration.runtime import Runtime
from loom_pipeline.orchestration.unchanged import LastResult, files_state, repeatable
from loom_pipeline.story.discovery import StorySource


class StoryWriter:
    def __init__(self, source: StorySource, runtime: Runtime, stage: str) -> None:
        runtime.lock(source)
        self._source = source
        self._runtime = runtime
        self._stage = stage
        self._folder = OutputFolder(runtime.options.folder_of(source.name))
        self._key = latest_text(runtime.instance, source.name, "qa", "record") or ""

    def write(self, context: dg.AssetExecutionContext) -> dg.MaterializeResult[Any]:
        self._require_gates()
        last = LastResult.of(self._runtime.instance, self._source.name, self._stage)
        if last and last["state"] == self._state():
            metadata, notices, summary = last.metadata, last.notices, last["summary"]
        else:
            notices = self._publish()
            summary = asdict(Published.of(self._require_release()))
            files = self._folder.files(self._stage)
            path = self._folder.root / files[0] if len(files) == 1 else self._folder.root
            metadata = {"path": dg.MetadataValue.path(path), "files": len(files), "summary": summary}
            metadata |= repeatable(self._key, self._state(), notices)
        self._runtime.notify(context, *notices)
        if self._stage == "card":
            self._runtime.observer.published(Published(**summary))
        return dg.MaterializeResult(data_version=dg.DataVersion(self._key), metadata=metadata)

    def _require_gates(self) -> None:
        """Dagster applies a blocking check only within its own run, so a writer cannot rely on it."""
        runtime, source = self._runtime, self._source
        if not (runtime.options.write_only or runtime.is_settled(source)):
            story, survey = runtime.story(source), runtime.survey(source)
            if self._release is None or self._release.sessions.stamp != current_stamp(story, survey):
                raise explain_not_current(story, survey)

    def _publish(self) -> list[str]:
        """Returns the notices for the user."""
        release, options = self._require_release(), self._runtime.options
        folder = OutputFolder(self._folder.root, ("" if options.is_one_story else PART) + release.edition)
        bible, review = self._source.bible_path.resolve(), self._source.review_path
        if bible.is_relative_to(options.out_folder.resolve()):
            # The copy that an earlier run shipped is now someone's source.
            OutputFolder(bible.parent).disown([bible.name, review.name])
        notices: list[str] = []
        publication = Publication([release], options.official, notices.append)
        record = describe_dataset([release], options.official) | {
            "story": self._source.name,
            "release": self._key,
        }
        if self._stage == "card":
            if options.is_one_story:
                remove_former_stories(options, keep=[])
            inputs = {"story.yaml": release.sessions.bible_text, "review.yaml": release.sessions.review_text}
            shipped = {name: text for name, text in inputs.items() if text}
            publish_card(folder, publication, record, shipped if ships_bible(self._source, folder) else {})
        else:
            folder.publish(self._stage, FORMAT_WRITERS[self._stage](publication))
        if self._stage == "longmemeval":
            publish_record(folder, record)
        return notices

    def _state(self) -> str:
        # The card lists every file, so it depends on them all.
        files = self._folder.files(None if self._stage == "card" else self._stage)
        written = files_state(self._folder.root / path for path in files)
        return digest(self._key, self._runtime.options.official, self._runtime.options.is_one_story, written)

    def _require_release(self) -> Release:
        if self._release is None:
            raise LoomError(
                f"{self._runtime.home.path} holds nothing published for {self._source.name}. "
                "Run `loom generate` once without --write-only."
            )
        return self._release

    @cached_property
    def _release(self) -> Release | None:
        store = self._runtime.home.story_store(self._source.name)
        return load_gated(store, self._key, Release) if self._key else None
