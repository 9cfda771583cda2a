"""Run stories side by side, each in a process of its own: threads deadlock on one SQLite instance."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any

from loom_pipeline.errors import LoomError
from loom_pipeline.orchestration.launcher import run_story
from loom_pipeline.pipeline.outcome import Outcome
from loom_pipeline.pipeline.story_pipeline import StoryPipeline

# Each takes about 100 MB, and mostly waits for the model.
_MAX_PROCESSES = 16
# Forking saves each process the import of Dagster, but is safe only on Linux.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")

_worker_pool: "StoryPool | None" = None


class StoryPool:
    def __init__(self, pipelines: Sequence[StoryPipeline]) -> None:
        self._pipelines = pipelines
        self._written = _CONTEXT.Value("i", 0)
        self._interrupted = _CONTEXT.Event()

    @property
    def sessions_written(self) -> int:
        return int(self._written.get_obj().value)

    @contextmanager
    def started(self) -> Iterator[Callable[[], list[Outcome]]]:
        """Gives a function that waits for the outcomes. Start no thread before this: it forks."""
        if len(self._pipelines) == 1:
            yield lambda: [self.run(0)]
            return
        size = min(len(self._pipelines), _MAX_PROCESSES)
        with ProcessPoolExecutor(size, _CONTEXT, _start_worker, (self,)) as executor:
            futures = [executor.submit(_run_in_worker, position) for position in range(len(self._pipelines))]
            try:
                yield lambda: [future.result() for future in futures]
            except BrokenProcessPool as error:
                raise LoomError(
                    "A story's process was killed, perhaps because memory ran out. "
                    "Run again: finished sessions are kept."
                ) from error
            except KeyboardInterrupt:
                self._interrupted.set()
                for child in multiprocessing.active_children():
                    child.terminate()
                executor.shutdown(cancel_futures=True)
                raise

    def run(self, position: int) -> Outcome:
        if self._interrupted.is_set():
            raise KeyboardInterrupt
        return run_story(self._pipelines[position], self._count_session)

    def _count_session(self) -> None:
        with self._written.get_lock():
            self._written.value += 1


def _start_worker(pool: StoryPool) -> None:
    global _worker_pool
    _worker_pool = pool
    # The parent passes Ctrl-C on, so that it arrives exactly once.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A worker that outlived a killed command would go on spending."""
    _CONTEXT.parent_process().join()
    os._exit(1)


def _run_in_worker(position: int) -> Outcome:
    assert _worker_pool is not None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _worker_pool.run(position)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
