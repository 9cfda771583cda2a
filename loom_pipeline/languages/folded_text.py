"""A text under examination, with cheap looks at what surrounds a place in it."""

import re
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase

from loom_pipeline.languages.sentences import Sentences

# Every look is bounded, so that the work stays linear however long the text is.
REACH = 240
_FOLDS = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **str.maketrans(ascii_uppercase, ascii_lowercase),
    **str.maketrans("’‘ʼ“”「」《》–—‑\u00a0\u202f\u3000\t*_", '\'\'\'""""""---      '),
}
_QUOTATION = re.compile(r"\"[^\"\n]{1,300}\"|(?<![\w'])'(?:[^'\n]|(?<=\w)'(?=\w)){1,200}'(?!\w)")


def fold(text: str) -> str:
    """Lower case and plain punctuation, with every character left in its place."""
    if text.isascii():
        return text.lower().replace("\t", " ").replace("*", " ").replace("_", " ")
    return text.translate(_FOLDS)


class FoldedText:
    def __init__(self, text: str, sentences: Sentences) -> None:
        self._sentences = sentences
        self.text = text
        self.folded = fold(text)

    def before(self, position: int, reach: int = 60) -> str:
        """The folded text that leads up to `position`, with single spaces."""
        return _single_spaced(self.folded[max(position - reach, 0) : position])

    def after(self, position: int, reach: int = 60) -> str:
        return _single_spaced(self.folded[position : position + reach])

    def between(self, start: int, end: int) -> str:
        return _single_spaced(self.folded[start:end])

    def sentence(self, start: int, end: int) -> tuple[int, int]:
        """The bounds of the sentence around a stretch, with its closing mark. A date stops at a semicolon."""
        first, last = self._sentences.bounds(self.text, start, end + 1, REACH)
        semicolon = self.folded.find(";", end, last)
        return max(first, self.folded.rfind(";", first, start) + 1), last if semicolon < 0 else semicolon + 1

    def lead(self, position: int) -> str:
        """The sentence up to `position`."""
        return self.between(self.sentence(position, position)[0], position).lstrip()

    def rest(self, position: int) -> str:
        """The sentence from `position` on."""
        return self.between(position, self.sentence(position, position)[1])

    def is_quoted(self, position: int) -> bool:
        return bool(self._quoted[position])

    @cached_property
    def _quoted(self) -> bytearray:
        mask = bytearray(len(self.text) + 1)
        for quotation in _QUOTATION.finditer(self.folded):
            mask[quotation.start() : quotation.end()] = b"\1" * len(quotation[0])
        return mask


def _single_spaced(text: str) -> str:
    return re.sub("  +", " ", text) if "  " in text else text
