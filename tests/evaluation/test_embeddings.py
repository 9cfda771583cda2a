"""The baselines that embed, with the real model."""

import json

import pytest

from loom_pipeline import LoomError, evaluate

pytestmark = pytest.mark.system


def test_dense_finds_a_meaning_and_hybrid_a_rare_word_too(long_dataset, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    (sample,) = json.loads(long_dataset.read_text())
    asked = {"Who fixes leaking pipes?": ["D3:1", "D22:1"], "1703": ["D17:4"]}
    qa = [{"question": text, "answer": "x", "category": 4, "evidence": ids} for text, ids in asked.items()]
    long_dataset.write_text(json.dumps([sample | {"qa": qa}]))
    bm25, dense, hybrid = (
        [row["recall"] for row in evaluate(long_dataset, name, top_k=2).questions]
        for name in ("bm25", "dense", "hybrid")
    )
    assert (bm25, dense[0], hybrid) == ([0, 1], 1, [1, 1])


def test_an_unknown_embedding_model_is_named(dataset, monkeypatch):
    monkeypatch.setenv("LOOM_EMBEDDING_MODEL", "nobody/nothing")
    with pytest.raises(LoomError, match="fastembed has no model 'nobody/nothing'"):
        evaluate(dataset, "dense")
