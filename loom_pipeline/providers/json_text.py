"""JSON as models and servers really send it: fenced, wrapped in chat, cut off, or with broken Unicode."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from loom_pipeline.storage import without_surrogates

# Not strict: models put real line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
# An object, a list of objects or rows, or a list of texts that begins a line. Prose has brackets too.
_START = re.compile(r'\{\s*(?:["}]|\Z)|\[\s*(?:\{\s*"|\[\s*")|^\[\s*"', re.MULTILINE)
_START_OF_A_LINE = re.compile(r"^[{\[]", re.MULTILINE)
_STRING_OR_TRAILING_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*+[}\]])', re.DOTALL)
_LONGEST_PARTIAL_LITERAL = len("\\u000")
_MOST_FAULTS = 10


def parse_json(text: str) -> Any:
    """The value that `text` holds, or None."""
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None


def find_values(text: str) -> Iterator[dict[str, Any] | list[Any]]:
    """Each JSON object or list in `text`, in order. At the end, raises `ValueError` if one was broken."""
    text = text.rstrip().removesuffix("```").rstrip()
    position, faults = 0, 0
    broken: json.JSONDecodeError | None = None
    while faults < _MOST_FAULTS and (start := _START.search(text, position)):
        try:
            found, position = _DECODER.raw_decode(text, start.start())
            yield map_strings(found, without_surrogates)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        except json.JSONDecodeError as error:
            faults, rest = faults + 1, text[start.start() :]
            if (tidy := _STRING_OR_TRAILING_COMMA.sub(r"\1", rest)) != rest:
                text, position = tidy, 0
                continue
            broken = error
            # A draft in the model's prose may be broken. What is nested in it must not pass for the reply.
            line = _START_OF_A_LINE.search(text, max(error.pos, start.end()))
            position = line.start() if line else len(text)
    if broken:
        raise broken


def is_all_json(text: str) -> bool:
    """Whether `text` is one object or list and nothing else, but for a code fence or a trailing comma."""
    bare = text.strip().strip("`").removeprefix("json")
    return isinstance(parse_json(_STRING_OR_TRAILING_COMMA.sub(r"\1", bare)), dict | list)


def is_cut_off(text: str) -> bool:
    """Whether the first value in `text` is sound as far as it goes, and then just ends."""
    try:
        next(find_values(text), None)
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos :]
        is_partial_literal = len(rest) <= _LONGEST_PARTIAL_LITERAL and not rest.endswith(("}", "]"))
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
