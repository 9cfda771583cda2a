"""lemminflect's dictionary, read a word at a time.

On its first look-up the library parses 100,000 rows, of which a story needs a few hundred.
"""

import gzip
from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from lemminflect import Inflections, Lemmatizer, config
from lemminflect.codecs.InflectionLUCodec import InflectionLUCodec
from lemminflect.codecs.LemmaLUCodec import LemmaLUCodec

Forms = dict[str, tuple[str, ...]]


def lemmas(word: str) -> Forms:
    """By part of speech."""
    return dict(_Lemmatizer().getAllLemmas(word))


def past_forms(verb: str) -> tuple[str, ...]:
    return tuple(_Inflections().getAllInflections(verb, "VERB").get("VBD", ()))


class _Table:
    """Hands the library's own parser the rows of one word."""

    def __init__(self, path: str, parse: Callable[[BytesIO], dict[str, Forms]]) -> None:
        self._rows = sorted(gzip.decompress(Path(path).read_bytes()).splitlines(keepends=True))
        self._parse = parse

    def get(self, word: str, default: Forms) -> Forms:
        key = word.encode(errors="replace")
        # A row begins with its word and a comma, and the hyphen is the next character in order.
        rows = self._rows[bisect_left(self._rows, key + b",") : bisect_left(self._rows, key + b"-")]
        return self._parse(BytesIO(gzip.compress(b"".join(rows), 0))).get(word, default)


_table: Any = cache(_Table)


class _Lemmatizer(Lemmatizer):  # type: ignore[misc]
    def _getLemmaDict(self) -> Any:
        return _table(config.lemma_lu_fn, LemmaLUCodec.load)


class _Inflections(Inflections):  # type: ignore[misc]
    def _getInflDict(self) -> Any:
        return _table(config.inflection_lu_fn, InflectionLUCodec.load)
