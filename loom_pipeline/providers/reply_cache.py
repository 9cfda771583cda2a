"""The reply cache, so that an interrupted or repeated step never pays twice."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from weakref import WeakValueDictionary

from loom_pipeline.errors import InvalidReply, LoomError
from loom_pipeline.hashing import digest
from loom_pipeline.providers.protocol import ChatModel, Reply, Request, RequestFailed, Usage
from loom_pipeline.storage import RecordStore
from loom_pipeline.thoughts import split_thoughts

KIND = "replies"
_asking: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()


class NotCached(LoomError):
    """A reply is needed that was never stored, and no model may be called."""


class CachedModel:
    """Answers from the store when it can. `scope` holds whatever else should make a reply differ."""

    def __init__(self, model: ChatModel | None, store: RecordStore, scope: str = "") -> None:
        # What the replies given so far cost when they were made, cached or new, with the failed requests.
        self.usage = Usage()
        self.last_reply: Reply | None = None
        self._model = model
        self._store = store
        self._scope = scope
        self._given: dict[str, Reply] = {}

    async def complete(self, request: Request) -> Reply:
        key = digest(self._scope, vars(request))
        # Equal requests made at once share one call, and so get the reply that a rerun will find.
        async with _asking.setdefault(self._store.path(KIND, key), asyncio.Lock()):
            reply = self._cached(key) or await self._ask(key, request)
        self.usage += reply.usage
        self.last_reply = self._given[key] = reply
        return reply

    def set_aside(self) -> None:
        """Keep the replies given so far, since they were paid for, but never give them again."""
        for key, reply in self._given.items():
            self._store.put("refused", digest(key, reply.text), reply)
            self._store.path(KIND, key).unlink(missing_ok=True)

    def _cached(self, key: str) -> Reply | None:
        reply = self._store.get(KIND, key, Reply)
        if reply is None or reply.reasoning:
            return reply
        # Earlier versions cached a reply with its thoughts still in the text.
        thoughts, text = split_thoughts(reply.text)
        return reply.model_copy(update={"text": text, "reasoning": thoughts})

    async def _ask(self, key: str, request: Request) -> Reply:
        if self._model is None:
            raise NotCached(
                f"No reply is stored for a {request.purpose} request, and this run may not call a model."
            )
        try:
            reply = await self._model.complete(request)
        except RequestFailed as failure:
            self.usage += failure.usage
            raise
        self._store.put(KIND, key, reply)
        return reply


@contextmanager
def paying_once(model: ChatModel | None, store: RecordStore, scope: str) -> Iterator[CachedModel]:
    """An interrupted step gets its stored replies back. One that ended in nonsense starts afresh."""
    cached = CachedModel(model, store, scope)
    try:
        yield cached
    except InvalidReply:
        cached.set_aside()
        raise
