"""The questions, and the gate on their evidence."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from loom_pipeline.orchestration.assets.group import StoryGroup, passed, refused, result_metadata
from loom_pipeline.orchestration.runtime import Runtime
from loom_pipeline.pipeline.failures import GateFailed


def question_asset(group: StoryGroup) -> dg.AssetsDefinition:
    @group.asset(
        "qa",
        "Questions with gold answers and evidence.",
        after=["corpus"],
        gate=("evidence", "Every question cites turns that exist and hold its quotes."),
    )
    def qa(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        try:
            result = runtime.pipeline(group.source).ask_questions()
        except GateFailed as error:
            yield from refused(error)
        runtime.notify(context, *result.notices)
        yield from passed(result.record, result_metadata(result))

    return qa
