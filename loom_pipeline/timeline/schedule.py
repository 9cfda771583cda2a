"""Grouping events into sessions, and giving each session its time."""

from collections.abc import Sequence

from loom_pipeline.errors import InputError
from loom_pipeline.hashing import seeded_random
from loom_pipeline.story.bible import Bible, Event
from loom_pipeline.story.settings import Settings
from loom_pipeline.timeline.calendar import Calendar, Slot
from loom_pipeline.timeline.filler import place_fillers
from loom_pipeline.timeline.local_days import SESSION_MINUTES, SESSIONS_PER_DAY, LocalDays

# A session that has to wait for another does so for up to this many extra minutes, as a person would.
LONGEST_PAUSE = 45


def build_calendar(bible: Bible, settings: Settings, fillers: int | None = None) -> Calendar:
    fillers = settings.filler if fillers is None else fillers
    days = LocalDays(bible.start_date, bible.timezone)
    groups = _group_events(bible.events, settings)
    starts = _choose_starts(groups, days, settings.seed)
    sessions: list[tuple[int, str, tuple[str, ...], int | None]] = [
        (start, group[0].id, tuple(event.id for event in group), None)
        for start, group in zip(starts, groups, strict=True)
    ]
    event_dates = {event.id: days.date_of(event.day_offset) for event in bible.events}
    if starts and fillers:
        booked = [((days.time_of(start).date() - bible.start_date).days, start) for start in starts]
        for number, start in enumerate(place_fillers(fillers, booked, days, settings.seed), 1):
            key = f"filler-{number}"
            while key in event_dates:
                key += "+"
            sessions.append((start, key, (), number - 1))
    slots = tuple(
        Slot(index, key, days.time_of(start), event_ids, filler_number)
        for index, (start, key, event_ids, filler_number) in enumerate(sorted(sessions))
    )
    return Calendar(event_dates, slots)


def _group_events(events: Sequence[Event], settings: Settings) -> list[list[Event]]:
    groups: list[list[Event]] = []
    for event in sorted(events, key=lambda event: event.told_day):
        has_room = groups and len(groups[-1]) < settings.max_events
        if has_room and event.told_day - groups[-1][-1].told_day <= settings.gap_days:
            groups[-1].append(event)
        else:
            groups.append([event])
    return groups


def _choose_starts(groups: Sequence[Sequence[Event]], days: LocalDays, seed: int) -> list[int]:
    """Each session gets the minute that it drew, unless the one before or those after need it."""
    starts: list[int] = []
    for group, latest in zip(groups, _latest_starts(groups, days), strict=True):
        draw = seeded_random(seed, group[0].id, "start")
        windows = _windows(group, days)
        window = windows[int(draw.random() * len(windows))]
        start = window[int(draw.random() * len(window))]
        if starts and start < (earliest := starts[-1] + SESSION_MINUTES):
            window = next(window for window in windows if window[-1] >= earliest)
            start = min(max(earliest, window[0]) + draw.randint(0, LONGEST_PAUSE), window[-1])
        starts.append(min(start, latest))
    return starts


def _latest_starts(groups: Sequence[Sequence[Event]], days: LocalDays) -> list[int]:
    """The last minute for each session that leaves room for all later ones. No draw has a say in it."""
    latest: list[int] = []
    for group in reversed(groups):
        windows = _windows(group, days)
        limit = latest[-1] - SESSION_MINUTES if latest else windows[-1][-1]
        options = [min(window[-1], limit) for window in windows if window[0] <= limit]
        if not options:
            raise _crowded(group, groups, days)
        latest.append(options[-1])
    return latest[::-1]


def _windows(group: Sequence[Event], days: LocalDays) -> list[range]:
    last_day = group[-1].told_day
    return [window for day in (last_day, last_day + 1) if (window := days.starts(day))]


def _crowded(group: Sequence[Event], groups: Sequence[Sequence[Event]], days: LocalDays) -> InputError:
    day = group[-1].told_day
    count = sum(other[-1].told_day == day for other in groups)
    return InputError(
        f"Too many sessions fall on {days.date_of(day)} (day {day}, with the event {group[-1].id!r}): "
        f"{count} of them, besides those of the days after. A day holds {SESSIONS_PER_DAY} sessions, and a "
        "session can wait only until the next day. Raise --max-events, or spread the events over more days."
    )
