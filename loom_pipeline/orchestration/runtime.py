"""The resource that every asset works through: the run's options, its story, its lock and its budget."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import dagster as dg
from pydantic import create_model

from loom_pipeline.errors import LoomError
from loom_pipeline.orchestration.event_log import EventLog
from loom_pipeline.orchestration.run_locks import fail_killed_runs, marked_alive
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.models import Clock, ModelAccess
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.outcome import Observer, Outcome
from loom_pipeline.pipeline.story_pipeline import StoryPipeline
from loom_pipeline.story.discovery import StorySource

RunConfig = create_model("RunConfig", __base__=dg.Config, **RunOptions.flat_fields())  # type: ignore[call-overload]


class Runtime:
    """Lives for a whole run under the in-process executor, and for one step under any other."""

    def __init__(
        self,
        instance: dg.DagsterInstance,
        models: ModelAccess,
        observer: Observer,
        opened: Sequence[StoryPipeline] = (),
    ) -> None:
        """`opened` holds the stories that the command has looked at already."""
        self.home = models.home
        self.options = models.options
        self.instance = instance
        self.observer = observer
        self._models = models
        self._opened = {pipeline.source: pipeline for pipeline in opened}
        self._held = ExitStack()
        self._running: StoryPipeline | None = None

    def pipeline(self, source: StorySource) -> StoryPipeline:
        """Holds one story's lock at a time, so that two runs of several stories cannot deadlock."""
        if self._running is None or self._running.source != source:
            self.release()
            pipeline = self._opened.pop(source, None) or StoryPipeline(source, self.home, self.options)
            self._held.enter_context(pipeline.running(EventLog(self.instance), self._models))
            self._running = pipeline
        return self._running

    def release(self) -> None:
        self._held.close()
        self._running = None

    def notify(self, context: dg.AssetExecutionContext, *notices: str) -> None:
        for notice in notices:
            context.log.warning("%s", notice)
            self.observer.outcome.notices.append(notice)

    @contextmanager
    def failing_clearly(self) -> Iterator[None]:
        """Show a user's error as its message, in the UI and in the command alike."""
        try:
            yield
        except (LoomError, OSError) as error:
            shown = error if isinstance(error, LoomError) else explain_os_error(error)
            self.observer.outcome.error = self.observer.outcome.error or shown
            raise dg.Failure(str(shown), allow_retries=False) from None


def runtime_resource(
    home: Home, clock: Clock, observer: Observer | None, opened: Sequence[StoryPipeline] = ()
) -> dg.ResourceDefinition:
    @dg.resource(config_schema=RunConfig.to_fields_dict(), description="The run's options and budget.")
    def runtime(context: dg.InitResourceContext) -> Iterator[Runtime]:
        instance, run = context.instance, context.run
        assert instance and run
        options = RunOptions.from_flat(context.resource_config)
        fail_killed_runs(home, instance)
        batch = options.batch or run.tags.get("dagster/backfill") or run.run_id
        folder = Path(instance.root_directory).name
        is_temporary = instance.is_ephemeral or folder.startswith(".tmp_dagster_home")
        models = ModelAccess(home, options, batch, clock, is_temporary)
        made = Runtime(instance, models, observer or Observer(Outcome("")), opened)
        with marked_alive(home, run.run_id, uuid.uuid4().hex):
            try:
                yield made
            finally:
                made.release()

    return runtime


def explain_os_error(error: OSError) -> LoomError:
    place = f" ({error.filename})" if error.filename else ""
    return LoomError(
        f"{error.strerror or error}{place}. Mend that and run again: finished sessions are kept."
    )
