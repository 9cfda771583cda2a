"""One story through one run: its status, its sessions, its questions and its files."""

import asyncio
import uuid
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from loom_pipeline.errors import InputError, LoomError, ProviderUnusable
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.hashing import digest
from loom_pipeline.pipeline import digests
from loom_pipeline.pipeline.asking import build_release
from loom_pipeline.pipeline.background import Background
from loom_pipeline.pipeline.dataset_record import read_record
from loom_pipeline.pipeline.failures import explain_failures, explain_not_current, list_reasons
from loom_pipeline.pipeline.forecast import Forecast, forecast_story
from loom_pipeline.pipeline.freshness import SESSION_STAGES, Survey, survey_story
from loom_pipeline.pipeline.gated import GatedCorpus, Release, load_gated, load_outline, store_gated
from loom_pipeline.pipeline.gathering import gather_corpus
from loom_pipeline.pipeline.home import Home, dagster_prefix
from loom_pipeline.pipeline.locks import exclusively
from loom_pipeline.pipeline.models import ModelAccess
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.origin import Origin, find_origin, flags_here, take_over
from loom_pipeline.pipeline.outcome import Outcome, Published
from loom_pipeline.pipeline.replacing import describe_loss, refuse_draft_over_model
from loom_pipeline.pipeline.run_log import NO_LOG, RunLog
from loom_pipeline.pipeline.session_steps import SessionSteps
from loom_pipeline.pipeline.session_work import SessionResult, SessionWork, WorkOrder
from loom_pipeline.pipeline.story import Story, build_story
from loom_pipeline.pipeline.story_output import StoryOutput
from loom_pipeline.pipeline.unchanged import StageResult
from loom_pipeline.story.corpus import DRAFT
from loom_pipeline.story.discovery import StorySource
from loom_pipeline.story.loading import LoadedBible, load_bible


