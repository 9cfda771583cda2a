"""Loom's BM25 against the bm25s library, whose figures other people publish."""

import random

import bm25s
import pytest
import Stemmer

from loom_pipeline.evaluation.ranking import Bm25, TermIndex
from loom_pipeline.languages import get_language

ENGLISH = get_language("en")


def library_scores(documents):
    library = bm25s.BM25()
    library.index(documents, show_progress=False)
    return lambda terms: library.get_scores_from_ids(library.get_tokens_ids(terms))


@pytest.mark.parametrize("seed", range(5))
def test_every_score_is_the_librarys(seed):
    draw, words = random.Random(seed), [f"w{number}" for number in range(80)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    documents = [draw.choices(words, weights, k=draw.randint(0, 40)) for _ in range(draw.randint(2, 200))]
    index, expected = TermIndex(documents), library_scores(documents)
    for query in (["unsaid"], *documents):
        assert index.scores(query).tolist() == expected(query).tolist()
    assert [index.documents_with(word) for word in words] == [sum(w in d for d in documents) for w in words]


def test_english_terms_are_the_librarys():
    text = f"{' '.join(bm25s.stopwords.STOPWORDS_EN_PLUS)} Edda's 2 sheds cost €350, re-glued_twice."
    (expected,) = bm25s.tokenize(
        [text], stopwords="en", stemmer=Stemmer.Stemmer("english"), return_ids=False, show_progress=False
    )
    assert ENGLISH.words.search_terms(text) == expected


def test_bm25_ranks_by_the_librarys_scores_and_gives_ties_to_the_earlier_text():
    draw = random.Random(1)
    words = ["rent", "shed", "oak", "lid", "glue", "boat", "the"]
    texts = [" ".join(draw.choices(words, k=draw.randint(0, 6))) for _ in range(60)]
    scores_of = library_scores([ENGLISH.words.search_terms(text) for text in texts])
    index = Bm25(texts, ENGLISH)
    for query in ["unsaid", *texts]:
        scores = scores_of(ENGLISH.words.search_terms(query))
        best = sorted(range(len(texts)), key=lambda place: -scores[place])[:10]
        assert index.top(query, 10) == best
        assert [at for at in range(len(texts)) if index.count_in_top(query, 10, [at])] == sorted(best)


@pytest.mark.parametrize("texts", [[], ["", "the"]])
def test_texts_without_a_term_give_no_hit(texts):
    assert Bm25(texts, ENGLISH).top("the rent", 10) == []
