"""The cap on a run's spending and on its requests in flight, across all its processes."""

import asyncio
import math
import time
import uuid
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from filelock import FileLock, Timeout

from loom_pipeline.errors import BudgetReached, InputError, LoomError
from loom_pipeline.providers.budget_file import BudgetFile, BudgetState, Holding
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.providers.server_state import SMALLEST_ALLOWANCE, ServerState

DEFAULT_MAX_COST = 1.0
DEFAULT_CONCURRENCY = 32
# How often the first in line looks for room that another process made, and for holders that died.
POLL_SECONDS = 0.02
REAP_SECONDS = 0.5
# A model may think until the limit, and so waste every call in flight. Few go until a reply shows if it does.
FIRST_CALLS = 4
# Refusals come at once. After this long without one, the other calls may follow with room for thoughts.
REFUSAL_SECONDS = 0.3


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

    def servers(self) -> dict[str, ServerState]:
        return BudgetFile(self.path).read().servers

    def know_servers(self, servers: dict[str, ServerState]) -> None:
        """Start from what an earlier step of the same run has learned."""
        with BudgetFile(self.path).editing() as state:
            state.servers = servers

    @contextmanager
    def open_account(
        self, server: str, *, is_agent: bool = False, longest_pause: float = 20.0
    ) -> Iterator["Account"]:
        account = Account(BudgetFile(self.path), server, is_agent, longest_pause)
        try:
            yield account
        finally:
            account.leave()


@dataclass(frozen=True)
class Quote:
    """What an attempt asks the budget for."""

    # Without thoughts.
    worst_usd: float = 0.0
    usd_per_thinking_token: float = 0.0
    # Room for thoughts: at least what the server has needed so far, unless that is above the most.
    thinking_tokens: int = 0
    most_thinking_tokens: int | None = None
    may_think_unasked: bool = False
    # JSON ends by itself. Plain text from a model that rambles would fill whatever room it got.
    is_json: bool = False

    def usd(self, thinking_tokens: int) -> float:
        return self.worst_usd + thinking_tokens * self.usd_per_thinking_token


@dataclass
class Reservation:
    usd: float
    thinking_tokens: int
    # As it was when the attempt started.
    server: ServerState
    started: float
    # The holder sets the rest as it learns more. The usage is what the attempt is charged when it ends.
    usage: Usage = field(default_factory=Usage)
    # Set if the model produced a reply.
    reply_seconds: float | None = None
    # Set if plain text filled the limit, to that limit.
    filled_limit: int = 0
    # Set after a rate limit, to the seconds that the server asked for.
    rate_limited_for: float | None = None


