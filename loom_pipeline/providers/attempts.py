"""One attempt at a request: reserved, sent, charged and judged."""

import json
import logging
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from loom_pipeline.errors import ProviderError, ProviderUnusable
from loom_pipeline.providers.addresses import endpoint
from loom_pipeline.providers.anthropic_wire import AnthropicWire
from loom_pipeline.providers.budget import Account, Quote, Reservation
from loom_pipeline.providers.call import Call
from loom_pipeline.providers.choice import ProviderChoice
from loom_pipeline.providers.cut_prompts import padded, refuse_cut_prompt
from loom_pipeline.providers.deadline import Deadline
from loom_pipeline.providers.endings import refuse_unfinished
from loom_pipeline.providers.failures import Rejection, RetryableError, error_in, quoted
from loom_pipeline.providers.keys import key_headers, usable_key
from loom_pipeline.providers.openai_wire import OpenAiWire
from loom_pipeline.providers.options import with_another_form, with_options
from loom_pipeline.providers.prices import cost_of, is_off_peak, rates_of, worst_cost
from loom_pipeline.providers.protocol import Reply, Request, Usage
from loom_pipeline.providers.server_state import SMALLEST_ALLOWANCE
from loom_pipeline.providers.thinking import count_thinking, separate_thoughts
from loom_pipeline.providers.tokens import most_tokens
from loom_pipeline.providers.transport import HttpResponse, Transport
from loom_pipeline.providers.wire import Completion, Tokens, Wire, as_object, as_text
from loom_pipeline.storage import without_surrogates

# For what a server adds to a prompt: its chat template, and its own words on the reply's format.
ADDED_PROMPT_TOKENS = 500
NOTEWORTHY_THINKING_TOKENS = 200
log = logging.getLogger(__name__)


