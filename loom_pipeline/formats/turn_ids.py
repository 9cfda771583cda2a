"""Turn ids, and the turns that an entry of `evidence` means."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

_STANDARD_ID = re.compile(r"D(?:0|[1-9][0-9]{0,8}):(?:0|[1-9][0-9]{0,8})")
_LOOSE_ID = re.compile(r"D\s*:?\s*([0-9]{1,9})\s*[:._-]\s*([0-9]{1,9})", re.IGNORECASE)
_SEPARATOR = re.compile(r"[,;、|]|\band\b")
_RANGE_MARK = re.compile(r"[-–—~…]+|\.{2,3}|\b(?:to|through)\b|[至到]")
_WRAPPING = " \t\r\n()[]\"'"
_LONGEST_RANGE = 200


def is_standard_id(text: str) -> bool:
    return _STANDARD_ID.fullmatch(text) is not None


def standard_spelling(text: str) -> str:
    """ "d4:02" is D4:2. An id of another kind, such as "m7", stays as it is."""
    match = _LOOSE_ID.fullmatch(unicodedata.normalize("NFKC", text).strip())
    return f"D{int(match[1])}:{int(match[2])}" if match else text.strip()


def read_ids(text: str) -> list[str]:
    """The ids in LoCoMo's style that `text` holds: "D3:1; d4:02" gives D3:1 and D4:2."""
    found = _LOOSE_ID.findall(unicodedata.normalize("NFKC", text))
    return [f"D{int(session)}:{int(turn)}" for session, turn in found]


class CitedTurns(NamedTuple):
    # An id may name no turn.
    ids: list[str]
    spelling: Literal["id", "range", "other"]


class TurnIds:
    """A sample's turn ids, in the order of the conversation."""

    def __init__(self, ids: Sequence[str]) -> None:
        self._ids = ids
        self._positions = {dia_id: position for position, dia_id in reversed(list(enumerate(ids)))}
        self.are_standard = all(map(is_standard_id, ids))

    def cited(self, entry: str) -> CitedTurns:
        if entry in self._positions or is_standard_id(entry):
            return CitedTurns([entry], "id")
        pieces = [piece.strip(_WRAPPING) for piece in _SEPARATOR.split(unicodedata.normalize("NFKC", entry))]
        ranges = [self._range(piece) for piece in pieces]
        ids = [i for piece, found in zip(pieces, ranges, strict=True) for i in found or self._single(piece)]
        return CitedTurns(ids, "range" if all(ranges) else "id" if ids == [entry] else "other")

    def _single(self, text: str) -> list[str]:
        if text in self._positions:
            return [text]
        words = text.split()
        is_own = not self.are_standard and (len(words) == 1 or all(w in self._positions for w in words))
        return read_ids(text) or (words if is_own else [])

    def _range(self, text: str) -> list[str]:
        """ "D1:2-D1:5", "D1:2-5" or "m2 to m5". An end that names no turn is kept, to be reported."""
        if text in self._positions or len(text) > _LONGEST_RANGE:
            return []
        for mark in _RANGE_MARK.finditer(text):
            first, last = standard_spelling(text[: mark.start()]), standard_spelling(text[mark.end() :])
            if last.isdecimal():
                last = standard_spelling(first.rstrip("0123456789") + last)
            start, end = self._positions.get(first), self._positions.get(last)
            if start is not None and end is not None:
                return list(self._ids[min(start, end) : max(start, end) + 1])
            if is_standard_id(first) and is_standard_id(last):
                low, high = _numbers(first), _numbers(last)
                return [
                    first,
                    *(i for i in self._ids if is_standard_id(i) and low < _numbers(i) < high),
                    last,
                ]
        return []


def _numbers(standard_id: str) -> list[int]:
    return [int(number) for number in standard_id[1:].split(":")]
