"""Run model calls on a thread of their own, so that writing Dagster events never holds one up."""

import asyncio
import queue
import threading
from collections.abc import Awaitable, Callable, Iterator
from typing import Generic, Self, TypeVar

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


class Background(Generic[ItemT, ResultT]):
    """Iterate over what `work` reports, then take its result. Leaving early, as on Ctrl-C, cancels it."""

    def __init__(self, work: Callable[[Callable[[ItemT], None]], Awaitable[ResultT]]) -> None:
        # Each item comes wrapped, and an empty wrapper marks the end.
        self._items: queue.SimpleQueue[list[ItemT]] = queue.SimpleQueue()
        self._loop = asyncio.new_event_loop()
        self._task = asyncio.ensure_future(work(lambda item: self._items.put([item])), loop=self._loop)
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join()
        self._loop.close()

    def __iter__(self) -> Iterator[ItemT]:
        while wrapped := self._items.get():
            yield from wrapped

    def result(self) -> ResultT:
        return self._task.result()

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(asyncio.wait([self._task]))
            self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        finally:
            self._items.put([])
