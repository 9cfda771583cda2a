"""An easy bible as it grows. It takes what is sound of each batch, and says what is wrong with the rest."""

import copy
from dataclasses import dataclass

from pydantic import ValidationError

from loom_pipeline.generation.author.proposals import (
    ProposedBatch,
    ProposedEvent,
    ProposedFact,
    ProposedUnknown,
)
from loom_pipeline.generation.author.setting import Setting
from loom_pipeline.generation.author.wording import date_in, free_name, slug
from loom_pipeline.story.bible import Event, Fact, FactKind, Unknown
from loom_pipeline.story.fact_timeline import FactTimeline
from loom_pipeline.story.parsing.spellings import is_caption
from loom_pipeline.story.statement import LedgerEntry, read_entries

MOST_FACTS_OF_AN_EVENT = 2


@dataclass(frozen=True)
class Stretch:
    """What one batch must fill."""

    first_day: int
    last_day: int
    events: int
    unknowns: int


@dataclass(frozen=True)
class KnownKey:
    about: str
    kind: FactKind
    # The statements whose values still hold.
    held: tuple[LedgerEntry, ...] = ()
    changed_on: int = -1

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(entry.value for entry in self.held)

    def after(self, fact: Fact, event: Event) -> "KnownKey":
        (entry,) = read_entries([event.model_copy(update={"facts": (fact,)})])
        spells = FactTimeline([*self.held, entry._replace(kind=self.kind)]).holding(fact.key)
        return KnownKey(self.about, self.kind, tuple(spell.start for spell in spells), event.day_offset)


class Life:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.events: dict[str, Event] = {}
        # The key that changed last comes last.
        self.keys: dict[str, KnownKey] = {}
        self.unknowns: dict[str, Unknown] = {}
        self._wordings: set[str] = set()

    def with_batch(self, batch: ProposedBatch, stretch: Stretch) -> tuple["Life", list[str]]:
        """A longer life, and a correction for each part of the batch that it left out."""
        life = copy.copy(self)
        life.events, life.keys = dict(self.events), dict(self.keys)
        life.unknowns, life._wordings = dict(self.unknowns), set(self._wordings)
        faults = []
        if len(batch.events) < stretch.events:
            faults.append(f"Write {stretch.events} events, not {len(batch.events)}.")
        # The model's ids may repeat older ones that it was not shown.
        renamed: dict[str, str] = {}
        for event in sorted(batch.events, key=lambda event: event.day)[: stretch.events]:
            faults += [f"Event {event.id}: {fault}" for fault in life._add_event(event, stretch, renamed)]
        for unknown in batch.unknowns[: stretch.unknowns]:
            faults += [f"Unknown {unknown.key}: {fault}" for fault in life._add_unknown(unknown)]
        return life, faults

    def _add_event(self, proposed: ProposedEvent, stretch: Stretch, renamed: dict[str, str]) -> list[str]:
        if fault := self._fault_of_event(proposed, stretch):
            return [fault]
        day, faults = proposed.day, []
        told = min(day + (proposed.told_days_later or 0), self.setting.days)
        causes = [renamed.get(cause, slug(cause)) for cause in dict.fromkeys(proposed.caused_by)]
        earlier = [cause for cause in causes if cause in self.events and self.events[cause].day_offset < day]
        if earlier != causes:
            faults.append("caused_by may name only the ids of events on an earlier day.")
        try:
            event = Event(
                id=free_name(proposed.id, self.events),
                day_offset=day,
                title=proposed.title,
                detail=proposed.detail,
                label=proposed.label or None,
                caused_by=tuple(dict.fromkeys(earlier)),
                told_offset=told if told > day else None,
                precision=proposed.precision,
                who=proposed.who if self.setting.partner else "persona",
                photo=proposed.photo if is_caption(proposed.photo or "") else None,
            )
        except ValidationError as error:
            return [_explain(error)]
        facts = []
        for each in proposed.facts[:MOST_FACTS_OF_AN_EVENT]:
            try:
                facts.append(self._take_fact(each, event))
            except ValueError as error:
                faults.append(f"fact {each.key}: {_explain(error)}")
        renamed[proposed.id] = event.id
        self.events[event.id] = event.model_copy(update={"facts": tuple(facts)})
        self._wordings |= {proposed.title.casefold(), (proposed.label or "").casefold()} - {""}
        return faults

    def _fault_of_event(self, event: ProposedEvent, stretch: Stretch) -> str | None:
        if not stretch.first_day <= event.day <= stretch.last_day:
            return f"its day must be from {stretch.first_day} to {stretch.last_day}."
        if not self._wordings.isdisjoint({event.title.casefold(), (event.label or "").casefold()}):
            return "an earlier event has the same title or label. Say what sets this one apart."
        for text in (event.title, event.detail, event.label or ""):
            if written := date_in(text, self.setting):
                return f'remove "{written}". Only `day` may say when something happens.'
        return None

    def _take_fact(self, proposed: ProposedFact, event: Event) -> Fact:
        key, value = slug(proposed.key), proposed.value
        is_new = key not in self.keys
        known = self.keys.get(key) or KnownKey(proposed.about or "", proposed.kind or "state")
        held = next((each for each in known.values if each.casefold() == value.casefold()), None)
        if is_new and (fault := self._fault_of_topic(key, known.about)):
            raise ValueError(fault)
        if not value:
            raise ValueError("value: String should have at least 1 character.")
        if written := date_in(value, self.setting):
            raise ValueError(f'"{written}" is a date. Choose a value that is none.')
        if proposed.ended != bool(held):
            raise ValueError(
                "it holds that value already." if held else "only a value that it holds can end."
            )
        if known.kind != "list" and known.changed_on == event.day_offset:
            raise ValueError("it changes twice on one day. Give only the new value.")
        fact = Fact(
            key=key,
            value=held or value,
            about=known.about if is_new else None,
            question=(proposed.question or None) if is_new else None,
            kind=known.kind if is_new and known.kind != "state" else None,
            speaker="assistant" if proposed.by_assistant and not self.setting.partner else event.teller,
            ended=proposed.ended,
        )
        self.keys.pop(key, None)
        self.keys[key] = known.after(fact, event)
        return fact

    def _add_unknown(self, proposed: ProposedUnknown) -> list[str]:
        key = slug(proposed.key)
        if fault := self._fault_of_topic(key, proposed.about):
            return [fault]
        values = (fact.value for event in reversed(self.events.values()) for fact in event.facts)
        decoy = next((value for value in values if value.casefold() == proposed.decoy.casefold()), None)
        if decoy is None:
            return ["its decoy must be exactly the value of a fact."]
        try:
            self.unknowns[key] = Unknown(key=key, about=proposed.about, decoy=decoy)
        except ValidationError as error:
            return [_explain(error)]
        return []

    def _fault_of_topic(self, key: str, about: str) -> str | None:
        if not about:
            return "a new key needs an about."
        topics: dict[str, KnownKey | Unknown] = {**self.keys, **self.unknowns}
        for other, topic in topics.items():
            if other == key or topic.about.casefold() == about.casefold():
                use = "which must stay unknown" if other in self.unknowns else "which is a fact"
                return f"this is the topic of {other}, {use}."
        return None


def _explain(error: ValueError) -> str:
    if isinstance(error, ValidationError):
        return " ".join(f"{each['loc'][0]}: {each['msg']}." for each in error.errors())
    return str(error)
