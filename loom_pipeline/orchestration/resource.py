"""The `loom` resource: the run's config, and the runtime that every asset works through."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

import dagster as dg
from pydantic import create_model

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.orchestration.dataset import MergedDataset
from loom_pipeline.orchestration.event_log import EventLog
from loom_pipeline.orchestration.groups import StoryGroup
from loom_pipeline.orchestration.internals.runs import backfill_of, is_temporary
from loom_pipeline.orchestration.run_locks import fail_killed_runs, marked_alive
from loom_pipeline.orchestration.session_log import SessionLog
from loom_pipeline.orchestration.wording import failure_in_ui_terms, in_ui_terms
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.models import Clock, ModelAccess
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.outcome import Observer, Outcome
from loom_pipeline.pipeline.story_pipeline import StoryPipeline

RESOURCE = "loom"
# On the schedule's runs. Those of one off-peak window share a budget.
WINDOW_TAG = "loom/window"

_CONFIG_FIELDS: dict[str, Any] = {
    name: field for name, field in RunOptions.flat_fields().items() if name not in RunOptions.INTERNAL
}


@dataclass(frozen=True)
class Command:
    """What `loom generate` hands to a run in its own process."""

    options: RunOptions
    observer: Observer
    # The story, if the command has looked at it already.
    pipeline: StoryPipeline | None = None


class Runtime:
    """Lives for a whole run under the in-process executor, and for one step under any other."""

    def __init__(
        self,
        instance: dg.DagsterInstance,
        models: ModelAccess,
        dataset: MergedDataset,
        command: Command | None,
    ) -> None:
        self.options = models.options
        self.instance = instance
        self.dataset = dataset
        self.observer = command.observer if command else Observer(Outcome(""))
        self._models = models
        self._opened = command and command.pipeline
        self._held = ExitStack()
        self._running: StoryPipeline | None = None
        self._session_log: SessionLog | None = None

    def pipeline(self, group: StoryGroup) -> StoryPipeline:
        """Holds one story's lock at a time, so that two runs of several stories cannot deadlock."""
        if group.search_problem:
            raise InputError(group.search_problem)
        if self._running is None or self._running.source != group.source:
            self.release()
            pipeline = self._opened or StoryPipeline(group.source, self._models.home, self.options)
            self._held.enter_context(pipeline.running(EventLog(self.instance), self._models))
            self._running = pipeline
        return self._running

    def session_log(self, group: StoryGroup) -> SessionLog:
        story = self.pipeline(group).story
        self._session_log = self._session_log or SessionLog(story, self.instance)
        return self._session_log

    def release(self) -> None:
        self._held.close()
        self._running = self._session_log = None

    def notify(self, context: dg.AssetExecutionContext, *notices: str) -> None:
        for notice in notices:
            context.log.warning("%s", in_ui_terms(notice))
            self.observer.outcome.notices.append(notice)

    @contextmanager
    def failing_clearly(self, context: dg.AssetExecutionContext) -> Iterator[None]:
        """Show a user's error as its message, in the UI and in the command alike."""
        try:
            yield
        except (LoomError, OSError) as error:
            shown = error if isinstance(error, LoomError) else explain_os_error(error)
            self.observer.outcome.error = self.observer.outcome.error or shown
            message = failure_in_ui_terms(str(shown), is_scheduled=WINDOW_TAG in context.run.tags)
            raise dg.Failure(message, allow_retries=False) from None


def loom_resource(
    groups: Sequence[StoryGroup], home: Home, clock: Clock, command: Command | None
) -> dg.ConfigurableResource[Runtime]:
    class RuntimeFactory(dg.ConfigurableResource[Runtime]):
        @contextmanager
        def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Runtime]:
            instance, run = context.instance, context.run
            assert instance and run
            options = command.options if command else RunOptions.from_flat(self.model_dump())
            fail_killed_runs(home, instance)
            batch = options.batch or run.tags.get(WINDOW_TAG) or backfill_of(run) or run.run_id
            models = ModelAccess(home, options, batch, clock, is_temporary(instance))
            runtime = Runtime(instance, models, MergedDataset(groups, home, options, instance, run), command)
            with marked_alive(home, run.run_id, uuid.uuid4().hex):
                try:
                    yield runtime
                finally:
                    runtime.release()
                runtime.dataset.merge_despite_failures()

    description = "The run's options. Each is optional, and works like the flag of `loom generate`."
    configurable = create_model("Loom", __base__=RuntimeFactory, __doc__=description, **_CONFIG_FIELDS)
    resource: dg.ConfigurableResource[Runtime] = configurable()
    return resource


def run_config(options: RunOptions) -> dict[str, Any]:
    config = {name: value for name, value in options.as_flat().items() if name in _CONFIG_FIELDS}
    return {"resources": {RESOURCE: {"config": config}}}


def explain_os_error(error: OSError) -> LoomError:
    place = f" ({error.filename})" if error.filename else ""
    return LoomError(f"{error.strerror or error}{place}. Fix that and run again: finished sessions are kept.")
