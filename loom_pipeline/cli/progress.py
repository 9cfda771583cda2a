"""A progress bar on stderr, with the tokens and cost so far."""

import logging
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from loom_pipeline.providers.budget import Budget

_REDRAW_SECONDS = 0.25
# In a log there is no bar, only a line now and then, when there is news.
_LOG_SECONDS = 10
log = logging.getLogger(__name__)


@contextmanager
def showing_progress(
    unit: str, total: int, done: Callable[[], int], budget: Budget | None = None
) -> Iterator[None]:
    console = Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}"), TimeElapsedColumn())
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, auto_refresh=False)
    task = bar.add_task(unit, total=total or None)
    finished = threading.Event()

    def watch() -> None:
        logged = ""
        while not finished.wait(_REDRAW_SECONDS if console.is_terminal else _LOG_SECONDS):
            text, cost, tokens = unit, "", 0
            if budget:
                spent = budget.spent()
                tokens = spent.input_tokens + spent.output_tokens
                cost = f"{tokens:,} tokens, ${spent.cost_usd:.4f}"
                text += f", {cost}"
            if console.is_terminal:
                bar.update(task, completed=done(), description=text, refresh=True)
            # Questions cost money even when no session is to be written.
            elif total or tokens:
                line = f"{done()}/{total} {text}" if total else cost
                if line != logged:
                    print(logged := line, file=sys.stderr)

    watcher = threading.Thread(target=watch, daemon=True)
    if console.is_terminal:
        bar.start()
    watcher.start()
    try:
        yield
    except KeyboardInterrupt:
        if budget:
            log.warning("Interrupted. All that was paid for is kept, and the next run goes on from there.")
        raise
    finally:
        finished.set()
        watcher.join()
        if console.is_terminal:
            bar.stop()
