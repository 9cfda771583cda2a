"""The locked file through which all the processes of a run share its spending and its calls in flight."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor
from pydantic import BaseModel, ValidationError

from loom_pipeline.errors import LoomError
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.providers.server_state import ServerState

# The file is overwritten in place, in whole pages: one write, which a kill or a full disk does not split.
PAGE_BYTES = 4096


class Holding(BaseModel):
    """What one connection has in flight."""

    server: str
    calls: int = 0
    reserved_usd: float = 0.0
    is_waiting: bool = False


class BudgetState(BaseModel):
    max_cost: float
    concurrency: int
    spent: Usage = Usage()
    holdings: dict[str, Holding] = {}
    servers: dict[str, ServerState] = {}

    @property
    def in_flight(self) -> int:
        return sum(holding.calls for holding in self.holdings.values())

    def in_flight_to(self, server: str) -> int:
        return sum(holding.calls for holding in self.holdings.values() if holding.server == server)

    @property
    def reserved_usd(self) -> float:
        return sum(holding.reserved_usd for holding in self.holdings.values())


class BudgetFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock_path = self.beside("lock")

    def create(self, state: BudgetState) -> None:
        with self.explaining_errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._locked():
                self.path.write_bytes(_padded(state, 0))

    @contextmanager
    def editing(self) -> Iterator[BudgetState]:
        with self.explaining_errors(), self._locked(), self.path.open("r+b", 0) as file:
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

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Not re-entrant. Every model call locks twice, and a `FileLock` costs many times as much."""
        with self._lock_path.open("ab", 0) as lock:
            lock_descriptor(lock.fileno(), poll_interval=0.001)
            try:
                yield
            finally:
                unlock_descriptor(lock.fileno())


def _padded(state: BudgetState, at_least: int) -> bytes:
    content = state.model_dump_json().encode()
    return content.ljust(max(at_least, -(-len(content) // PAGE_BYTES) * PAGE_BYTES))
