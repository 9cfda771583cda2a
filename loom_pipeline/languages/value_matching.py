"""Finding a fact's value in text, and reading how it is meant. Each language fills in its own rules."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Generic, Literal, NamedTuple, TypeVar

from loom_pipeline.languages.sentences import Sentences

Reading = Literal["asserted", "past", "ended", "planned", "asked", "denied"]
HEDGES = ("planned", "asked", "denied")
HAN = "\u3400-\u4dbf\u4e00-\u9fff"
# How far from a value its rules look, so that a very long message costs no more per value.
REACH = 400

_T = TypeVar("_T")
_LOOKALIKES = str.maketrans("‘’‚ʼ`´“”„«»「」『』《》‐‑−", "''''''" + '"' * 11 + "---")
_TOKEN = re.compile(
    rf"\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+|(?:[^\W\d_{HAN}][\u0300-\u036f]*)+"
    r"""|(?<!\w)-(?=\d)|(?<=\b[a-z])-(?!\w)|[^\s'"*_\-\u00ad\u200b-\u200d\ufeff]"""
)
_JOINS_A_NUMBER_BEFORE = re.compile(r"(?:\d[.,:/\-–]|[a-z]-?|(?<![\w.)])[.\-])$")
_JOINS_A_NUMBER_AFTER = re.compile(r"[.,:/\-–]\d|[a-z½¼¾⁄]| \d{3}(?!\d)| ?\d⁄")
_JOINS_A_WORD_AFTER = re.compile(r"\d|\+\+|#|\.(?:com|org|net)\b|@")
_PER_UNIT = re.compile(r" ?(?:/ ?|per )(?:[mdµμ]?l|k?g|lb|m2|h|s|min)\b")


class Surroundings(NamedTuple):
    """The folded text of a value's sentence on either side of it, its closing mark, and the next sentence."""

    before: str
    after: str
    mark: str
    next_sentence: str


class ValueMatching(ABC):
    """Case, width, quotes and spacing never matter; a value never counts as a piece of a longer one."""

    sentences: Sentences

    def contains(self, text: str, value: str) -> bool:
        return bool(self.spans(text, value))

    def spans(self, text: str, value: str) -> list[tuple[int, int]]:
        if "".join(spelling_key(value)[:1]).strip(",") not in fold(text).replace(",", ""):
            return []
        return list(_spans(self, text, value))

    def is_hedged(self, text: str, start: int, end: int, about: str = "") -> bool:
        """Whether the words around that span plainly deny it, ask it, doubt it or only plan it."""
        return self.read(text, start, end, about) in HEDGES

    def read(self, text: str, start: int, end: int, about: str = "") -> Reading:
        """How the span is meant. `about` excuses a plan or a dislike where the fact itself is one."""
        return _reading(self, text, start, end, about)

    def is_whole(self, text: str, start: int, end: int) -> bool:
        before, found = fold(text[max(0, start - 16) : start]), fold(text[start:end])
        after = fold(text[end : end + 16])
        if found[0].isdigit() and _JOINS_A_NUMBER_BEFORE.search(before):
            return False
        if re.match(r"\d{3}(?!\d)", found) and re.search(r"(?<![\d.,:])\d{1,3} $", before):
            return False
        if found[-1].isdigit() and _JOINS_A_NUMBER_AFTER.match(after):
            return False
        if _is_latin(found[0]) and before[-1:].isdigit():
            return False
        if _is_latin(found[-1]) and _JOINS_A_WORD_AFTER.match(after):
            return False
        if found[0].isdigit() and _PER_UNIT.match(after):
            return False
        return not self._runs_on(before, found, after)

    @abstractmethod
    def is_common(self, value: str) -> bool:
        """Whether everyday chat may well hold this value by chance."""

    @abstractmethod
    def _runs_on(self, before: str, found: str, after: str) -> bool:
        """Whether the folded text on either side makes `found` a piece of something longer."""

    @abstractmethod
    def _read(self, around: Surroundings, about: str) -> Reading:
        """How a value is meant."""


