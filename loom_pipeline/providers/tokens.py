"""Token counts without a tokenizer."""

import math
import unicodedata


def estimate_tokens(text: str) -> int:
    """A typical count: four ASCII characters to a token, and about 0.7 tokens to a Chinese character."""
    ascii_characters = len(text.encode("ascii", errors="ignore"))
    return math.ceil(ascii_characters / 4 + (len(text) - ascii_characters) * 0.7)


def most_tokens(text: str) -> int:
    """An upper bound: every token covers at least one byte, of the text or of its normal form."""
    return max(len(form.encode(errors="replace")) for form in (text, unicodedata.normalize("NFKC", text)))
