"""A story's days in its time zone, and the minutes at which a session may start on each.

A minute is counted from the epoch in UTC, so that clock changes never disturb order or distance.
"""

from datetime import UTC, date, datetime, timedelta, timezone
from itertools import groupby

import pendulum

from loom_pipeline.errors import InputError

FIRST_HOUR = 9
CLOSING_HOUR = 21
# Every session is given this long, however many turns it has, so that `--turns` moves none.
SESSION_MINUTES = 30
SESSIONS_PER_DAY = (CLOSING_HOUR - FIRST_HOUR) * 60 // SESSION_MINUTES

_MINUTE = timedelta(minutes=1)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class LocalDays:
    """Days are named by their offset from the story's first."""

    def __init__(self, start_date: date, zone: str) -> None:
        self._first = pendulum.Date(start_date.year, start_date.month, start_date.day)
        self._zone = pendulum.timezone(zone)
        self._dates: dict[int, date] = {}
        self._starts: dict[int, range] = {}

    def date_of(self, day: int) -> date:
        if day not in self._dates:
            if not 7 < self._first.toordinal() + day < date.max.toordinal() - 7:
                raise InputError(
                    f"Day {day} from {self._first.isoformat()} lies outside the calendar. "
                    "Change startDate, or shorten the story."
                )
            self._dates[day] = date.fromordinal(self._first.add(days=day).toordinal())
        return self._dates[day]

    def starts(self, day: int) -> range:
        """The minutes at which a whole session fits into the day's hours: none, on a skipped day."""
        if day not in self._starts:
            hours = self._open_minutes(self.date_of(day))
            self._starts[day] = range(hours.start, hours.stop - SESSION_MINUTES + 1)
        return self._starts[day]

    def time_of(self, minute: int) -> datetime:
        """Local time with a fixed offset, which compares and survives JSON as a zone's would not."""
        moment = _EPOCH + minute * _MINUTE
        offset = moment.astimezone(self._zone).utcoffset() or timedelta()
        # Old offsets such as -00:44:30 have seconds, which ISO 8601 cannot write.
        return moment.astimezone(timezone(offset // _MINUTE * _MINUTE))

    def _open_minutes(self, day: date) -> range:
        opening = pendulum.datetime(day.year, day.month, day.day, FIRST_HOUR, tz=self._zone)
        first = -(-opening.int_timestamp // 60)
        usual = range(first, first + (CLOSING_HOUR - FIRST_HOUR) * 60)
        edges = (usual.start - 1, usual.start, usual.stop - 1, usual.stop)
        if [self._is_open(day, minute) for minute in edges] == [False, True, True, False]:
            return usual
        # The clocks changed in the daytime, or the day was skipped.
        nearby = range(first - 36 * 60, first + 48 * 60)
        runs = [list(run) for is_open, run in groupby(nearby, lambda m: self._is_open(day, m)) if is_open]
        longest = max(runs, key=len, default=None)
        return range(longest[0], longest[-1] + 1) if longest else range(0)

    def _is_open(self, day: date, minute: int) -> bool:
        local = self.time_of(minute)
        return local.date() == day and FIRST_HOUR <= local.hour < CLOSING_HOUR
