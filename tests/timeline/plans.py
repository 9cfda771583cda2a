"""Small stories, planned."""

from datetime import date

from loom_pipeline.story.bible import Bible, Event, Person
from loom_pipeline.story.settings import Settings
from loom_pipeline.timeline.plan import plan_story


def event(event_id, day, **fields):
    return Event(id=event_id, day_offset=day, **{"title": f"Title of {event_id}", **fields})


def events_on(*days):
    return [event(f"e{number}", day) for number, day in enumerate(days)]


def plan(events, start="2025-03-03", zone="Europe/Lisbon", bible=None, **settings):
    fields = {"persona": Person(name="Ines Duarte", summary="A potter in Porto."), **(bible or {})}
    story = Bible(start_date=date.fromisoformat(start), timezone=zone, events=events, **fields)
    return plan_story("ines", story, Settings().model_copy(update=settings))