class Sender:
    def __init__(self, choice: ProviderChoice, account: Account, may_start: Callable[[], None]) -> None:
        self._choice = choice
        self._account = account
        self._may_start = may_start
        self._key = usable_key(choice.provider)
        self._wire = _wire_for(choice)
        url = endpoint(choice.server_url, self._wire.path)
        headers = self._wire.headers() | key_headers(self._key, choice.vendor, url)
        self._transport = Transport(url, self._key, headers)
        self._deadline = Deadline(account.server_state)

    async def attempt(self, call: Call) -> Reply:
        """Raises a `RetryableError` where another attempt may do better."""
        async with self._account.reserve(self._quote(call), self._may_start) as reservation:
            request = call.request if call.suspect_prompt_tokens is None else padded(call.request)
            # Built only now: while this call waited, others may have learned what the server takes.
            request = replace(request, max_tokens=call.answer_tokens + reservation.thinking_tokens)
            refused = {
                name: max(reservation.server.refused.get(name, 0), call.guessed_refused.get(name, 0))
                for name in reservation.server.refused | call.guessed_refused
            }
            reservation.usage = Usage(calls=1, cost_usd=reservation.usd)
            try:
                response, tokens = await self._exchange(call, self._content(request, refused), reservation)
                if response.status < 300 and not error_in(response.body):
                    completion = self._completion(response, reservation)
                else:
                    completion = self._handle_rejection(call, request, refused, response, reservation)
                completion = separate_thoughts(completion, call.request)
                self._judge(call, completion, tokens, response, reservation)
            finally:
                call.usage += reservation.usage
        return Reply(
            text=completion.text,
            usage=call.usage,
            model=as_text(response.body.get("model")) or self._choice.model or "",
            system_fingerprint=as_text(response.body.get("system_fingerprint")) or None,
            reasoning=completion.reasoning,
            tool_calls=completion.tool_calls,
        )

    async def close(self) -> None:
        await self._transport.close()

    def _content(self, request: Request, refused: dict[str, int]) -> str:
        body = with_options(self._wire.body(request), self._wire.options(request), refused)
        return without_surrogates(json.dumps(body, ensure_ascii=False, separators=(",", ":")))

    def _quote(self, call: Call) -> Quote:
        choice = self._choice
        is_asked_to_think = choice.reasoning != "off"
        quote = Quote(
            thinking_tokens=SMALLEST_ALLOWANCE if is_asked_to_think else 0,
            most_thinking_tokens=call.most_tokens and call.most_tokens - call.answer_tokens,
            may_think_unasked=not (is_asked_to_think or choice.vendor.can_stop_thinking),
            is_json=call.request.schema is not None,
        )
        if choice.is_free:
            return quote
        prompt = most_tokens(self._content(call.request, {})) + ADDED_PROMPT_TOKENS
        worst = worst_cost(choice, prompt, call.answer_tokens)
        per_token = (worst_cost(choice, prompt, call.answer_tokens + 1000) - worst) / 1000
        return replace(quote, worst_usd=worst, usd_per_thinking_token=per_token)

    async def _exchange(
        self, call: Call, content: str, reservation: Reservation
    ) -> tuple[HttpResponse, Tokens | None]:
        """Send, and lower the charge from the worst case if the true cost comes to be known."""
        began_off_peak = is_off_peak(datetime.now(UTC))
        try:
            posting = self._transport.post(content.encode())
            response = await self._deadline.watch(posting, call.failures["timeout"])
        except (RetryableError, ProviderUnusable) as failure:
            if isinstance(failure, ProviderUnusable) or failure.kind == "unreachable":
                reservation.usage = Usage()
            raise
        if tokens := self._wire.tokens(as_object(response.body.get("usage"))):
            rates = rates_of(self._choice, off_peak=began_off_peak and is_off_peak(datetime.now(UTC)))
            cost = cost_of(rates, tokens)
            reservation.usage = Usage(
                calls=1,
                input_tokens=tokens.input,
                cached_tokens=tokens.cache_hits,
                output_tokens=tokens.output,
                cost_usd=cost,
            )
        elif response.status >= 300:
            reservation.usage = Usage(calls=1)
        return response, tokens

    def _completion(self, response: HttpResponse, reservation: Reservation) -> Completion:
        if completion := self._wire.completion(response.body):
            return completion
        if response.text.lstrip().startswith("<") and not reservation.server.replies:
            raise ProviderUnusable(
                f"{self._choice.server_url} serves a web page. Give the API's URL, which usually ends in /v1."
            )
        raise RetryableError("server", f"a response that holds no reply: {quoted(response.text) or 'empty'}")

    def _handle_rejection(
        self,
        call: Call,
        sent: Request,
        refused: dict[str, int],
        response: HttpResponse,
        reservation: Reservation,
    ) -> Completion:
        """Raises, unless the error stands for a reply that the model wrote."""
        rejection = Rejection.read(response.status, response.headers, response.body, response.text)
        if completion := rejection.completion():
            if not reservation.usage.input_tokens:
                reservation.usage = Usage(calls=1, cost_usd=reservation.usd)
            return completion
        error = rejection.as_error(self._choice.server_url, sent.purpose, self._key.variable)
        is_final = isinstance(error, ProviderUnusable) and not rejection.finds_no_route
        if not is_final and (
            _lower_limit(call, sent, rejection) or self._step_back(call, refused, rejection)
        ):
            raise RetryableError("adapted", rejection.message)
        if isinstance(error, RetryableError) and error.kind == "rate_limited":
            reservation.rate_limited_for = error.retry_after
        raise error

    def _step_back(self, call: Call, refused: dict[str, int], rejection: Rejection) -> bool:
        """Move one option to its next form. False if the rejection is about none that has one."""
        options = with_another_form(self._wire.options(call.request), refused)
        # llama.cpp answers 500 to a schema that it cannot compile.
        if rejection.status in (200, 400, 422, 500):
            for option in options:
                if option.complaint.search(rejection.details):
                    step = {option.name: refused.get(option.name, 0) + 1}
                    with self._account.learning() as server:
                        server.record_refused(step)
                    self._explain_lost_level(option.name, rejection)
                    return True
        guesses = [option.name for option in options if option.name != "limit"]
        if guesses and rejection.blames_some_option:
            call.guessed_refused[guesses[0]] = refused.get(guesses[0], 0) + 1
            return True
        return False

    def _explain_lost_level(self, option: str, rejection: Rejection) -> None:
        if option == "reasoning" and self._choice.reasoning != "off":
            log.warning(
                "%s does not take --reasoning %s (%s), so it is left to its default.",
                self._choice.model,
                self._choice.reasoning,
                rejection.message,
            )

    def _judge(
        self,
        call: Call,
        completion: Completion,
        tokens: Tokens | None,
        response: HttpResponse,
        reservation: Reservation,
    ) -> None:
        """Learn what the reply shows of the server, and raise if the reply is of no use."""
        server = self._choice.server_url
        thinking = count_thinking(completion, tokens, call.answer_tokens + reservation.thinking_tokens)
        # A blank comes quickly, and says nothing of how long a reply takes.
        if thinking or completion.text.strip() or completion.tool_calls:
            reservation.reply_seconds = time.time() - reservation.started
            # A cut text may be thoughts whose closing tag was still to come.
            if thinking or completion.ending != "length":
                self._learn(call, thinking, reservation)
            if not tokens and reservation.usage.cost_usd and response.status < 300:
                log.warning(
                    "%s sent a reply without token counts. Each such call counts at its worst case, "
                    "so the cost shown is above the bill, and --max-cost is reached sooner.",
                    server,
                )
        if tokens and self._choice.vendor.may_cut_prompts:
            refuse_cut_prompt(call, tokens.input, as_text(response.body.get("system_fingerprint")), server)
        if completion.ending == "context":
            raise ProviderError(
                f"A {call.request.purpose} request overflowed the model's context. Lower --turns."
            )
        refuse_unfinished(call, completion, thinking, reservation, server)

    def _learn(self, call: Call, thinking: int, reservation: Reservation) -> None:
        known = reservation.server.thinking_tokens
        if known is not None and thinking <= known and not call.guessed_refused:
            return
        with self._account.learning() as server:
            earlier = server.thinking_tokens or 0
            server.thinking_tokens = max(thinking, earlier)
            server.record_refused(call.guessed_refused)
        is_news = earlier < NOTEWORTHY_THINKING_TOKENS <= thinking and self._choice.reasoning == "off"
        if is_news and not self._choice.is_free:
            log.warning(
                "%s thinks before it answers: %d tokens or more in one call. Thoughts are paid for as "
                "output, so this run can cost more than its estimate. --max-cost still holds.",
                self._choice.model,
                thinking,
            )


def _wire_for(choice: ProviderChoice) -> Wire:
    match choice.vendor.wire:
        case "chat-completions":
            return OpenAiWire(choice)
        case "messages":
            return AnthropicWire(choice)


def _lower_limit(call: Call, sent: Request, rejection: Rejection) -> bool:
    """Give up some of the room that Loom added, where the model or its context has less."""
    if not rejection.is_about_size or sent.max_tokens <= call.request.max_tokens:
        return False
    call.most_tokens = max(call.request.max_tokens, sent.max_tokens * 3 // 4)
    call.answer_tokens = min(call.answer_tokens, call.most_tokens)
    return True
