"""The thoughts that a reasoning model writes before its answer."""

import json
import re
from typing import Literal, cast, get_args

# How much a model is asked to think. "off" is the least that it allows.
Reasoning = Literal["off", "low", "medium", "high"]

_OPENING = re.compile(r"\s*<(think|thinking|thought)>")
# Some chat templates put the opening tag in the prompt, so that the reply holds only the closing one.
_LONE_CLOSING = "</think>"


def read_reasoning(typed: object) -> Reasoning:
    level = str(typed).strip().lower()
    # "none" is the vendors' word, and YAML may read `off` as false.
    level = "off" if level in ("none", "false") else level
    if level not in get_args(Reasoning):
        raise ValueError("It must be off, low, medium or high")
    return cast(Reasoning, level)


def without_thoughts(text: str) -> str:
    """The answer alone. It is empty if the thoughts never end, and a text without thoughts is unchanged."""
    return split_thoughts(text)[1]


def split_thoughts(text: str) -> tuple[str, str]:
    """The thoughts, and the answer. Thoughts come first: a pair of tags later in the text is part of it."""
    thoughts, start = [], 0
    before, closing, _ = text.partition(_LONE_CLOSING)
    if closing and "<think>" not in before and not _is_json(text):
        thoughts, start = [before], len(before) + len(closing)
    while opening := _OPENING.match(text, start):
        closing = f"</{opening[1]}>"
        end = text.find(closing, opening.end())
        thoughts.append(text[opening.end() : end if end >= 0 else None])
        start = end + len(closing) if end >= 0 else len(text)
    return "\n".join(thoughts).strip(), text[start:].lstrip() if start else text


def _is_json(text: str) -> bool:
    """Then the tag is inside a string."""
    try:
        json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return False
    return True
