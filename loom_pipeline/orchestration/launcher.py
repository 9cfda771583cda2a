"""Run the stories' jobs for the command line, on the same instance that the UI shows."""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any

import dagster as dg
from sqlalchemy.exc import DBAPIError

from loom_pipeline.errors import LoomError
from loom_pipeline.orchestration.assets.group import StoryGroup
from loom_pipeline.orchestration.assets.writers import DATASET
from loom_pipeline.orchestration.instance import explain_database_error, open_instance
from loom_pipeline.orchestration.jobs import run_config, story_job
from loom_pipeline.orchestration.location import asset_definitions
from loom_pipeline.orchestration.runtime import explain_os_error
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
    job = story_job(group, options, merge=options.is_one_story)
    observer = Observer(Outcome(group.name), on_session_written)
    return _execute(job, [group], pipeline.home, options, observer, [pipeline])


def run_merge(sources: Sequence[StorySource], home: Home, options: RunOptions) -> Outcome:
    groups = [StoryGroup(source) for source in sources]
    job = dg.define_asset_job("merge_stories", selection=[DATASET])
    return _execute(job, groups, home, options, Observer(Outcome("dataset")))


def _execute(
    job: Any,
    groups: Sequence[StoryGroup],
    home: Home,
    options: RunOptions,
    observer: Observer,
    opened: Sequence[StoryPipeline] = (),
) -> Outcome:
    definitions = dg.Definitions.merge(
        asset_definitions(groups, home, observer=observer, opened=opened), dg.Definitions(jobs=[job])
    )
    outcome = observer.outcome
    try:
        with open_instance(home) as instance:
            definitions.resolve_job_def(job.name).execute_in_process(
                run_config(options) | _SILENT, instance=instance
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
