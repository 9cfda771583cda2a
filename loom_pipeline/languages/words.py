"""How a language splits text into comparable units."""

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
