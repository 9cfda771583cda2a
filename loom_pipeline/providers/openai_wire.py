"""The chat-completions protocol, as DeepSeek, OpenAI and compatible servers each speak it."""

import re

from loom_pipeline.providers.addresses import host_of
from loom_pipeline.providers.choice import ProviderChoice
from loom_pipeline.providers.protocol import Request
from loom_pipeline.providers.schemas import can_be_strict
from loom_pipeline.providers.wire import (
    Completion,
    Ending,
    Json,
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
_FORMAT_COMPLAINT = re.compile(
    r"response.format|schema|json.object|json.mode|grammar|structured.output", re.I
)
_UNSUPPORTED = re.compile(r"support|unknown|unrecogni|unexpected|not (permitted|allowed)|instead|extra", re.I)


class OpenAiWire:
    path = "/chat/completions"

    def __init__(self, choice: ProviderChoice) -> None:
        self._choice = choice
        # Options that this server turned out not to take.
        self._refused = {"json_schema", "json_object"} - set(choice.vendor.json_modes)
        self._limit_name, self._other_limit_name = choice.vendor.limit_names

    def headers(self) -> dict[str, str]:
        return {}

    def body(self, request: Request) -> Json:
        messages = [{"role": message.role, "content": message.content} for message in request.messages]
        if system := _system_text(request):
            messages.insert(0, {"role": "system", "content": system})
        limit_name = self._other_limit_name if self._limit_name in self._refused else self._limit_name
        body: Json = {"model": self._choice.model, "messages": messages, limit_name: request.max_tokens}
        if request.temperature is not None and "temperature" not in self._refused:
            body["temperature"] = request.temperature
        if request.user:
            body["user"] = request.user
        body |= self._choice.vendor.extra_body
        if response_format := self._response_format(request):
            body["response_format"] = response_format
            if host_of(self._choice.server_url) == "openrouter.ai":
                # Or it may route to an endpoint that drops the schema.
                body["provider"] = {"require_parameters": True}
        return body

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
        return Tokens(sent, received, cache_hits=min(hits, sent))

    def adapt(self, sent: Json, complaint: str) -> bool:
        if not self._choice.vendor.steps_back:
            return False
        if self._limit_name in sent and self._limit_name in complaint and _UNSUPPORTED.search(complaint):
            self._refused.add(self._limit_name)
        elif "temperature" in sent and "temperature" in complaint:
            self._refused.add("temperature")
        elif "response_format" in sent and _FORMAT_COMPLAINT.search(complaint):
            self._refused.add(sent["response_format"]["type"])
        else:
            return False
        return True

    def _response_format(self, request: Request) -> Json | None:
        if request.schema is None:
            return None
        if "json_schema" not in self._refused:
            adapt = self._choice.vendor.adapt_schema
            name = re.sub(r"[^A-Za-z0-9_-]", "_", request.purpose)[:64]
            described = {
                "name": name,
                "strict": can_be_strict(request.schema),
                "schema": adapt(request.schema),
            }
            return {"type": "json_schema", "json_schema": described}
        return None if "json_object" in self._refused else {"type": "json_object"}


def _system_text(request: Request) -> str:
    """JSON mode is refused unless the prompt holds the word."""
    texts = (request.system, *(message.content for message in request.messages))
    if request.schema is None or any("json" in text.lower() for text in texts):
        return request.system
    return f"{request.system}\n\nReply with one json object.".lstrip()
