"""The events that can be asked about: those whose time was said, and which a name picks out."""

from bisect import bisect_left
from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from loom_pipeline.checks.event_naming import dating_turns
from loom_pipeline.languages.question_wording import EventName
from loom_pipeline.languages.time_wording import period_start
from loom_pipeline.questions.transcript import Transcript, TurnRef, TurnSpan
from loom_pipeline.story.bible import Event
from loom_pipeline.timeline.plan import StoryPlan


class DatedEvent(NamedTuple):
    event: Event
    day: date
    # The days that the chat leaves possible.
    first: date
    last: date
    passage: TurnSpan
    other_places: tuple[TurnRef, ...]


class SaidEvents:
    def __init__(self, plan: StoryPlan, transcript: Transcript) -> None:
        self.names = _unique_names(plan)
        passages: dict[str, list[TurnSpan]] = defaultdict(list)
        for session in transcript.event_sessions:
            for event_id in dict.fromkeys(time.event_id for turn in session.turns for time in turn.times):
                for turn in dating_turns(plan, event_id, session.turns) if event_id in plan.events else ():
                    time = next(time for time in session.turns[turn].times if time.event_id == event_id)
                    place = TurnRef(session.index, turn)
                    passages[event_id].append(TurnSpan(place, time.start, time.start + len(time.phrase)))
        # In the order in which they happened.
        self.dated: dict[str, DatedEvent] = {}
        for event in sorted(plan.bible.events, key=lambda event: event.day_offset):
            if event.id in passages:
                day, (passage, *others) = plan.calendar.event_dates[event.id], passages[event.id]
                first = period_start(day, event.precision)
                places = tuple(other.place for other in others)
                self.dated[event.id] = DatedEvent(event, day, first, _last_day(first, event), passage, places)
        self.named = [dated for event_id, dated in self.dated.items() if event_id in self.names]

    def last_named_between(self, after: date, before: date) -> DatedEvent | None:
        """The latest event that lies between the two days on any reading of its date."""
        start, end = (bisect_left(self.named, day, key=lambda dated: dated.day) for day in (after, before))
        between = (self.named[place] for place in reversed(range(start, end)))
        return next((dated for dated in between if after < dated.first and dated.last < before), None)


def _last_day(first: date, event: Event) -> date:
    if event.precision == "month":
        return (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)
    return first + timedelta(days=6 if event.precision == "week" else 0)


def _unique_names(plan: StoryPlan) -> dict[str, EventName]:
    """The label, else the title, where it fits no other event: "adopts a dog" fits "adopts a second dog"."""
    words, events = plan.language.words, plan.bible.events
    texts = {event.id: [text for text in (event.label, event.title) if text] for event in events}
    uses = Counter(key for own in texts.values() for key in {tuple(words.split(text)) for text in own})
    events_with: dict[str, set[str]] = defaultdict(set)
    for event_id, own in texts.items():
        for word in words.content(" . ".join(own)):
            events_with[word].add(event_id)

    def is_unique(text: str) -> bool:
        holders = sorted((events_with[word] for word in set(words.content(text))), key=len)
        return bool(holders) and len(holders[0].intersection(*holders[1:])) == 1

    names = {}
    for event in events:
        if any(uses[tuple(words.split(text))] > 1 for text in texts[event.id]):
            continue
        if event.label and is_unique(event.label):
            names[event.id] = EventName(event.title, event.label)
        elif is_unique(event.title):
            names[event.id] = EventName(event.title)
    return names
