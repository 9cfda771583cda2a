"""English words: lower-cased, and stemmed where meaning is compared."""

import re
from functools import lru_cache
from itertools import chain

import Stemmer

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_TERM = re.compile(r"\b\w\w+\b")
_LATIN_WORD = re.compile(r"[A-Za-z]+")
_FUNCTION_WORDS = """
    a about after again all also am an and any are as at be because been before being both but by can could
    did do does doing down during each for from had has have having he her here hers herself him himself his
    how i if in into is it its itself just me more most my myself no nor not now of off on once only or other
    our ours out over own same she should so some such than that the their theirs them themselves then there
    these they this those through to too under until up us very was we were what when where which while who
    whom whose why will with would you your yours yourself
"""
STOP_WORDS = frozenset(_FUNCTION_WORDS.split())
_LUCENE_STOP_WORDS = """
    a an and are as at be but by for if in into is it no not of on or such that the their then there these
    they this to was will with
"""
_UNSEARCHED = frozenset(_LUCENE_STOP_WORDS.split())


class EnglishWords:
    def split(self, text: str) -> list[str]:
        return list(_words(text))

    def content(self, text: str) -> list[str]:
        return list(filter(None, map(_content_stem, _words(text))))

    def search_terms(self, text: str) -> list[str]:
        """As the bm25s library makes them, so that the baseline compares with other people's."""
        return list(chain.from_iterable(map(_terms_in, text.lower().split())))

    def weight(self, text: str) -> int:
        return len(_LATIN_WORD.findall(text))


@lru_cache(maxsize=32_768)
def _words(text: str) -> tuple[str, ...]:
    """The gates, the questions and the audit split the same texts."""
    return tuple(chain.from_iterable(map(_words_in, text.lower().split())))


@lru_cache(maxsize=50_000)
def _words_in(piece: str) -> tuple[str, ...]:
    """`piece` stands between two spaces. The same ones come again and again, and then share their words."""
    return tuple(_WORD.findall(piece.replace("’", "'")))


@lru_cache(maxsize=50_000)
def _terms_in(piece: str) -> tuple[str, ...]:
    return tuple(_stem(word) for word in _TERM.findall(piece) if word not in _UNSEARCHED)


@lru_cache(maxsize=50_000)
def _content_stem(word: str) -> str:
    head, _, ending = word.partition("'")
    if ending == "t" or (head in STOP_WORDS and len(ending) <= 2):
        return ""
    return _stem(word)


def _stem(word: str) -> str:
    # A stemmer holds state, so threads cannot share one.
    return str(Stemmer.Stemmer("english").stemWord(word))


RULES = EnglishWords()
