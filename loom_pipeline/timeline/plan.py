"""All that code decides about a story before any text is written."""

from dataclasses import dataclass, replace
from functools import cached_property

from loom_pipeline.languages import Language, get_language
from loom_pipeline.story.bible import Bible, Event
from loom_pipeline.story.ledger import Ledger
from loom_pipeline.story.settings import Settings
from loom_pipeline.timeline.brief import Brief, Chat
from loom_pipeline.timeline.briefing import build_briefs
from loom_pipeline.timeline.calendar import Calendar
from loom_pipeline.timeline.schedule import build_calendar
from loom_pipeline.timeline.unspoken import Unspoken


@dataclass(frozen=True, eq=False, repr=False)
class StoryPlan:
    name: str
    bible: Bible
    settings: Settings
    ledger: Ledger
    calendar: Calendar
    language: Language
    events: dict[str, Event]
    # The user's own chats, by filler number, where they are the filler.
    chats: tuple[Chat, ...] = ()

    def with_filler(self, count: int, chats: tuple[Chat, ...] = ()) -> "StoryPlan":
        return replace(self, calendar=build_calendar(self.bible, self.settings, count), chats=chats)

    @cached_property
    def briefs(self) -> tuple[Brief, ...]:
        """One for each session, by index."""
        return build_briefs(self.bible, self.settings, self.ledger, self.calendar, self.unspoken, self.chats)

    @cached_property
    def unspoken(self) -> Unspoken:
        return Unspoken(self.ledger, self.calendar)


def plan_story(name: str, bible: Bible, settings: Settings) -> StoryPlan:
    """Raises InputError when a day cannot hold its sessions."""
    return StoryPlan(
        name=name,
        bible=bible,
        settings=settings,
        ledger=Ledger(bible),
        calendar=build_calendar(bible, settings),
        language=get_language(bible.language),
        events={event.id: event for event in bible.events},
    )
