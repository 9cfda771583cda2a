"""The assets that write files. Each checks for itself that the data has passed its gates."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import dagster as dg

from loom_pipeline.formats.exports import DEFAULT_FORMATS, FORMATS
from loom_pipeline.orchestration.assets.stage import materialized, story_asset, with_runtime
from loom_pipeline.orchestration.groups import DATASET, StoryGroup
from loom_pipeline.orchestration.internals.runs import GO_LAST
from loom_pipeline.orchestration.resource import RESOURCE, Runtime
from loom_pipeline.pipeline.outcome import Published


def format_asset(group: StoryGroup, name: str) -> dg.AssetsDefinition:
    left_out = "" if FORMATS[name].is_default else " The story's job leaves it out."

    @story_asset(group, name, FORMATS[name].description + left_out, after=["qa"])
    def write(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        result = runtime.pipeline(group).publish(name)
        runtime.notify(context, *result.notices)
        yield materialized(result)

    return write


def card_asset(group: StoryGroup) -> dg.AssetsDefinition:
    @story_asset(
        group,
        "card",
        "The dataset card, the review page, flat tables, the bible and `dataset.json`. "
        "It also brings the merged dataset up to date.",
        after=["qa", *DEFAULT_FORMATS],
        # It lists the files of any other format that the run writes.
        op_tags=GO_LAST,
    )
    def card(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        result = runtime.pipeline(group).publish("card")
        runtime.notify(context, *result.notices)
        runtime.observer.published(Published(**result.details["summary"]))
        yield materialized(result)
        if runtime.dataset.is_left_out:
            runtime.release()
            yield runtime.dataset.merge_without_step(partial(runtime.notify, context))

    return card


def dataset_asset(groups: Sequence[StoryGroup]) -> dg.AssetsDefinition:
    def dataset(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        runtime.release()
        yield dg.MaterializeResult(metadata=runtime.dataset.merge(partial(runtime.notify, context)))

    return dg.asset(
        key=DATASET,
        description="All stories of the output folder as one `locomo.json`, and `manifest.json`.",
        group_name="dataset",
        deps=[group.key("card") for group in groups],
        required_resource_keys={RESOURCE},
    )(with_runtime(dataset))
