"""The calls: a cast, then for each person arcs and batches of events. No prompt grows with the story."""

import string
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import TypeVar

from pydantic import BaseModel

from loom_pipeline.errors import InvalidReply
from loom_pipeline.generation.author.cast import read_cast
from loom_pipeline.generation.author.life import KnownKey, Life, Setting, Stretch
from loom_pipeline.generation.author.order import Order
from loom_pipeline.generation.author.proposals import ProposedArcs, ProposedBatch, ProposedCast
from loom_pipeline.hashing import digest, seeded_random
from loom_pipeline.languages import get_language, language_codes
from loom_pipeline.languages.calendar_names import MONTHS
from loom_pipeline.providers.protocol import ChatModel, Message, Request
from loom_pipeline.providers.reply_cache import paying_once
from loom_pipeline.providers.structured import ask_json
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.bible import Bible
from loom_pipeline.templates import render_prompt

PEOPLE_OF_A_BATCH = 10
EVENTS_OF_A_BATCH = 12
EVENTS_OF_A_CHAPTER = 48
# Typical of a capable model. A request allows twice as many.
TOKENS_OF_AN_EVENT = 190
_PROMPT_TOKENS = 2600

_SHOWN_PEOPLE, _SHOWN_EVENTS, _SHOWN_MEMBERS = 20, 12, 5
_SHOWN_RECENT_KEYS, _SHOWN_OLDER_KEYS = 14, 6
_MOST_UNKNOWNS, _MOST_ARCS, _LONGEST_ARC = 8, 6, 500
_PACKAGE = "loom_pipeline.generation.author"

ShapeT = TypeVar("ShapeT", bound=BaseModel)
ResultT = TypeVar("ResultT")


class Author:
    def __init__(self, order: Order, model: ChatModel, store: RecordStore, model_name: str) -> None:
        self.events_written = 0
        self._order = order
        self._model = model
        self._store = store
        self._model_name = model_name

    async def invent_cast(self) -> list[Setting]:
        cast: list[Setting] = []
        while len(cast) < self._order.count:
            cast += await self._invent_people(cast, min(PEOPLE_OF_A_BATCH, self._order.count - len(cast)))
        return cast

    async def write_life(self, setting: Setting) -> Bible:
        life = Life(setting)
        arcs: list[str] = []
        chapter_end = 0
        while len(life.events) < self._order.events:
            if len(life.events) >= chapter_end:
                chapter_end = min(len(life.events) + EVENTS_OF_A_CHAPTER, self._order.events)
                arcs = await self._plan_arcs(life, arcs, chapter_end)
            longer = await self._write_batch(life, arcs, chapter_end)
            self.events_written += len(longer.events) - len(life.events)
            life = longer
        return life.as_bible()

    async def _invent_people(self, earlier: Sequence[Setting], wanted: int) -> list[Setting]:
        # Left alone, a model gives the same few names for every premise and seed.
        initials = seeded_random("initials", self._order.seed, len(earlier)).sample(
            string.ascii_uppercase, wanted
        )
        return await self._ask(
            "cast",
            ProposedCast,
            lambda cast: read_cast(cast, self._order, earlier, wanted),
            max_tokens=300 + 350 * wanted,
            wanted=wanted,
            earlier=earlier[-_SHOWN_PEOPLE:],
            initials=initials,
            languages={code: get_language(code).name for code in language_codes()},
        )

    async def _plan_arcs(self, life: Life, earlier: list[str], chapter_end: int) -> list[str]:
        def read(proposed: ProposedArcs) -> tuple[list[str], list[str]]:
            arcs = [arc[:_LONGEST_ARC] for arc in proposed.arcs if arc][:_MOST_ARCS]
            return arcs, [] if arcs else ["Write three to five arcs."]

        stretch = self._stretch(life, chapter_end - len(life.events))
        return await self._ask(
            "arcs", ProposedArcs, read, max_tokens=1200, arcs=earlier, **self._context(life, stretch)
        )

    async def _write_batch(self, life: Life, arcs: list[str], chapter_end: int) -> Life:
        left = chapter_end - len(life.events)
        batches = -(-left // EVENTS_OF_A_BATCH)
        stretch = self._stretch(life, -(-left // batches))

        def read(batch: ProposedBatch) -> tuple[Life | None, list[str]]:
            longer, faults = life.with_batch(batch, stretch)
            return (longer if len(longer.events) > len(life.events) else None), faults

        max_tokens = 500 + 2 * TOKENS_OF_AN_EVENT * stretch.events
        context = self._context(life, stretch)
        return await self._ask(
            "events", ProposedBatch, read, max_tokens, arcs=arcs, batches_left=batches, **context
        )

    def _stretch(self, life: Life, events: int) -> Stretch:
        """Each batch gets its share of the days, so that the story ends where it should."""
        done, total, days = len(life.events), self._order.events, self._order.days
        latest = next(reversed(life.events.values())).day_offset if life.events else 0
        first = max(days * done // total, latest)
        last = max(days * (done + events) // total - 1, first)
        unknowns_due = -(-_MOST_UNKNOWNS * (done + events) // total) - len(life.unknowns)
        return Stretch(first, last, events, unknowns=min(2, unknowns_due))

    def _context(self, life: Life, stretch: Stretch) -> dict[str, object]:
        setting = life.setting
        keys = list(life.keys.items())
        older = keys[:-_SHOWN_RECENT_KEYS]
        revisited = seeded_random(self._order.seed, len(life.events)).sample(
            older, min(len(older), _SHOWN_OLDER_KEYS)
        )
        # The seasons, without any date that could be copied.
        step = max(30, (stretch.last_day - stretch.first_day) // 11)
        days = range(stretch.first_day, stretch.last_day + 1, step)
        return {
            "setting": setting,
            "language": get_language(setting.language).name,
            "stretch": stretch,
            "months": [(day, MONTHS[(setting.start + timedelta(days=day)).month - 1]) for day in days],
            "recent": list(life.events.values())[-_SHOWN_EVENTS:],
            "keys": [(key, known, _held(known)) for key, known in revisited + keys[-_SHOWN_RECENT_KEYS:]],
            "unknowns": list(life.unknowns.values()),
        }

    async def _ask(
        self,
        purpose: str,
        shape: type[ShapeT],
        read: Callable[[ShapeT], tuple[ResultT | None, list[str]]],
        max_tokens: int,
        **values: object,
    ) -> ResultT:
        """Re-ask about faults, then keep what is sound of the best try."""
        system = render_prompt(_PACKAGE, f"{purpose}_rules.jinja")
        text = render_prompt(_PACKAGE, f"{purpose}.jinja", premise=self._order.premise, **values)
        request = Request(purpose, system, (Message("user", text),), max_tokens, temperature=1.0)
        with paying_once(self._model, self._store, digest(self._model_name, self._order, text)) as model:
            result, faults = read(await ask_json(model, request, shape, lambda reply: read(reply)[1]))
            if not result:
                raise InvalidReply(
                    f"The model wrote no usable {purpose} in three tries: {' '.join(faults[:2])} "
                    "Run the command again to go on from here, or choose a more capable --model."
                )
            return result


def estimate_tokens(order: Order) -> tuple[int, int]:
    calls = -(-order.events // EVENTS_OF_A_BATCH) - (-order.events // EVENTS_OF_A_CHAPTER)
    return order.count * calls * _PROMPT_TOKENS, order.count * (500 + order.events * TOKENS_OF_AN_EVENT)


def _held(known: KnownKey) -> str:
    return " | ".join(known.values[-_SHOWN_MEMBERS:]) or "(ended)"
