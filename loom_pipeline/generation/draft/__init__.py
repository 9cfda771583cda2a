"""The draft writer: sessions from seeded rules, with no model and no key."""

from loom_pipeline.generation.draft.writer import DRAFT_VERSION, DraftWriter

__all__ = ["DRAFT_VERSION", "DraftWriter"]