class ValueIndex(Generic[_T]):
    """Many spellings, searched in one pass whose cost does not grow with their number."""

    def __init__(self, rules: ValueMatching) -> None:
        self._rules = rules
        self._items: dict[tuple[str, ...], list[_T]] = {}
        self._prefixes: set[tuple[str, ...]] = set()
        self._openers: set[str] = set()

    def add(self, spelling: str, item: _T) -> None:
        # With its own "?" or "!", a title such as "Why Not?" does not pass for a question.
        for key in {spelling_key(spelling), tuple(_token_texts(spelling))} - {()}:
            self._items.setdefault(key, []).append(item)
            self._openers.add(key[0])
            self._prefixes.update(key[:length] for length in range(1, len(key) + 1))

    def is_in(self, text: str) -> bool:
        return bool(self._openers) and any(self.search(text))

    def search(self, text: str) -> Iterator[tuple[int, int, list[_T]]]:
        """Each whole occurrence, in order, unless it lies inside a longer one."""
        tokens = list(_token_texts(text)) if self._openers else []
        # Most texts hold no value, and their tokens' positions cost more than the tokens.
        if self._openers.isdisjoint(tokens):
            return
        spans = _token_spans(text)
        covered = 0
        for first, token in enumerate(tokens):
            if token not in self._openers:
                continue
            key: tuple[str, ...] = ()
            longest = None
            for last in range(first, len(tokens)):
                key += (tokens[last],)
                if key not in self._prefixes:
                    break
                start, end = spans[first][0], spans[last][1]
                if key in self._items and self._rules.is_whole(text, start, end):
                    longest = (start, end, self._items[key])
            if longest and longest[1] > covered:
                covered = longest[1]
                yield longest


@lru_cache(maxsize=16_384)
def _spans(rules: ValueMatching, text: str, value: str) -> tuple[tuple[int, int], ...]:
    """Many questions cite one turn for one value, and the evidence gate and the audit both look it up."""
    return tuple((start, end) for start, end, _ in _index_of(rules, value).search(text))


@lru_cache(maxsize=4096)
def _index_of(rules: ValueMatching, value: str) -> ValueIndex[str]:
    index: ValueIndex[str] = ValueIndex(rules)
    index.add(value, value)
    return index


@lru_cache(maxsize=16_384)
def _reading(rules: ValueMatching, text: str, start: int, end: int, about: str) -> Reading:
    """A run reads each mention before the analyzer's labels, with them, and again for the questions."""
    first, _ = rules.sentences.bounds(text, start, start + 1, REACH)
    after = text[end : end + REACH]
    mark = rules.sentences.end.search(after)
    parts = [text[first:start].lstrip(), after, "", ""]
    if mark:
        parts[1:] = after[: mark.start()], mark[0], rules.sentences.first(after[mark.end() :])
    return rules._read(Surroundings(*map(fold, parts)), fold(about))


def fold(text: str) -> str:
    return text.lower().replace("`", "'") if text.isascii() else "".join(map(_fold_character, text))


@lru_cache(maxsize=4096)
def spelling_key(value: str) -> tuple[str, ...]:
    """What two spellings share when they count as the same."""
    return tuple(_token_texts(value.rstrip(".!?。！？ ") or value))


@lru_cache(maxsize=1024)
def _token_spans(text: str) -> Sequence[tuple[int, int]]:
    folded = fold(text)
    if text.isascii():
        return [match.span() for match in _TOKEN.finditer(folded)]
    origins = [position for position, character in enumerate(text) for _ in _fold_character(character)]
    return [(origins[match.start()], origins[match.end() - 1] + 1) for match in _TOKEN.finditer(folded)]


def _token_texts(text: str) -> Iterator[str]:
    """In step with `_token_spans`. No token reaches over a space, so each word is taken apart only once."""
    return chain.from_iterable(map(_tokens_of_word, fold(text).split()))


@lru_cache(maxsize=16_384)
def _tokens_of_word(word: str) -> tuple[str, ...]:
    return tuple(token.replace(",", "") or token for token in _TOKEN.findall(word))


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalpha()


@lru_cache(maxsize=20_000)
def _fold_character(character: str) -> str:
    # A Chinese comma parts clauses, so it must not become the comma that groups digits.
    if character == "，":
        return ", "
    return unicodedata.normalize("NFKD", character.translate(_LOOKALIKES)).casefold()
