"""Digests and random streams that are the same on every machine and in every run."""

import hashlib
import json
import random

from pydantic_core import to_jsonable_python

_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=to_jsonable_python)


def digest(*parts: object) -> str:
    """Hash JSON-like values, dataclasses, dates and Pydantic models. Sets have no order: sort them first."""
    return hashlib.sha256(_ENCODER.encode(parts).encode()).hexdigest()[:24]


def seeded_random(*parts: object) -> random.Random:
    """A stream of its own for each purpose, so that one draw never shifts another."""
    return random.Random(int(digest(*parts), 16))
