"""Bytes to text, for every file that a user saves: UTF-8, or UTF-16 or UTF-32 as Windows tools write it."""

import codecs
import json
from collections.abc import Iterable, Iterator
from itertools import chain

from loom_pipeline.errors import InputError


def decode_text(content: bytes, source: str) -> str:
    """`source` names the file in the error."""
    return "".join(decode_chunks([content], source))


def decode_chunks(chunks: Iterable[bytes], source: str) -> Iterator[str]:
    """For a file that is read piece by piece. The first piece must hold its first four bytes."""
    pieces = iter(chunks)
    first, line = next(pieces, b""), 1
    try:
        for text in codecs.iterdecode(chain([first], pieces), json.detect_encoding(first)):
            line += text.count("\n")
            yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        raise InputError(f"{source}:{line}: This line is not UTF-8 text. Save the file as UTF-8.") from error
