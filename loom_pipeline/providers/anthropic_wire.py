"""Anthropic's messages protocol."""

from loom_pipeline.providers.choice import ProviderChoice
from loom_pipeline.providers.options import format_option, reasoning_option
from loom_pipeline.providers.protocol import Request
from loom_pipeline.providers.schemas import can_be_strict
from loom_pipeline.providers.wire import (
    Completion,
    Ending,
    Json,
    Option,
    Tokens,
    as_count,
    as_text,
    joined_blocks,
)

# This version rejects `temperature`, so a request's own is not sent.
API_VERSION = "2026-10-21"
_ENDINGS: dict[str, Ending] = {
    "max_tokens": "length",
    "refusal": "refused",
    "model_context_window_exceeded": "context",
    "pause_turn": "interrupted",
    "schema_enforcement_failed": "interrupted",
}


class AnthropicWire:
    path = "/v1/messages"

    def __init__(self, choice: ProviderChoice) -> None:
        self._choice = choice

    def headers(self) -> dict[str, str]:
        return {"anthropic-version": API_VERSION}

    def body(self, request: Request) -> Json:
        messages = [{"role": message.role, "content": message.content} for message in request.messages]
        body: Json = {"model": self._choice.model, "max_tokens": request.max_tokens, "messages": messages}
        if request.system:
            body["system"] = [
                {"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}
            ]
        return body

    def options(self, request: Request) -> list[Option]:
        vendor = self._choice.vendor
        options = [reasoning_option(vendor.reasoning(self._choice.reasoning))]
        if request.schema is not None and can_be_strict(request.schema):
            described = {"type": "json_schema", "schema": vendor.adapt_schema(request.schema)}
            options.append(format_option([{"output_config": {"format": described}}, {}]))
        return options

    def completion(self, body: Json) -> Completion | None:
        content = body.get("content")
        if not isinstance(content, list):
            return None
        ending = _ENDINGS.get(as_text(body.get("stop_reason")), "whole")
        return Completion(joined_blocks(content, "text"), ending, joined_blocks(content, "thinking"))

    def tokens(self, usage: Json) -> Tokens | None:
        hits = as_count(usage.get("cache_read_input_tokens"))
        writes = as_count(usage.get("cache_creation_input_tokens"))
        sent = as_count(usage.get("input_tokens")) + hits + writes
        if not sent or not isinstance(usage.get("output_tokens"), int | float):
            return None
        return Tokens(sent, as_count(usage["output_tokens"]), hits, writes)
