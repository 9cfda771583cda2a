"""`loom generate` and `loom plan`."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from loom_pipeline.cli.garbage import collect_to_suit
from loom_pipeline.cli.story_command import story_command

if TYPE_CHECKING:
    from loom_pipeline.pipeline.options import RunOptions
    from loom_pipeline.story.discovery import StorySource


@story_command
def generate(sources: list[StorySource], options: RunOptions, as_json: bool) -> None:
    """Turn story bibles into chat sessions and questions. A rerun writes only what has changed."""
    # Until the stories have been read, and show how many there are.
    collect_to_suit(sessions_to_write=0)
    # Or NumPy's import starts a busy thread for each core, for matrix work that this command never does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from loom_pipeline.cli.story_run import run_generate

    run_generate(sources, options, as_json)


@story_command
def plan(sources: list[StorySource], options: RunOptions, as_json: bool) -> None:
    """Show which sessions `loom generate` would write, why, and at what cost. Calls no model."""
    from loom_pipeline.cli.planning import run_plan

    run_plan(sources, options, as_json)
