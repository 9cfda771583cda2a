"""A `ChatModel` over HTTP, with retries, under the run's budget."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, wait_random_exponential

from loom_pipeline.errors import InputError, ProviderError, ProviderUnusable
from loom_pipeline.providers.addresses import is_loopback
from loom_pipeline.providers.attempts import Call, Sender
from loom_pipeline.providers.budget import Account, Budget
from loom_pipeline.providers.choice import ProviderChoice
from loom_pipeline.providers.failures import FailureKind, RetryableError
from loom_pipeline.providers.protocol import ChatModel, Reply, Request

# With a third of all attempts failing, one request in 500,000 uses these up.
MOST_ATTEMPTS = 12
# Fewer for what is paid for each time, or takes long.
MOST_OF_A_KIND: dict[FailureKind, int] = {"spoiled": 8, "timeout": 6, "overflow": 3}
# Fewer still while nothing shows that there is a server at all.
MOST_BEFORE_ANY_REPLY: dict[FailureKind, int] = {"unreachable": 3, "timeout": 3}
FAILED_REQUESTS_THAT_MEAN_AN_OUTAGE = 3
LOCAL_BACKOFF = wait_random_exponential(multiplier=0.04, min=0.01, max=1)
REMOTE_BACKOFF = wait_random_exponential(multiplier=1, min=0.5, max=60)


@asynccontextmanager
async def open_model(
    choice: ProviderChoice, budget: Budget, *, may_start: Callable[[], None] | None = None
) -> AsyncIterator[ChatModel]:
    """No key is needed until the first call. `may_start` runs before each attempt, and may stop it."""
    server = choice.base_url or choice.provider
    with budget.open_account(server, is_agent=choice.vendor.is_agent) as account:
        model = _RetryingModel(choice, account, may_start)
        try:
            yield model
        finally:
            await model.close()


class _RetryingModel:
    def __init__(
        self, choice: ProviderChoice, account: Account, may_start: Callable[[], None] | None
    ) -> None:
        self._choice = choice
        self._account = account
        self._may_start = may_start
        self._sender: Sender | None = None
        self._failed_in_a_row = 0
        self._why_unusable = ""
        self._unusable = asyncio.Event()

    async def complete(self, request: Request) -> Reply:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(RetryableError), wait=self._wait, sleep=self._sleep
        )
        reply: Reply = await retrying(self._attempt, Call(request))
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
                call.failures[failure.kind] += 1
                raise self._reason_to_give_up(call, failure) or failure from None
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

    def _reason_to_give_up(self, call: Call, failure: RetryableError) -> ProviderError | None:
        server, kind = self._choice.server_url, failure.kind
        attempts, of_this_kind = call.failures.total(), call.failures[kind]
        is_absent = (
            attempts == of_this_kind
            and of_this_kind >= MOST_BEFORE_ANY_REPLY.get(kind, MOST_ATTEMPTS + 1)
            and not self._account.pace().replies
        )
        if (
            not is_absent
            and attempts < MOST_ATTEMPTS
            and of_this_kind < MOST_OF_A_KIND.get(kind, MOST_ATTEMPTS)
        ):
            return None
        if kind == "unreachable":
            return ProviderUnusable(
                f"Cannot connect to {server} ({failure}). "
                "Check the URL and the network, and that the server is running."
            )
        failed = (
            f"A {call.request.purpose} request to {server} failed {attempts} times, last with: {failure}."
        )
        if kind in ("spoiled", "overflow"):
            return ProviderError(
                f"{failed} Run again, or choose a more capable model, or one with a larger context."
            )
        self._failed_in_a_row += 1
        if is_absent or self._failed_in_a_row >= FAILED_REQUESTS_THAT_MEAN_AN_OUTAGE:
            return ProviderUnusable(f"{failed} The server seems to be down or overloaded. Run again later.")
        return ProviderError(f"{failed} Run again later.")

    def _wait(self, state: RetryCallState) -> float:
        failure = state.outcome.exception() if state.outcome else None
        assert isinstance(failure, RetryableError)
        # Only a server in trouble needs time to recover.
        is_quick = is_loopback(self._choice.server_url) or failure.kind in ("adapted", "overflow")
        return failure.retry_after + (LOCAL_BACKOFF if is_quick else REMOTE_BACKOFF)(state)

    async def _sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._unusable.wait()
