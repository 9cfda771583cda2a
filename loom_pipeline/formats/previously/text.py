"""Making text safe for files that have no escape mechanism, and measuring it as the kernel does."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from loom_pipeline.languages import Language
from loom_pipeline.storage import without_surrogates

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")
_RULE = re.compile("---+")
_FIELD = re.compile(r"\b(refs|since|falsify if|(?<=— )by) ?:", re.IGNORECASE)
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def plain(text: str) -> str:
    """Trimmed, with LF line ends and no control characters."""
    if text.isprintable():
        return text.strip()
    return _UNPRINTABLE.sub(" ", without_surrogates(re.sub("\r\n?", "\n", text))).strip()


def message(text: str) -> str:
    """The kernel cuts a message at `## Turn `, wherever it stands. A second space is the only guard."""
    return _without_headings(plain(text))


def one_line(text: str) -> str:
    return _without_headings(" ".join(plain(text).split()))


def bullet(text: str) -> str:
    """One line in which the kernel finds no separator, and none of the fields that follow a bullet's text."""
    text = _RULE.sub("–", one_line(text))
    return _FIELD.sub(r"\1,", text) if ":" in text else text


def normal_tag(tag: str) -> str:
    # Commas and brackets would break the tag list in timeline.md.
    return " ".join(re.sub(r"[,\[\]]", " ", plain(tag).translate(_NARROW).lower()).split())


def length(text: str) -> int:
    """In UTF-16 units: the kernel is written in JavaScript."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int, language: Language) -> str:
    """Cut at a sentence's end if one is near the limit, else at a word's."""
    if length(text) <= limit:
        return text
    head = text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", errors="ignore")
    ends = language.sentences.ends(text[: 2 * limit])
    if ends := [end for end in ends if limit // 3 <= end <= len(head)]:
        return text[: ends[-1]]
    if " " in head[limit // 2 :]:
        head = head.rpartition(" ")[0]
    return head.rstrip(" ,;:，；：、") + "…"


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def front_matter(fields: Mapping[str, str | Sequence[str]]) -> str:
    """Each value must be one line. All are quoted: a bare timestamp would load as a date."""
    lines = [
        f"{key}: {_quote(value) if isinstance(value, str) else '[' + ', '.join(map(_quote, value)) + ']'}"
        for key, value in fields.items()
    ]
    return "\n".join(["---", *lines, "---", ""])


def _without_headings(text: str) -> str:
    return text.replace("## Turn ", "##  Turn ").replace("## Cognition ", "##  Cognition ")


def _quote(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
