"""Which assets a run selects."""

from collections.abc import Sequence
from typing import Any

import dagster as dg

from loom_pipeline.formats.markdown import plain_markdown
from loom_pipeline.orchestration.assets.group import RESOURCE, StoryGroup
from loom_pipeline.orchestration.assets.writers import DATASET
from loom_pipeline.pipeline.options import RunOptions

STORY_TAG = "loom/story"


def story_keys(group: StoryGroup, options: RunOptions) -> list[dg.AssetKey]:
    """None is partitioned: `corpus` writes and announces the sessions."""
    making = [] if options.write_only else ["bible", "calendar", "corpus", "qa"]
    return [group.key(stage) for stage in (*making, *options.formats, "card")]


# Dagster does not export the type that `define_asset_job` returns.
def story_job(group: StoryGroup, options: RunOptions | None = None, *, merge: bool = True) -> Any:
    return dg.define_asset_job(
        group.prefix,
        selection=story_keys(group, options or RunOptions()) + [DATASET] * merge,
        description=(
            f"{plain_markdown(group.name)}: write its stale sessions, its questions and its output files. "
            "If Dagster warns of upstream assets that are not materialized, confirm."
        ),
        tags={STORY_TAG: group.prefix},
    )


def keys_of_stories(groups: Sequence[StoryGroup]) -> list[dg.AssetKey]:
    return [*(key for group in groups for key in story_keys(group, RunOptions())), DATASET]


def run_config(options: RunOptions) -> dict[str, Any]:
    return {"resources": {RESOURCE: {"config": options.as_flat()}}}
