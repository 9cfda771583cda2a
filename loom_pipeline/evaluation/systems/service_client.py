"""The HTTP protocol of the Agent Memory Leaderboard's entrants: `POST /add` and `POST /search`."""

import asyncio
import os
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

from loom_pipeline.errors import LoomError
from loom_pipeline.evaluation.memory_system import MemoryHit
from loom_pipeline.formats.json_file import as_text
from loom_pipeline.formats.json_text import dump_json
from loom_pipeline.formats.locomo_records import Sample, SampleSession
from loom_pipeline.providers.addresses import clean_base_url, endpoint
from loom_pipeline.providers.failures import Rejection, RetryableError, quoted
from loom_pipeline.providers.keys import checked_key
from loom_pipeline.providers.transport import Transport

KEY_VARIABLE = "LOOM_SYSTEM_API_KEY"
# Adding a session may well call a model.
_TIMEOUTS = {"/add": 300.0, "/search": 30.0}
_WAITS = (0.25, 1.0, 3.0)
_LONGEST_WAIT = 120.0
_FAILURES_IN_A_ROW = 25
_EPOCH = datetime(1970, 1, 1)
_FRESH = timedelta(days=1)


class RequestFailed(LoomError):
    """One request failed for good. Others may still succeed."""


class ServiceUnusable(LoomError):
    """No request can succeed."""


@dataclass(frozen=True)
class ServiceOptions:
    concurrency: int
    # Seconds for one try. None: each route's own.
    timeout: float | None = None
    resume: bool = False
    sends_date: bool = False


def service_url(typed: str) -> str:
    """Without the route, which people often paste along."""
    url = urlsplit(clean_base_url(typed, "--system", KEY_VARIABLE))
    head, _, last = url.path.rpartition("/")
    return url._replace(path=head if last in ("add", "search", "health") else url.path).geturl()


class ServiceClient:
    def __init__(self, url: str, options: ServiceOptions) -> None:
        key = checked_key(KEY_VARIABLE)
        headers = {"authorization": f"Bearer {key.value}"} if key.value else {}
        self._url = url
        self._options = options
        self._routes = {route: Transport(endpoint(url, route), key, headers) for route in _TIMEOUTS}
        self._slots = asyncio.Semaphore(options.concurrency)
        self._failures_in_a_row = 0

    async def add(self, user_id: str, sample: Sample, session: SampleSession) -> float:
        """Returns the seconds that it took. A retry has the same `request_id`."""
        session_id = f"{user_id}-s{session.number}"
        messages = [
            {"role": sample.role_of(turn), "content": turn.spoken, **_timestamp(sample.time_of(turn))}
            for turn in session.turns
        ]
        ids = {"request_id": f"{session_id}-add", "user_id": user_id, "session_id": session_id}
        body, text, seconds = await self._post("/add", {**ids, "messages": messages})
        if body.get("success") is False:
            raise RequestFailed(f"/add did not succeed: {quoted(text)}")
        return seconds

    async def search(
        self, user_id: str, query: str, k: int, date: datetime | None
    ) -> tuple[tuple[MemoryHit, ...], float]:
        request = {"query": query, "user_id": user_id, "top_k": k}
        body, text, seconds = await self._post(
            "/search", request | (_timestamp(date) if self._options.sends_date else {})
        )
        found = body.get("data")
        if not isinstance(found, list) or not all(map(_is_memory, found[:k])):
            raise RequestFailed(f'/search must answer {{"data": [{{"content": TEXT}}]}}, not: {quoted(text)}')
        return tuple(_as_hit(each) for each in found[:k]), seconds

    async def close(self) -> None:
        for transport in self._routes.values():
            await transport.close()

    async def _post(self, route: str, request: dict[str, Any]) -> tuple[dict[str, Any], str, float]:
        content, timeouts = dump_json(request).encode(), 0
        async with self._slots:
            for wait in (*_WAITS, None):
                try:
                    reply = await self._try(route, content)
                except RetryableError as error:
                    failure = error
                else:
                    self._failures_in_a_row = 0
                    return reply
                timeouts += failure.kind == "timeout"
                if wait is None or timeouts > 1 or failure.kind == "spoiled":
                    break
                await asyncio.sleep(min(max(wait, failure.retry_after), _LONGEST_WAIT))
        self._failures_in_a_row += 1
        if failure.kind == "unreachable":
            raise ServiceUnusable(f"Cannot reach {self._url} ({failure}). Check that the service is running.")
        if self._failures_in_a_row >= _FAILURES_IN_A_ROW:
            raise ServiceUnusable(
                f"{self._url} failed {_FAILURES_IN_A_ROW} requests in a row. The last, to {route}: {failure}."
            )
        raise RequestFailed(f"{route} failed: {failure}")

    async def _try(self, route: str, content: bytes) -> tuple[dict[str, Any], str, float]:
        start, seconds = time.monotonic(), self._options.timeout or _TIMEOUTS[route]
        try:
            async with asyncio.timeout(seconds):
                response = await self._routes[route].post(content)
        except TimeoutError:
            raise RetryableError("timeout", f"no reply in {seconds:g} s (see --timeout)") from None
        status = response.status
        if 200 <= status < 300:
            return dict(response.body), response.text, time.monotonic() - start
        rejection = Rejection.read(status, response.headers, response.body, response.text)
        said = f"HTTP {status}: {rejection.message}".removesuffix(": ")
        if status in (401, 403):
            remedy = "Check" if os.environ.get(KEY_VARIABLE) else "Put its key in"
            raise ServiceUnusable(f"{self._url} refused the request ({said}). {remedy} {KEY_VARIABLE}.")
        if 300 <= status < 400:
            raise ServiceUnusable(f"{self._url} redirects elsewhere (HTTP {status}). Give the final URL.")
        if status in (405, 501) or (status == 404 and route == "/add"):
            raise ServiceUnusable(
                f"{self._url} has no POST {route} ({said}). Give the URL that /add and /search are under."
            )
        if status in (408, 409, 429) or status >= 500:
            raise RetryableError("server", said, rejection.retry_after)
        raise RequestFailed(f"{route} failed: {said}")


def _timestamp(moment: datetime | None) -> dict[str, int]:
    """Local time, sent as if it were UTC, so that a service shows the day on which the chat took place."""
    return (
        {"timestamp": (moment.replace(tzinfo=None) - _EPOCH) // timedelta(milliseconds=1)} if moment else {}
    )


def _is_memory(found: object) -> bool:
    return isinstance(found, dict) and as_text(found.get("content")) is not None


def _as_hit(memory: dict[str, Any]) -> MemoryHit:
    """The reader needs dated excerpts. A date of just now tells when it was stored, not when it was said."""
    text, created = as_text(memory["content"]) or "", _read_moment(memory.get("created_at"))
    if created is None or abs(datetime.now(UTC).replace(tzinfo=None) - created) < _FRESH:
        return MemoryHit(text)
    return MemoryHit(f"[{created:%Y-%m-%d %H:%M}] {text}")


def _read_moment(value: object) -> datetime | None:
    """ISO 8601, or Unix time in seconds or milliseconds."""
    text = as_text(value) or ""
    with suppress(ValueError, OverflowError):
        number = float(text)
        # As seconds, a larger number would lie beyond the year 5000.
        return _EPOCH + timedelta(seconds=number / 1000 if abs(number) > 1e11 else number)
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    return None
