"""Asking a model about many questions in a few calls, with each answer stored on its own."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, JsonValue, create_model

from loom_pipeline.hashing import digest
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.questions.asking import Asker, gather_all
from loom_pipeline.story.session import Record

ITEMS_PER_CALL = 40
_CHARACTERS_PER_CALL = 40_000
_TOKENS_PER_REPLY = 300
_KIND = "certification"


class Numbered(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    item: int


ReplyT = TypeVar("ReplyT", bound=Numbered)


@dataclass(frozen=True)
class Item:
    task: Mapping[str, object]
    # No item shares a request with one that `reveals` any of its `secrets`.
    secrets: frozenset[str] = frozenset()
    reveals: frozenset[str] = frozenset()


class _Stored(Record):
    reply: dict[str, JsonValue]
    call: str
    usage: Usage


class StoredAnswers(Generic[ReplyT]):
    def __init__(self, asker: Asker, purpose: str, shape: type[ReplyT], tokens_per_item: int) -> None:
        self._asker, self._purpose, self._shape = asker, purpose, shape
        self._tokens_per_item = tokens_per_item
        self._replies = create_model("Replies", replies=(list[shape], ...))  # type: ignore[valid-type]
        self._calls: dict[str, Usage] = {}

    @property
    def usage(self) -> Usage:
        return sum((self._calls[call] for call in sorted(self._calls)), Usage())

    async def get(self, items: Mapping[str, Item], context: Mapping[str, object]) -> dict[str, ReplyT]:
        """By the keys of `items`. One that got no valid reply is left out."""
        store, scope = self._asker.store, self._asker.scope
        keys = {name: digest(self._purpose, scope, context, item.task) for name, item in items.items()}
        known = {key: stored for key in set(keys.values()) if (stored := store.get(_KIND, key, _Stored))}
        new = {
            key: items[name]
            for name, key in sorted(keys.items(), key=lambda each: each[1])
            if key not in known
        }
        for answered in await gather_all(self._ask(batch, context) for batch in _batches(new)):
            known |= answered
        self._calls |= {stored.call: stored.usage for stored in known.values()}
        return {name: self._shape(**known[key].reply) for name, key in keys.items() if key in known}

    async def _ask(self, batch: dict[str, Item], context: Mapping[str, object]) -> dict[str, _Stored]:
        keys = dict(enumerate(batch, 1))
        task = {**context, "items": [{"item": number, **batch[key].task} for number, key in keys.items()]}
        max_tokens = _TOKENS_PER_REPLY + self._tokens_per_item * len(batch)
        reply, usage = await self._asker.ask(self._purpose, task, self._replies, max_tokens, _missing(keys))
        call = digest(self._purpose, task)
        self._calls[call] = usage
        answered = {}
        for each in _replies_in(reply):
            if key := keys.get(each.item):
                answered[key] = _Stored(reply=each.model_dump(mode="json"), call=call, usage=usage)
                self._asker.store.put(_KIND, key, answered[key])
        return answered


@dataclass
class _Batch:
    items: dict[str, Item] = field(default_factory=dict)
    secrets: set[str] = field(default_factory=set)
    reveals: set[str] = field(default_factory=set)
    size: int = 0

    def takes(self, item: Item) -> bool:
        return item.secrets.isdisjoint(self.reveals) and item.reveals.isdisjoint(self.secrets)


def _batches(items: Mapping[str, Item]) -> list[dict[str, Item]]:
    """Each item joins the first batch that has room, and in which no answer would leak either way."""
    batches: list[_Batch] = []
    unfilled: list[_Batch] = []
    for key, item in items.items():
        batch = next((batch for batch in unfilled if batch.takes(item)), None)
        if batch is None:
            batches.append(batch := _Batch())
            unfilled.append(batch)
        batch.items[key] = item
        batch.secrets |= item.secrets
        batch.reveals |= item.reveals
        batch.size += len(str(item.task))
        if len(batch.items) >= ITEMS_PER_CALL or batch.size >= _CHARACTERS_PER_CALL:
            unfilled.remove(batch)
    return [batch.items for batch in batches]


def _replies_in(reply: BaseModel | None) -> list[Numbered]:
    return list(getattr(reply, "replies", ()))


def _missing(numbers: Iterable[int]) -> Callable[[BaseModel], list[str]]:
    def check(reply: BaseModel) -> list[str]:
        given = {each.item for each in _replies_in(reply)}
        return [f"Item {number} has no reply." for number in numbers if number not in given]

    return check
