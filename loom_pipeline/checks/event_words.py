"""The words by which each event of a story is known, and the search for events by their words."""

from collections import defaultdict
from collections.abc import Set
from typing import NamedTuple
from weakref import WeakKeyDictionary

from loom_pipeline.story.bible import Event
from loom_pipeline.timeline.plan import StoryPlan

# A word shared by more events than this picks out none, and following it would cost too much.
_COMMON = 50
_INDEXES: WeakKeyDictionary[StoryPlan, "EventIndex"] = WeakKeyDictionary()


class EventWords(NamedTuple):
    """None of these holds a speaker's name."""

    title: tuple[str, ...]
    label: tuple[str, ...]
    # Title and label together; and those with the detail, the photo and the facts.
    name: frozenset[str]
    known: frozenset[str]


class EventIndex:
    def __init__(self, plan: StoryPlan) -> None:
        self._keywords = plan.language.dates.grammar.keywords
        people = [person.name for person in (plan.bible.persona, plan.bible.partner) if person]
        self._people = frozenset(word for name in people for word in self._keywords(name))
        # Where words are not spaced, a name would run into the word after it.
        self._unspaced = [name for name in people if not name.isascii() and " " not in name]
        self.words = {event.id: self._read(event) for event in plan.bible.events}
        self._events_with: dict[str, list[str]] = defaultdict(list)
        for event_id, words in self.words.items():
            for word in words.name:
                self._events_with[word].append(event_id)

    def keywords(self, text: str) -> list[str]:
        for name in self._unspaced:
            text = text.replace(name, " ")
        return [word for word in self._keywords(text) if word not in self._people]

    def is_named(self, event_id: str, said: Set[str]) -> bool:
        """Two of its words; or one that few events share, if its name is short or its details agree."""
        words = self.words[event_id]
        shared = words.name & said
        if len(shared) != 1:
            return bool(shared)
        shortest = min(len(set(name)) for name in (words.title, words.label) if name)
        is_telling = len(self._events_with[min(shared)]) <= 1 + len(self.words) // 10
        return shortest == 1 or (is_telling and (shortest == 2 or len(words.known & said) > 1))

    def named_by(self, said: Set[str]) -> list[str]:
        lists = (self._events_with.get(word, ()) for word in said)
        candidates = {event_id for events in lists if len(events) <= _COMMON for event_id in events}
        return sorted(event_id for event_id in candidates if self.is_named(event_id, said))

    def _read(self, event: Event) -> EventWords:
        title, label = self.keywords(event.title), self.keywords(event.label or "")
        name = frozenset((*title, *label))
        return EventWords(tuple(title), tuple(label), name, name.union(self.keywords(bible_text(event))))


def event_index(plan: StoryPlan) -> EventIndex:
    if plan not in _INDEXES:
        _INDEXES[plan] = EventIndex(plan)
    return _INDEXES[plan]


def bible_text(event: Event) -> str:
    """All that the bible says of an event, and that a chat may therefore repeat."""
    facts = [text for fact in event.facts for text in (fact.about or "", fact.value, *fact.aliases)]
    return "\n".join([event.title, event.label or "", event.detail, event.photo or "", *facts])
