"""Loom: long-term conversational memory datasets from a story bible.

The Python API is the names in `__all__`. Every other name and module is internal and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from loom_pipeline.errors import LoomError
from loom_pipeline.evaluation.memory_system import (
    AnsweringMemory,
    MemoryHit,
    MemorySession,
    MemoryTurn,
    SearchingMemory,
)
from loom_pipeline.version import __version__

__all__ = [
    "AnsweringMemory",
    "Comparison",
    "Dataset",
    "LoomError",
    "MemoryHit",
    "MemorySession",
    "MemoryTurn",
    "Model",
    "Question",
    "Run",
    "SearchingMemory",
    "__version__",
    "compare",
    "evaluate",
    "load",
    "reward",
    "score",
]

if TYPE_CHECKING:
    from loom_pipeline.evaluation.api import (
        Comparison,
        Dataset,
        Model,
        Question,
        Run,
        compare,
        evaluate,
        load,
        reward,
        score,
    )
else:

    def __getattr__(name: str) -> object:
        """Every command imports this package, and most need none of the evaluation code."""
        if name in __all__:
            return getattr(import_module("loom_pipeline.evaluation.api"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
