"""A story as one run sees it: its bible, choices, plan and store."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.errors import InputError
from loom_pipeline.generation.imported_filler import ChosenChats
from loom_pipeline.generation.sizing import fill_story
from loom_pipeline.pipeline.choices import Choices, Remembered, StoryFlags, resolve_choices
from loom_pipeline.pipeline.digests import writer_identity
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.origin import Origin, find_origin, flags_here, save_flags
from loom_pipeline.pipeline.run_log import NO_LOG, RunLog
from loom_pipeline.pipeline.session_store import SessionStore
from loom_pipeline.review.decisions import Review, load_review
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.discovery import StorySource
from loom_pipeline.story.loading import LoadedBible, load_bible
from loom_pipeline.timeline.plan import StoryPlan, plan_story

if TYPE_CHECKING:
    from loom_pipeline.generation.draft.writer import DraftWriter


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
    # What was taken from the --filler-from file.
    chosen_chats: ChosenChats | None = None

    @property
    def name(self) -> str:
        return self.source.name

    @cached_property
    def sessions(self) -> SessionStore:
        return SessionStore(self.store)

    @cached_property
    def writer_identity(self) -> dict[str, object]:
        return writer_identity(self.choices)

    @cached_property
    def draft_writer(self) -> "DraftWriter":
        # Its rules are slow to load, and a model's run needs none.
        from loom_pipeline.generation.draft.writer import DraftWriter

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
        save_flags(self.store, self.choices.remembered)

    def remember_earlier_provider(self) -> None:
        """A mistyped model that wrote nothing must not make every stored session stale."""
        if self.earlier.provider:
            save_flags(
                self.store, self.choices.remembered.model_copy(update={"provider": self.earlier.provider})
            )


def open_story(source: StorySource, home: Home, flags: StoryFlags, log: RunLog = NO_LOG) -> Story:
    """Read the story as it is now. Changes nothing in the home."""
    loaded = load_bible(source.bible_path)
    return build_story(source, loaded, find_origin(source, loaded, home, log), flags)


def build_story(source: StorySource, loaded: LoadedBible, origin: Origin, flags: StoryFlags) -> Story:
    earlier = flags_here(origin, source, loaded)
    choices = resolve_choices(flags, earlier, loaded.bible.settings)
    try:
        plan = plan_story(source.name, loaded.bible, choices.settings)
    except InputError as error:
        raise InputError(f"{source.bible_path}: {error}") from error
    plan, chats = fill_story(plan, choices.provider.is_draft)
    review = load_review(source.review_path)
    return Story(source, loaded, earlier, choices, plan, SessionChecker(plan), review, origin.store, chats)
