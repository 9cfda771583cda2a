"""The story's ledger keys and unknowns, searchable by the words of a chat."""

from collections import Counter, defaultdict

from loom_pipeline.timeline.brief import Topic
from loom_pipeline.timeline.plan import StoryPlan

# A word that more topics share says little, and following it would cost more as the story grows.
_MAX_TOPICS_PER_WORD = 50


class TopicIndex:
    def __init__(self, plan: StoryPlan) -> None:
        self._words = plan.language.words
        self._abouts = {unknown.key: unknown.about for unknown in plan.bible.unknowns}
        self._abouts |= {key: entries[0].about for key, entries in plan.ledger.by_key.items()}
        people = (plan.bible.persona, plan.bible.partner)
        names = set(self._words.content(" ".join(person.name for person in people if person)))
        keys_by_word: dict[str, list[str]] = defaultdict(list)
        for key, about in self._abouts.items():
            for word in set(self._words.content(about)) - names:
                keys_by_word[word].append(key)
        self._keys_by_word = {
            w: keys for w, keys in keys_by_word.items() if len(keys) <= _MAX_TOPICS_PER_WORD
        }

    def about(self, key: str) -> str | None:
        return self._abouts.get(key)

    def touched_by(self, text: str, limit: int) -> list[Topic]:
        """The topics that share words with `text`, rarest words first, whenever the story tells them."""
        scores: Counter[str] = Counter()
        for word in set(self._words.content(text)):
            keys = self._keys_by_word.get(word, ())
            for key in keys:
                scores[key] += 1000 // len(keys)
        best = sorted(scores, key=lambda key: (-scores[key], key))[:limit]
        return [Topic(key, self._abouts[key]) for key in best]
