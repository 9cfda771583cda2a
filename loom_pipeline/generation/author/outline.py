"""A blueprint's keys, once a model has said what each is about and which values it takes."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from loom_pipeline.generation.author.blueprint import Blueprint
from loom_pipeline.generation.author.proposals import FilledKey, ProposedOther, ProposedOutline
from loom_pipeline.generation.author.setting import Setting
from loom_pipeline.generation.author.threads import PlannedKey
from loom_pipeline.generation.author.wording import Secrets, date_in, free_name
from loom_pipeline.languages import get_language
from loom_pipeline.languages.value_matching import spelling_key
from loom_pipeline.story.amounts import read_amount
from loom_pipeline.story.bible import Unknown
from loom_pipeline.story.limits import MAX_LINE, MAX_NAME

# A re-ask costs a whole outline. Losing this share of its keys costs less, unless a pattern goes with them.
_TOLERATED_LOSS = 0.08
_MOST_ARCS, _LONGEST_ARC, _MOST_UNKNOWNS = 8, 1200, 4


@dataclass(frozen=True)
class Topic:
    key: str
    about: str
    question: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Outline:
    arcs: list[str]
    topics: dict[PlannedKey, Topic]
    people: list[ProposedOther]
    unknowns: list[Unknown]
    everyday_topics: list[str]
    # The planned keys that the story goes without, each with the reason.
    lost: dict[PlannedKey, str]


@dataclass(frozen=True)
class Taken:
    """What earlier chapters have used."""

    keys: Collection[str]
    abouts: Collection[str]
    values: Collection[tuple[str, ...]]
    # The values that nothing may give any more.
    forgotten: Sequence[str]


def read_outline(
    proposed: ProposedOutline, blueprint: Blueprint, setting: Setting, taken: Taken
) -> tuple[Outline | None, list[str]]:
    """What is sound of it, and corrections if too much is not."""
    reader = _Reader(proposed, blueprint, setting, taken)
    topics, lost = reader.read_topics()
    faults = [f"{key.id}: {why}" for key, why in lost.items() if key.base not in lost]
    if not topics and blueprint.keys:
        return None, faults
    has_every_pattern = {key.pattern for key in topics} == {key.pattern for key in blueprint.keys}
    outline = Outline(
        arcs=[arc[:_LONGEST_ARC] for arc in proposed.arcs if arc][:_MOST_ARCS],
        topics=topics,
        people=_people(proposed.people, topics),
        unknowns=list(reader.read_unknowns(topics))[:_MOST_UNKNOWNS],
        everyday_topics=proposed.topics,
        lost=lost,
    )
    return outline, [] if has_every_pattern and len(lost) <= _TOLERATED_LOSS * len(blueprint.keys) else faults


class _Reader:
    def __init__(
        self, proposed: ProposedOutline, blueprint: Blueprint, setting: Setting, taken: Taken
    ) -> None:
        self._proposed, self._planned, self._setting = proposed, blueprint.keys, setting
        self._filled = {"f" + re.sub(r"\D", "", fact.id): fact for fact in proposed.facts}
        self._keys, self._abouts, self._values = set(taken.keys), set(taken.abouts), set(taken.values)
        values = {key: self._values_of(key) for key in self._planned}
        self._names = {name for key in values if key.pattern == "person" for name in values[key]}
        self._secrets = Secrets(
            setting, [*taken.forgotten, *(value for each in values.values() for value in each)]
        )
        private = (value for key in values if key.pattern == "forgotten" for value in values[key])
        self._forgotten = Secrets(setting, [*taken.forgotten, *private])
        self._rules = get_language(setting.language).values

    def read_topics(self) -> tuple[dict[PlannedKey, Topic], dict[PlannedKey, str]]:
        topics: dict[PlannedKey, Topic] = {}
        lost = {}
        for key in self._planned:
            if key.base and key.base not in topics:
                lost[key] = "it rests on another that is left out."
                continue
            try:
                topics[key] = self._topic(key, topics[key.base] if key.base else None)
            except ValueError as error:
                lost[key] = str(error)
        return topics, lost

    def read_unknowns(self, topics: dict[PlannedKey, Topic]) -> Iterator[Unknown]:
        said = {
            value.casefold(): value
            for key, topic in topics.items()
            if key.pattern not in ("forgotten", "rule")
            for value in topic.values[: 1 if key.pattern == "anchor" else None]
        }
        for unknown in self._proposed.unknowns:
            if unknown.decoy.casefold() in said and not self._fault_of_about(unknown.about):
                key = self._claim(unknown.about, unknown.about)
                question = self._question(unknown.question) or None
                yield Unknown(
                    key=key, about=unknown.about, decoy=said[unknown.decoy.casefold()], question=question
                )

    def _topic(self, key: PlannedKey, base: Topic | None) -> Topic:
        filled = self._filled.get(key.id)
        if filled is None:
            raise ValueError("it is missing. Fill in every fact of the list.")
        topic = Topic("", filled.about.rstrip(".。"), filled.question, self._values_of(key))
        if base and key.base and key.base.pattern == "person":
            topic = self._naming(topic, base.values[key.base_value])
        if fault := self._fault_of_about(topic.about) or next(
            self._faults_of_values(key, topic.values), None
        ):
            raise ValueError(fault)
        self._values.update(map(spelling_key, topic.values))
        name = self._claim(filled.key or topic.about, topic.about)
        return replace(topic, key=name, question=self._question(topic.question, topic.values))

    def _values_of(self, key: PlannedKey) -> tuple[str, ...]:
        values = self._filled.get(key.id, FilledKey(id="")).values
        return tuple(filter(None, (value.rstrip("。") for value in values)))[: key.value_count]

    def _naming(self, topic: Topic, name: str) -> Topic:
        """A chain needs the person's whole name, where a model may have written a part."""
        for part in (name, *name.split()):
            if spans := self._rules.spans(topic.about, part):
                start, end = spans[0]
                return replace(topic, about=topic.about[:start] + name + topic.about[end:])
        raise ValueError(f'its about must hold the name "{name}".')

    def _fault_of_about(self, about: str) -> str | None:
        if not 0 < len(about) <= MAX_LINE:
            return "it needs a short about."
        if about.casefold() in self._abouts:
            return "another fact has the same about. Choose another topic."
        if given := self._secrets.found_in(about, allowed=self._names):
            return f'its about gives away "{given}". Word it without any value or date.'
        return None

    def _faults_of_values(self, key: PlannedKey, values: Sequence[str]) -> Iterator[str]:
        if len(set(map(spelling_key, values)) - {()}) < key.value_count:
            yield f"it needs {key.value_count} different values."
        for value in values:
            if len(value) > MAX_NAME:
                yield "a value is too long. Use one to four words."
            if spelling_key(value) in self._values | self._setting.own_names:
                yield f'"{value}" is used elsewhere in the story. Choose another value.'
            if private := self._forgotten.value_in(
                value, allowed=values if key.pattern == "forgotten" else ()
            ):
                yield f'"{value}" holds "{private}", which is to be forgotten. Choose another value.'
            if key.pattern != "amount" and date_in(value, self._setting):
                yield f'"{value}" is a date. Choose a value that is none.'
            summaries = (person.summary for person in self._setting.speakers)
            is_secret = key.pattern != "person" and not self._rules.is_common(value)
            if is_secret and any(self._rules.contains(summary, value) for summary in summaries):
                yield f'"{value}" stands in the summary, which every chat knows. Choose another value.'
        if key.pattern == "amount":
            try:
                if len({read_amount(value).unit for value in values}) > 1:
                    yield "its values must all have the same unit."
            except ValueError as error:
                yield f"a value {error}. Write one number in digits, and a unit."

    def _question(self, question: str, own_values: Collection[str] = ()) -> str:
        """Empty if it gives a value away, and Loom's own wording must do."""
        is_sound = len(question) <= MAX_LINE and not self._secrets.found_in(
            question, self._names - {*own_values}
        )
        return question if is_sound else ""

    def _claim(self, wanted: str, about: str) -> str:
        key = free_name(wanted, self._keys)
        self._keys.add(key)
        self._abouts.add(about.casefold())
        return key


def _people(proposed: Sequence[ProposedOther], topics: dict[PlannedKey, Topic]) -> list[ProposedOther]:
    """Everyone whom a fact names, under that very name, and then the others."""
    others, named = list(proposed), []
    for name in (name for key, topic in topics.items() if key.pattern == "person" for name in topic.values):
        words = set(spelling_key(name))
        alike = [
            each
            for each in others
            if (own := set(spelling_key(each.name))) and (own <= words or words <= own)
        ]
        match = max(alike, key=lambda each: each.name == name, default=ProposedOther(name=name))
        others = [each for each in others if each is not match]
        named.append(match.model_copy(update={"name": name}))
    return named + others
