"""What no question may hold: a value that was to be forgotten, or a name that the chat never says."""

import re
from collections.abc import Iterator
from functools import cache, cached_property

from loom_pipeline.languages.calendar_names import MONTHS, WEEKDAYS
from loom_pipeline.languages.value_matching import ValueIndex
from loom_pipeline.questions.transcript import Transcript
from loom_pipeline.timeline.plan import StoryPlan

_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏ]"
_WORD = re.compile(f"{_LETTER}+")
_NOT_PLAINLY_SMALL = re.compile(f"[A-ZÀ-ÖØ-öø-ɏ](?<!{_LETTER}.){_LETTER}*")
_OPENS_A_SENTENCE = re.compile(r"(?:^|[.!?:\n\"“(])\s*$")


class ForgottenValues:
    def __init__(self, plan: StoryPlan) -> None:
        self._index: ValueIndex[str] = ValueIndex(plan.language.values)
        for key in plan.ledger.timeline.forgotten:
            for entry in plan.ledger.by_key[key]:
                for spelling in filter(None, (entry.value, *entry.aliases)):
                    self._index.add(spelling, key)

    def are_in(self, text: str) -> bool:
        return self._index.is_in(text)


class Names:
    """A name is one of the bible's `people`, or a word that has a capital inside a sentence."""

    def __init__(self, plan: StoryPlan, transcript: Transcript) -> None:
        self._plan = plan
        self._transcript = transcript
        bible = plan.bible
        texts = [bible.persona.summary]
        texts += (text for event in bible.events for text in (event.title, event.detail, event.label or ""))
        texts += (text for entry in plan.ledger.entries for text in (entry.about, entry.question or ""))
        # A title in Title Case makes no name of a word that is also written small.
        small = {word for text in texts for word in _WORD.findall(text) if word.islower()}
        self._no_names = small | {name.lower() for name in (*MONTHS, *WEEKDAYS)}
        self._speakers = f"{bible.speaker_name('user')}\n{bible.speaker_name('assistant')}"
        self._speakers_words = set(_WORD.findall(self._speakers.lower()))
        self._is_harmless = cache(self._is_harmless_word)
        self._known = {word for text in texts if not text.istitle() for word in _capitalized(text)}

    def used_in(self, text: str) -> set[str]:
        """In lower case."""
        words = {word.lower() for word in _NOT_PLAINLY_SMALL.findall(text) if word[0].isupper()}
        quoted = " ".join(part for part in text.split('"')[1::2] if part.istitle())
        found = (set(_capitalized(text)) - set(_WORD.findall(quoted.lower()))) | (words & self._known)
        content = self._plan.language.words.content
        people = {text[each.start : each.end].lower() for each in self._plan.ledger.people.mentioned(text)}
        return {word for word in found - self._no_names if content(word)} | people

    def unsaid_in(self, text: str) -> set[str]:
        # Most questions have no capital but those of said names and of their first word.
        if not self._plan.bible.people and all(map(self._is_harmless, _NOT_PLAINLY_SMALL.findall(text))):
            return set()
        return {name for name in self.used_in(text) if not self._is_said(name)}

    def _is_harmless_word(self, word: str) -> bool:
        word = word.lower()
        if word in self._no_names or not self._plan.language.words.content(word):
            return True
        return word in self._speakers_words or word in self._said_words

    def _is_said(self, name: str) -> bool:
        # Of "Odile Marsh", any part will do here: each word with a capital is also a name of its own.
        words = _WORD.findall(name)
        return not self._said_words.isdisjoint(words) if words else name in self._said_text

    @cached_property
    def _said_text(self) -> str:
        return "\n".join([self._speakers, *map(self._transcript.text, self._transcript.places)]).lower()

    @cached_property
    def _said_words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(" ".join(set(self._said_text.split()))))


def _capitalized(text: str) -> Iterator[str]:
    for word in _NOT_PLAINLY_SMALL.finditer(text):
        if word[0].istitle() and not _OPENS_A_SENTENCE.search(text[max(0, word.start() - 4) : word.start()]):
            yield word[0].lower()
