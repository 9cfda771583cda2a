"""Stored replies for one step of work."""

from collections.abc import Iterator
from contextlib import contextmanager

from loom_pipeline.errors import InvalidReply
from loom_pipeline.providers.protocol import ChatModel
from loom_pipeline.providers.remembered import RememberedModel
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.session import Record


class _Refusals(Record):
    count: int = 0


@contextmanager
def paying_once(model: ChatModel | None, store: RecordStore, step: str) -> Iterator[RememberedModel]:
    """An interrupted step gets its stored replies back. One that ended in nonsense starts afresh."""
    refusals = store.get("refusals", step, _Refusals) or _Refusals()
    try:
        yield RememberedModel(model, store, scope=f"{step}/{refusals.count}")
    except InvalidReply:
        store.put("refusals", step, _Refusals(count=refusals.count + 1))
        raise
