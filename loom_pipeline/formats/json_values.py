"""Decoded JSON values as text, numbers and lists, however loosely they were saved."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from loom_pipeline.formats.json_file import as_text


def as_number(value: object) -> int | None:
    """A whole number from 0, also when it was saved as "4" or 4.0."""
    text = (as_text(value) or "").strip()
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None


def as_texts(value: object) -> tuple[str, ...]:
    """A list's entries, or a lone value as a list of one. An entry that is no text is given as JSON."""
    entries = value if isinstance(value, (list, tuple)) else [] if value in (None, "") else [value]
    return tuple(map(_as_text_or_json, entries))


def as_object(value: object) -> dict[str, Any]:
    """Empty if it is anything else."""
    return value if isinstance(value, dict) else {}


def first_key(entry: Mapping[str, Any], keys: Sequence[str]) -> str:
    """Of several names for one thing, the one that `entry` uses; else the usual one, which comes first."""
    for key in keys:
        if key in entry:
            return key
    return keys[0]


def _as_text_or_json(value: object) -> str:
    return json.dumps(value) if (text := as_text(value)) is None else text
