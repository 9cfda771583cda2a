"""Loom's BM25 against the library's own scores."""

import random

import bm25s

from loom_pipeline.evaluation.ranking import Bm25
from loom_pipeline.languages import get_language


def test_bm25_ranks_by_the_librarys_scores_and_gives_ties_to_the_earlier_text():
    draw, english = random.Random(1), get_language("en")
    words = ["rent", "shed", "oak", "lid", "glue", "boat", "the"]
    texts = [" ".join(draw.choices(words, k=draw.randint(0, 6))) for _ in range(60)]
    library = bm25s.BM25()
    library.index([english.words.search_terms(text) for text in texts], show_progress=False)
    index = Bm25(texts, english)
    for query in ["unsaid", *texts]:
        scores = library.get_scores_from_ids(library.get_tokens_ids(english.words.search_terms(query)))
        best = sorted(range(len(texts)), key=lambda place: -scores[place])[:10]
        assert index.top(query, 10) == best
        assert [at for at in range(len(texts)) if index.count_in_top(query, 10, [at])] == sorted(best)
