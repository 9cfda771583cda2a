"""JSON as models and servers really send it: fenced, wrapped in chat, cut off, or with broken Unicode."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from loom_pipeline.storage import without_surrogates

# Not strict: models put real line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_OBJECT_START = re.compile(r'\{\s*(?:["}]|\Z)')
_LONGEST_PARTIAL_LITERAL = len("\\u000")


def parse_json(text: str) -> Any:
    """The value that `text` holds, or None."""
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None


def find_objects(text: str) -> Iterator[dict[str, Any]]:
    """Each JSON object in `text`, in order. Raises `ValueError` at the first that is broken."""
    text = _without_wrapping(text)
    position = 0
    while start := _OBJECT_START.search(text, position):
        try:
            found, position = _DECODER.raw_decode(text, start.start())
            yield map_strings(found, without_surrogates)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None


def is_cut_off(text: str) -> bool:
    """Whether the first object in `text` is sound as far as it goes, and then just ends."""
    try:
        next(find_objects(text), None)
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos :]
        is_partial_literal = len(rest) <= _LONGEST_PARTIAL_LITERAL and not rest.endswith("}")
        return error.msg.startswith("Unterminated string") or is_partial_literal
    except ValueError:
        return False
    return False


def map_strings(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, list):
        return [map_strings(item, change) for item in value]
    if isinstance(value, dict):
        return {change(name): map_strings(item, change) for name, item in value.items()}
    return value


def _without_wrapping(text: str) -> str:
    """Local reasoning models think aloud first, and their thoughts may hold drafts."""
    return re.sub(r"\A\s*<think>.*?</think>", "", text, flags=re.DOTALL).rstrip().removesuffix("```").rstrip()
