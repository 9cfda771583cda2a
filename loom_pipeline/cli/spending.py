"""What every command that calls a model says and does about money."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from loom_pipeline.cli.plurals import counted
from loom_pipeline.errors import LoomError
from loom_pipeline.providers.budget import Budget
from loom_pipeline.providers.protocol import Usage

log = logging.getLogger(__name__)


@contextmanager
def own_budget(max_cost: float, concurrency: int) -> Iterator[Budget]:
    """For a command that runs in one process, without a Dagster home."""
    with tempfile.TemporaryDirectory() as folder:
        budget = Budget.create(Path(folder) / "budget", max_cost, concurrency)
        try:
            yield budget
        except BaseException:
            # The command prints no summary now, and the calls so far were paid for all the same.
            with suppress(LoomError):
                if (spent := budget.spent()).calls:
                    log.warning("Spent before stopping: %s", describe_spending(spent))
            raise


def warn_of_cost(estimate: float, max_cost: float) -> None:
    if estimate > max_cost:
        log.warning(
            "The estimated cost, $%.4f, is above --max-cost $%g. The run stops there and keeps its work.",
            estimate,
            max_cost,
        )


def describe_spending(spent: Usage) -> str:
    return (
        f"{counted(spent.calls, 'call')}, {spent.input_tokens:,} tokens in "
        f"({spent.cached_tokens:,} cached), {spent.output_tokens:,} out, ${spent.cost_usd:.4f}"
    )
