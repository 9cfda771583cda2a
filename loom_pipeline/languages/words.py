"""How a language splits text into comparable units."""

from collections.abc import Iterator, Sequence
from typing import Protocol


class Words(Protocol):
    def split(self, text: str) -> list[str]:
        """Every word, lower-cased, without punctuation. Chinese gives characters."""

    def content(self, text: str) -> list[str]:
        """The units that carry meaning, in a form that matches across inflections."""

    def search_terms(self, text: str) -> list[str]:
        """The terms of the BM25 baseline."""

    def weight(self, text: str) -> int:
        """How many words of `text` are in this language's script."""


def word_runs(words: Sequence[str], size: int) -> Iterator[tuple[str, ...]]:
    """Each run of that many neighbouring words."""
    return zip(*[words[start:] for start in range(size)], strict=False)
