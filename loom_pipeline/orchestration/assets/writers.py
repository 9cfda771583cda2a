"""The assets that write files. Each checks for itself that the data has passed its gates."""

from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from loom_pipeline.errors import LoomError
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.assets.group import RESOURCE, StoryGroup, with_runtime
from loom_pipeline.orchestration.dataset_record import describe_dataset
from loom_pipeline.orchestration.merging import merge_stories, remove_former_stories
from loom_pipeline.orchestration.publishing import FORMAT_WRITERS, Publication, publish_card, ships_bible
from loom_pipeline.orchestration.release import Release, current_stamp, explain_not_current, latest_gated
from loom_pipeline.orchestration.run_locks import exclusively
from loom_pipeline.orchestration.runtime import Runtime

DATASET = dg.AssetKey("dataset")

_DESCRIPTIONS = {
    "locomo": "`locomo.json`: the conversation and its questions, in LoCoMo's format.",
    "previously": "The Previously memory tree: one slice for each session.",
    "longmemeval": "`longmemeval.json`: one entry for each question. The story's job leaves it out.",
}


def writer_assets(group: StoryGroup) -> list[dg.AssetsDefinition]:
    @group.asset(
        "card",
        "The dataset card, the review page, flat tables, the bible and `dataset.json`.",
        after=["qa", *FORMAT_WRITERS],
    )
    def card(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        key, publication = _gated_publication(group, context, runtime)
        (release,) = publication.releases
        options = runtime.options
        folder = OutputFolder(options.folder_of(group.name))
        if options.is_one_story:
            remove_former_stories(options, keep=[])
        record = describe_dataset([release], options.official) | {"story": group.name, "release": key}
        inputs = {"story.yaml": release.sessions.bible_text}
        inputs |= {"review.yaml": release.sessions.review_text} if release.sessions.review_text else {}
        publish_card(folder, publication, record, inputs if ships_bible(group.source, folder) else {})
        runtime.observer.published(release)
        yield _written(key, folder, "card")

    return [*(_format_asset(group, name) for name in FORMAT_WRITERS), card]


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


def _format_asset(group: StoryGroup, name: str) -> dg.AssetsDefinition:
    @group.asset(name, _DESCRIPTIONS[name], after=["qa"])
    def write(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        key, publication = _gated_publication(group, context, runtime)
        folder = OutputFolder(runtime.options.folder_of(group.name))
        folder.publish(name, FORMAT_WRITERS[name](publication))
        yield _written(key, folder, name)

    return write


def _gated_publication(
    group: StoryGroup, context: dg.AssetExecutionContext, runtime: Runtime
) -> tuple[str, Publication]:
    """Dagster applies a blocking check only within its own run, so a writer cannot rely on it."""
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
    return key, Publication(
        [release], runtime.options.official, lambda notice: runtime.notify(context, notice)
    )


def _written(key: str, folder: OutputFolder, file_group: str) -> dg.MaterializeResult[Any]:
    files = folder.files(file_group)
    path = folder.root / files[0] if len(files) == 1 else folder.root
    return dg.MaterializeResult(
        data_version=dg.DataVersion(key), metadata={"path": dg.MetadataValue.path(path), "files": len(files)}
    )
