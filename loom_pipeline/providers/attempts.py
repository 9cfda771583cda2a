"""One attempt at a request: reserved, sent, charged and judged."""

import json
import logging
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from loom_pipeline.errors import ProviderError, ProviderUnusable
from loom_pipeline.providers import deadline
from loom_pipeline.providers.addresses import endpoint, is_loopback
from loom_pipeline.providers.anthropic_wire import AnthropicWire
from loom_pipeline.providers.budget import Account, Reservation
from loom_pipeline.providers.choice import ProviderChoice
from loom_pipeline.providers.failures import FailureKind, Rejection, RetryableError, error_in, quoted
from loom_pipeline.providers.json_text import is_cut_off
from loom_pipeline.providers.keys import usable_key
from loom_pipeline.providers.openai_wire import OpenAiWire
from loom_pipeline.providers.prices import cost_of, is_off_peak, rates_of, worst_cost
from loom_pipeline.providers.protocol import Reply, Request, Usage
from loom_pipeline.providers.tokens import estimate_tokens, most_tokens
from loom_pipeline.providers.transport import Response, Transport
from loom_pipeline.providers.wire import Completion, Json, Wire, as_object, as_text
from loom_pipeline.storage import without_surrogates

# For what a server adds to a prompt: its chat template, and its own words on the reply's format.
ADDED_PROMPT_TOKENS = 500
# After a reply is cut at the limit, the limit doubles, within these bounds.
SMALLEST_RAISED_LIMIT, LARGEST_RAISED_LIMIT = 1024, 8192
BLANKS_BEFORE_SILENCE_IS_KEPT = 2
log = logging.getLogger(__name__)


@dataclass
class Call:
    """A request on its way through its attempts."""

    request: Request
    usage: Usage = field(default_factory=Usage)
    failures: Counter[FailureKind] = field(default_factory=Counter)


class Sender:
    def __init__(self, choice: ProviderChoice, account: Account, may_start: Callable[[], None]) -> None:
        self._choice = choice
        self._account = account
        self._may_start = may_start
        self._key = usable_key(choice.provider)
        self._wire = _wire_for(choice)
        self._transport = Transport(
            endpoint(choice.server_url, self._wire.path), self._key, self._wire.headers()
        )
        is_local = is_loopback(choice.server_url)
        shortest = deadline.SHORTEST_LOCAL_SECONDS if is_local else deadline.SHORTEST_REMOTE_SECONDS
        self._deadline = deadline.Deadline(account.pace, shortest, deadline.fixed_timeout())

    async def attempt(self, call: Call) -> Reply:
        """Raises a `RetryableError` where another attempt may do better."""
        sent = self._wire.body(call.request)
        content = without_surrogates(json.dumps(sent, ensure_ascii=False, separators=(",", ":")))
        worst = worst_cost(self._choice, most_tokens(content) + ADDED_PROMPT_TOKENS, call.request.max_tokens)
        async with self._account.reserve(worst) as reservation:
            self._may_start()
            reservation.usage = Usage(calls=1, cost_usd=reservation.usd)
            try:
                response = await self._exchange(call, content, reservation)
            finally:
                call.usage += reservation.usage
            return self._reply(call, sent, response)

    async def close(self) -> None:
        await self._transport.close()

    async def _exchange(self, call: Call, content: str, reservation: Reservation) -> Response:
        """Send, and lower the charge from the worst case if the true cost comes to be known."""
        began_off_peak, started = is_off_peak(datetime.now(UTC)), time.monotonic()
        posting = self._transport.post(content.encode())
        try:
            response = await self._deadline.watch(posting, call.request.max_tokens, call.failures["timeout"])
        except RetryableError as failure:
            if failure.kind == "unreachable":
                reservation.usage = Usage()
            raise
        if tokens := self._wire.tokens(as_object(response.body.get("usage"))):
            rates = rates_of(self._choice, off_peak=began_off_peak and is_off_peak(datetime.now(UTC)))
            reservation.usage = Usage(
                calls=1,
                input_tokens=tokens.input,
                cached_tokens=tokens.cache_hits,
                output_tokens=tokens.output,
                cost_usd=cost_of(
                    rates,
                    tokens.input,
                    tokens.output,
                    cache_hits=tokens.cache_hits,
                    cache_writes=tokens.cache_writes,
                ),
            )
        elif response.status >= 300:
            reservation.usage = Usage(calls=1)
        completion = self._wire.completion(response.body)
        # An error or a blank comes quickly, and says nothing of how long a reply takes.
        if completion and (completion.text.strip() or completion.tool_calls):
            written = tokens.output if tokens else estimate_tokens(completion.text)
            reservation.timing = (time.monotonic() - started, written)
            if not tokens and reservation.usage.cost_usd:
                log.warning(
                    "%s sent a reply without token counts. Each such call counts at its worst case, "
                    "so the cost shown is above the bill, and --max-cost is reached sooner.",
                    self._choice.server_url,
                )
        return response

    def _reply(self, call: Call, sent: Json, response: Response) -> Reply:
        server = self._choice.server_url
        if response.status >= 300 or error_in(response.body):
            rejection = Rejection.read(response.status, response.headers, response.body, response.text)
            # llama.cpp answers 500 to a schema that it cannot compile.
            if rejection.status in (400, 422, 500) and self._wire.adapt(sent, rejection.details):
                raise RetryableError("adapted", rejection.message)
            raise rejection.verdict(server, call.request.purpose, self._key.variable)
        completion = self._wire.completion(response.body)
        if completion is None:
            if response.text.lstrip().startswith("<") and not self._account.pace().replies:
                raise ProviderUnusable(
                    f"{server} serves a web page. Give the API's URL, which usually ends in /v1."
                )
            raise RetryableError(
                "server", f"a response that holds no reply: {quoted(response.text) or 'empty'}"
            )
        if completion.ending == "interrupted":
            raise RetryableError("spoiled", "the server broke off its reply")
        if call.request.verbatim:
            _refuse_silence(call, completion)
        else:
            _refuse_unfinished(call, completion, server)
        return Reply(
            text=completion.text,
            usage=call.usage,
            model=as_text(response.body.get("model")) or self._choice.model or "",
            system_fingerprint=as_text(response.body.get("system_fingerprint")) or None,
            reasoning=completion.reasoning,
            tool_calls=completion.tool_calls,
        )


