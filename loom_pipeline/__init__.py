"""Loom: long-term conversational memory datasets from a story bible.

The Python API is the names in `__all__`. Every other name and module is internal and may change.
"""

from loom_pipeline.evaluation.memory_system import (
    AnsweringMemory,
    MemoryHit,
    MemorySession,
    MemoryTurn,
    SearchingMemory,
)
from loom_pipeline.version import __version__

__all__ = ["AnsweringMemory", "MemoryHit", "MemorySession", "MemoryTurn", "SearchingMemory", "__version__"]
