"""Calls to the model on behalf of questions: stored, counted, and made side by side."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel

from loom_pipeline.errors import InvalidReply
from loom_pipeline.providers.protocol import ChatModel, Message, Request, Usage
from loom_pipeline.providers.reply_cache import CachedModel
from loom_pipeline.providers.structured import ask_json
from loom_pipeline.storage import RecordStore
from loom_pipeline.templates import render_prompt

ShapeT = TypeVar("ShapeT", bound=BaseModel)
ResultT = TypeVar("ResultT")


class Asker:
    def __init__(self, model: ChatModel, store: RecordStore, scope: str) -> None:
        self._model = model
        self.store = store
        self.scope = scope
        # Requests that the next run makes again.
        self.unanswered = 0

    async def ask(
        self,
        purpose: str,
        task: object,
        shape: type[ShapeT],
        max_tokens: int,
        check: Callable[[ShapeT], Sequence[str]] | None = None,
    ) -> tuple[ShapeT | None, Usage]:
        """The reply, or None if the model cannot give a valid one, and what it cost when first made."""
        model = CachedModel(self._model, self.store, self.scope)
        # As JSON, nothing that a speaker says can pass for part of the prompt.
        message = Message("user", json.dumps(task, ensure_ascii=False))
        request = Request(
            purpose, render_prompt("loom_pipeline.questions", f"{purpose}.jinja"), (message,), max_tokens
        )
        reply = None
        with suppress(InvalidReply):
            reply = await ask_json(model, request, shape, check, reasks=1)
        if reply is None or (check and check(reply)):
            self.unanswered += 1
            model.set_aside()
        return reply, model.usage


async def gather_all(calls: Iterable[Awaitable[ResultT]]) -> list[ResultT]:
    """Raises the first error only when every call has ended, so that all that was paid for is stored."""
    results = []
    for outcome in await asyncio.gather(*calls, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
        results.append(outcome)
    return results
