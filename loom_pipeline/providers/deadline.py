"""When to give up on an attempt. A read timeout cannot say: blank lines reset it, and a queue trips it."""

import asyncio
import logging
import math
import os
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from loom_pipeline.errors import InputError
from loom_pipeline.providers.failures import RetryableError
from loom_pipeline.providers.server_state import ServerState

ResultT = TypeVar("ResultT")
TIMEOUT_VARIABLE = "LOOM_TIMEOUT"
# Until a server's first reply, nothing tells slow from hung. DeepSeek too waits ten minutes.
FIRST_REPLY_SECONDS = 600.0
SHORTEST_SECONDS = 60.0
TIMES_THE_SLOWEST = 10
log = logging.getLogger(__name__)


class Deadline:
    def __init__(self, server: Callable[[], ServerState]) -> None:
        self._server = server
        self._fixed = seconds_from_environment(TIMEOUT_VARIABLE)
        self._is_explained = False

    async def watch(self, attempt: Coroutine[Any, Any, ResultT], timeouts: int) -> ResultT:
        """Run `attempt`, or cancel it and raise. Each earlier timeout doubles the deadline."""
        task = asyncio.ensure_future(attempt)
        started = time.monotonic()
        try:
            await asyncio.wait([task], timeout=self._fixed or SHORTEST_SECONDS)
            # Other replies move the deadline. In a queue, each from ahead has waited longer than this one.
            while not (task.done() or self._fixed) and time.monotonic() - started < self._seconds(timeouts):
                await asyncio.wait([task], timeout=SHORTEST_SECONDS / 10)
            if task.done():
                return task.result()
        finally:
            if task.cancel():
                await asyncio.wait([task])
            if not task.cancelled():
                task.exception()  # Or asyncio logs a failure that came too late to matter.
        waited = time.monotonic() - started
        raise RetryableError("timeout", f"no reply in {waited:.0f} s; {TIMEOUT_VARIABLE} sets that limit")

    def _seconds(self, timeouts: int) -> float:
        server = self._server()
        if server.replies:
            return max(SHORTEST_SECONDS, TIMES_THE_SLOWEST * server.slowest_seconds) * 2.0**timeouts
        if not self._is_explained:
            self._is_explained = True
            log.warning(
                "No reply yet. A server may be slow, so Loom waits %.0f minutes for its first. "
                "Set %s, in seconds, to try again sooner.",
                FIRST_REPLY_SECONDS / 60,
                TIMEOUT_VARIABLE,
            )
        return FIRST_REPLY_SECONDS * 2.0**timeouts


def seconds_from_environment(variable: str) -> float | None:
    typed = os.environ.get(variable, "").strip()
    if not typed:
        return None
    try:
        seconds = float(typed)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise InputError(f"{variable} must be a number of seconds above 0, such as 900.")
    return seconds
