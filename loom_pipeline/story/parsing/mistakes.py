"""Collect a bible's mistakes and warnings, each with its place."""

from bisect import bisect_left
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple, NoReturn

from loom_pipeline.errors import InputError

MAX_MISTAKES = 500
MAX_WARNINGS = 50


class Place(NamedTuple):
    line: int
    key: str = ""


class Mistakes:
    def __init__(self, source: str) -> None:
        self._source = source
        # Ordered sets: a mistake under a YAML anchor is met once for each alias.
        self._errors: dict[tuple[int, str], Place] = {}
        self._warnings: dict[tuple[int, str], Place] = {}

    def add(self, place: Place, message: str) -> None:
        self._errors.setdefault((place.line, message), place)
        if len(self._errors) >= MAX_MISTAKES:
            raise self._error("Checking stopped here; there may be more.")

    def warn(self, place: Place, message: str) -> None:
        self._warnings.setdefault((place.line, message), place)

    def stop(self, place: Place, message: str) -> NoReturn:
        """Report a mistake after which nothing more can be read, along with those found so far."""
        self.add(place, message)
        raise self._error()

    def raise_if_any(self) -> None:
        if self._errors:
            raise self._error()

    def warnings(self) -> tuple[str, ...]:
        lines = self._lines(self._warnings)
        if len(lines) > MAX_WARNINGS:
            lines[MAX_WARNINGS:] = [f"{self._source}: and {len(lines) - MAX_WARNINGS} more warnings."]
        return tuple(lines)

    def _error(self, *closing: str) -> InputError:
        lines = self._lines(self._errors)
        heading = [f"The bible has {len(lines)} mistakes:"] if len(lines) > 1 else []
        return InputError("\n".join([*heading, *lines, *closing]))

    def _lines(self, found: dict[tuple[int, str], Place]) -> list[str]:
        return [
            ": ".join(filter(None, [f"{self._source}:{line}", place.key, message]))
            for (line, message), place in sorted(found.items(), key=lambda item: item[0][0])
        ]


class Suggester:
    """Finds the name that a misspelling meant, in a time that does not grow with the number of names."""

    _NEIGHBOURS = 20

    def __init__(self, names: Iterable[str], cutoff: float = 0.7) -> None:
        self._names = {name.casefold(): name for name in names}
        self._cutoff = cutoff

    def closest(self, typed: str) -> str | None:
        folded = typed.casefold()
        # A typo leaves either the start or the end of a name intact.
        nearby = self._around(self._by_start, folded)
        nearby += [name[::-1] for name in self._around(self._by_end, folded[::-1])]
        close = get_close_matches(folded, nearby, n=1, cutoff=self._cutoff)
        return self._names[close[0]] if close else None

    def hint(self, typed: str, otherwise: str) -> str:
        closest = self.closest(typed)
        return f"Did you mean {quote(closest)}?" if closest else otherwise

    @cached_property
    def _by_start(self) -> list[str]:
        return sorted(self._names)

    @cached_property
    def _by_end(self) -> list[str]:
        return sorted(name[::-1] for name in self._names)

    def _around(self, ordered: list[str], name: str) -> list[str]:
        at = bisect_left(ordered, name)
        return ordered[max(0, at - self._NEIGHBOURS) : at + self._NEIGHBOURS]


def quote(text: str) -> str:
    """A user's text as it appears in a message: short, on one line, and harmless to a terminal."""
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
