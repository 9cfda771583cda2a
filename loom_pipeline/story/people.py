"""Finding the bible's `people` in values and topics."""

from collections.abc import Iterable
from typing import NamedTuple

from loom_pipeline.languages import get_language
from loom_pipeline.languages.value_matching import ValueIndex, spelling_key
from loom_pipeline.story.bible import OtherPerson


class NameMention(NamedTuple):
    person: OtherPerson
    start: int
    end: int


class People:
    def __init__(self, people: Iterable[OtherPerson], language: str) -> None:
        self._by_name: dict[tuple[str, ...], OtherPerson] = {}
        self._index: ValueIndex[OtherPerson] = ValueIndex(get_language(language).values)
        for person in people:
            for name in (person.name, *person.aliases):
                self._by_name.setdefault(spelling_key(name), person)
                self._index.add(name, person)

    def named(self, value: str) -> OtherPerson | None:
        """The person whose name or alias the whole value is."""
        return self._by_name.get(spelling_key(value))

    def mentioned(self, text: str) -> list[NameMention]:
        """Each name in the text. Lower case tells "the rose bed" from Rose."""
        return [
            NameMention(people[0], start, end)
            for start, end, people in self._index.search(text)
            if not text[start:end].islower() or text[start:end] in (people[0].name, *people[0].aliases)
        ]
