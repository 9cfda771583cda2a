"""JSON text that every reader accepts: valid UTF-8, no NaN, and no hidden line breaks."""

import json

from pydantic_core import PydanticSerializationError, to_json

from loom_pipeline.storage import without_surrogates

# Legal in JSON, but some readers of JSON Lines take them for the end of a row.
_LINE_BREAKS = ("\x85", "\u2028", "\u2029")


def dump_json(value: object, indent: int | None = None) -> str:
    try:
        text = to_json(value, indent=indent, inf_nan_mode="null").decode()
    except PydanticSerializationError:
        return dump_json(json.loads(without_surrogates(json.dumps(value, ensure_ascii=False))), indent)
    for character in () if text.isascii() else _LINE_BREAKS:
        text = text.replace(character, f"\\u{ord(character):04x}")
    return text
