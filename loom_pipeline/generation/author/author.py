"""The calls of `loom new`: a cast, and then a life for each person. No prompt grows with the story."""

import logging
import string
from collections.abc import Sequence

from loom_pipeline.generation.author import free_author, planned_author
from loom_pipeline.generation.author.asking import Asker
from loom_pipeline.generation.author.blueprint import RECIPES
from loom_pipeline.generation.author.cast import read_cast
from loom_pipeline.generation.author.free_author import FreeAuthor
from loom_pipeline.generation.author.order import Order
from loom_pipeline.generation.author.planned_author import PlannedAuthor
from loom_pipeline.generation.author.proposals import ProposedCast
from loom_pipeline.generation.author.setting import Setting
from loom_pipeline.hashing import seeded_random
from loom_pipeline.languages import get_language, language_codes
from loom_pipeline.providers.protocol import ChatModel
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.bible import Bible

PEOPLE_OF_A_BATCH = 10
_SHOWN_PEOPLE = 20
_PROMPT_TOKENS = 2600
log = logging.getLogger(__name__)


class Author:
    def __init__(self, order: Order, model: ChatModel, store: RecordStore, model_name: str) -> None:
        self.events_written = 0
        self._order = order
        self._asker = Asker(order, model, store, model_name)

    async def invent_cast(self) -> list[Setting]:
        cast: list[Setting] = []
        while len(cast) < self._order.count:
            cast += await self._invent_people(cast, min(PEOPLE_OF_A_BATCH, self._order.count - len(cast)))
        return cast

    async def write_life(self, setting: Setting) -> Bible:
        free = FreeAuthor(self._asker, setting, self._count_events)
        if self._order.difficulty == "easy":
            return await free.with_people_and_topics(await free.write())
        # The first release had no difficulties: its runs are easy ones, and its command now means medium.
        if self._order.difficulty == "medium" and await free.was_begun():
            log.warning(
                "%s's story was begun as an easy one, and stays easy. For a medium one, use another --out.",
                setting.persona.name,
            )
            return await free.write()
        return await PlannedAuthor(self._asker, setting, self._count_events).write()

    def _count_events(self, events: int) -> None:
        self.events_written += events

    async def _invent_people(self, earlier: Sequence[Setting], wanted: int) -> list[Setting]:
        # Left alone, a model gives the same few names for every premise and seed.
        initials = seeded_random("initials", self._order.seed, len(earlier)).sample(
            string.ascii_uppercase, wanted
        )
        return await self._asker.ask(
            "cast",
            ProposedCast,
            lambda cast: read_cast(cast, self._order, earlier, wanted),
            max_tokens=300 + 350 * wanted,
            wanted=wanted,
            earlier=earlier[-_SHOWN_PEOPLE:],
            initials=initials,
            languages={code: get_language(code).name for code in language_codes()},
        )


def estimate_calls(order: Order) -> tuple[int, int, int]:
    """How many, the tokens of all prompts, and those of all replies."""
    way = free_author if order.difficulty == "easy" else planned_author
    chapters = -(-order.events // way.EVENTS_OF_A_CHAPTER)
    calls = 1 + chapters - (-order.events // way.EVENTS_OF_A_BATCH)
    written = 500.0 + order.events * way.TOKENS_OF_AN_EVENT
    if recipe := RECIPES.get(order.difficulty):
        # A key comes up about twice.
        keys = order.events * recipe.steps_per_event / 2
        written += chapters * planned_author.TOKENS_OF_AN_OUTLINE + keys * planned_author.TOKENS_OF_A_KEY
    return order.count * calls, order.count * calls * _PROMPT_TOKENS, order.count * round(written)
