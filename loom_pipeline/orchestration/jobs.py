"""Which assets a run selects."""

from collections.abc import Sequence
from typing import Any

import dagster as dg

from loom_pipeline.formats.markdown import plain_markdown
from loom_pipeline.orchestration.groups import DATASET, StoryGroup
from loom_pipeline.pipeline.options import RunOptions

STORY_TAG = "loom/story"


def story_keys(group: StoryGroup, options: RunOptions) -> list[dg.AssetKey]:
    """None is partitioned: `corpus` writes the sessions and logs their partitions."""
    making = [] if options.write_only else ["bible", "calendar", "corpus", "qa"]
    return [group.key(stage) for stage in (*making, *options.formats, "card")]


# Dagster does not export the type that `define_asset_job` returns.
def story_job(group: StoryGroup, options: RunOptions) -> Any:
    """In the UI it leaves `dataset` to `card`: Dagster would warn of every story that is not written yet."""
    return dg.define_asset_job(
        group.prefix,
        selection=story_keys(group, options) + [DATASET] * options.is_one_story,
        description=f"{plain_markdown(group.name)}: write its stale sessions, its questions and its files.",
        tags={STORY_TAG: group.prefix},
    )


def all_stories_job(groups: Sequence[StoryGroup]) -> Any:
    keys = [key for group in groups for key in story_keys(group, RunOptions())]
    return dg.define_asset_job(
        "all_stories", selection=[*keys, DATASET], description="Bring every story up to date."
    )
