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
        _check_cap(max_cost)
        if concurrency < 1:
            raise InputError(f"--concurrency must be 1 or more, not {concurrency}.")
        budget = cls(path)
        BudgetFile(budget.path).create(BudgetState(max_cost=max_cost, concurrency=concurrency))
        return budget

    def set_cap(self, max_cost: float) -> None:
        _check_cap(max_cost)
        with BudgetFile(self.path).editing() as state:
            state.max_cost = max_cost

    def spent(self) -> Usage:
        """Of every attempt that has ended, failed ones too."""
        file = BudgetFile(self.path)
        with file.editing() as state:
            _charge_the_dead(file, state)
            return state.spent

    @contextmanager
    def open_account(self, server: str, *, is_agent: bool = False) -> Iterator["Account"]:
        account = Account(BudgetFile(self.path), server, is_agent)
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

    def __init__(self, file: BudgetFile, server: str, is_agent: bool) -> None:
        self._file = file
        self._server = server
        self._is_agent = is_agent
        # One gateway may serve both the writer and the agent.
        self._biller = f"agent at {server}" if is_agent else server
        self._id = uuid.uuid4().hex[:12]
        # The system drops this lock when the process dies, which is how the others learn of it.
        self._sign_of_life = FileLock(file.beside(self._id), thread_local=False)
        self._line = asyncio.Lock()
        self._settled = asyncio.Event()
        self._next_reap = 0.0
        self._users = 1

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
                self._settle(reservation, worst_usd)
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
            while not (reservation := self._take_room(worst_usd)):
                self._settled.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await self._settled.wait()
        except asyncio.CancelledError:
            with self._holding() as (_, mine):
                mine.is_waiting = False
            raise
        return reservation

    def _take_room(self, worst_usd: float) -> Reservation | None:
        with self._holding() as (state, mine):
            if time.monotonic() >= self._next_reap:
                self._next_reap = time.monotonic() + REAP_SECONDS
                _charge_the_dead(self._file, state, but=self._id)
            # The whole of that call and not just its excess, which leaves room for a memory that grows.
            usd = worst_usd + state.overruns.get(self._biller, 0) if worst_usd else 0.0
            fits = not usd or state.spent.cost_usd + state.reserved_usd + usd <= state.max_cost
            # An agent may add any amount of memory to a prompt, so its first paid call goes alone.
            is_trial = self._is_agent and usd > 0 and self._biller not in state.overruns
            may_go = not (is_trial and any(each.is_trying_agent for each in state.holdings.values()))
            # A slot is left for each waiting holder that has fewer, so that a wide story starves no other.
            needier = sum(other.is_waiting and other.calls < mine.calls for other in state.holdings.values())
            if fits and may_go and state.in_flight + needier < state.concurrency:
                mine.calls += 1
                mine.reserved_usd += usd
                mine.is_waiting = False
                mine.is_trying_agent = is_trial
                return Reservation(usd)
            mine.is_waiting = state.in_flight > 0
            if mine.is_waiting:
                return None
        raise BudgetReached(
            f"Stopped at --max-cost {state.max_cost:g}: after ${state.spent.cost_usd:.4f}, there was no room "
            f"for a call that could cost up to ${usd:.4f}. All that was paid for is kept. "
            f"To go on, run the command again{' with a higher --max-cost' * (usd > state.max_cost)}."
        )

    def _settle(self, reservation: Reservation, worst_usd: float) -> None:
        with self._holding() as (state, mine):
            mine.calls = max(mine.calls - 1, 0)
            mine.is_trying_agent = False
            mine.reserved_usd = mine.reserved_usd - reservation.usd if mine.calls else 0.0
            state.spent += reservation.usage
            if (usage := reservation.usage).input_tokens or reservation.timing:
                overrun = usage.cost_usd if usage.input_tokens and usage.cost_usd > worst_usd else 0.0
                state.overruns[self._biller] = max(overrun, state.overruns.get(self._biller, 0))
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


def _check_cap(max_cost: float) -> None:
    if not (math.isfinite(max_cost) and max_cost >= 0):
        raise InputError(f"--max-cost must be an amount in USD, 0 or more, not {max_cost}.")
