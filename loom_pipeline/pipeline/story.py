"""A story as one run sees it: its bible, choices, plan and store."""

from dataclasses import dataclass
from functools import cached_property

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.errors import InputError
from loom_pipeline.generation.draft import DRAFT_VERSION, DraftWriter
from loom_pipeline.generation.model_writer import ANALYZER_VERSION, SCREENWRITER_VERSION
from loom_pipeline.pipeline.choices import Choices, Remembered, StoryFlags, resolve_choices
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.run_log import NO_LOG, RunLog
from loom_pipeline.pipeline.session_store import SessionStore
from loom_pipeline.review.decisions import Review, load_review
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.discovery import StorySource
from loom_pipeline.story.loading import LoadedBible, load_bible
from loom_pipeline.timeline.plan import StoryPlan, plan_story

_FLAGS = ("flags", "current")


@dataclass(frozen=True)
class Story:
    source: StorySource
    loaded: LoadedBible
    earlier: Remembered
    choices: Choices
    plan: StoryPlan
    checker: SessionChecker
    review: Review
    store: RecordStore

    @property
    def name(self) -> str:
        return self.source.name

    @cached_property
    def sessions(self) -> SessionStore:
        return SessionStore(self.store)

    @cached_property
    def writer_identity(self) -> dict[str, object]:
        """What besides the brief shapes a session's text. The URL and the price do not."""
        provider = self.choices.provider
        return {
            "the model": (provider.provider, provider.model),
            "Loom's writer": DRAFT_VERSION if provider.is_draft else SCREENWRITER_VERSION,
            "replay": self.choices.replay is not None,
        }

    @property
    def analyzer_version(self) -> object:
        return DRAFT_VERSION if self.choices.provider.is_draft else ANALYZER_VERSION

    @cached_property
    def draft_writer(self) -> DraftWriter:
        return DraftWriter(self.plan)

    def refuse_unwritable(self) -> None:
        """The draft writer refuses, as it is built, a language that it cannot write."""
        if self.choices.provider.is_draft:
            _ = self.draft_writer

    def selected_indexes(self, only: int | None) -> range:
        count = len(self.plan.calendar.slots)
        if only is None:
            return range(count)
        if not 0 <= only < count:
            raise InputError(
                f"{self.name} has no session {only}. Give --slice a number from 0 to {count - 1}."
            )
        return range(only, only + 1)

    def remember(self) -> None:
        self.store.put(*_FLAGS, self.choices.remembered)

    def remember_earlier_provider(self) -> None:
        """A mistyped model that wrote nothing must not make every stored session stale."""
        if self.earlier.provider:
            self.store.put(
                *_FLAGS, self.choices.remembered.model_copy(update={"provider": self.earlier.provider})
            )


def open_story(source: StorySource, home: Home, flags: StoryFlags, log: RunLog = NO_LOG) -> Story:
    """Read the story as it is now. Changes nothing in the home."""
    loaded = load_bible(source.bible_path)
    store = home.story_store(source.name)
    earlier = _recall_flags(source, store, log)
    choices = resolve_choices(flags, earlier, loaded.bible.settings)
    try:
        plan = plan_story(source.name, loaded.bible, choices.settings)
    except InputError as error:
        raise InputError(f"{source.bible_path}: {error}") from error
    return Story(
        source, loaded, earlier, choices, plan, SessionChecker(plan), load_review(source.review_path), store
    )


def remembered_flags(store: RecordStore) -> Remembered | None:
    return store.get(*_FLAGS, Remembered)


def remembered_stories(home: Home) -> list[Remembered]:
    return [flags for store in home.story_stores() if (flags := remembered_flags(store))]


def _recall_flags(source: StorySource, store: RecordStore, log: RunLog) -> Remembered:
    earlier = remembered_flags(store)
    # The file serves code locations, which load without an instance. The event log has a copy.
    if earlier is None and (logged := log.latest(source.name, "bible", "flags")):
        earlier = Remembered.model_validate_json(logged)
    here = Remembered(name=source.name, bible_path=str(source.bible_path))
    return earlier.model_copy(update={"bible_path": here.bible_path}) if earlier else here
