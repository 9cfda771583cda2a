"""JSON and JSON Lines files, read one value at a time."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from loom_pipeline.decoding import decode_chunks
from loom_pipeline.errors import InputError
from loom_pipeline.formats.limits import MAX_VALUE_MEGABYTES, MEGABYTE
from loom_pipeline.storage import without_surrogates

_CHUNK_BYTES = 4 * MEGABYTE
# A token this close to the end of what has been read may be cut short.
_LONGEST_TOKEN = 64
_SPACE = re.compile(r"[\s\ufeff\x1a]*")
_USUAL_CAUSES = {
    "`": "it has a Markdown fence",
    "'": "JSON has only double quotes",
    **dict.fromkeys("#/", "JSON has no comments"),
}
_KINDS = {dict: "an object", list: "a list", str: "text", bool: "true or false", type(None): "null"}


def read_json_values(path: Path) -> list[Any]:
    """Each top-level value of the file: one for JSON, one a line for JSON Lines."""
    return list(JsonStream(path).values())


class JsonStream:
    """One pass over a file. Memory grows with its largest value, not with its size."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Whether the value just given is a list's entry, and so has no line of its own.
        self.is_in_list = False
        self._digest = hashlib.sha256()
        self._chunks = decode_chunks(self._read_bytes(), str(path))
        # Data frames save a missing value as NaN.
        self._decoder = json.JSONDecoder(
            object_pairs_hook=_refuse_repeated_keys, parse_constant=lambda _: None
        )
        self._text = ""
        self._position = 0
        # What came before `_text`, for the place of an error.
        self._lines_before = self._columns_before = 0

    @property
    def sha256(self) -> str:
        """Of the bytes read so far: the whole file's, once its values have run out."""
        return self._digest.hexdigest()

    def __iter__(self) -> Iterator[Any]:
        """Each line of JSON Lines, or each entry of a top-level list."""
        self._refuse_empty()
        while opening := self._peek():
            self.is_in_list = opening == "["
            if self.is_in_list:
                yield from self._list_entries()
            else:
                yield self._value()

    def values(self) -> Iterator[Any]:
        """Each top-level value, whole."""
        self._refuse_empty()
        while self._peek():
            yield self._value()

    def _refuse_empty(self) -> None:
        if not self._peek():
            raise InputError(f"{self.path} is empty. Give a file that holds JSON.")

    def _list_entries(self) -> Iterator[Any]:
        self._position += 1
        while self._peek() != "]":
            yield self._value()
            if self._peek() == ",":
                self._position += 1
            elif self._peek() != "]":
                raise self._syntax_error(json.JSONDecodeError("Expecting ','", self._text, self._position))
        self._position += 1

    def _peek(self) -> str:
        """The next character that is no space; nothing at the end of the file."""
        while True:
            space = _SPACE.match(self._text, self._position)
            self._position = space.end() if space else self._position
            if self._position < len(self._text) or not self._read_more():
                return self._text[self._position : self._position + 1]

    def _value(self) -> Any:
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._position)
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or len(self._text) - error.pos < _LONGEST_TOKEN
                if not (is_cut and self._read_more()):
                    raise self._syntax_error(error) from error
            except (ValueError, RecursionError) as error:
                cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
                raise InputError(f"{self.path} cannot be read as JSON: {cause}.") from error
            else:
                may_go_on = isinstance(value, int | float) and len(self._text) - end < _LONGEST_TOKEN
                if not (may_go_on and self._read_more()):
                    self._position = end
                    return value

    def _read_more(self) -> bool:
        """Doubles what is waiting, so that a long value is decoded only a few times."""
        waiting = len(self._text) - self._position
        room = MAX_VALUE_MEGABYTES * MEGABYTE - waiting
        if room < 0:
            raise InputError(
                f"{self.path} holds a single JSON value of over {MAX_VALUE_MEGABYTES} MB, which is Loom's "
                "limit. Split it into smaller ones."
            )
        added: list[str] = []
        for chunk in self._chunks:
            added.append(chunk)
            if sum(map(len, added)) > min(waiting, room):
                break
        if not added:
            return False
        line_start = self._text.rfind("\n", 0, self._position) + 1
        self._lines_before += self._text.count("\n", 0, self._position)
        self._columns_before = self._position - line_start + (0 if line_start else self._columns_before)
        self._text, self._position = "".join([self._text[self._position :], *added]), 0
        return True

    def _read_bytes(self) -> Iterator[bytes]:
        try:
            with self.path.open("rb") as file:
                while chunk := file.read(_CHUNK_BYTES):
                    self._digest.update(chunk)
                    yield chunk
        except IsADirectoryError as error:
            raise InputError(
                f"{self.path} is a folder. Give the JSON file in it, such as locomo.json."
            ) from error
        except OSError as error:
            raise InputError(f"Cannot read {self.path}: {error.strerror}. Check the path.") from error

    def _syntax_error(self, error: json.JSONDecodeError) -> InputError:
        column = error.colno + (self._columns_before if error.lineno == 1 else 0)
        found = self._text[error.pos : error.pos + 1]
        cause = _USUAL_CAUSES.get(found, error.msg)
        if found in ("]", "}") and self._text[: error.pos].rstrip().endswith(","):
            cause = "JSON allows no comma before a closing bracket"
        return InputError(
            f"{self.path}, line {self._lines_before + error.lineno}, column {column}: this is not JSON "
            f"({cause}). Fix it there, or check that the file is whole."
        )


def kind_of(value: object) -> str:
    """A JSON value's type, as an error message names it."""
    return _KINDS.get(type(value), "a number")


def as_text(value: object) -> str | None:
    """Text or a number, as text that can be saved."""
    if isinstance(value, str):
        return without_surrogates(value)
    if isinstance(value, float):
        return str(int(value) if value.is_integer() else value)
    return str(value) if isinstance(value, int) and not isinstance(value, bool) else None


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"one object has the key {key!r} twice, which would lose a value; keep one")
    return mapping
