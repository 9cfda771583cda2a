"""JSON and JSON Lines files, in the encodings that editors and shells save them in."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from loom_pipeline.errors import InputError
from loom_pipeline.storage import without_surrogates

_SPACE = re.compile(r"[\s\ufeff\x1a]*")
_KINDS = {dict: "an object", list: "a list", str: "text", bool: "true or false", type(None): "null"}


def read_json_values(path: Path) -> list[Any]:
    """Each top-level value of the file: one for JSON, one a line for JSON Lines."""
    text = _read_text(path)
    # Data frames save a missing value as NaN.
    decoder = json.JSONDecoder(object_pairs_hook=_refuse_repeated_keys, parse_constant=lambda _: None)
    values = []
    position = _skip_space(text, 0)
    try:
        while position < len(text):
            value, end = decoder.raw_decode(text, position)
            values.append(value)
            position = _skip_space(text, end)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}, column {error.colno}: this is not JSON ({error.msg}). "
            "Mend it there, or check that the file is whole."
        ) from error
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise InputError(f"{path} cannot be read as JSON: {cause}.") from error
    if not values:
        raise InputError(f"{path} is empty. Give a file that holds JSON.")
    return values


def kind_of(value: object) -> str:
    """A JSON value's type, as an error message names it."""
    return _KINDS.get(type(value), "a number")


def as_text(value: object) -> str | None:
    """Text or a number, as text that can be saved."""
    if isinstance(value, str):
        return without_surrogates(value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    return None


def _read_text(path: Path) -> str:
    try:
        content = path.read_bytes()
    except IsADirectoryError as error:
        raise InputError(f"{path} is a folder. Give the JSON file in it, such as locomo.json.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from error


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"one object has the key {key!r} twice, which would lose a value; keep one")
    return mapping
