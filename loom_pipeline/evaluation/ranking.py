"""Rank texts for a query. Ties go to the earlier text, so results repeat."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from math import log
from typing import Any

import numpy as np

from loom_pipeline.languages import Language

# The constant of the paper that introduced reciprocal rank fusion, which search engines keep.
_FUSION_OFFSET = 60
_STRETCHES = 8
# For a term in more of the documents than this, adding a whole row of scores is faster than picking places.
_COMMON_SHARE = 0.05
_K1, _B = 1.5, 0.75


class TermIndex:
    """BM25, with the scores of the bm25s library, which a test compares.

    That library scores every term of every text ahead. Queries use few of them, so this waits to be asked.
    """

    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        # For each term, how often it stands in each document that has it.
        self._uses: dict[str, dict[int, int]] = defaultdict(dict)
        for place, terms in enumerate(documents):
            for term in terms:
                uses = self._uses[term]
                uses[place] = uses.get(place, 0) + 1
        self._lengths = np.array([len(terms) for terms in documents])
        self._mean_length = self._lengths.mean() if self._uses else 0
        self._scores_of = cache(self._score_term)

    @property
    def is_empty(self) -> bool:
        return not self._uses

    def documents_with(self, term: str) -> int:
        return len(self._uses.get(term, ()))

    def scores(self, terms: Iterable[str]) -> Any:
        scores = np.zeros(len(self._lengths), np.float32)
        for term in filter(self._uses.__contains__, terms):
            places, own = self._scores_of(term)
            scores[places] += own
        return scores

    def _score_term(self, term: str) -> tuple[Any, Any]:
        """The places of documents, and the term's score in each."""
        uses, scores = self._uses[term], np.zeros(len(self._lengths), np.float32)
        places, counts = np.array(list(uses)), np.array(list(uses.values()))
        rarity = np.float32(log(1 + (len(scores) - len(uses) + 0.5) / (len(uses) + 0.5)))
        damping = _K1 * (1 - _B + _B * self._lengths[places] / self._mean_length)
        scores[places] = rarity * (counts / (damping + counts))
        kept = slice(None) if len(uses) > _COMMON_SHARE * len(scores) else places
        return kept, scores[kept]


class Bm25:
    """Over stemmed words."""

    def __init__(self, texts: Sequence[str], language: Language) -> None:
        self._terms = language.words.search_terms
        self._index = TermIndex([self._terms(text) for text in texts])

    def top(self, query: str, k: int, *, matching_only: bool = False) -> list[int]:
        if self._index.is_empty:
            return []
        scores = self._index.scores(self._terms(query))
        return [place for place in best_places(scores, k) if scores[place] > 0 or not matching_only]

    def count_in_top(self, query: str, k: int, places: Iterable[int]) -> int:
        """How many of those places `top` would give, without finding the others."""
        if self._index.is_empty:
            return 0
        scores, count = self._index.scores(self._terms(query)), np.count_nonzero
        return sum(
            bool(count(scores[:at] >= scores[at]) + count(scores[at:] > scores[at]) < k) for at in places
        )


def best_places(scores: Any, k: int) -> list[int]:
    """Sorts only a few candidates: a full sort for each query would dwarf the search."""
    if not len(scores):
        return []
    # Each of k stretches holds a score of at least `floor`, so none of the best k is lower.
    starts = np.arange(0, len(scores), max(1, len(scores) // (_STRETCHES * k)))
    floor = np.sort(np.maximum.reduceat(scores, starts))[-min(k, len(starts))]
    places = np.concatenate([np.flatnonzero(scores > floor), np.flatnonzero(scores == floor)[:k]])
    return [int(place) for place in places[np.argsort(-scores[places], kind="stable")[:k]]]


def fuse(rankings: Sequence[Sequence[int]], k: int) -> list[int]:
    """Reciprocal rank fusion."""
    scores: dict[int, float] = defaultdict(float)
    for ranking in rankings:
        for rank, place in enumerate(ranking, start=1):
            scores[place] += 1 / (_FUSION_OFFSET + rank)
    return sorted(scores, key=lambda place: (-scores[place], place))[:k]
