"""What Loom needs from a wire protocol, and lenient readers for what servers send."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from pydantic import JsonValue

from loom_pipeline.providers.protocol import Request

Json = dict[str, Any]
# "interrupted": the server gave up, and may do better next time. "refused": it will not.
Ending = Literal["whole", "length", "interrupted", "refused", "context"]


class Tokens(NamedTuple):
    # Includes the cache's hits and writes.
    input: int
    output: int
    cache_hits: int = 0
    cache_writes: int = 0
    # Part of the output, where the server reports it.
    thinking: int = 0


@dataclass(frozen=True)
class Completion:
    text: str
    ending: Ending
    reasoning: str = ""
    tool_calls: tuple[JsonValue, ...] = ()


@dataclass(frozen=True)
class Option:
    """A part of a request that a server may refuse."""

    name: str
    # What each form adds to the body, the best first. An option that can be left out ends with an empty form.
    forms: Sequence[Json]
    # Matches a server's complaint about this option.
    complaint: re.Pattern[str]


class Wire(Protocol):
    path: str

    def headers(self) -> dict[str, str]: ...

    def body(self, request: Request) -> Json:
        """Without the options."""

    def options(self, request: Request) -> list[Option]:
        """In the order in which to give them up."""

    def completion(self, body: Json) -> Completion | None:
        """None if the body is no reply in this protocol."""

    def tokens(self, usage: Json) -> Tokens | None:
        """None if the server did not count them."""


def as_object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def as_count(value: object) -> int:
    return int(value) if isinstance(value, int | float) and 0 < value < 1e12 else 0


def joined_blocks(content: object, kind: str) -> str:
    blocks = map(as_object, as_list(content))
    return "".join(as_text(block.get(kind)) for block in blocks if block.get("type") == kind)
