"""Run the stories' jobs for the command line, on the same instance that the UI shows."""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any

import dagster as dg
from sqlalchemy.exc import DBAPIError

from loom_pipeline.errors import LoomError
from loom_pipeline.orchestration.groups import DATASET, StoryGroup, find_groups
from loom_pipeline.orchestration.instance import explain_database_error, open_instance
from loom_pipeline.orchestration.jobs import story_job
from loom_pipeline.orchestration.location import asset_definitions
from loom_pipeline.orchestration.resource import Command, explain_os_error, run_config
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.outcome import Observer, Outcome
from loom_pipeline.pipeline.story_pipeline import StoryPipeline
from loom_pipeline.story.discovery import StorySource

_SILENT = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def run_story(pipeline: StoryPipeline, on_session_written: Callable[[], None]) -> Outcome:
    options = pipeline.options
    # With --write-only, the bible need not even be readable.
    group = StoryGroup(pipeline.source) if options.write_only else StoryGroup.of(pipeline.story)
    command = Command(options, Observer(Outcome(group.name), on_session_written), pipeline)
    merged = _as_in_the_ui([group], pipeline.home) if options.is_one_story else [group]
    return _execute(story_job(group, options), [group], merged, pipeline.home, command)


def run_merge(sources: Sequence[StorySource], home: Home, options: RunOptions) -> Outcome:
    job = dg.define_asset_job("merge_stories", selection=[DATASET])
    merged = _as_in_the_ui([StoryGroup(source) for source in sources], home)
    return _execute(job, [], merged, home, Command(options, Observer(Outcome("dataset"))))


def _as_in_the_ui(groups: Sequence[StoryGroup], home: Home) -> list[StoryGroup]:
    """A command's `dataset` needs the inputs that the UI's has, or the UI would show it stale."""
    return list({group.prefix: group for group in (*find_groups(home), *groups)}.values())


def _execute(
    job: Any, groups: Sequence[StoryGroup], merged: Sequence[StoryGroup], home: Home, command: Command
) -> Outcome:
    definitions = dg.Definitions.merge(
        asset_definitions(groups, merged, home, command=command), dg.Definitions(jobs=[job])
    )
    outcome = command.observer.outcome
    try:
        with open_instance(home) as instance:
            definitions.resolve_job_def(job.name).execute_in_process(
                run_config(command.options) | _SILENT, instance=instance
            )
    except dg.DagsterExecutionInterruptedError:
        raise KeyboardInterrupt from None
    except Exception as error:
        outcome.error = outcome.error or _explain(error, home)
    return outcome


def _explain(error: BaseException, home: Home) -> LoomError:
    """Find the fault under Dagster's wrappers."""
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, LoomError):
            return cause
        if isinstance(cause, OSError):
            return explain_os_error(cause)
        if isinstance(cause, DBAPIError | sqlite3.Error):
            return explain_database_error(cause, home)
        error, cause = cause, cause.__cause__
    return LoomError(
        f"Loom failed unexpectedly: {error!r}. Finished sessions are kept. "
        "The run's page in `loom dev` has the details for a bug report."
    )
