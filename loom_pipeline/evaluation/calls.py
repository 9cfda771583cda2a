"""Many independent model calls, each stored, so that a stopped evaluation goes on where it was."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from statistics import median, quantiles
from typing import Any, TypeVar

from loom_pipeline.errors import LoomError, ProviderError, ProviderUnusable
from loom_pipeline.hashing import digest
from loom_pipeline.providers.budget import Budget
from loom_pipeline.providers.choice import ProviderChoice
from loom_pipeline.providers.connection import open_model
from loom_pipeline.providers.prices import estimate_cost
from loom_pipeline.providers.protocol import ChatModel, Reply, Request, Usage
from loom_pipeline.providers.reply_cache import paying_once
from loom_pipeline.storage import RecordStore

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


class Caller:
    def __init__(
        self,
        choice: ProviderChoice,
        budget: Budget,
        concurrency: int,
        store: RecordStore,
        on_estimate: Callable[[float], None],
    ) -> None:
        self._on_estimate = on_estimate
        self.choice = choice
        self.budget = budget
        self.done = 0
        self.failures: list[str] = []
        self._concurrency = concurrency
        self._store = store
        self._usage = Usage()
        self._seconds: list[float] = []

    def expect(self, input_tokens: int, output_tokens: int) -> None:
        """Before the first call, so that the user hears of a cap that is too low."""
        self._on_estimate(estimate_cost(self.choice, input_tokens, output_tokens))

    def map(
        self, items: Sequence[ItemT], call: Callable[[ChatModel, ItemT], Awaitable[ResultT]]
    ) -> list[ResultT | None]:
        """None where one call failed for good. An error that stops all calls lets those in flight finish."""
        return asyncio.run(self._map(items, call))

    def report(self) -> dict[str, Any]:
        """`usage` is what the result cost in all. `this_run` leaves out the stored replies."""
        return {
            "provider": self.choice.provider,
            "model": self.choice.model,
            "usage": self._usage.model_dump(),
            "this_run": self.budget.spent().model_dump(),
            "latency_seconds": latency(self._seconds),
            "failed": len(self.failures),
        }

    async def _map(
        self, items: Sequence[ItemT], call: Callable[[ChatModel, ItemT], Awaitable[ResultT]]
    ) -> list[ResultT | None]:
        results: list[ResultT | None] = [None] * len(items)
        waiting = iter(enumerate(items))
        halts: list[LoomError] = []
        scope = digest(self.choice.provider, self.choice.base_url, self.choice.model)

        async def work(model: ChatModel) -> None:
            for position, item in waiting:
                if halts:
                    return
                try:
                    with paying_once(model, self._store, scope) as cached:
                        results[position] = await call(cached, item)
                except LoomError as error:
                    if isinstance(error, ProviderError) and not isinstance(error, ProviderUnusable):
                        self.failures.append(str(error))
                    else:
                        halts.append(error)
                self._usage += cached.usage
                self.done += 1

        async with open_model(self.choice, self.budget) as model:
            timed = _TimedModel(model, self._seconds)
            await asyncio.gather(*(work(timed) for _ in range(min(self._concurrency, len(items)))))
        if halts:
            raise halts[0]
        return results


def latency(seconds: Sequence[float]) -> dict[str, float] | None:
    if not seconds:
        return None
    slow = quantiles(seconds, n=20, method="inclusive")[-1] if len(seconds) > 1 else seconds[0]
    return {"median": round(median(seconds), 4), "p95": round(slow, 4)}


class _TimedModel:
    def __init__(self, model: ChatModel, seconds: list[float]) -> None:
        self._model = model
        self._seconds = seconds

    async def complete(self, request: Request) -> Reply:
        start = time.monotonic()
        reply = await self._model.complete(request)
        self._seconds.append(time.monotonic() - start)
        return reply
