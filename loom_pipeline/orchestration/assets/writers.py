"""The assets that write files. Each checks for itself that the data has passed its gates."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import dagster as dg

from loom_pipeline.errors import LoomError
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.assets.group import RESOURCE, StoryGroup, with_runtime
from loom_pipeline.orchestration.dataset_record import describe_dataset
from loom_pipeline.orchestration.merging import merge_stories, remove_former_stories
from loom_pipeline.orchestration.publishing import (
    FORMAT_WRITERS,
    Publication,
    publish_card,
    publish_record,
    ships_bible,
)
from loom_pipeline.orchestration.release import Release, current_stamp, explain_not_current, latest_gated
from loom_pipeline.orchestration.run_locks import exclusively
from loom_pipeline.orchestration.runtime import Runtime

DATASET = dg.AssetKey("dataset")


def writer_assets(group: StoryGroup) -> list[dg.AssetsDefinition]:
    @group.asset("locomo", "`locomo.json`: the conversation and its questions.", after=["qa"])
    def locomo(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        yield StoryWriter(group, context, runtime).write_format("locomo")

    @group.asset("previously", "The Previously memory tree: one slice for each session.", after=["qa"])
    def previously(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        yield StoryWriter(group, context, runtime).write_format("previously")

    @group.asset(
        "card",
        "The dataset card, the review page, flat tables, the bible and `dataset.json`.",
        after=["qa", "locomo", "previously"],
    )
    def card(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        yield StoryWriter(group, context, runtime).write_card()

    # Last, because the UI warns of any upstream asset that a job leaves out.
    @group.asset("longmemeval", "`longmemeval.json`. The story's job leaves it out.", after=["qa", "card"])
    def longmemeval(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        writer = StoryWriter(group, context, runtime)
        result = writer.write_format("longmemeval")
        writer.write_record()
        yield result

    return [locomo, previously, card, longmemeval]


def dataset_asset(groups: Sequence[StoryGroup]) -> dg.AssetsDefinition:
    def dataset(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        runtime.release()
        options, root = runtime.options, runtime.options.out_folder
        stories = options.members
        if not options.is_one_story:
            with exclusively(
                runtime.home.folder("locks") / digest(str(root.resolve())), str(root), quietly=True
            ):
                stories = merge_stories(runtime.home, options, lambda notice: runtime.notify(context, notice))
        yield dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(root), "stories": stories})

    return dg.asset(
        key=DATASET,
        description="All stories of the output folder as one `locomo.json`, and `manifest.json`.",
        group_name="dataset",
        deps=[group.key("card") for group in groups],
        required_resource_keys={RESOURCE},
    )(with_runtime(dataset))


class StoryWriter:
    """Dagster applies a blocking check only within its own run, so a writer cannot rely on it."""

    def __init__(self, group: StoryGroup, context: dg.AssetExecutionContext, runtime: Runtime) -> None:
        self._group = group
        self._runtime = runtime
        self._key, self._release = _gated_release(group, runtime)
        self._folder = OutputFolder(runtime.options.folder_of(group.name))
        official = runtime.options.official
        self._publication = Publication([self._release], official, partial(runtime.notify, context))
        self._record = describe_dataset([self._release], official) | {
            "story": group.name,
            "release": self._key,
        }

    def write_format(self, name: str) -> dg.MaterializeResult[Any]:
        self._folder.publish(name, FORMAT_WRITERS[name](self._publication))
        return self._result(name)

    def write_card(self) -> dg.MaterializeResult[Any]:
        options, gated = self._runtime.options, self._release.sessions
        if options.is_one_story:
            remove_former_stories(options, keep=[])
        inputs = {"story.yaml": gated.bible_text, "review.yaml": gated.review_text}
        shipped = {
            name: text
            for name, text in inputs.items()
            if text and ships_bible(self._group.source, self._folder)
        }
        publish_card(self._folder, self._publication, self._record, shipped)
        self._runtime.observer.published(self._release)
        return self._result("card")

    def write_record(self) -> None:
        publish_record(self._folder, self._record)

    def _result(self, file_group: str) -> dg.MaterializeResult[Any]:
        files = self._folder.files(file_group)
        path = self._folder.root / files[0] if len(files) == 1 else self._folder.root
        metadata = {"path": dg.MetadataValue.path(path), "files": len(files)}
        return dg.MaterializeResult(data_version=dg.DataVersion(self._key), metadata=metadata)


def _gated_release(group: StoryGroup, runtime: Runtime) -> tuple[str, Release]:
    runtime.lock(group.source)
    store = runtime.home.story_store(group.name)
    key, release = latest_gated(runtime.instance, store, group.name, Release) or ("", None)
    if not runtime.options.write_only:
        story, survey = runtime.story(group.source), runtime.survey(group.source)
        if release is None or release.sessions.stamp != current_stamp(story, survey):
            raise explain_not_current(story, survey)
    if release is None:
        raise LoomError(
            f"{runtime.home.path} holds nothing published for {group.name}. "
            "Run `loom generate` once without --write-only."
        )
    return key, release
