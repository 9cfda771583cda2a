"""Whether a reply is finished, and if not, what the next attempt needs."""

from loom_pipeline.errors import ProviderError
from loom_pipeline.providers.budget import Reservation
from loom_pipeline.providers.call import Call
from loom_pipeline.providers.failures import FailureKind, RetryableError, quoted
from loom_pipeline.providers.json_text import is_cut_off
from loom_pipeline.providers.server_state import LARGEST_ALLOWANCE
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.providers.wire import Completion

# After an answer is cut at its limit, the limit doubles, within these bounds.
SMALLEST_RAISED_LIMIT, LARGEST_RAISED_LIMIT = 1024, 8192
BLANKS_BEFORE_SILENCE_IS_KEPT = 2


def refuse_unfinished(
    call: Call, completion: Completion, thinking: int, reservation: Reservation, server: str
) -> None:
    if completion.ending == "interrupted":
        raise RetryableError("server", "the server broke off its reply")
    if completion.ending == "length" and thinking > reservation.thinking_tokens:
        _refuse_crowded_out(call, reservation, server)
    if call.request.verbatim:
        _refuse_silence(call, completion, reservation)
    else:
        _refuse_incomplete(call, completion, reservation, server)


def _refuse_crowded_out(call: Call, reservation: Reservation, server: str) -> None:
    """Thoughts took the answer's room. The run's allowance has grown by now, if it can."""
    limit = call.answer_tokens + reservation.thinking_tokens
    if reservation.thinking_tokens < LARGEST_ALLOWANCE and limit != call.most_tokens:
        raise RetryableError("thinking", f"thoughts that filled a limit of {limit} tokens")
    raise ProviderError(
        f"The model at {server} thought until its limit of {limit} tokens, and never finished its "
        f"{call.request.purpose} reply. Lower --reasoning, give it a larger context, or choose another model."
    )


def _refuse_silence(call: Call, completion: Completion, reservation: Reservation) -> None:
    """One empty reply is a fault on the way. An agent that stays silent means it."""
    is_silent = not (completion.text.strip() or completion.reasoning or completion.tool_calls)
    if (
        is_silent
        and completion.ending == "whole"
        and call.failures["spoiled"] < BLANKS_BEFORE_SILENCE_IS_KEPT
    ):
        raise RetryableError("spoiled", "a blank reply")
    # An agent's very first reply, if cut, may be thoughts whose closing tag was still to come.
    is_first = not (reservation.server.replies or call.failures["overflow"])
    is_long = estimate_tokens(completion.text) > max(call.answer_tokens, SMALLEST_RAISED_LIMIT) / 2
    if is_first and is_long and completion.ending == "length":
        reservation.filled_limit = call.answer_tokens
        raise RetryableError("overflow", "a reply cut short")


def _refuse_incomplete(call: Call, completion: Completion, reservation: Reservation, server: str) -> None:
    request, text = call.request, completion.text
    if completion.ending == "refused":
        raise ProviderError(
            f"The model at {server} declined a {request.purpose} request "
            f"({quoted(text) or 'content filter'}). "
            "Reword what it objects to, or choose another model."
        )
    if completion.ending == "length":
        limit = call.answer_tokens
        raised = min(max(2 * limit, SMALLEST_RAISED_LIMIT), LARGEST_RAISED_LIMIT)
        call.answer_tokens = max(limit, min(raised, call.most_tokens or raised))
        kind: FailureKind = "overflow" if estimate_tokens(text) > limit / 2 else "spoiled"
        if kind == "overflow" and request.schema is None:
            reservation.filled_limit = limit + reservation.thinking_tokens
        raise RetryableError(kind, f"a reply cut short, at a limit of {limit} tokens")
    if not text.strip():
        raise RetryableError("spoiled", "a blank reply")
    if request.schema is not None and is_cut_off(text):
        raise RetryableError("spoiled", "a reply that ends in the middle of its JSON")
