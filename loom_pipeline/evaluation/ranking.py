"""Rank texts for a query. Ties go to the earlier text, so results repeat."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from loom_pipeline.languages import Language

# The constant of the paper that introduced reciprocal rank fusion, which search engines keep.
_FUSION_OFFSET = 60
_STRETCHES = 8
_TERMS_KEPT = 256


class Bm25:
    """Over stemmed words."""

    def __init__(self, texts: Sequence[str], language: Language) -> None:
        import bm25s

        # bm25s sets its own logger to DEBUG, which fills the log of a program that calls Loom.
        logging.getLogger("bm25s").setLevel(logging.WARNING)
        self._terms = language.words.search_terms
        corpus = [self._terms(text) for text in texts]
        self._index = bm25s.BM25() if any(corpus) else None
        if self._index is not None:
            self._index.index(corpus, show_progress=False)
        self._size = len(texts)
        # Queries share their commonest terms, and those are the slowest to score.
        self._scores_of = lru_cache(_TERMS_KEPT)(self._score_term)

    def top(self, query: str, k: int, *, matching_only: bool = False) -> list[int]:
        if self._index is None:
            return []
        scores = self._scores(query)
        return [place for place in best_places(scores, k) if scores[place] > 0 or not matching_only]

    def count_in_top(self, query: str, k: int, places: Iterable[int]) -> int:
        """How many of those places `top` would give, without finding the others."""
        if self._index is None:
            return 0
        scores, count = self._scores(query), np.count_nonzero
        return sum(
            bool(count(scores[:at] >= scores[at]) + count(scores[at:] > scores[at]) < k) for at in places
        )

    def _scores(self, query: str) -> Any:
        scores = np.zeros(self._size, np.float32)
        for term in self._terms(query):
            scores += self._scores_of(term)
        return scores

    def _score_term(self, term: str) -> Any:
        assert self._index is not None
        return self._index.get_scores_from_ids(self._index.get_tokens_ids([term]))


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
