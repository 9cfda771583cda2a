"""Many independent model calls, each stored, so that a stopped evaluation goes on where it was."""

import asyncio
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

from loom_pipeline.errors import LoomError, ProviderError, ProviderUnusable
from loom_pipeline.evaluation.intervals import latency
from loom_pipeline.providers.budget import Budget
from loom_pipeline.providers.choice import ProviderChoice, require_key
from loom_pipeline.providers.connection import open_model
from loom_pipeline.providers.prices import estimate_cost
from loom_pipeline.providers.protocol import ChatModel, Reply, Request, Usage
from loom_pipeline.providers.reply_cache import paying_once
from loom_pipeline.providers.server_state import ServerState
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
        # By the number of the call, counted over every `map`.
        self.failures: dict[int, str] = {}
        self._concurrency = concurrency
        self._store = store
        self._usage = Usage()
        self._seconds: list[float] = []

    def expect(self, input_tokens: int, output_tokens: int, calls: int) -> None:
        """Before the first call, so that the user hears of a cap that is too low."""
        self._on_estimate(estimate_cost(self.choice, input_tokens, output_tokens, calls=calls))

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
        waiting, first = iter(enumerate(items)), self.done
        halts: list[LoomError] = []
        scope = self.choice.cache_scope

        async def work(model: ChatModel) -> None:
            for position, item in waiting:
                if halts:
                    return
                try:
                    with paying_once(model, self._store, scope) as cached:
                        results[position] = await call(cached, item)
                except LoomError as error:
                    if isinstance(error, ProviderError) and not isinstance(error, ProviderUnusable):
                        self.failures[first + position] = str(error)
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


class Models:
    """The reader and the judge of one run. They share its cap, and what they learn of the server."""

    def __init__(self, choice: ProviderChoice, max_cost: float, concurrency: int, out: Path) -> None:
        self.choice = choice
        self.store = RecordStore(out / ".stored")
        self.failures: list[str] = []
        self.cost_left = max_cost
        self._concurrency = concurrency
        self._servers: dict[str, ServerState] = {}

    def require_key(self) -> None:
        require_key(self.choice)

    @contextmanager
    def calling(self, total: int) -> Iterator[Caller]:
        with self.open_budget(self._concurrency) as budget:
            budget.know_servers(self._servers)
            caller = Caller(self.choice, budget, self._concurrency, self.store, self.on_estimate)
            with self.watching(caller, total):
                yield caller
            self._servers = budget.servers()
            self.cost_left = max(0.0, self.cost_left - budget.spent().cost_usd)
        self.failures += caller.failures.values()

    def open_budget(self, concurrency: int) -> AbstractContextManager[Budget]:
        return _temporary_budget(self.cost_left, concurrency)

    def watching(self, caller: Caller, total: int) -> AbstractContextManager[None]:
        """A command shows progress here."""
        return nullcontext()

    def on_estimate(self, cost: float) -> None:
        """A command warns here."""


@contextmanager
def _temporary_budget(max_cost: float, concurrency: int) -> Iterator[Budget]:
    with tempfile.TemporaryDirectory() as folder:
        yield Budget.create(Path(folder) / "budget", max_cost, concurrency)


class _TimedModel:
    def __init__(self, model: ChatModel, seconds: list[float]) -> None:
        self._model = model
        self._seconds = seconds

    async def complete(self, request: Request) -> Reply:
        start = time.monotonic()
        reply = await self._model.complete(request)
        self._seconds.append(time.monotonic() - start)
        return reply
