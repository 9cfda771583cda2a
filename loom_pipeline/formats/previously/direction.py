"""The bible's `direction`, as evolution/direction.md."""

import re
from collections.abc import Sequence
from typing import NamedTuple, get_args

from loom_pipeline.formats.previously.slices import Slice
from loom_pipeline.formats.previously.text import bullet, length
from loom_pipeline.story.bible import Bible, Direction, PortraitSection
from loom_pipeline.story.limits import MAX_HYPOTHESES

MAX_LENGTH = 12_000

_UNSET_MARK = "(Not set yet"
_UNSET_LINE = f"_{_UNSET_MARK} — nothing recorded.)_"
_HYPOTHESES = "Hypotheses"
_SLICE_ID = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)-(\d\d)(\d\d)")
_ID_IN_TEXT = re.compile(r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)")


class _Entry(NamedTuple):
    heading: str
    line: str


def direction_file(bible: Bible, slices: Sequence[Slice]) -> tuple[str, list[str]]:
    """The file, and notices about what could not be written as the bible has it."""
    reader = _EntryReader(bible, slices)
    entries = reader.read(bible.direction or Direction())
    # The room that is left when every heading has its blank line.
    room = MAX_LENGTH - length(_page([], unset=False)) - len(get_args(PortraitSection)) - 1
    kept = []
    for entry in entries:
        if length(entry.line) < room:
            kept.append(entry)
            room -= length(entry.line) + 1
    if len(kept) < len(entries):
        reader.notices.append(
            f"direction is longer than Previously's {MAX_LENGTH:,} characters, so {len(entries) - len(kept)} "
            f"of its {len(entries)} entries were left out. Shorten it in the bible."
        )
    return _page(kept, unset=not kept), list(dict.fromkeys(reader.notices))


class _EntryReader:
    def __init__(self, bible: Bible, slices: Sequence[Slice]) -> None:
        self.notices: list[str] = []
        self._event_ids = {event.id for event in bible.events}
        self._by_event = {event_id: slice_.id for slice_ in slices for event_id in slice_.session.event_ids}
        # The original Loom named slices by local time, without dashes in the date.
        self._by_local_time = {f"{slice_.session.start:%Y%m%d-%H%M}": slice_.id for slice_ in slices}
        self._slice_ids = {slice_.id for slice_ in slices}

    def read(self, direction: Direction) -> list[_Entry]:
        entries = []
        for trait in direction.portrait:
            if refs := list(dict.fromkeys(filter(None, map(self._resolve, trait.refs)))):
                entries.append(_Entry(trait.section, f"- {self._text(trait.text)} — refs: {', '.join(refs)}"))
        for hypothesis in direction.hypotheses[:MAX_HYPOTHESES]:
            if ref := self._resolve(hypothesis.proposed):
                guess, test = self._text(hypothesis.guess), self._text(hypothesis.falsify_if)
                entries.append(_Entry(_HYPOTHESES, f"- [proposed {ref}] {guess} — falsify if: {test}"))
        return entries

    def _resolve(self, ref: str) -> str | None:
        if ref in self._by_event:
            return self._by_event[ref]
        parts = _SLICE_ID.fullmatch(ref)
        if ref in self._event_ids or not parts:
            self.notices.append(
                f"direction refers to {ref!r}, whose session is not in this dataset. The reference is left "
                "out, as is an entry that has no other. Generate the whole story to get it back."
            )
            return None
        slice_id = "{}-{}-{}-{}{}".format(*parts.groups())
        if slice_id in self._slice_ids:
            return slice_id
        if ref in self._by_local_time:
            return self._by_local_time[ref]
        self.notices.append(
            f"direction refers to the slice {ref}, but no such slice exists. "
            "Use an event's id instead: it always becomes the right slice id."
        )
        return slice_id

    def _text(self, text: str) -> str:
        line = _ID_IN_TEXT.sub(r"\1 \2:\3", bullet(text))
        if _UNSET_MARK in line:
            self.notices.append(
                f"direction holds the words {_UNSET_MARK!r}, which make Previously ignore the whole file. "
                "They were written as '(Not yet set'."
            )
        return line.replace(_UNSET_MARK, "(Not yet set")


def _page(entries: Sequence[_Entry], unset: bool) -> str:
    def under(heading: str) -> str:
        return "\n".join(entry.line for entry in entries if entry.heading == heading)

    note = _UNSET_LINE if unset else ""
    blocks = ["# Portrait", note]
    for section in get_args(PortraitSection):
        blocks += [f"## {section}", under(section)]
    blocks += [f"# {_HYPOTHESES}", note, under(_HYPOTHESES)]
    return "\n\n".join(filter(None, blocks)) + "\n"