class Account:
    """One event loop's calls to one server. They wait in line, and only the first touches the file."""

    def __init__(self, file: BudgetFile, server: str, is_agent: bool, longest_pause: float) -> None:
        self._file = file
        self._server = server
        self._is_agent = is_agent
        self._longest_pause = longest_pause
        self._next_look = POLL_SECONDS
        self._id = uuid.uuid4().hex[:12]
        # The system drops this lock when the process dies, which is how the others learn of it.
        self._sign_of_life = FileLock(file.beside(self._id), thread_local=False)
        self._line = asyncio.Lock()
        self._settled = asyncio.Event()
        self._next_reap = 0.0
        self._users = 1

    @asynccontextmanager
    async def reserve(
        self, quote: Quote, may_start: Callable[[], None] = lambda: None
    ) -> AsyncIterator[Reservation]:
        """Wait for a free slot and for room under the cap. Raises `BudgetReached` if none can come."""
        self._users += 1
        try:
            async with self._line:
                reservation = await self._wait_for_room(quote, may_start)
            try:
                may_start()
                yield reservation
            finally:
                self._settle(reservation, quote)
        finally:
            self.leave()

    def server_state(self) -> ServerState:
        return self._file.read().servers.get(self._server, ServerState())

    @contextmanager
    def learning(self) -> Iterator[ServerState]:
        """What is changed here holds for the rest of the run, in every process."""
        with self._file.editing() as state:
            yield state.servers.setdefault(self._server, ServerState())

    def leave(self) -> None:
        """It closes when its opener and every call have left: a call can outlast a failed sibling."""
        self._users -= 1
        if not self._users and self._sign_of_life.is_locked:
            self._sign_of_life.release()
            with suppress(OSError):
                self._file.beside(self._id).unlink()

    async def _wait_for_room(self, quote: Quote, may_start: Callable[[], None]) -> Reservation:
        if not self._sign_of_life.is_locked:
            with self._file.explaining_errors():
                self._sign_of_life.acquire()
        try:
            while not (reservation := self._take_room(quote)):
                may_start()
                self._settled.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._next_look):
                        await self._settled.wait()
        except (asyncio.CancelledError, LoomError):
            with self._holding() as (_, mine):
                mine.is_waiting = False
            raise
        return reservation

    def _take_room(self, quote: Quote) -> Reservation | None:
        with self._holding() as (state, mine):
            if time.monotonic() >= self._next_reap:
                self._next_reap = time.monotonic() + REAP_SECONDS
                _charge_the_dead(self._file, state, but=self._id)
            server, now = state.servers.setdefault(self._server, ServerState()), time.time()
            self._next_look = min(max(server.throttle.seconds_to_wait(now), POLL_SECONDS), REAP_SECONDS)
            in_flight = state.in_flight_to(self._server)
            is_untried = quote.may_think_unasked and server.thinking_tokens is None
            follows_first_calls = is_untried and in_flight >= FIRST_CALLS
            may_follow = quote.is_json and now - server.first_calls_started >= REFUSAL_SECONDS
            if (follows_first_calls and not may_follow) or not self._admits(quote, server, in_flight, now):
                mine.is_waiting = False
                return None
            if follows_first_calls:
                quote = replace(quote, thinking_tokens=SMALLEST_ALLOWANCE)
            elif is_untried:
                server.first_calls_started = now
            # The whole of that call and not just its excess, which leaves room for a memory that grows.
            overrun = (server.overrun_usd or 0.0) if quote.worst_usd else 0.0
            left = state.max_cost - state.spent.cost_usd - state.reserved_usd
            thinking = _thinking_tokens(quote, server, None if state.in_flight else left - overrun)
            usd = quote.usd(thinking) + overrun
            # A slot is left for each waiting holder that has fewer, so that a wide story starves no other.
            needier = sum(other.is_waiting and other.calls < mine.calls for other in state.holdings.values())
            if (not usd or usd <= left + 1e-12) and state.in_flight + needier < state.concurrency:
                mine.calls += 1
                mine.reserved_usd += usd
                mine.is_waiting = False
                server.throttle.last_start = now
                return Reservation(usd, thinking, server, now)
            mine.is_waiting = state.in_flight > 0
            if mine.is_waiting:
                return None
        raise BudgetReached(
            f"Stopped at --max-cost {state.max_cost:g}: after ${state.spent.cost_usd:.4f}, there was no room "
            f"for a call that could cost up to ${usd:.4f}. All that was paid for is kept. "
            f"To go on, run the command again{' with a higher --max-cost' * (usd > state.max_cost)}."
        )

    def _admits(self, quote: Quote, server: ServerState, in_flight: int, now: float) -> bool:
        # An agent may add any amount of memory to a prompt, so its first paid call goes alone.
        if self._is_agent and quote.worst_usd and server.overrun_usd is None and in_flight:
            return False
        return server.throttle.admits(in_flight, now)

    def _settle(self, reservation: Reservation, quote: Quote) -> None:
        with self._holding() as (state, mine):
            server, usage = state.servers.setdefault(self._server, ServerState()), reservation.usage
            if (wait := reservation.rate_limited_for) is not None:
                in_flight = state.in_flight_to(self._server)
                server.throttle.slow_down(
                    reservation.started, time.time(), in_flight, wait, self._longest_pause
                )
            if reservation.reply_seconds is not None:
                server.record_reply(reservation.started, reservation.reply_seconds)
            server.filled_limit = max(server.filled_limit, reservation.filled_limit)
            if usage.input_tokens or reservation.reply_seconds is not None:
                is_overrun = usage.input_tokens and usage.cost_usd > quote.usd(reservation.thinking_tokens)
                server.overrun_usd = max(usage.cost_usd if is_overrun else 0.0, server.overrun_usd or 0.0)
            mine.calls = max(mine.calls - 1, 0)
            mine.reserved_usd = mine.reserved_usd - reservation.usd if mine.calls else 0.0
            state.spent += usage
        self._settled.set()

    @contextmanager
    def _holding(self) -> Iterator[tuple[BudgetState, Holding]]:
        with self._file.editing() as state:
            mine = state.holdings.setdefault(self._id, Holding(server=self._server))
            yield state, mine
            if not (mine.calls or mine.is_waiting):
                del state.holdings[self._id]


def _thinking_tokens(quote: Quote, server: ServerState, last_usd: float | None) -> int:
    """With no other call in flight, spare room gives way to fit the `last_usd` under the cap."""
    tokens = max(quote.thinking_tokens, server.thinking_allowance)
    if quote.most_thinking_tokens is not None:
        tokens = min(tokens, quote.most_thinking_tokens)
    if last_usd is not None and quote.usd_per_thinking_token:
        affordable = int((last_usd - quote.worst_usd) / quote.usd_per_thinking_token)
        if affordable > (server.thinking_tokens or 0):
            return min(tokens, affordable)
    return tokens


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
