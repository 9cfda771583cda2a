"""Checks on a model's wording that every way of writing a bible shares."""

import re
import unicodedata
from collections.abc import Container, Iterable

from loom_pipeline.generation.author.proposals import ProposedOther
from loom_pipeline.generation.author.setting import Setting
from loom_pipeline.languages import get_language
from loom_pipeline.languages.value_matching import ValueIndex, spelling_key
from loom_pipeline.story.bible import OtherPerson
from loom_pipeline.story.limits import MAX_LINE, MAX_NAME

MOST_TOPICS = 40


class Secrets:
    """The values that prose must not give away. Everyday words are not among them."""

    def __init__(self, setting: Setting, values: Iterable[str] = ()) -> None:
        self._setting, self._language = setting, get_language(setting.language)
        self._index: ValueIndex[str] = ValueIndex(self._language.values)
        for value in values:
            if value and not self._language.values.is_common(value):
                self._index.add(value, value)

    def value_in(self, text: str, allowed: Container[str] = ()) -> str | None:
        values = (value for _, _, found in self._index.search(text) for value in found)
        return next((value for value in values if value not in allowed), None)

    def found_in(self, text: str, allowed: Container[str] = ()) -> str | None:
        """The first value or date that the text gives."""
        return self.value_in(text, allowed) or date_in(text, self._setting)

    def cut_from(self, text: str, allowed: Container[str] = ()) -> str:
        """Without the sentences that give one."""
        for sentence in self._language.sentences.split(text) if self.found_in(text, allowed) else ():
            if self.found_in(sentence, allowed):
                text = text.replace(sentence, "", 1)
        return "" if self.found_in(text, allowed) else " ".join(text.split())


def date_in(text: str, setting: Setting) -> str | None:
    """Code has not told the model any date, so one that it wrote would clash with the calendar."""
    mentions = get_language(setting.language).dates.find(text, setting.start)
    return next(
        (each.text for each in mentions if each.kind == "date" or re.search(r"\d{4}", each.text)), None
    )


def read_people(
    proposed: Iterable[ProposedOther], known: Iterable[OtherPerson], setting: Setting, secrets: Secrets
) -> list[OtherPerson]:
    """Those who are new, and not in the chat themselves."""
    taken = {spelling_key(person.name) for person in known} | setting.own_names | {()}
    people = []
    for person in proposed:
        if spelling_key(person.name) not in taken and len(person.name) <= MAX_NAME:
            taken.add(spelling_key(person.name))
            summary = secrets.cut_from(person.summary[:MAX_LINE], allowed={person.name})
            people.append(
                OtherPerson(name=person.name, summary=summary, pronouns=person.pronouns[:MAX_NAME] or None)
            )
    return people


def read_topics(proposed: Iterable[str], known: Iterable[str], secrets: Secrets) -> list[str]:
    fresh = (topic for topic in proposed if 0 < len(topic) <= MAX_LINE and not secrets.found_in(topic))
    return list(dict.fromkeys([*known, *fresh]))[:MOST_TOPICS]


def free_name(wanted: str, taken: Container[str]) -> str:
    candidate = base = slug(wanted)
    number = 1
    while candidate in taken:
        number += 1
        candidate = f"{base}-{number}"
    return candidate


def slug(text: str) -> str:
    """Lower-case words with dashes, in any script, safe as a key and as a folder's name."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    plain = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f'’]", "", decomposed))
    return "-".join(re.findall(r"[^\W_]+", plain))[:48].strip("-") or "item"
