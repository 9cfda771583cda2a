"""Sentence embeddings on this machine, through fastembed."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from loom_pipeline.errors import InputError, LoomError

# all-MiniLM-L6-v2 in ONNX: 90 MB, and it needs no PyTorch.
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_DIMENSIONS = 384
MODEL_VARIABLE = "LOOM_EMBEDDING_MODEL"
_BATCH = 16


def chosen_model() -> str:
    return os.environ.get(MODEL_VARIABLE, "").strip() or DEFAULT_MODEL


class Embedder:
    def __init__(self) -> None:
        name = chosen_model()
        try:
            library = prepare_fastembed()
        except ImportError as error:
            raise InputError(
                f'fastembed is not installed ({error}). Install Loom with: pip install ".[embeddings]"'
            ) from error
        if all(model["model"].lower() != name.lower() for model in library.list_supported_models()):
            raise InputError(f"fastembed has no model {name!r}. Set {MODEL_VARIABLE} to one that it lists.")
        try:
            self._model = library(name)
        except Exception as error:
            raise LoomError(
                f"Cannot load the embedding model {name} ({error}). Its first use downloads it from "
                "huggingface.co into FASTEMBED_CACHE_PATH: check the network and that folder."
            ) from error

    def documents(self, texts: Sequence[str]) -> Any:
        """One row of unit length for each text."""
        # A batch is padded to its longest text, so like lengths go together.
        distinct = sorted(dict.fromkeys(texts), key=len)
        vectors = dict(zip(distinct, self._model.passage_embed(distinct, batch_size=_BATCH), strict=True))
        matrix = np.array([vectors[text] for text in texts], dtype=np.float32)
        return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)

    def query(self, text: str) -> Any:
        return np.asarray(next(iter(self._model.query_embed(text))), dtype=np.float32)


class VectorIndex:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._blocks: list[Any] = []

    def extend(self, texts: Sequence[str]) -> None:
        if texts:
            self._blocks.append(self._embedder.documents(texts))

    def similarities(self, text: str) -> Any:
        vector = self._embedder.query(text)
        return np.concatenate([block @ vector for block in self._blocks])


def prepare_fastembed() -> Any:
    """fastembed's `TextEmbedding`, with telemetry off and the default model known to it."""
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", ORT_DISABLE_TELEMETRY="1")
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    if all(model["model"] != DEFAULT_MODEL for model in TextEmbedding.list_supported_models()):
        TextEmbedding.add_custom_model(
            DEFAULT_MODEL,
            PoolingType.MEAN,
            normalization=True,
            sources=ModelSource(hf=DEFAULT_MODEL),
            dim=DEFAULT_DIMENSIONS,
        )
    return TextEmbedding
