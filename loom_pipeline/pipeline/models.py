"""The models that a run may call, under the budget of its batch."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from loom_pipeline.errors import InputError, PeakHoursBegan
from loom_pipeline.pipeline.home import Home, dagster_prefix
from loom_pipeline.pipeline.locks import exclusively
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.story import Story
from loom_pipeline.providers.budget import Budget
from loom_pipeline.providers.choice import ProviderChoice, require_key
from loom_pipeline.providers.connection import open_model
from loom_pipeline.providers.prices import is_off_peak
from loom_pipeline.providers.protocol import ChatModel

Clock = Callable[[], datetime]


def wall_clock() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class ModelAccess:
    home: Home
    options: RunOptions
    # Runs of one batch share a budget.
    batch: str
    clock: Clock = wall_clock
    is_home_temporary: bool = False

    def check_ready(self, story: Story) -> None:
        """Refuse a story that cannot be written, before any call."""
        if self.is_home_temporary and (story.choices.replay or not story.choices.provider.is_draft):
            raise InputError(
                "This Dagster home is temporary, so paid sessions would be lost when it closes. "
                "Start the UI with `loom dev`, or set DAGSTER_HOME."
            )
        story.refuse_unwritable()
        require_key(story.choices.provider)

    @asynccontextmanager
    async def open(self, *choices: ProviderChoice | None) -> AsyncIterator[list[ChatModel | None]]:
        """A model for each choice, and None for the draft writer."""
        async with AsyncExitStack() as stack:
            yield [
                await stack.enter_async_context(open_model(choice, self._budget, may_start=self._may_start))
                if choice and not choice.is_draft
                else None
                for choice in choices
            ]

    @cached_property
    def _budget(self) -> Budget:
        return join_budget(self.home, self.batch, self.options)

    def _may_start(self) -> None:
        if self.options.off_peak_only and not is_off_peak(self.clock()):
            raise PeakHoursBegan("DeepSeek's peak hours began. The schedule goes on in the next window.")


def join_budget(home: Home, batch: str, options: RunOptions) -> Budget:
    """The cap is that of the run that joined last, so that a raised one applies to the batch."""
    path = home.folder("budgets") / f"{dagster_prefix(batch)}.json"
    with exclusively(home.folder("locks") / "budgets", "the budget", quietly=True):
        if not path.exists():
            return Budget.create(path, options.spending_cap(), options.concurrency)
        budget = Budget(path)
        budget.set_cap(options.spending_cap())
        return budget
