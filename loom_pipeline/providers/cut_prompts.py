"""Ollama cuts a prompt that overflows its context, and says nothing. Only its token count shows it.

Loom has no tokenizer, so a low count is only a suspicion. The request is then sent again, a few tokens
longer: if the count stays the same, the prompt was cut.
"""

from dataclasses import replace

from loom_pipeline.errors import ProviderError
from loom_pipeline.providers.call import Call
from loom_pipeline.providers.failures import RetryableError
from loom_pipeline.providers.protocol import Request
from loom_pipeline.providers.tokens import estimate_tokens

_OLLAMA_FINGERPRINT = "fp_ollama"
_PADDING = "\n\n. . ."


def padded(request: Request) -> Request:
    """The first message grows, because that is the one which Ollama drops first."""
    first, *rest = request.messages
    return replace(request, messages=(replace(first, content=first.content + _PADDING), *rest))


def refuse_cut_prompt(call: Call, counted: int, fingerprint: str, server: str) -> None:
    request = call.request
    sent = estimate_tokens(request.system) + sum(estimate_tokens(each.content) for each in request.messages)
    if counted == call.suspect_prompt_tokens:
        context = max(16384, 1 << (2 * (sent + call.answer_tokens)).bit_length())
        raise ProviderError(
            f"{server} cut the prompt of a {request.purpose} request to fit its context: the model read "
            f"{counted:,} of about {max(sent, counted):,} tokens. Give it a larger context. For Ollama, "
            f"restart the server with OLLAMA_CONTEXT_LENGTH={context}."
        )
    if call.suspect_prompt_tokens is None and _is_suspect(counted, sent, fingerprint == _OLLAMA_FINGERPRINT):
        call.suspect_prompt_tokens = counted
        raise RetryableError("adapted", "a prompt that may have been cut")


def _is_suspect(counted: int, sent: int, is_ollama: bool) -> bool:
    """A context's size is a round number. A gateway hides the fingerprint, and then more proof is needed."""
    if is_ollama:
        return counted < 0.75 * sent or counted % 256 == 0 or counted % 1000 == 0
    return counted < 0.85 * sent and counted > 1000 and (counted + 8) % 1024 <= 16
