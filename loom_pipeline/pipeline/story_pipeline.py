"""One story through one run: its status, its sessions, its questions and its files."""

import asyncio
import uuid
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import contextmanager

from loom_pipeline.errors import LoomError, ProviderUnusable
from loom_pipeline.pipeline.asking import build_release
from loom_pipeline.pipeline.background import Background
from loom_pipeline.pipeline.failures import explain_failures
from loom_pipeline.pipeline.forecast import Forecast, forecast_story
from loom_pipeline.pipeline.freshness import SESSION_STAGES, Survey, survey_story
from loom_pipeline.pipeline.home import Home, dagster_prefix
from loom_pipeline.pipeline.locks import exclusively
from loom_pipeline.pipeline.models import ModelAccess
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.release import (
    GatedCorpus,
    Release,
    current_stamp,
    explain_not_current,
    gather_corpus,
    load_gated,
    store_gated,
)
from loom_pipeline.pipeline.run_log import NO_LOG, RunLog
from loom_pipeline.pipeline.session_steps import SessionSteps
from loom_pipeline.pipeline.session_work import SessionResult, SessionWork, WorkOrder
from loom_pipeline.pipeline.story import Story, open_story
from loom_pipeline.pipeline.story_output import StoryOutput
from loom_pipeline.pipeline.unchanged import StageResult, files_state, story_state
from loom_pipeline.story.discovery import StorySource


