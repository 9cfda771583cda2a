"""The chat-completions protocol, as DeepSeek, OpenAI and compatible servers each speak it."""

import re
from dataclasses import replace

from loom_pipeline.providers.addresses import host_of
from loom_pipeline.providers.choice import ProviderChoice
from loom_pipeline.providers.options import format_option, reasoning_option
from loom_pipeline.providers.protocol import Request
from loom_pipeline.providers.schemas import Schema, can_be_strict
from loom_pipeline.providers.vendors import JSON_OPTIONS_BY_HOST, JsonMode
from loom_pipeline.providers.wire import (
    Completion,
    Ending,
    Json,
    Option,
    Tokens,
    as_count,
    as_list,
    as_object,
    as_text,
    joined_blocks,
)

_ENDINGS: dict[str, Ending] = {
    "length": "length",
    "content_filter": "refused",
    "insufficient_system_resource": "interrupted",
    "aborted": "interrupted",
    "abort": "interrupted",
    "error": "interrupted",
}
_LIMIT_COMPLAINT = re.compile(
    r"\A(?=.*max_(completion_)?tokens)(?!.*too large)"
    r"(?=.*(support|unknown|unrecogni|unexpected|not (permitted|allowed)|instead|extra))",
    re.I | re.DOTALL,
)


class OpenAiWire:
    path = "/chat/completions"

    def __init__(self, choice: ProviderChoice) -> None:
        self._choice = choice

    def headers(self) -> dict[str, str]:
        return {}

    def body(self, request: Request) -> Json:
        messages = [{"role": message.role, "content": message.content} for message in request.messages]
        if system := _system_text(request):
            messages.insert(0, {"role": "system", "content": system})
        body: Json = {"model": self._choice.model, "messages": messages}
        return body | {"user": request.user} if request.user else body

    def options(self, request: Request) -> list[Option]:
        vendor = self._choice.vendor
        options = [
            Option("limit", [{name: request.max_tokens} for name in vendor.limit_names], _LIMIT_COMPLAINT)
        ]
        if request.temperature is not None:
            forms = [{"temperature": request.temperature}, {}]
            options.append(Option("temperature", forms, re.compile("temperature")))
        options.append(reasoning_option(vendor.reasoning(self._choice.reasoning)))
        if request.schema is not None:
            routing = JSON_OPTIONS_BY_HOST.get(host_of(self._choice.server_url), {})
            formats = [
                self._response_format(mode, request.purpose, request.schema) for mode in vendor.json_modes
            ]
            options.append(format_option([*({"response_format": each} | routing for each in formats), {}]))
        return options if vendor.steps_back else [replace(each, forms=each.forms[:1]) for each in options]

    def completion(self, body: Json) -> Completion | None:
        choice = as_object(next(iter(as_list(body.get("choices"))), None))
        if not choice:
            return None
        message = as_object(choice.get("message"))
        content, refusal = message.get("content"), as_text(message.get("refusal"))
        return Completion(
            text=refusal or as_text(content) or joined_blocks(content, "text"),
            ending="refused" if refusal else _ENDINGS.get(as_text(choice.get("finish_reason")), "whole"),
            reasoning=as_text(message.get("reasoning_content")) or as_text(message.get("reasoning")),
            tool_calls=tuple(as_list(message.get("tool_calls"))),
        )

    def tokens(self, usage: Json) -> Tokens | None:
        sent = as_count(usage.get("prompt_tokens"))
        if not sent or not isinstance(usage.get("completion_tokens"), int | float):
            return None
        details = as_object(usage.get("prompt_tokens_details"))
        hits = as_count(usage.get("prompt_cache_hit_tokens")) or as_count(details.get("cached_tokens"))
        # Some servers count reasoning only in the total.
        received = max(as_count(usage["completion_tokens"]), as_count(usage.get("total_tokens")) - sent)
        writes = as_count(details.get("cache_write_tokens"))
        thinking = as_count(as_object(usage.get("completion_tokens_details")).get("reasoning_tokens"))
        return Tokens(sent, received, min(hits, sent), min(writes, max(sent - hits, 0)), thinking)

    def _response_format(self, mode: JsonMode, purpose: str, schema: Schema) -> Json:
        if mode == "json_object":
            return {"type": mode}
        described = {
            "name": re.sub(r"[^A-Za-z0-9_-]", "_", purpose)[:64],
            "strict": can_be_strict(schema),
            "schema": self._choice.vendor.adapt_schema(schema),
        }
        return {"type": mode, "json_schema": described}


def _system_text(request: Request) -> str:
    """JSON mode is refused unless the prompt holds the word."""
    texts = (request.system, *(message.content for message in request.messages))
    if request.schema is None or any("json" in text.lower() for text in texts):
        return request.system
    return f"{request.system}\n\nReply with one json object.".lstrip()
