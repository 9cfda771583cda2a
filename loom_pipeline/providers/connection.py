"""A `ChatModel` over HTTP, with retries, under the run's budget."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from tenacity import AsyncRetrying, retry_if_exception_type

from loom_pipeline.errors import InputError, ProviderError, ProviderUnusable
from loom_pipeline.providers.addresses import is_loopback
from loom_pipeline.providers.attempts import Sender
from loom_pipeline.providers.budget import Account, Budget
from loom_pipeline.providers.call import Call
from loom_pipeline.providers.choice import ProviderChoice
from loom_pipeline.providers.deadline import seconds_from_environment
from loom_pipeline.providers.failures import FailureKind, RetryableError
from loom_pipeline.providers.protocol import ChatModel, Reply, Request, RequestFailed
from loom_pipeline.providers.server_state import ServerState

# With a third of all attempts failing, one request in 500,000 uses these up.
MOST_ATTEMPTS = 12
# Fewer for what is paid for each time, or takes long.
MOST_OF_A_KIND: dict[FailureKind, int] = {"spoiled": 8, "timeout": 6, "thinking": 4, "overflow": 3}
# Fewer still while nothing shows that there is a server at all.
MOST_BEFORE_ANY_REPLY: dict[FailureKind, int] = {"unreachable": 3, "timeout": 3}
FAILED_REQUESTS_THAT_MEAN_AN_OUTAGE = 3
OUTAGE_VARIABLE = "LOOM_OUTAGE_TIMEOUT"
OUTAGE_SECONDS = 300.0
FIRST_WAIT_SECONDS = 0.05
# The longest waits, as shares of the outage timeout. By default they are 0.6, 5, 20 and 30 seconds.
QUICK_WAIT, RECONNECT_WAIT, RATE_LIMIT_PAUSE, LONGEST_WAIT = 1 / 500, 1 / 60, 1 / 15, 1 / 10
EXPLAINED_AFTER_SECONDS = 5
log = logging.getLogger(__name__)


@asynccontextmanager
async def open_model(
    choice: ProviderChoice, budget: Budget, *, may_start: Callable[[], None] | None = None
) -> AsyncIterator[ChatModel]:
    """No key is needed until the first call. `may_start` runs before each attempt, and may stop it."""
    outage_seconds = seconds_from_environment(OUTAGE_VARIABLE) or OUTAGE_SECONDS
    server = f"{choice.provider} {choice.model} at {choice.server_url}"
    with budget.open_account(
        server, is_agent=choice.vendor.is_agent, longest_pause=RATE_LIMIT_PAUSE * outage_seconds
    ) as account:
        model = _RetryingModel(choice, account, may_start, outage_seconds)
        try:
            yield model
        finally:
            await model.close()


class _RetryingModel:
    def __init__(
        self,
        choice: ProviderChoice,
        account: Account,
        may_start: Callable[[], None] | None,
        outage_seconds: float,
    ) -> None:
        self._choice = choice
        self._account = account
        self._may_start = may_start
        self._outage_seconds = outage_seconds
        self._sender: Sender | None = None
        self._failed_in_a_row = 0
        self._explained: set[bool] = set()
        self._why_unusable = ""
        self._unusable = asyncio.Event()

    async def complete(self, request: Request) -> Reply:
        call = Call(request, request.max_tokens)
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(RetryableError), wait=lambda _: call.next_wait, sleep=self._sleep
        )
        try:
            reply: Reply = await retrying(self._attempt, call)
        except ProviderUnusable:
            raise
        except ProviderError as error:
            raise RequestFailed(str(error), call.usage) from None
        self._failed_in_a_row = 0
        return reply

    async def close(self) -> None:
        self._make_unusable("The connection to the model is closed.")
        if self._sender:
            await self._sender.close()

    async def _attempt(self, call: Call) -> Reply:
        self._require_usable()
        try:
            try:
                return await self._connected().attempt(call)
            except RetryableError as failure:
                raise self._plan_retry(call, failure) or failure from None
        except ProviderUnusable as error:
            self._make_unusable(str(error))
            raise

    def _connected(self) -> Sender:
        if self._choice.is_draft:
            raise InputError("This needs a model, and the draft writer is none. Choose one with --provider.")
        self._sender = self._sender or Sender(self._choice, self._account, self._before_sending)
        return self._sender

    def _before_sending(self) -> None:
        self._require_usable()
        if self._may_start:
            self._may_start()

    def _make_unusable(self, why: str) -> None:
        self._why_unusable = self._why_unusable or why
        self._unusable.set()

    def _require_usable(self) -> None:
        if self._unusable.is_set():
            raise ProviderUnusable(self._why_unusable)

    def _plan_retry(self, call: Call, failure: RetryableError) -> ProviderError | None:
        """Set the wait before the next attempt, or return the reason to make none."""
        call.next_wait = 0.0
        if failure.kind == "adapted":
            return None
        server = self._account.server_state()
        if server.replies != call.replies_before_streak:
            call.streak, call.streak_began, call.replies_before_streak = 0, time.time(), server.replies
        call.streak += 1
        call.next_wait = self._wait(call, failure, server)
        is_down = failure.kind in ("unreachable", "unavailable", "dropped") and server.replies > 0
        if is_down or failure.kind == "rate_limited":
            if error := self._bear_outage(call, failure, server):
                return error
            # While the server answers nobody, the fault is not this request's.
            if call.streak > 1:
                return None
        call.failures[failure.kind] += 1
        return self._reason_to_give_up(call, failure, server)

    def _wait(self, call: Call, failure: RetryableError, server: ServerState) -> float:
        if failure.kind in ("rate_limited", "thinking", "overflow"):
            # The throttle holds back every request after a rate limit. The others need only a higher limit.
            return 0.0
        is_own = self._choice.is_free and is_loopback(self._choice.server_url)
        # Waiting mends neither a bad reply, nor a request that the user's own server cannot handle.
        is_quick = failure.kind == "spoiled" or (
            is_own and (failure.kind == "server" or (failure.kind == "dropped" and not server.replies))
        )
        most = QUICK_WAIT if is_quick else RECONNECT_WAIT if failure.kind == "unreachable" else LONGEST_WAIT
        longest = most * self._outage_seconds
        first = FIRST_WAIT_SECONDS if is_loopback(self._choice.server_url) else 10 * FIRST_WAIT_SECONDS
        backoff = min(first * 3.0 ** min(call.streak - 1, 20), longest)
        return failure.retry_after + backoff * random.uniform(0.75, 1.25)

    def _bear_outage(self, call: Call, failure: RetryableError, server: ServerState) -> ProviderError | None:
        is_limited, url = failure.kind == "rate_limited", self._choice.server_url
        began = (
            server.throttle.first_refusal if is_limited and server.throttle.refusals else call.streak_began
        )
        lasted = time.time() - began
        if lasted > self._outage_seconds and call.streak > 1:
            remedy = "Check the account's rate limits" if is_limited else "Check that the server is running"
            return ProviderUnusable(
                f"{url} has answered no request for {lasted:.0f} s, last with: {failure}. {remedy}, then "
                f"run again. {OUTAGE_VARIABLE} sets how many seconds Loom waits."
            )
        if lasted + failure.retry_after > EXPLAINED_AFTER_SECONDS and is_limited not in self._explained:
            self._explained.add(is_limited)
            if is_limited:
                log.warning("%s limits the rate of requests. Loom slows down to fit.", url)
            else:
                log.warning("%s is not answering. Loom keeps trying for %.0f s.", url, self._outage_seconds)
        return None

    def _reason_to_give_up(
        self, call: Call, failure: RetryableError, state: ServerState
    ) -> ProviderError | None:
        server, kind = self._choice.server_url, failure.kind
        attempts, of_this_kind = call.failures.total(), call.failures[kind]
        is_absent = (
            attempts == of_this_kind
            and of_this_kind >= MOST_BEFORE_ANY_REPLY.get(kind, MOST_ATTEMPTS + 1)
            and not state.replies
        )
        is_spent = attempts >= MOST_ATTEMPTS or of_this_kind >= MOST_OF_A_KIND.get(kind, MOST_ATTEMPTS)
        if not (is_absent or is_spent):
            return None
        if kind == "unreachable":
            return ProviderUnusable(
                f"Cannot connect to {server} ({failure}). "
                "Check the URL and the network, and that the server is running."
            )
        failed = (
            f"A {call.request.purpose} request to {server} failed {attempts} times, last with: {failure}."
        )
        if kind in ("spoiled", "overflow", "thinking"):
            return ProviderError(
                f"{failed} Run again, or choose a more capable model, or one with a larger context."
            )
        self._failed_in_a_row += 1
        if is_absent or self._failed_in_a_row >= FAILED_REQUESTS_THAT_MEAN_AN_OUTAGE:
            return ProviderUnusable(f"{failed} The server seems to be down or overloaded. Run again later.")
        return ProviderError(f"{failed} Run again later.")

    async def _sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._unusable.wait()
