"""When to give up on an attempt. A read timeout cannot say: blank lines reset it, and a queue trips it."""

import asyncio
import logging
import math
import os
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

from loom_pipeline.errors import InputError
from loom_pipeline.providers.budget_file import Pace
from loom_pipeline.providers.failures import RetryableError

ResultT = TypeVar("ResultT")
TIMEOUT_VARIABLE = "LOOM_TIMEOUT"
# Until a server's first reply, nothing tells slow from hung. DeepSeek too waits ten minutes.
UNKNOWN_PACE_SECONDS = 600.0
SHORTEST_LOCAL_SECONDS = 10.0
SHORTEST_REMOTE_SECONDS = 90.0
TIMES_THE_SLOWEST = 5
# The replies so far may all have been short, and this one may fill its token limit.
TIMES_A_FULL_REPLY = 1.5
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Deadline:
    # As all the run's processes have seen it.
    pace: Callable[[], Pace]
    shortest: float
    # The user's own limit, which replaces all judgement.
    fixed: float | None = None

    async def watch(self, attempt: Coroutine[Any, Any, ResultT], max_tokens: int, timeouts: int) -> ResultT:
        """Run `attempt`, or cancel it and raise. Each earlier timeout doubles the patience."""
        task = asyncio.ensure_future(attempt)
        started, is_explained = time.monotonic(), False
        try:
            if self.fixed is None:
                while not (await asyncio.wait([task], timeout=self.shortest / 10))[0]:
                    waited = time.monotonic() - started
                    if waited > self._patience(max_tokens, timeouts):
                        break
                    if waited > self.shortest and not (is_explained or self.pace().replies):
                        is_explained = True
                        log.warning(
                            "No reply yet. A server may be slow, so Loom waits %.0f minutes for its first. "
                            "Set %s, in seconds, to try again sooner.",
                            self._patience(max_tokens, timeouts) / 60,
                            TIMEOUT_VARIABLE,
                        )
            else:
                await asyncio.wait([task], timeout=self.fixed)
            if task.done():
                return task.result()
        finally:
            if task.cancel():
                await asyncio.wait([task])
            if not task.cancelled():
                task.exception()  # Or asyncio logs a failure that came too late to matter.
        waited = time.monotonic() - started
        raise RetryableError("timeout", f"no reply in {waited:.0f} s; {TIMEOUT_VARIABLE} sets that limit")

    def _patience(self, max_tokens: int, timeouts: int) -> float:
        """A queue needs no rule of its own: each reply from ahead in it has waited longer than we have."""
        pace = self.pace()
        if not pace.replies:
            return UNKNOWN_PACE_SECONDS * 2.0**timeouts
        seen = TIMES_THE_SLOWEST * pace.slowest_seconds
        guessed = max(self.shortest, seen, TIMES_A_FULL_REPLY * pace.seconds_to_write(max_tokens))
        return max(seen, min(guessed * 2.0**timeouts, UNKNOWN_PACE_SECONDS))


def fixed_timeout() -> float | None:
    typed = os.environ.get(TIMEOUT_VARIABLE, "").strip()
    if not typed:
        return None
    try:
        seconds = float(typed)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise InputError(f"{TIMEOUT_VARIABLE} must be a number of seconds above 0, such as 900.")
    return seconds