class StoryPipeline:
    """The status can be read at any time. Call the stages inside `running`."""

    def __init__(self, source: StorySource, home: Home, options: RunOptions, log: RunLog = NO_LOG) -> None:
        self.source = source
        self.home = home
        self.options = options
        self._log = log
        self._models = ModelAccess(home, options, options.batch or uuid.uuid4().hex)
        self._store = home.story_store(source.name)
        self._output = StoryOutput(source, options)
        self._story: Story | None = None
        self._survey: Survey | None = None
        self._settled: bool | None = None
        self._seen: object = None

    def __reduce__(self) -> tuple[object, ...]:
        """A process that cannot be forked opens the story for itself."""
        return StoryPipeline, (self.source, self.home, self.options)

    # Status

    @property
    def story(self) -> Story:
        """Raises InputError for a mistake in the bible, the review or the flags."""
        if self._story is None:
            self._seen = self._store_position()
            self._story = open_story(self.source, self.home, self.options.story_flags(), self._log)
        return self._story

    @property
    def survey(self) -> Survey:
        """The state of every session. `write_sessions` keeps it current."""
        self._survey = self._survey or survey_story(self.story, self._log)
        return self._survey

    @property
    def is_settled(self) -> bool:
        """Whether the whole story has passed its gates, and nothing has changed since. Reads no session."""
        if self._settled is None:
            self._settled = not self.options.picks_sessions and bool(self._standing("qa"))
        return self._settled

    @property
    def is_published(self) -> bool:
        """Whether the story, whole and as it is now, has passed all of its gates."""
        release = self.last_release()
        return bool(release and not release.sessions.corpus.is_partial and self._is_current(release.sessions))

    def last_release(self) -> Release | None:
        return load_gated(self._store, self._last_record("qa"), Release)

    def forecast(self, *, in_full: bool = True) -> Forecast:
        """Without `in_full`, a settled story is not surveyed."""
        if not in_full and self.is_settled:
            return Forecast(self.story, None, (), 0.0)
        return forecast_story(self.story, self.survey, self.options, self.last_release())

    # Stages

    @contextmanager
    def running(self, log: RunLog = NO_LOG, models: ModelAccess | None = None) -> Iterator[None]:
        """Hold the story's lock. Nothing else can change it meanwhile, so one look at it is enough."""
        self._log, self._models = log, models or self._models
        with exclusively(
            self.home.folder("locks") / f"{dagster_prefix(self.source.name)}.lock", self.source.name
        ):
            # Another run may have worked on it between the command's first look and the lock.
            if self._story and self._seen != self._store_position():
                self._story = self._survey = self._settled = None
            yield

    def start(self) -> None:
        """Refuse a story that cannot be written, and remember its flags."""
        self._models.check_ready(self.story)
        self.story.remember()

    def write_sessions(
        self, indexes: Collection[int] | None = None, stages: Collection[str] = SESSION_STAGES
    ) -> Generator[SessionResult, None, None]:
        """Run `stages` where those sessions need them. By default, the sessions are the run's own choice.

        Yields every session of the story as it settles, and then raises if any failed or the run was stopped.
        """
        story, options = self.story, self.options
        if indexes is None and self.is_settled:
            return
        self.start()
        self._settled = False
        chosen = story.selected_indexes(options.slice) if indexes is None else indexes
        order = WorkOrder(chosen, options.force, options.cascade, options.concurrency, stages)
        survey = self.survey

        async def work(report: Callable[[SessionResult], None]) -> LoomError | None:
            async with self._models.open(story.choices.provider, story.choices.replay) as (model, agent):
                steps = SessionSteps(story, model, agent)
                return await SessionWork(story, survey.states, order, steps).run(report)

        states = list(survey.states)
        failures: dict[int, str] = {}
        with Background(work) as running:
            for result in running:
                states[result.state.brief.index] = result.state
                if result.failure:
                    failures[result.state.brief.index] = result.failure
                yield result
        self._survey = Survey(tuple(states), survey.logged)
        if halt := running.result():
            if isinstance(halt, ProviderUnusable) and not any(state.take for state in states):
                story.remember_earlier_provider()
            raise halt
        if failures:
            raise explain_failures(story.name, failures, options.force)

    def gather_corpus(self) -> StageResult:
        """Put the fresh sessions together."""
        if self.is_settled and (last := self._last("corpus")):
            return last
        gated = gather_corpus(self.story, self.survey)
        details = {
            "sessions": len(gated.corpus.sessions),
            "partial": gated.corpus.is_partial,
            "warnings": gated.warnings,
            **gated.usage.model_dump(),
        }
        return self._keep("corpus", StageResult(record=store_gated(self._store, gated), details=details))

    def ask_questions(self) -> StageResult:
        """Raises GateFailed if a question's evidence does not hold."""
        if self.is_settled and (last := self._last("qa")):
            return last
        gated = load_gated(self._store, self._last_record("corpus"), GatedCorpus)
        if gated is None or not self._is_current(gated):
            raise explain_not_current(self.story, self.survey)
        self._models.check_ready(self.story)
        release, notices = asyncio.run(build_release(self.story, self.survey, gated, self._models))
        asked = release.questions
        details = {
            "questions": len(asked.questions),
            "by type": dict(Counter(question.type for question in asked.questions)),
            "dropped": asked.dropped,
            **asked.usage.model_dump(),
        }
        result = StageResult(record=store_gated(self._store, release), details=details, notices=notices)
        return self._keep("qa", result, may_stand=not (gated.corpus.is_partial or asked.unanswered))

    def publish(self, stage: str) -> StageResult:
        """Write one format's files, or the `card`. It checks the gates itself, as it may be run alone."""
        if not (self.options.write_only or self.is_settled):
            release = self.last_release()
            if release is None or not self._is_current(release.sessions):
                raise explain_not_current(self.story, self.survey)
        if last := self._standing(stage):
            return last
        if (release := self.last_release()) is None:
            raise LoomError(
                f"{self.home.path} holds nothing published for {self.source.name}. "
                "Run `loom generate` once without --write-only."
            )
        return self._keep(stage, self._output.write(stage, self._last_record("qa"), release))

    def _store_position(self) -> object:
        """A folder's time changes with each file that is written into it."""
        folders = sorted(self._store.folder.glob("*"))
        return files_state([*folders, self.source.bible_path, self.source.review_path]), self._log.position(
            self.source.name
        )

    def _is_current(self, gated: GatedCorpus) -> bool:
        return gated.stamp == current_stamp(self.story, self.survey)

    def _standing(self, stage: str) -> StageResult | None:
        """The stage's last result, if nothing that it read or wrote has changed since."""
        last = self._last(stage)
        return last if last and last.state and last.state == self._state(stage) else None

    def _state(self, stage: str) -> str:
        if stage in ("corpus", "qa"):
            return story_state(self.story, self._log) + self._last_record("corpus")
        return self._output.state(stage, self._last_record("qa"))

    def _keep(self, stage: str, result: StageResult, *, may_stand: bool = True) -> StageResult:
        if may_stand and stage != "corpus":
            result = result.model_copy(update={"state": self._state(stage)})
        self._store.put("results", stage, result)
        return result

    def _last(self, stage: str) -> StageResult | None:
        return self._store.get("results", stage, StageResult)

    def _last_record(self, stage: str) -> str:
        # Homes of the first release name it only in their log.
        last = self._last(stage)
        return last.record if last else self._log.latest(self.source.name, stage, "record") or ""
