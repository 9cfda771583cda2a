"""One question to the authoring model, paid for once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel

from loom_pipeline.errors import InvalidReply
from loom_pipeline.generation.author.order import Order
from loom_pipeline.hashing import digest
from loom_pipeline.providers.protocol import ChatModel, Message, Request
from loom_pipeline.providers.reply_cache import paying_once
from loom_pipeline.providers.structured import ask_json
from loom_pipeline.storage import RecordStore
from loom_pipeline.templates import render_prompt

ShapeT = TypeVar("ShapeT", bound=BaseModel)
ResultT = TypeVar("ResultT")


@dataclass(frozen=True)
class Asker:
    order: Order
    # Without one, only stored replies are given, and a missing one raises NotCached.
    model: ChatModel | None
    store: RecordStore
    model_name: str

    async def ask(
        self,
        purpose: str,
        shape: type[ShapeT],
        read: Callable[[ShapeT], tuple[ResultT | None, list[str]]],
        max_tokens: int,
        **values: object,
    ) -> ResultT:
        """Re-ask about faults, then keep what is sound of the best try."""
        system = render_prompt(__package__, f"{purpose}_rules.jinja")
        text = render_prompt(__package__, f"{purpose}.jinja", premise=self.order.premise, **values)
        request = Request(purpose, system, (Message("user", text),), max_tokens, temperature=1.0)
        scope = digest(self.model_name, self.order.identity, text)
        with paying_once(self.model, self.store, scope) as model:
            result, faults = read(await ask_json(model, request, shape, lambda reply: read(reply)[1]))
            if not result:
                raise InvalidReply(
                    f"The model wrote no usable {purpose} in three tries: {' '.join(faults[:2])} "
                    "Run the command again to go on from here, or choose a more capable --model."
                )
            return result
