"""What the screenwriter, the analyzer and the session checks need to know about a language."""

from typing import Protocol


class ChatStyle(Protocol):
    # Told to the screenwriter, in English: how chat in this language reads, and how a placeholder fits.
    guidance: str
    # Output tokens of an average turn's text, with the tokenizers of the supported providers.
    tokens_per_turn: int

    def is_foreign(self, text: str, borrowed: str) -> bool:
        """Whether `text` is plainly in another language. Words of `borrowed`, the bible's text, are fine."""

    def cut(self, text: str, start: int, end: int) -> str:
        """`text` without the time expression at that span, and still readable."""
