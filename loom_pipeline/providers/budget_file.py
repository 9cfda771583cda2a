"""The locked file through which all the processes of a run share its spending and its calls in flight."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from loom_pipeline.errors import LoomError
from loom_pipeline.providers.protocol import Usage

# The file is overwritten in place, in whole pages: one write, which a kill or a full disk does not split.
PAGE_BYTES = 4096


class Holding(BaseModel):
    """What one connection has in flight."""

    calls: int = 0
    reserved_usd: float = 0.0
    is_waiting: bool = False
    # Its call is the one that shows what an agent adds to a prompt.
    is_trying_agent: bool = False


class Pace(BaseModel):
    """How one server has been answering. Older replies fade from the figures."""

    replies: int = 0
    slowest_seconds: float = 0.0
    recent_seconds: float = 0.0
    recent_tokens: float = 0.0

    def record(self, seconds: float, output_tokens: int) -> None:
        self.replies += 1
        self.slowest_seconds = max(seconds, self.slowest_seconds * 0.98)
        self.recent_seconds = seconds + self.recent_seconds * 0.9
        self.recent_tokens = output_tokens + self.recent_tokens * 0.9

    def seconds_to_write(self, tokens: int) -> float:
        return tokens * self.recent_seconds / max(self.recent_tokens, 1)


class BudgetState(BaseModel):
    max_cost: float
    concurrency: int
    spent: Usage = Usage()
    holdings: dict[str, Holding] = {}
    paces: dict[str, Pace] = {}
    # For each server that has replied: the dearest call that cost more than its worst case, or 0.
    overruns: dict[str, float] = {}

    @property
    def in_flight(self) -> int:
        return sum(holding.calls for holding in self.holdings.values())

    @property
    def reserved_usd(self) -> float:
        return sum(holding.reserved_usd for holding in self.holdings.values())


class BudgetFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(self.beside("lock"))

    def create(self, state: BudgetState) -> None:
        with self.explaining_errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._lock:
                self.path.write_bytes(_padded(state, 0))

    @contextmanager
    def editing(self) -> Iterator[BudgetState]:
        with (
            self.explaining_errors(),
            self._lock.acquire(poll_interval=0.001),
            self.path.open("r+b", 0) as file,
        ):
            before = file.read()
            state = BudgetState.model_validate_json(before)
            yield state
            if (after := _padded(state, len(before))) != before:
                file.seek(0)
                file.write(after)

    def read(self) -> BudgetState:
        with self.editing() as state:
            return state

    def beside(self, suffix: str) -> Path:
        return self.path.with_name(f"{self.path.name}.{suffix}")

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValidationError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is damaged"
            raise LoomError(
                f"Cannot keep this run's budget in {self.path}: {cause}. No call is made without it. "
                "Check the folder's free space and permissions, then run again."
            ) from error


def _padded(state: BudgetState, at_least: int) -> bytes:
    content = state.model_dump_json().encode()
    return content.ljust(max(at_least, -(-len(content) // PAGE_BYTES) * PAGE_BYTES))
