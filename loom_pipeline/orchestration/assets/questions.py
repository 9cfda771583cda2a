"""The questions, and the gate on their evidence."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from loom_pipeline.orchestration.assets.stage import materialized, refused, story_asset, unless_write_only
from loom_pipeline.orchestration.groups import StoryGroup
from loom_pipeline.orchestration.resource import Runtime
from loom_pipeline.pipeline.failures import GateFailed


def question_asset(group: StoryGroup) -> dg.AssetsDefinition:
    gate = ("evidence", "Every question cites turns that exist and hold its quotes.")

    @story_asset(group, "qa", "Questions with gold answers and evidence.", after=["corpus"], gate=gate)
    @unless_write_only
    def qa(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        try:
            result = runtime.pipeline(group).ask_questions()
        except GateFailed as error:
            yield from refused(error)
        runtime.notify(context, *result.notices)
        yield materialized(result, dg.AssetCheckResult(passed=True))

    return qa
