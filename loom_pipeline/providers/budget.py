"""The cap on a run's spending and on its requests in flight, across all its processes."""

import asyncio
import math
import time
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from loom_pipeline.errors import BudgetReached, InputError
from loom_pipeline.providers.budget_file import BudgetFile, BudgetState, Holding, Pace
from loom_pipeline.providers.protocol import Usage

DEFAULT_MAX_COST = 1.0
DEFAULT_CONCURRENCY = 32
# How often the first in line looks for room that another process made, and for holders that died.
POLL_SECONDS = 0.02
REAP_SECONDS = 0.5


class Budget:
    """Joins the budget at `path`, from any process, or any machine that shares the folder and its locks."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path).absolute()

    @classmethod
    def create(cls, path: Path | str, max_cost: float, concurrency: int) -> "Budget":
        if not (math.isfinite(max_cost) and max_cost >= 0):
            raise InputError(f"--max-cost must be an amount in USD, 0 or more, not {max_cost}.")
        if concurrency < 1:
            raise InputError(f"--concurrency must be 1 or more, not {concurrency}.")
        budget = cls(path)
        BudgetFile(budget.path).create(BudgetState(max_cost=max_cost, concurrency=concurrency))
        return budget

    def spent(self) -> Usage:
        """Of every attempt that has ended, failed ones too."""
        file = BudgetFile(self.path)
        with file.editing() as state:
            _charge_the_dead(file, state)
            return state.spent

    @contextmanager
    def open_account(self, server: str) -> Iterator["Account"]:
        account = Account(BudgetFile(self.path), server)
        try:
            yield account
        finally:
            account.leave()


@dataclass
class Reservation:
    usd: float
    # What the attempt is charged when it ends. The holder sets it as it learns more.
    usage: Usage = field(default_factory=Usage)
    # Of a reply that the model produced: the seconds it took, and its tokens.
    timing: tuple[float, int] | None = None


class Account:
    """One event loop's calls to one server. They wait in line, and only the first touches the file."""

    def __init__(self, file: BudgetFile, server: str) -> None:
        self._file = file
        self._server = server
        self._id = uuid.uuid4().hex[:12]
        # The system drops this lock when the process dies, which is how the others learn of it.
        self._sign_of_life = FileLock(file.beside(self._id), thread_local=False)
        self._line = asyncio.Lock()
        self._settled = asyncio.Event()
        self._next_reap = 0.0
        self._users = 1
        # The most that a call cost above its worst case, as when an agent adds its memory to the prompt.
        self._overrun_usd = 0.0

    @asynccontextmanager
    async def reserve(self, worst_usd: float) -> AsyncIterator[Reservation]:
        """Wait for a free slot and for room under the cap. Raises `BudgetReached` if none can come."""
        self._users += 1
        try:
            async with self._line:
                reservation = await self._wait_for_room(worst_usd)
            try:
                yield reservation
            finally:
                self._overrun_usd = max(self._overrun_usd, reservation.usage.cost_usd - worst_usd)
                self._settle(reservation)
        finally:
            self.leave()

    def pace(self) -> Pace:
        return self._file.read().paces.get(self._server, Pace())

    def leave(self) -> None:
        """It closes when its opener and every call have left: a call can outlast a failed sibling."""
        self._users -= 1
        if not self._users and self._sign_of_life.is_locked:
            self._sign_of_life.release()
            with suppress(OSError):
                self._file.beside(self._id).unlink()

    async def _wait_for_room(self, worst_usd: float) -> Reservation:
        if not self._sign_of_life.is_locked:
            with self._file.explaining_errors():
                self._sign_of_life.acquire()
        try:
            while not self._take_room(usd := worst_usd + self._overrun_usd):
                self._settled.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await self._settled.wait()
        except asyncio.CancelledError:
            with self._holding() as (_, mine):
                mine.is_waiting = False
            raise
        return Reservation(usd)

    def _take_room(self, worst_usd: float) -> bool:
        with self._holding() as (state, mine):
            if time.monotonic() >= self._next_reap:
                self._next_reap = time.monotonic() + REAP_SECONDS
                _charge_the_dead(self._file, state, but=self._id)
            fits = not worst_usd or state.spent.cost_usd + state.reserved_usd + worst_usd <= state.max_cost
            # A slot is left for each waiting holder that has fewer, so that a wide story starves no other.
            needier = sum(other.is_waiting and other.calls < mine.calls for other in state.holdings.values())
            if fits and state.in_flight + needier < state.concurrency:
                mine.calls += 1
                mine.reserved_usd += worst_usd
                mine.is_waiting = False
                return True
            mine.is_waiting = state.in_flight > 0
            if mine.is_waiting:
                return False
        raise BudgetReached(
            f"Stopped at --max-cost {state.max_cost:g}: ${state.spent.cost_usd:.4f} is spent, and the next "
            f"call could cost up to ${worst_usd:.4f}. All that was paid for is kept. "
            f"To go on, run the command again{' with a higher --max-cost' * (worst_usd > state.max_cost)}."
        )

    def _settle(self, reservation: Reservation) -> None:
        with self._holding() as (state, mine):
            mine.calls = max(mine.calls - 1, 0)
            mine.reserved_usd = mine.reserved_usd - reservation.usd if mine.calls else 0.0
            state.spent += reservation.usage
            if reservation.timing:
                state.paces.setdefault(self._server, Pace()).record(*reservation.timing)
        self._settled.set()

    @contextmanager
    def _holding(self) -> Iterator[tuple[BudgetState, Holding]]:
        with self._file.editing() as state:
            mine = state.holdings.setdefault(self._id, Holding())
            yield state, mine
            if not (mine.calls or mine.is_waiting):
                del state.holdings[self._id]


def _charge_the_dead(file: BudgetFile, state: BudgetState, but: str = "") -> None:
    """Free the slots of killed processes. Their calls may have been billed, so each counts at its worst."""
    for holder in state.holdings.keys() - {but}:
        with suppress(Timeout):
            with FileLock(file.beside(holder)).acquire(blocking=False):
                lost = state.holdings.pop(holder)
                state.spent += Usage(calls=lost.calls, cost_usd=lost.reserved_usd)
            file.beside(holder).unlink(missing_ok=True)
