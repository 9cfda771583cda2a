"""The markup of a raw turn.

`{{when:ID}}` stands for the time of an event. Code alone writes the rest: `{{(}}` and `{{)}}` are literal
braces, and `{{when:ID|upper}}` or `|lower` fixes a phrase's first letter and forbids mending around it.
"""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from loom_pipeline.story.session import TimeMention

_ESCAPES = {"{": "{{(}}", "}": "{{)}}"}
_MARKUP = re.compile(
    r"\{\{(?P<brace>[()])\}\}"
    r"|\{\{ {0,3}(?i:when) {0,3}[:：](?P<id>[^{}|\n]+)(?:\|(?P<case>upper|lower))?\}\}"
)
_STRAY = re.compile(
    r"\{\{[^{}\n]{0,80}\}{0,2}"
    r"|[{｛]{1,2}when[:：][^{}｝\n]{0,80}[}｝]{0,2}"
    r"|[\[<]{1,2}when[:：][^\s\]>]{1,80}[\]>]{1,2}"
    r"|\bwhen[:：][^\s{}]{1,80}\}\}",
    re.IGNORECASE,
)
# A placeholder that has lost its braces, or has other brackets or another separator in their place.
BARE = re.compile(
    r"(?P<open>[{｛\[(<（]{1,2} ?)?(?<![A-Za-z])when(?P<link> ?[:：=] ?|[_-]| )(?P<id>\w+(?:[-.]\w+)*)"
    r"(?(open) ?[}｝\])>）]{0,2}|[}｝]{0,2})",
    re.IGNORECASE,
)
_WITHOUT_ID = re.compile(r"[{｛] ?when ?[}｝]", re.IGNORECASE)
# In prose, the word has neither a bracket before it nor a separator after it.
_MARKED_WHEN = re.compile(r"when(?: ?[:：=]|[_-])|[｛\[(<（] ?when")


class Placeholder(NamedTuple):
    event_id: str
    source: str
    case: str | None


def when(event_id: str) -> str:
    return "{{when:" + _encode(event_id) + "}}"


def escape(text: str) -> str:
    """Make foreign text safe for a raw turn. It renders back to exactly `text`."""
    return text.translate(str.maketrans(_ESCAPES))


def inert(text: str) -> str:
    """Make foreign text safe for a prompt: a model that copies it writes no placeholder."""
    if "}" not in text and not may_hold_markup(text):
        return text
    return re.sub(r"(\{(?=\{)|[{｛\[<](?=when[:：])|\}(?=\}))", r"\1 ", text, flags=re.IGNORECASE)


def placeholder_ids(raw_text: str) -> list[str]:
    return [piece.event_id for piece in split(raw_text) if isinstance(piece, Placeholder)]


def mentions_when(text: str) -> bool:
    """A quick look: without that word, a text holds no placeholder, however misspelt its markup."""
    return "when" in text.lower()


def may_hold_markup(text: str) -> bool:
    """A quick look: False if the text has neither a placeholder nor an attempt at one."""
    return "{" in text or (mentions_when(text) and bool(_MARKED_WHEN.search(text.lower())))


def stray_markup(raw_text: str) -> list[str]:
    """What looks like an attempt at a placeholder, and is none."""
    text = _MARKUP.sub("\n", raw_text)
    return _STRAY.findall(text) if may_hold_markup(text) else []


def bare_placeholders(raw_text: str, event_ids: Container[str], quoted: str) -> list[str]:
    """Slips such as `when:sign-lease`, other than those that `stray_markup` finds."""
    if not may_hold_markup(text := _MARKUP.sub("\n", raw_text)):
        return []
    text = _STRAY.sub("\n", text)
    slips = [match[0] for match in BARE.finditer(text) if is_slip(match, match["id"] in event_ids, quoted)]
    return slips + [slip for slip in _WITHOUT_ID.findall(text) if slip not in quoted]


def is_slip(match: re.Match[str], names_an_event: bool, quoted: str) -> bool:
    """Tells a match of `BARE` from prose, such as "guess when: tomorrow", and from `quoted`."""
    if f"when{match['link']}{match['id']}".casefold() in quoted.casefold():
        return False
    link, looks_like_an_id = match["link"], bool(re.search(r"[a-z][-_][a-z0-9]", match["id"]))
    if link == ":" and not match["id"][0].isdigit():
        return True
    if link == " ":
        is_bracketed = bool(match["open"]) and match.end() > match.end("id")
        return names_an_event and is_bracketed
    return names_an_event and (looks_like_an_id or bool(match["open"]) or link in ("_", "-", "：", ":", "="))


def split(raw_text: str) -> Iterator[str | Placeholder]:
    """Plain text and placeholders in turn, beginning and ending with text, which may be empty."""
    text, position = "", 0
    for match in _MARKUP.finditer(raw_text):
        text += raw_text[position : match.start()]
        position = match.end()
        if match["brace"]:
            text += "{" if match["brace"] == "(" else "}"
        else:
            yield text
            yield Placeholder(unquote(match["id"].strip()), match[0], match["case"])
            text = ""
    yield text + raw_text[position:]


def unrender(edited_text: str, mentions: Sequence[TimeMention]) -> str:
    """Raw text that renders to `edited_text`, with a placeholder for each phrase that survived the edit."""
    kept: dict[tuple[int, int], str] = {}
    for mention in mentions:
        spans = [
            match.span()
            for match in _phrase_pattern(mention.phrase).finditer(edited_text)
            if all(match.end() <= start or end <= match.start() for start, end in kept)
        ]
        if spans:
            kept[min(spans, key=lambda span: abs(span[0] - mention.start))] = mention.event_id
    raw, position = "", 0
    for (start, end), event_id in sorted(kept.items()):
        case = "upper" if edited_text[start].isupper() else "lower"
        raw += escape(edited_text[position:start]) + "{{when:" + f"{_encode(event_id)}|{case}" + "}}"
        position = end
    return raw + escape(edited_text[position:])


def _encode(event_id: str) -> str:
    return re.sub(r"[{}|\n]|%(?=[0-9A-Fa-f]{2})|^\s|\s$", lambda match: quote(match[0]), event_id)


def _phrase_pattern(phrase: str) -> re.Pattern[str]:
    """The phrase in either case of its first letter, but not as a piece of a longer word or number."""
    first = re.escape(phrase[0].lower() + phrase[0].upper())
    before = "(?<![A-Za-z0-9-])" if phrase[0].isascii() else ""
    after = r"(?![A-Za-z0-9]|,? \d{4}\b)" if phrase[-1].isascii() else ""
    return re.compile(f"{before}[{first}]{re.escape(phrase[1:])}{after}")
