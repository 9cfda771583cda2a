"""Which of the story's topics each filler session imitates, with somebody else's version of them."""

import heapq
from itertools import count

from loom_pipeline.timeline.brief import NearMiss

_MOST_NEAR_MISSES = 5


class NearMissRota:
    """Hands out the told topics, the least used first, so that late ones catch up with early ones."""

    def __init__(self) -> None:
        self._waiting: list[tuple[int, int, NearMiss]] = []
        self._resting: list[tuple[int, int, NearMiss]] = []
        self._keys: set[str] = set()
        self._order = count()

    def add(self, miss: NearMiss) -> None:
        if miss.key not in self._keys:
            self._keys.add(miss.key)
            heapq.heappush(self._waiting, (0, next(self._order), miss))

    def take(self, most: int) -> tuple[NearMiss, ...]:
        """None that the session before had: nobody raises one thing in every chat."""
        taken = [heapq.heappop(self._waiting) for _ in range(min(most, len(self._waiting)))]
        for each in self._resting:
            heapq.heappush(self._waiting, each)
        self._resting = [(uses + 1, next(self._order), miss) for uses, _, miss in taken]
        return tuple(miss for _, _, miss in taken)


def near_miss_count(turn_count: int) -> int:
    """About half of the user's turns."""
    return min(turn_count // 4 + 1, _MOST_NEAR_MISSES)
