"""Medium and hard bibles: code plans the facts of each chapter, and the model fills them with a life."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice

from loom_pipeline.generation.author.asking import Asker
from loom_pipeline.generation.author.blueprint import RECIPES, Blueprint, Slot, draw_blueprint
from loom_pipeline.generation.author.chapter import Chapter, Draft
from loom_pipeline.generation.author.outline import Outline, Taken, Topic, read_outline
from loom_pipeline.generation.author.proposals import FilledBatch, ProposedOutline
from loom_pipeline.generation.author.setting import Setting
from loom_pipeline.generation.author.threads import PlannedKey
from loom_pipeline.generation.author.wording import Secrets, read_people, read_topics
from loom_pipeline.hashing import seeded_random
from loom_pipeline.languages import get_language
from loom_pipeline.languages.value_matching import spelling_key
from loom_pipeline.story.bible import Bible, Event, OtherPerson, Unknown
from loom_pipeline.story.statement import Change

EVENTS_OF_A_BATCH = 20
EVENTS_OF_A_CHAPTER = 60
# Typical of a capable model. A request allows twice as many, up to what every vendor's models can write.
TOKENS_OF_AN_EVENT, TOKENS_OF_A_KEY, TOKENS_OF_AN_OUTLINE = 130, 65, 1200
_MOST_TOKENS = 8000
_SHOWN_EVENTS, _SHOWN_PEOPLE, _SHOWN_TOPICS, _MOST_UNKNOWNS = 20, 20, 80, 12
# As a bible says them, where the pattern's own name would mean nothing to its reader.
_NAMES_OF_PATTERNS = {
    "changes": "state", "anchor": "state", "advice": "state", "detail": "state", "taste": "preference",
    "rests": "dependsOn",
}  # fmt: skip
log = logging.getLogger(__name__)


class PlannedAuthor:
    def __init__(self, asker: Asker, setting: Setting, on_events: Callable[[int], None]) -> None:
        self._asker, self._setting, self._on_events = asker, setting, on_events
        self._draft = Draft()
        self._outlines: list[Outline] = []
        self._people: list[OtherPerson] = []
        self._unknowns: list[Unknown] = []
        self._everyday_topics: list[str] = []

    async def write(self) -> Bible:
        total = self._asker.order.events
        chapters = -(-total // EVENTS_OF_A_CHAPTER)
        for chapter in range(chapters):
            await self._write_chapter(total * chapter // chapters, total * (chapter + 1) // chapters)
        # A topic or a person of one chapter may happen to give a value of another.
        secrets = Secrets(self._setting, self._forgotten())
        return self._setting.as_bible(
            events=tuple(self._events()),
            people=tuple(p.model_copy(update={"summary": secrets.cut_from(p.summary)}) for p in self._people),
            topics=tuple(read_topics(self._everyday_topics, (), secrets)),
            unknowns=tuple(self._unknowns),
        )

    async def _write_chapter(self, done: int, end: int) -> None:
        order, setting = self._asker.order, self._setting
        first = order.days * done // order.events
        blueprint = draw_blueprint(
            RECIPES[order.difficulty],
            numbers=range(done + 1, end + 1),
            days=range(first, max(order.days * end // order.events, first + 1)),
            has_partner=setting.partner is not None,
            draw=seeded_random("blueprint", order.seed, order.premise, setting.persona.name, done),
        )
        outline = await self._ask_for_outline(blueprint)
        self._outlines.append(outline)
        if outline.lost:
            log.warning("%s's story %s", setting.persona.name, _describe_loss(outline))
        values = [value for topic in outline.topics.values() for value in topic.values]
        secrets = Secrets(setting, [*values, *self._forgotten()])
        self._people += read_people(outline.people, self._people, setting, secrets)
        self._everyday_topics = read_topics(outline.everyday_topics, self._everyday_topics, secrets)
        self._unknowns += outline.unknowns[: _MOST_UNKNOWNS - len(self._unknowns)]
        chapter = Chapter(blueprint, outline, secrets)
        while slots := chapter.open_slots(self._draft):
            # An event that was turned down rides along with the next batch, and costs no call of its own.
            fresh = len(slots) - len(self._draft.refusals)
            size = len(self._draft.refusals) + (fresh and -(-fresh // -(-fresh // EVENTS_OF_A_BATCH)))
            longer = await self._ask_for_events(chapter, outline, slots[: min(size, 2 * EVENTS_OF_A_BATCH)])
            self._on_events(len(longer.events) - len(self._draft.events))
            self._draft = longer

    async def _ask_for_outline(self, blueprint: Blueprint) -> Outline:
        topics = [topic for outline in self._outlines for topic in outline.topics.values()]
        named: list[Topic | Unknown] = [*topics, *self._unknowns]
        taken = Taken(
            keys={each.key for each in named},
            abouts={each.about.casefold() for each in named},
            values={spelling_key(value) for topic in topics for value in topic.values},
            forgotten=self._forgotten(),
        )
        return await self._asker.ask(
            "outline",
            ProposedOutline,
            lambda proposed: read_outline(proposed, blueprint, self._setting, taken),
            min(_MOST_TOKENS, 2 * (TOKENS_OF_AN_OUTLINE + TOKENS_OF_A_KEY * len(blueprint.keys))),
            keys=[(key, _days_of_values(key, blueprint.slots)) for key in blueprint.keys],
            arcs=self._outlines[-1].arcs if self._outlines else [],
            used=[topic.about for topic in topics[-_SHOWN_TOPICS:]],
            **self._context(blueprint.slots),
        )

    async def _ask_for_events(self, chapter: Chapter, outline: Outline, slots: list[Slot]) -> Draft:
        def read(batch: FilledBatch) -> tuple[Draft | None, list[str]]:
            longer = chapter.with_batch(self._draft, batch, slots)
            if len(longer.events) > len(self._draft.events):
                return longer, []
            return None, [f"Event {number}: {fault}" for number, fault in longer.refusals.items()]

        return await self._asker.ask(
            "scenes",
            FilledBatch,
            read,
            min(_MOST_TOKENS, 500 + 2 * TOKENS_OF_AN_EVENT * len(slots)),
            arcs=outline.arcs,
            slots=[(slot, chapter.describe(slot), self._draft.refusals.get(slot.number)) for slot in slots],
            silences=sorted(each for each in chapter.silences() if each[0] <= slots[-1].number),
            arrivals=chapter.arrivals(),
            is_last=slots[-1] is chapter.slots[-1],
            **self._context(slots),
        )

    def _context(self, slots: Sequence[Slot]) -> dict[str, object]:
        return {
            "setting": self._setting,
            "language": get_language(self._setting.language).name,
            "first": slots[0],
            "last": slots[-1],
            "people": self._people[-_SHOWN_PEOPLE:],
            "recent": sorted(islice(reversed(self._draft.events.items()), _SHOWN_EVENTS)),
            "unknowns": self._unknowns,
        }

    def _events(self) -> list[Event]:
        return [event for _, event in sorted(self._draft.events.items())]

    def _forgotten(self) -> list[str]:
        topics = (pair for outline in self._outlines for pair in outline.topics.items())
        return [topic.values[0] for key, topic in topics if key.pattern == "forgotten"]


def _describe_loss(outline: Outline) -> str:
    kinds = Counter(_NAMES_OF_PATTERNS.get(key.pattern, key.pattern) for key in outline.lost)
    # The rest of a fault is advice to the model.
    why = next(iter(outline.lost.values())).rstrip(".").rsplit(". ", 1)[0]
    return (
        f"goes without {len(outline.lost)} of its {len(outline.lost) + len(outline.topics)} planned facts "
        f"({', '.join(f'{kind}: {count}' for kind, count in kinds.items())}), which the model got wrong. "
        f"Of the first, {why}. Add such facts to the bible yourself, or choose a more capable --model."
    )


def _days_of_values(key: PlannedKey, slots: Sequence[Slot]) -> list[tuple[int, int, str]]:
    """Each of the key's statements, as its day, its value's number from 1, and what it does."""
    return [
        (slot.day, step.value + 1, "" if step.change is Change.STATED else step.change.value)
        for slot in slots
        for step in slot.steps
        if step.key is key and not step.is_recall
    ]