class StoryPipeline:
    """The status can be read at any time. Call the stages inside `running`."""

    def __init__(self, source: StorySource, home: Home, options: RunOptions, log: RunLog = NO_LOG) -> None:
        self.source = source
        self.home = home
        self.options = options
        self._log = log
        self._models = ModelAccess(home, options, options.batch or uuid.uuid4().hex)
        self._output = StoryOutput(source, options)
        self._seen: object = None
        self._failures: dict[int, str] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """A process that cannot be forked opens the story for itself."""
        return StoryPipeline, (self.source, self.home, self.options)

    # Status

    @cached_property
    def origin(self) -> Origin:
        """Where the home keeps this story's work."""
        self._seen = self._home_position()
        return find_origin(self.source, self._bible_if_readable(), self.home, self._log)

    @cached_property
    def story(self) -> Story:
        """Raises InputError for a mistake in the bible, the review or the flags."""
        flags = self.options.story_flags()
        return build_story(self.source, self._bible, self.origin, flags)

    @cached_property
    def survey(self) -> Survey:
        """The state of every session. `write_sessions` keeps it current."""
        return survey_story(self.story, self._finished_with())

    @cached_property
    def is_settled(self) -> bool:
        """Whether the whole story has passed its gates, and nothing has changed since. Reads no session."""
        return not self.options.picks_sessions and bool(self._standing("qa"))

    @property
    def is_output_current(self) -> bool:
        """Whether the output folder holds the last release, whole, in the run's formats."""
        return all(self._standing(stage) for stage in (*self.options.formats, "card"))

    @property
    def is_published(self) -> bool:
        """Whether the story, whole and as it is now, has passed all of its gates."""
        release = self.last_release()
        return bool(release and not release.sessions.corpus.is_partial and self._is_current(release.sessions))

    def last_release(self) -> Release | None:
        release = load_gated(self.origin.store, self.origin.last_release(), Release)
        return release.named(self.source.name) if release else None

    def standing_outcome(self) -> Outcome | None:
        """What a run would report, if it would change nothing at all."""
        if self.options.write_only or self.story.choices.remembered != self.origin.flags:
            return None
        if not (self.is_settled and self.is_output_current):
            return None
        stages = ("qa", *self.options.formats, "card")
        results = [last for stage in stages if (last := self.origin.results.last(self._slot(stage)))]
        published = Published(**results[-1].details["summary"])
        notices = [notice for result in results for notice in result.notices]
        return Outcome.unchanged(self.source.name, published, notices)

    def forecast(self, *, in_full: bool = True) -> Forecast:
        """Without `in_full`, a settled story is not surveyed."""
        if not in_full and self.is_settled:
            return Forecast(self.story, None, (), 0.0)
        last = load_outline(self.origin.store, self.origin.last_release())
        return forecast_story(self.story, self.survey, self.options, last)

    # Stages

    @contextmanager
    def running(self, log: RunLog = NO_LOG, models: ModelAccess | None = None) -> Iterator[None]:
        """Hold the story's lock. Nothing else can change it meanwhile, so one look at it is enough."""
        self._log, self._models = log, models or self._models
        name = self.source.name
        with exclusively(self.home.folder("locks") / f"{dagster_prefix(name)}.lock", name):
            # Another run may have worked on it between the command's first look and the lock.
            if self._seen != self._home_position():
                self._look_again()
            self._take_over_earlier_work()
            yield

    def start(self) -> None:
        """Refuse a story that cannot be written, and remember its flags."""
        self._models.check_ready(self.story)
        self.refuse_draft_over_model()
        self.story.remember()

    def refuse_draft_over_model(self) -> None:
        if self.story.choices.provider.is_draft:
            refuse_draft_over_model(self.options.folder_of(self.source.name), self.options)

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
        self.is_settled = False
        chosen = story.selected_indexes(options.slice) if indexes is None else indexes
        order = WorkOrder(chosen, options.force, options.cascade, options.concurrency, stages)
        survey = self.survey

        async def work(report: Callable[[SessionResult], None]) -> LoomError | None:
            async with self._models.open(story.choices.provider, story.choices.replay) as (model, agent):
                steps = SessionSteps(story, model, agent)
                return await SessionWork(story, survey.states, order, steps).run(report)

        states = list(survey.states)
        failures = self._failures = {}
        try:
            with Background(work) as running:
                for result in running:
                    states[result.state.brief.index] = result.state
                    if result.failure:
                        failures[result.state.brief.index] = result.failure
                    yield result
        finally:
            survey.states = tuple(states)
            survey.finished_with = {
                **survey.finished_with,
                **{s.brief.key: s.inputs for s in states if s.is_fresh},
            }
            self.origin.results.keep("sessions", StageResult(record="", details=survey.finished_with))
        if halt := running.result():
            if isinstance(halt, ProviderUnusable) and not any(
                s.take and not s.brief.imported for s in states
            ):
                story.remember_earlier_provider()
            raise halt
        may_publish = indexes is None and any(state.is_fresh for state in states)
        if failures and not (may_publish and story.plan.settings.allow_partial):
            raise explain_failures(story.name, failures, forced=options.force, may_publish=may_publish)

    def gather_corpus(self) -> StageResult:
        """Put the fresh sessions together."""
        if self.is_settled and (last := self.origin.results.last("corpus")):
            return last
        gated = gather_corpus(self.story, self.survey)
        details = {
            "sessions": len(gated.corpus.sessions),
            "partial": gated.corpus.is_partial,
            "warnings": gated.warnings,
            **gated.usage.model_dump(),
        }
        result = StageResult(
            record=store_gated(self.origin.store, gated), details=details, notices=self._left_out()
        )
        return self.origin.results.keep("corpus", result)

    def ask_questions(self) -> StageResult:
        """Raises GateFailed if a question's evidence does not hold."""
        results, store = self.origin.results, self.origin.store
        if self.is_settled and (last := results.last("qa")):
            return last
        corpus = results.last("corpus")
        gated = load_gated(store, corpus.record, GatedCorpus) if corpus else None
        if corpus is None or gated is None or not self._is_current(gated):
            raise explain_not_current(self.source.name, self.survey)
        self._models.check_ready(self.story)
        release, notices = asyncio.run(build_release(self.story, self.survey, gated, self._models))
        asked = release.questions
        details = {
            "questions": len(asked.questions),
            "by type": dict(Counter(question.type for question in asked.questions)),
            "dropped": asked.dropped,
            **asked.usage.model_dump(),
        }
        result = StageResult(
            record=store_gated(store, release), details=details, notices=corpus.notices + notices
        )
        is_unfinished = gated.corpus.is_partial or asked.unanswered or corpus.notices
        return results.keep("qa", result, "" if is_unfinished else self._state("qa"))

    def publish(self, stage: str) -> StageResult:
        """Write one format's files, or the `card`. It checks the gates itself, as it may be run alone."""
        if not (self.options.write_only or self.is_settled):
            release = self.last_release()
            if release is None or not self._is_current(release.sessions):
                raise explain_not_current(self.source.name, self.survey)
        last = self.origin.results.last(self._slot(stage))
        # Files of another release need no look.
        if last and last.record == self.origin.last_release() and self._standing(stage):
            return last
        if (release := self.last_release()) is None:
            raise LoomError(
                f"{self.home.path} holds nothing published for {self.source.name}. "
                "Run `loom generate` once without --write-only."
            )
        folder = self.options.folder_of(self.source.name)
        if release.sessions.corpus.provider == DRAFT:
            refuse_draft_over_model(folder, self.options)
        before = read_record(OutputFolder(folder))
        result = self._output.write(stage, self.origin.last_release(), release)
        self.origin.results.keep(self._slot(stage), result, self._state(stage))
        # Not kept, for a later run replaces nothing.
        losses = describe_loss(folder, before, self.home)
        return result.model_copy(update={"notices": (*result.notices, *losses)})

    @cached_property
    def _bible(self) -> LoadedBible:
        return load_bible(self.source.bible_path)

    def _bible_if_readable(self) -> LoadedBible | None:
        """--write-only works while the bible is broken."""
        with suppress(InputError):
            return self._bible
        return None

    def _home_position(self) -> object:
        """A folder's time changes with each file that is written into it."""
        folders = sorted(self.home.story_store(self.source.name).folder.glob("*"))
        files = digests.files_state([*folders, self.source.bible_path, self.source.review_path])
        return files, self._log.position(self.source.name)

    def _take_over_earlier_work(self) -> None:
        """After a move, a rename or an upgrade."""
        bible, was = self._bible_if_readable(), self.origin.flags
        now = flags_here(self.origin, self.source, bible)
        if bible and (now.key, now.name) != (was.key, was.name):
            sessions = StageResult(record="", details=self._finished_with())
            take_over(self.origin, now, self.home).results.keep("sessions", sessions)
            self._look_again()

    def _look_again(self) -> None:
        for name in ("_bible", "origin", "story", "survey", "is_settled"):
            vars(self).pop(name, None)

    def _finished_with(self) -> dict[str, dict[str, str]]:
        if last := self.origin.results.last("sessions"):
            return last.details
        if self.origin.flags.persona or not self.origin.has_results:
            return {}
        # The first release kept them only in the log.
        logged = self._log.sessions(self.origin.flags.name, len(self.origin.store.keys("transcripts")))
        return {session.key: session.inputs for _, session in sorted(logged.items(), reverse=True)}

    def _left_out(self) -> tuple[str, ...]:
        if not self._failures:
            return ()
        fresh, planned = sum(state.is_fresh for state in self.survey.states), len(self.survey.states)
        return (
            f"{len(self._failures)} of its sessions failed. As --allow-partial asks, the dataset holds the "
            f"{fresh} finished ones of {planned}, and only the questions that they prove. "
            f"Run again to retry the rest.\n{list_reasons(self._failures)}",
        )

    def _is_current(self, gated: GatedCorpus) -> bool:
        return gated.stamp == digests.corpus_stamp(self.story, self.survey.states)

    def _standing(self, stage: str) -> StageResult | None:
        return self.origin.results.standing(self._slot(stage), lambda: self._state(stage))

    def _slot(self, stage: str) -> str:
        """A writer has a result for each folder, so that runs into two folders do not undo each other."""
        return stage if stage == "qa" else f"{stage}-{digest(str(self.options.folder_of(self.source.name)))}"

    def _state(self, stage: str) -> str:
        if stage != "qa":
            return self._output.state(stage, self.origin.last_release())
        corpus = self.origin.results.last("corpus")
        return digests.story_state(
            self.story, (self._log.position(self.source.name), corpus and corpus.record)
        )
