"""What `loom new` was asked for."""

from dataclasses import dataclass
from typing import Literal, cast, get_args

from loom_pipeline.errors import InputError
from loom_pipeline.generation.author.proposals import printable_line
from loom_pipeline.story.limits import MAX_DAY_OFFSET, MAX_EVENTS

Difficulty = Literal["easy", "medium", "hard"]

_LONGEST_PREMISE = 2000
# Well within what a day's sessions can hold, however the model bunches them.
_MOST_EVENTS_A_DAY = 4


@dataclass(frozen=True)
class Order:
    premise: str
    events: int
    days: int
    count: int
    seed: int
    difficulty: Difficulty

    @property
    def identity(self) -> dict[str, object]:
        """What stored replies are filed under. The difficulty shows in the requests themselves."""
        return {name: getattr(self, name) for name in ("premise", "events", "days", "count", "seed")}


def make_order(premise: str, events: int, days: int | None, count: int, seed: int, difficulty: str) -> Order:
    level = difficulty.strip().casefold()
    if level not in get_args(Difficulty):
        raise InputError(f"{difficulty!r} is not a difficulty. Use --difficulty easy, medium or hard.")
    premise = printable_line(premise)
    if not premise or len(premise) > _LONGEST_PREMISE:
        raise InputError(
            f"The premise must be 1 to {_LONGEST_PREMISE} characters, such as "
            '"A nurse in Boston learns the cello".'
        )
    # An event about every two weeks, over one to ten years.
    days = days or max(365, min(15 * events, 3650), events)
    if events > MAX_EVENTS or days > MAX_DAY_OFFSET:
        raise InputError(
            f"A bible holds at most {MAX_EVENTS:,} events and {MAX_DAY_OFFSET:,} days. Ask for less."
        )
    if events > days * _MOST_EVENTS_A_DAY:
        needed = -(-events // _MOST_EVENTS_A_DAY)
        raise InputError(f"{events} events do not fit into {days} days. Use --days {needed} or more.")
    return Order(premise, events, days, count, seed, cast("Difficulty", level))
