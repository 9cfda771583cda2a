"""The assets that write files. Each checks for itself that the data has passed its gates."""

from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.assets.group import RESOURCE, StoryGroup, with_runtime
from loom_pipeline.orchestration.merging import merge_stories
from loom_pipeline.orchestration.run_locks import exclusively
from loom_pipeline.orchestration.runtime import Runtime
from loom_pipeline.orchestration.story_writer import StoryWriter

DATASET = dg.AssetKey("dataset")


def writer_assets(group: StoryGroup) -> list[dg.AssetsDefinition]:
    @group.asset("locomo", "`locomo.json`: the conversation and its questions.", after=["qa"])
    def locomo(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        yield StoryWriter(group.source, runtime, "locomo").write(context)

    @group.asset("previously", "The Previously memory tree: one slice for each session.", after=["qa"])
    def previously(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        yield StoryWriter(group.source, runtime, "previously").write(context)

    @group.asset(
        "card",
        "The dataset card, the review page, flat tables, the bible and `dataset.json`.",
        after=["qa", "locomo", "previously"],
    )
    def card(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        yield StoryWriter(group.source, runtime, "card").write(context)

    # Last, because the UI warns of any upstream asset that a job leaves out.
    @group.asset("longmemeval", "`longmemeval.json`. The story's job leaves it out.", after=["qa", "card"])
    def longmemeval(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        yield StoryWriter(group.source, runtime, "longmemeval").write(context)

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
