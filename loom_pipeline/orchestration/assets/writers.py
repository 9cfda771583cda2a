"""The assets that write files. Each checks for itself that the data has passed its gates."""

from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from loom_pipeline.orchestration.assets.group import RESOURCE, StoryGroup, result_metadata, with_runtime
from loom_pipeline.orchestration.runtime import Runtime
from loom_pipeline.pipeline.merging import merge_stories
from loom_pipeline.pipeline.outcome import Published

DATASET = dg.AssetKey("dataset")


def writer_assets(group: StoryGroup) -> list[dg.AssetsDefinition]:
    @group.asset("locomo", "`locomo.json`: the conversation and its questions.", after=["qa"])
    def locomo(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        yield _publish(context, runtime, group, "locomo")

    @group.asset("previously", "The Previously memory tree: one slice for each session.", after=["qa"])
    def previously(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        yield _publish(context, runtime, group, "previously")

    @group.asset(
        "card",
        "The dataset card, the review page, flat tables, the bible and `dataset.json`.",
        after=["qa", "locomo", "previously"],
    )
    def card(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        yield _publish(context, runtime, group, "card")

    # Last, because the UI warns of any upstream asset that a job leaves out.
    @group.asset("longmemeval", "`longmemeval.json`. The story's job leaves it out.", after=["qa", "card"])
    def longmemeval(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        yield _publish(context, runtime, group, "longmemeval")

    return [locomo, previously, card, longmemeval]


def dataset_asset(groups: Sequence[StoryGroup]) -> dg.AssetsDefinition:
    def dataset(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        runtime.release()
        root = runtime.options.out_folder
        stories = merge_stories(runtime.home, runtime.options, lambda notice: runtime.notify(context, notice))
        yield dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(root), "stories": stories})

    return dg.asset(
        key=DATASET,
        description="All stories of the output folder as one `locomo.json`, and `manifest.json`.",
        group_name="dataset",
        deps=[group.key("card") for group in groups],
        required_resource_keys={RESOURCE},
    )(with_runtime(dataset))


def _publish(
    context: dg.AssetExecutionContext, runtime: Runtime, group: StoryGroup, stage: str
) -> dg.MaterializeResult[Any]:
    result = runtime.pipeline(group.source).publish(stage)
    runtime.notify(context, *result.notices)
    if stage == "card":
        runtime.observer.published(Published(**result.details["summary"]))
    return dg.MaterializeResult(data_version=dg.DataVersion(result.record), metadata=result_metadata(result))