def _wire_for(choice: ProviderChoice) -> Wire:
    match choice.vendor.wire:
        case "chat-completions":
            return OpenAiWire(choice)
        case "messages":
            return AnthropicWire(choice)


def _refuse_silence(call: Call, completion: Completion) -> None:
    """One empty reply is a fault on the way. An agent that stays silent means it."""
    is_silent = not (completion.text.strip() or completion.reasoning or completion.tool_calls)
    if (
        is_silent
        and completion.ending == "whole"
        and call.failures["spoiled"] < BLANKS_BEFORE_SILENCE_IS_KEPT
    ):
        raise RetryableError("spoiled", "a blank reply")


def _refuse_unfinished(call: Call, completion: Completion, server: str) -> None:
    request, text = call.request, completion.text
    if completion.ending == "refused":
        raise ProviderError(
            f"The model at {server} declined a {request.purpose} request "
            f"({quoted(text) or 'content filter'}). "
            "Reword what it objects to, or choose another model."
        )
    if completion.ending == "context":
        raise ProviderError(f"A {request.purpose} request overflowed the model's context. Lower --turns.")
    if completion.ending == "length":
        limit = request.max_tokens
        raised = min(max(2 * limit, SMALLEST_RAISED_LIMIT), LARGEST_RAISED_LIMIT)
        call.request = replace(request, max_tokens=max(limit, raised))
        # With no text, the limit went on hidden reasoning.
        is_filled = not text.strip() or estimate_tokens(text + completion.reasoning) > limit / 2
        raise RetryableError(
            "overflow" if is_filled else "spoiled", f"a reply cut short, at a limit of {limit} tokens"
        )
    if not text.strip():
        raise RetryableError("spoiled", "a blank reply")
    if request.schema is not None and is_cut_off(text):
        raise RetryableError("spoiled", "a reply that ends in the middle of its JSON")
