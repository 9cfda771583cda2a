"""Finding times for filler sessions in the room that event sessions leave."""

from collections.abc import Sequence
from random import Random

from loom_pipeline.hashing import seeded_random
from loom_pipeline.timeline.local_days import SESSION_MINUTES, LocalDays

# Draws of a day before a filler settles for the first one with room.
TRIES = 8
# Fillers for which the story has no room follow it, this many a day.
OVERFLOW_PER_DAY = 3


def place_fillers(count: int, booked: Sequence[tuple[int, int]], days: LocalDays, seed: int) -> list[int]:
    """A start for each filler, given the day and start of each event session, in order.

    A filler's place depends only on the fillers before it, so asking for more moves none.
    """
    (first_day, first_start), (last_day, last_start) = booked[0], booked[-1]
    between = _Diary(days, booked, after=first_start, before=last_start)
    afterwards = _Diary(days, booked, after=last_start, before=None)
    first_with_room = first_day
    overflow = 0
    starts: list[int] = []
    for number in range(count):
        draw = seeded_random(seed, "filler", number)
        place = draw.random()
        start = None
        if first_with_room <= last_day:
            for _ in range(TRIES):
                if (start := between.book(_draw_day(draw, first_day, last_day), place)) is not None:
                    break
        while start is None and first_with_room <= last_day:
            if (start := between.book(first_with_room, place)) is None:
                first_with_room += 1
        while start is None:
            start = afterwards.book(last_day + 1 + overflow // OVERFLOW_PER_DAY, place)
            overflow += 1
        starts.append(start)
    return starts


class _Diary:
    """For each day, the starts that are still free, as the bits of a number."""

    def __init__(
        self, days: LocalDays, booked: Sequence[tuple[int, int]], after: int, before: int | None
    ) -> None:
        self._days = days
        self._after, self._before = after, before
        self._free: dict[int, int] = {}
        for day, start in booked:
            self._take(day, start)

    def book(self, day: int, place: float) -> int | None:
        """Take the first free start from `place` (0 to 1) onwards, else the day's first."""
        if not (free := self._free_on(day)):
            return None
        window = self._days.starts(day)
        wish = int(place * len(window))
        candidates = free >> wish << wish or free
        start = window[(candidates & -candidates).bit_length() - 1]
        self._take(day, start)
        return start

    def _free_on(self, day: int) -> int:
        if day not in self._free:
            window = self._days.starts(day)
            self._free[day] = _bits(
                window, self._after, window.stop if self._before is None else self._before
            )
        return self._free[day]

    def _take(self, day: int, start: int) -> None:
        clashing = _bits(self._days.starts(day), start - SESSION_MINUTES + 1, start + SESSION_MINUTES)
        self._free[day] = self._free_on(day) & ~clashing


def _bits(window: range, start: int, stop: int) -> int:
    low, high = max(start, window.start) - window.start, min(stop, window.stop) - window.start
    return (1 << high) - (1 << low) if low < high else 0


def _draw_day(draw: Random, first: int, last: int) -> int:
    """Any day from first to last. When the story grows or shrinks, as few fillers move as can be.

    This is jump consistent hashing. It counts from day 0, so that the first event may change too.
    """
    for origin in (0, 0, 0, first):
        jumps = Random(draw.getrandbits(64))
        day = 0
        while (following := int((day + 1) / (1 - jumps.random()))) <= last - origin:
            day = following
        if origin + day >= first:
            break
    return origin + day
