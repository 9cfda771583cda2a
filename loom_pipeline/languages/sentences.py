"""Where a sentence ends. Each language gives one pattern, and everything that needs sentences asks here."""

import re
from typing import NamedTuple


class Sentences(NamedTuple):
    # Matches a sentence's closing marks, in text as it was written: capitals tell an initial from an end.
    end: re.Pattern[str]

    def ends(self, text: str) -> list[int]:
        """The position after each closing mark."""
        return [mark.end() for mark in self.end.finditer(text)]

    def split(self, text: str) -> list[str]:
        cuts = self.ends(text)
        pieces = (text[start:end].strip() for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True))
        return [piece for piece in pieces if piece]

    def first(self, text: str) -> str:
        return next(iter(self.split(text)), "")

    def bounds(self, text: str, start: int, end: int, reach: int | None = None) -> tuple[int, int]:
        """Of the whole sentences that hold a span, looking no further than `reach` on either side."""
        first, last = (
            (0, len(text)) if reach is None else (max(start - reach, 0), min(end + reach, len(text)))
        )
        for mark in self.end.finditer(text, first, last):
            if mark.end() <= start:
                first = mark.end()
            elif mark.end() >= end:
                return first, mark.end()
        return first, last

    def around(self, text: str, start: int, end: int) -> str:
        """The whole sentences that hold a span."""
        return text[slice(*self.bounds(text, start, end))].strip()
