"""Choosing the few topics, of perhaps thousands, that bear on one session."""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable, Iterable
from itertools import chain, islice

from loom_pipeline.languages.words import Words
from loom_pipeline.timeline.brief import Topic

# A word that more topics share says little about any of them, and would make the search quadratic.
COMMON_WORD = 24


class TopicShelf:
    def __init__(self, words: Words, limit: int) -> None:
        self._words = words
        self._limit = limit
        self._topics: OrderedDict[str, Topic] = OrderedDict()
        self._keys_by_word: dict[str, list[str]] = defaultdict(list)

    def add(self, topic: Topic) -> None:
        """Add a topic, or make it the most recent."""
        if topic.key not in self._topics:
            for word in dict.fromkeys(self._words.content(topic.about)):
                self._keys_by_word[word].append(topic.key)
        self._topics[topic.key] = topic
        self._topics.move_to_end(topic.key)

    def pick(
        self,
        text: str,
        first: Iterable[str] = (),
        without: Iterable[str] = (),
        only: Callable[[str], bool] = lambda _: True,
    ) -> tuple[Topic, ...]:
        """The keys in `first`, then the topics that share words with `text`, then the most recent."""
        seen = set(without)
        related = self._related(text) if len(self._topics) > self._limit else []

        def is_new(key: str) -> bool:
            new = key in self._topics and key not in seen and only(key)
            seen.add(key)
            return new

        keys = filter(is_new, chain(first, related, reversed(self._topics)))
        return tuple(self._topics[key] for key in islice(keys, self._limit))

    def _related(self, text: str) -> list[str]:
        scores: Counter[str] = Counter()
        for word in dict.fromkeys(self._words.content(text)):
            keys = self._keys_by_word.get(word, [])
            if len(keys) <= COMMON_WORD:
                for key in keys:
                    scores[key] += 1000 // len(keys)
        return [key for key, _ in scores.most_common()]
