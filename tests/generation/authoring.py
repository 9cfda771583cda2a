"""The author of `loom new`, run in this process against the stand-in server."""

import tempfile
from pathlib import Path

from loom_pipeline.generation.author.author import Author
from loom_pipeline.generation.author.bible_text import dump_bible
from loom_pipeline.generation.author.order import make_order
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.loading import parse_bible
from tests.model_server.client import ask

PREMISE = "A joiner opens a shop"


def authored(server, difficulty, events, *, premise=PREMISE, days=None, seed=42):
    """The bible, as the loader reads it back."""
    order = make_order(premise, events, days, 1, seed, difficulty)

    async def write(model):
        with tempfile.TemporaryDirectory() as folder:
            author = Author(order, model, RecordStore(Path(folder)), "stand-in")
            [setting] = await author.invent_cast()
            return await author.write_life(setting)

    return parse_bible(dump_bible(ask(server, write), order, "stand-in"))
