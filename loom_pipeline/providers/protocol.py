"""The one interface between Loom and any model."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

from pydantic import BaseModel, ConfigDict, JsonValue

from loom_pipeline.errors import ProviderError


@dataclass(frozen=True)
class Message:
    role: Literal["user", "assistant"]
    content: str


@dataclass(frozen=True)
class Request:
    """Every field is hashed into the reply cache's key: a new one would make users pay again."""

    # A short name such as "session", for schema names and error messages.
    purpose: str
    # Constant across requests of one purpose, as far as it can be, for the providers' prefix caches.
    system: str
    messages: tuple[Message, ...]
    # For the answer. Room for a model's thoughts is added on the way.
    max_tokens: int
    # Asks for JSON. Not every provider enforces a schema, so the prompt must also show an example.
    schema: dict[str, Any] | None = None
    temperature: float | None = None
    # A stable end-user id, for an agent that keeps memory.
    user: str | None = None
    # Take whatever comes, though it be cut at the token limit, a refusal, or only tool calls.
    verbatim: bool = False


class Usage(BaseModel):
    model_config = ConfigDict(frozen=True)

    calls: int = 0
    # Includes `cached_tokens`.
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            input_tokens=self.input_tokens + other.input_tokens,
            cached_tokens=self.cached_tokens + other.cached_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost_usd=round(self.cost_usd + other.cost_usd, 10),
        )


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True)

    text: str
    # Of every attempt that it took to get this reply.
    usage: Usage
    # As the server reported them: the model behind a name can change.
    model: str = ""
    system_fingerprint: str | None = None
    reasoning: str = ""
    tool_calls: tuple[JsonValue, ...] = ()


class RequestFailed(ProviderError):
    """A request ended without a reply. Its attempts may have been paid for."""

    def __init__(self, message: str, usage: Usage | None = None) -> None:
        super().__init__(message)
        self.usage = usage or Usage()


class ChatModel(Protocol):
    async def complete(self, request: Request) -> Reply:
        """Free of thoughts. Whole and not blank, unless `verbatim`.

        Raises `ProviderError` or `RunStopped`.
        """
