"""Easy bibles: the model chooses the facts as it writes the events.

A stopped run finds its replies by their requests, so these prompts and corrections must keep their wording.
"""

from collections.abc import Callable
from dataclasses import replace

from loom_pipeline.generation.author.asking import Asker
from loom_pipeline.generation.author.free_life import KnownKey, Life, Stretch
from loom_pipeline.generation.author.proposals import ProposedArcs, ProposedBatch, ProposedCircle
from loom_pipeline.generation.author.setting import Setting
from loom_pipeline.generation.author.wording import Secrets, read_people, read_topics
from loom_pipeline.hashing import seeded_random
from loom_pipeline.languages import get_language
from loom_pipeline.providers.reply_cache import NotCached
from loom_pipeline.story.bible import Bible

EVENTS_OF_A_BATCH = 12
EVENTS_OF_A_CHAPTER = 48
# Typical of a capable model. A request allows twice as many.
TOKENS_OF_AN_EVENT = 190

_SHOWN_EVENTS, _SHOWN_MEMBERS = 12, 5
_SHOWN_RECENT_KEYS, _SHOWN_OLDER_KEYS = 14, 6
_MOST_UNKNOWNS, _MOST_ARCS, _LONGEST_ARC = 8, 6, 500


class FreeAuthor:
    def __init__(self, asker: Asker, setting: Setting, on_events: Callable[[int], None]) -> None:
        self._asker, self._order, self._setting, self._on_events = asker, asker.order, setting, on_events

    async def write(self) -> Bible:
        life = Life(self._setting)
        arcs: list[str] = []
        chapter_end = 0
        while len(life.events) < self._order.events:
            if len(life.events) >= chapter_end:
                chapter_end = min(len(life.events) + EVENTS_OF_A_CHAPTER, self._order.events)
                arcs = await self._plan_arcs(life, arcs, chapter_end)
            longer = await self._write_batch(life, arcs, chapter_end)
            self._on_events(len(longer.events) - len(life.events))
            life = longer
        return self._setting.as_bible(
            events=tuple(life.events.values()), unknowns=tuple(life.unknowns.values())
        )

    async def was_begun(self) -> bool:
        """Whether the store holds this life's first arcs."""
        from_store = FreeAuthor(replace(self._asker, model=None), self._setting, self._on_events)
        try:
            await from_store._plan_arcs(Life(self._setting), [], min(EVENTS_OF_A_CHAPTER, self._order.events))
        except NotCached:
            return False
        return True

    async def with_people_and_topics(self, bible: Bible) -> Bible:
        step = -(-len(bible.events) // EVENTS_OF_A_CHAPTER)
        circle = await self._asker.ask(
            "circle",
            ProposedCircle,
            lambda circle: (circle, []),
            max_tokens=1500,
            setting=self._setting,
            language=get_language(bible.language).name,
            recent=list(enumerate(bible.events, 1))[::step],
        )
        secrets = Secrets(self._setting, (fact.value for event in bible.events for fact in event.facts))
        people = read_people(circle.people, (), self._setting, secrets)
        topics = read_topics(circle.topics, (), secrets)
        return bible.model_copy(update={"people": tuple(people), "topics": tuple(topics)})

    async def _plan_arcs(self, life: Life, earlier: list[str], chapter_end: int) -> list[str]:
        def read(proposed: ProposedArcs) -> tuple[list[str], list[str]]:
            arcs = [arc[:_LONGEST_ARC] for arc in proposed.arcs if arc][:_MOST_ARCS]
            return arcs, [] if arcs else ["Write three to five arcs."]

        stretch = self._stretch(life, chapter_end - len(life.events))
        return await self._asker.ask(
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
        return await self._asker.ask(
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
        step = max(30, (stretch.last_day - stretch.first_day) // 11)
        days = range(stretch.first_day, stretch.last_day + 1, step)
        return {
            "setting": setting,
            "language": get_language(setting.language).name,
            "stretch": stretch,
            "months": [(day, setting.month_of(day)) for day in days],
            "recent": list(life.events.values())[-_SHOWN_EVENTS:],
            "keys": [(key, known, _held(known)) for key, known in revisited + keys[-_SHOWN_RECENT_KEYS:]],
            "unknowns": list(life.unknowns.values()),
        }


def _held(known: KnownKey) -> str:
    return " | ".join(known.values[-_SHOWN_MEMBERS:]) or "(ended)"
