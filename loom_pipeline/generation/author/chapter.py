"""A blueprint's events, as a model words them. Code attaches the facts, so those cannot go wrong."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from loom_pipeline.generation.author.blueprint import Blueprint, Slot
from loom_pipeline.generation.author.outline import Outline
from loom_pipeline.generation.author.proposals import FilledBatch, FilledEvent
from loom_pipeline.generation.author.threads import KINDS, PlannedKey, Step
from loom_pipeline.generation.author.wording import Secrets, free_name, slug
from loom_pipeline.story.bible import Condition, Event, Fact, FactChange
from loom_pipeline.story.fact_timeline import FactTimeline
from loom_pipeline.story.limits import MAX_LINE
from loom_pipeline.story.parsing.spellings import is_caption
from loom_pipeline.story.spell import Ending
from loom_pipeline.story.statement import Change, read_entries

_AS_TYPED: dict[Change, FactChange] = {
    Change.CORRECTED: "corrected",
    Change.FORGOTTEN: "forgotten",
    Change.DISPUTED: "disputed",
    Change.CANCELLED: "cancelled",
    Change.DONE: "done",
}
# Later chats see an event's title, so it may hold only a value that stays true of that event.
_SAFE_IN_A_TITLE = ("changes", "taste", "list", "advice", "anchor", "detail")


@dataclass(frozen=True)
class Draft:
    """The events written so far, by number, and why some others were turned down."""

    events: dict[int, Event] = field(default_factory=dict)
    refusals: dict[int, str] = field(default_factory=dict)


class Chapter:
    def __init__(self, blueprint: Blueprint, outline: Outline, secrets: Secrets) -> None:
        self._topics, self._secrets = outline.topics, secrets
        self.slots = [
            replace(slot, steps=[step for step in slot.steps if step.key in self._topics])
            for slot in blueprint.slots
        ]
        self._described: set[PlannedKey] = set()
        self._blanks = {slot.number: self._blank_event(slot) for slot in self.slots}
        self._timeline = FactTimeline(read_entries(self._blanks.values()))

    def open_slots(self, draft: Draft) -> list[Slot]:
        return [slot for slot in self.slots if slot.number not in draft.events]

    def silences(self) -> Iterator[tuple[int, str]]:
        """The topics that no event may touch, each with the number of the event from which that holds."""
        for topic in self._topics.values():
            spells = self._timeline.spells(topic.key)
            if spells and spells[-1].ending in (Ending.LAPSED, Ending.FORGOTTEN) and spells[-1].end:
                yield int(spells[-1].end.event_id), topic.about
            elif spells and (not spells[-1].is_said or topic.key in self._timeline.disputed):
                yield int(spells[-1].began_by.event_id), topic.about

    def arrivals(self) -> dict[str, int]:
        """The number of the event that introduces each person who is a value."""
        steps = ((slot, step) for slot in self.slots for step in slot.steps if step.key.pattern == "person")
        return {self._topics[step.key].values[step.value]: slot.number for slot, step in steps}

    def describe(self, slot: Slot) -> list[dict[str, object]]:
        """What the prompt says of each of an event's steps. The weightiest comes first."""
        described: list[dict[str, object]] = []
        for step in sorted(slot.steps, key=_weight):
            topic, base = self._topics[step.key], step.key.base and self._topics[step.key.base]
            earlier = [spell for spell in self._timeline.spells(topic.key) if spell.since < slot.day]
            described.append(
                {
                    "what": "recalled" if step.is_recall else step.change.value,
                    "pattern": step.key.pattern,
                    "about": topic.about,
                    "value": topic.values[step.value] if topic.values else "",
                    "first": topic.values[0] if topic.values else "",
                    "before": earlier[-1] if earlier else None,
                    "base_about": base and base.about,
                    "base_value": base and base.values[step.key.base_value],
                    "days_ahead": step.due_day and step.due_day - slot.day,
                }
            )
        return described

    def with_batch(self, draft: Draft, batch: FilledBatch, slots: Sequence[Slot]) -> Draft:
        events, refusals = dict(draft.events), {}
        filled = {event.number: event for event in batch.events}
        if filled.keys().isdisjoint(slot.number for slot in slots) and len(batch.events) == len(slots):
            # The model numbered them afresh.
            filled = {slot.number: event for slot, event in zip(slots, batch.events, strict=True)}
        by_id = {event.id: event for event in events.values()}
        wordings = {text.casefold() for event in events.values() for text in (event.title, event.label or "")}
        for slot in slots:
            proposed = filled.get(slot.number)
            if fault := self._fault(proposed, slot, wordings):
                refusals[slot.number] = fault
            elif proposed:
                event = events[slot.number] = self._event(proposed, slot, events, by_id, wordings)
                by_id[event.id] = event
                wordings |= {event.title.casefold(), (event.label or "").casefold()}
        return Draft(events, refusals)

    def _fault(self, proposed: FilledEvent | None, slot: Slot, wordings: Collection[str]) -> str | None:
        """Only a title cannot be mended: any other field can go."""
        if proposed is None or not 0 < len(proposed.title) <= MAX_LINE:
            return "It was missing, or had no short title."
        if proposed.title.casefold() in wordings:
            return "Another event has the same title. Say what sets this one apart."
        if given := self._secrets.found_in(proposed.title, self._sayable(slot)):
            return f'Its title held "{given}". Word it without any value or date.'
        return None

    def _event(
        self,
        proposed: FilledEvent,
        slot: Slot,
        events: dict[int, Event],
        by_id: dict[str, Event],
        wordings: set[str],
    ) -> Event:
        causes = [
            events.get(int(cause)) if cause.isdecimal() and len(cause) < 10 else by_id.get(slug(cause))
            for cause in proposed.caused_by
        ]
        earlier = dict.fromkeys(cause.id for cause in causes if cause and cause.day_offset < slot.day)
        label, photo = self._line(proposed.label), self._line(proposed.photo)
        # An amount counts towards a month, and a plan is done on a day, only if the chat dates it closely.
        is_exact = any(step.key.pattern == "amount" or step.change is Change.DONE for step in slot.steps)
        return self._blanks[slot.number].model_copy(
            update={
                "id": free_name(proposed.id or proposed.title, by_id),
                "title": proposed.title,
                "detail": self._secrets.cut_from(proposed.detail[:MAX_LINE], self._sayable(slot)),
                "label": label if label and label.casefold() not in wordings else None,
                "caused_by": tuple(earlier),
                "precision": "day" if is_exact else proposed.precision,
                "photo": photo,
            }
        )

    def _line(self, text: str) -> str | None:
        return (
            text if is_caption(text) and len(text) <= MAX_LINE and not self._secrets.found_in(text) else None
        )

    def _sayable(self, slot: Slot) -> set[str]:
        """The people who have been introduced, and those of its own values that stay true."""
        steps = [step for step in slot.steps if step.key.pattern in _SAFE_IN_A_TITLE and not step.is_recall]
        for other in self.slots:
            if other is slot or (other.number < slot.number and other.told_day <= slot.told_day):
                steps += [step for step in other.steps if step.key.pattern == "person"]
        return {self._topics[step.key].values[step.value] for step in steps}

    def _blank_event(self, slot: Slot) -> Event:
        return Event(
            id=str(slot.number),
            day_offset=slot.day,
            title="?",
            told_offset=slot.told_day if slot.told_day > slot.day else None,
            who="partner" if slot.is_partners else "persona",
            facts=tuple(self._fact(step) for step in sorted(slot.steps, key=_weight) if not step.is_recall),
            recalls=tuple(self._topics[step.key].key for step in slot.steps if step.is_recall),
        )

    def _fact(self, step: Step) -> Fact:
        key, topic = step.key, self._topics[step.key]
        base = key.base and self._topics[key.base]
        is_first = key not in self._described
        self._described.add(key)
        return Fact(
            key=topic.key,
            value=topic.values[step.value] if topic.values and step.change.gives_value else "",
            about=topic.about if is_first else None,
            question=topic.question if is_first and topic.question else None,
            kind=KINDS.get(key.pattern) if is_first else None,
            speaker="assistant" if key.is_partners or key.pattern == "advice" else "user",
            ended=step.change is Change.ENDED,
            change=_AS_TYPED.get(step.change),
            depends_on=base.key if base and key.pattern == "rests" else None,
            condition=Condition(key=base.key, value=base.values[key.base_value])
            if base and step.change is Change.RULE
            else None,
            due_offset=step.due_day,
        )


def _weight(step: Step) -> int:
    """An event is built round its first step. A dispute or a memory must not be what it is about."""
    if step.is_recall or step.key.pattern == "disputed":
        return 3
    if step.key.pattern == "anchor" or step.change is Change.DONE:
        return 0
    return 1 if step.key.pattern in ("changes", "person", "amount", "list", "corrected") else 2
