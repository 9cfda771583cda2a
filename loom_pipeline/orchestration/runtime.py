"""The resource that every asset works through: the run's options, its story, its lock and its budget."""

import uuid
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

import dagster as dg

from loom_pipeline.errors import InputError, LoomError, PeakHoursBegan
from loom_pipeline.orchestration.freshness import Survey, survey_story
from loom_pipeline.orchestration.home import Home, dagster_prefix
from loom_pipeline.orchestration.options import RunOptions
from loom_pipeline.orchestration.outcome import Observer, Outcome
from loom_pipeline.orchestration.run_locks import exclusively, fail_killed_runs, marked_alive
from loom_pipeline.orchestration.story import Story, open_story
from loom_pipeline.orchestration.unchanged import is_settled
from loom_pipeline.providers.budget import Budget
from loom_pipeline.providers.choice import ProviderChoice, require_key
from loom_pipeline.providers.connection import open_model
from loom_pipeline.providers.prices import is_off_peak
from loom_pipeline.providers.protocol import ChatModel
from loom_pipeline.story.discovery import StorySource

Clock = Callable[[], datetime]


def wall_clock() -> datetime:
    return datetime.now(UTC)


class Runtime:
    """Lives for a whole run under the in-process executor, and for one step under any other."""

    def __init__(
        self,
        home: Home,
        instance: dg.DagsterInstance,
        run: dg.DagsterRun,
        options: RunOptions,
        clock: Clock,
        observer: Observer,
    ) -> None:
        self.home = home
        self.instance = instance
        self.options = options
        self.observer = observer
        self._run = run
        self._clock = clock
        self._held = ExitStack()
        self._locked: StorySource | None = None
        self._story: Story | None = None
        self._survey: Survey | None = None
        self._settled: bool | None = None

    def lock(self, source: StorySource) -> None:
        """Hold one story at a time, so that two runs of several stories cannot deadlock."""
        if source != self._locked:
            self.release()
            path = self.home.folder("locks") / f"{dagster_prefix(source.name)}.lock"
            self._held.enter_context(exclusively(path, source.name))
            self._locked = source

    def release(self) -> None:
        self._held.close()
        self._locked = self._story = self._survey = self._settled = None

    def story(self, source: StorySource) -> Story:
        self.lock(source)
        self._story = self._story or open_story(source, self.home, self.options.story_flags(), self.instance)
        return self._story

    def survey(self, source: StorySource) -> Survey:
        """Nothing else can change the sessions while the lock is held, so one look is enough."""
        story = self.story(source)
        self._survey = self._survey or survey_story(story, self.instance)
        return self._survey

    def is_settled(self, source: StorySource) -> bool:
        """Whether this run has nothing to write or check, so that its steps can repeat their last results."""
        story = self.story(source)
        if self._settled is None:
            self._settled = not self.options.picks_sessions and is_settled(story, self.instance)
        return self._settled

    def update_survey(self, survey: Survey) -> None:
        self._survey = survey

    @asynccontextmanager
    async def models(self, *choices: ProviderChoice | None) -> AsyncIterator[list[ChatModel | None]]:
        """A model under this run's budget for each choice, and None for the draft writer."""
        async with AsyncExitStack() as stack:
            yield [
                await stack.enter_async_context(open_model(choice, self._budget, may_start=self._may_start))
                if choice and not choice.is_draft
                else None
                for choice in choices
            ]

    def check_ready_to_write(self, story: Story) -> None:
        if not story.choices.provider.is_draft or story.choices.replay:
            folder = Path(self.instance.root_directory).name
            if self.instance.is_ephemeral or folder.startswith(".tmp_dagster_home"):
                raise InputError(
                    "This Dagster home is temporary, so paid sessions would be lost when it closes. "
                    "Start the UI with `loom dev`, or set DAGSTER_HOME."
                )
        story.refuse_unwritable()
        require_key(story.choices.provider)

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

    @cached_property
    def _budget(self) -> Budget:
        batch = self.options.batch or self._run.tags.get("dagster/backfill") or self._run.run_id
        return join_budget(self.home, batch, self.options)

    def _may_start(self) -> None:
        if self.options.off_peak_only and not is_off_peak(self._clock()):
            raise PeakHoursBegan("DeepSeek's peak hours began. The schedule goes on in the next window.")


def runtime_resource(home: Home, clock: Clock, observer: Observer | None) -> dg.ResourceDefinition:
    @dg.resource(config_schema=RunOptions.to_fields_dict(), description="The run's options and budget.")
    def runtime(context: dg.InitResourceContext) -> Iterator[Runtime]:
        assert context.instance and context.run
        options = RunOptions(**context.resource_config)
        fail_killed_runs(home, context.instance)
        made = Runtime(home, context.instance, context.run, options, clock, observer or Observer(Outcome("")))
        with marked_alive(home, context.run.run_id, uuid.uuid4().hex):
            try:
                yield made
            finally:
                made.release()

    return runtime


def join_budget(home: Home, batch: str, options: RunOptions) -> Budget:
    """The first run of a batch sets its cap."""
    path = home.folder("budgets") / f"{dagster_prefix(batch)}.json"
    with exclusively(home.folder("locks") / "budgets", "the budget", quietly=True):
        return (
            Budget(path)
            if path.exists()
            else Budget.create(path, options.spending_cap(), options.concurrency)
        )


def explain_os_error(error: OSError) -> LoomError:
    place = f" ({error.filename})" if error.filename else ""
    return LoomError(
        f"{error.strerror or error}{place}. Mend that and run again: finished sessions are kept."
    )
