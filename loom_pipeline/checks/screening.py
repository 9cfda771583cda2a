"""Whether a chat that was not written for the story can stand in it without changing an answer.

No model reads these chats, so the rules go by words, and would rather skip a harmless chat than keep a
harmful one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from loom_pipeline.checks.forgotten_dates import names_forgotten_date
from loom_pipeline.checks.values import ValueFinder
from loom_pipeline.timeline.plan import StoryPlan

_MOST_OF_A_TOPIC = 0.6


class ChatScreen:
    def __init__(self, plan: StoryPlan) -> None:
        self._plan, self._language = plan, plan.language
        self._values = ValueFinder(plan)
        self._unknowns = _Topics(plan, (unknown.about for unknown in plan.bible.unknowns))
        self._facts = _Topics(plan, (entries[0].about for entries in plan.ledger.by_key.values()))
        # What a chat says of its own day is wrong on one of these, whichever day it will be given.
        self._days = [plan.bible.start_date + timedelta(days) for days in (0, 200, 400)]

    def objection(self, turns: Sequence[str]) -> str | None:
        """Why the chat must be skipped, if it must. The user has the even turns."""
        exchanges = list(zip(turns, ("", *turns), strict=False))
        has_value = any(self._values.find(text, before) for text, before in exchanges)
        if has_value or names_forgotten_date(self._plan, turns):
            return "states a value of the story"
        words = [set(self._language.words.content(text)) for text in turns]
        pairs = (own | before for own, before in zip(words, (set(), *words), strict=False))
        if any(self._unknowns.share_in(pair) > _MOST_OF_A_TOPIC for pair in pairs):
            return "touches an unknown"
        for sentence in self._about_the_user(turns):
            if self._claims(sentence, self._unknowns):
                return "touches an unknown"
            if self._claims(sentence, self._facts):
                return "gives the user's own version of a fact"
        faults = self._language.dates.faults
        if any(faults(text, day, before) for text, before in exchanges for day in self._days):
            return "does not fit the story's calendar"
        return None

    def _about_the_user(self, turns: Sequence[str]) -> Iterator[str]:
        for text in turns[::2]:
            yield from filter(self._language.chat.first_person.search, self._language.sentences.split(text))

    def _claims(self, sentence: str, topics: "_Topics") -> bool:
        """ "I live in Leeds" has half of the words of a topic, and "my rent" owns one of them."""
        content = self._language.words.content
        owned = " ".join(self._language.chat.own_thing.findall(sentence))
        return topics.share_in(set(content(sentence))) >= 0.5 or topics.share_in(set(content(owned))) > 0


class _Topics:
    def __init__(self, plan: StoryPlan, abouts: Iterable[str]) -> None:
        content, bible = plan.language.words.content, plan.bible
        names = set(content(" ".join(f"{p.name} {p.name}'s" for p in (bible.persona, bible.partner) if p)))
        self._by_word: dict[str, list[frozenset[str]]] = defaultdict(list)
        for topic in {frozenset(content(about)) - names for about in abouts}:
            for word in topic:
                self._by_word[word].append(topic)

    def share_in(self, words: set[str]) -> float:
        """The largest share of one topic's words that is among `words`."""
        shared = Counter(topic for word in words for topic in self._by_word.get(word, ()))
        return max((count / len(topic) for topic, count in shared.items()), default=0)
