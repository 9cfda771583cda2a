"""Stock phrases, dealt so that no two turns of a story get the same hand.

Every turn of a kind has a serial number, made from its session's ordinal and its place in the session.
It takes card `serial % size` from each of its decks. The sizes share no factor, so by the Chinese remainder
theorem a hand comes round again only after the product of the sizes, and no session needs to know what
another one said.
"""

import itertools
import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from loom_pipeline.generation.draft.retelling.notes import mid_sentence
from loom_pipeline.hashing import seeded_random
from loom_pipeline.languages.value_matching import ValueIndex
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.plan import StoryPlan

# Sessions are numbered in blocks of this prime, so that the first block spends no serial on unused turns.
_BLOCK = 41
_CHOICE = re.compile(r"\[([^\[\]]*)\]")

# One phrase, or the turns of a short dialogue.
Card = tuple[str, ...]


@cache
def read_phrases(name: str) -> Any:
    text = (files(__package__) / "phrases" / f"{name}.yaml").read_text(encoding="utf-8")
    return yaml.load(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def join_phrases(phrases: Sequence[str]) -> str:
    """A phrase with no full stop, such as "Well,", runs on into the next."""
    text = ""
    for phrase in filter(None, phrases):
        runs_on = text.endswith(",") or text[-1:].isalpha()
        text += f" {mid_sentence(phrase) if runs_on else phrase}"
    return text.strip()


class Phrasebook:
    """A story's decks: shuffled by its seed, and without the phrases that hold one of its ledger values."""

    def __init__(self, plan: StoryPlan) -> None:
        # The name keeps the stories of one dataset from all opening with the same words.
        self._seed = (plan.settings.seed, plan.bible.persona.name)
        self._rules = plan.language.values
        self._values: ValueIndex[str] = ValueIndex(self._rules)
        for spelling in dict.fromkeys(s for e in plan.ledger.entries for s in (e.value, *e.aliases)):
            self._values.add(spelling, spelling)
        self._decks: dict[str, list[Card]] = {}

    def deck(self, path: str) -> list[Card]:
        """`path` is a file's name and the keys within it, joined by dots."""
        if path not in self._decks:
            name, *keys = path.split(".")
            entries = read_phrases(name)
            for key in keys:
                entries = entries[key]
            cards = [card for entry in entries for card in _cards(entry)]
            seeded_random(self._seed, "deck", path).shuffle(cards)
            self._decks[path] = self._without_values(cards)
        return self._decks[path]

    def _without_values(self, cards: list[Card]) -> list[Card]:
        held = [[found[0] for _, _, found in self._values.search(" \n".join(card))] for card in cards]
        clean = [card for card, values in zip(cards, held, strict=True) if not values]
        if len(clean) * 3 >= len(cards) * 2:
            return clean
        # A value such as "I" or "it" cannot be avoided, and means nothing away from its topic.
        usable = (c for c, values in zip(cards, held, strict=True) if all(map(self._rules.is_common, values)))
        return list(usable) or cards


class Dealer:
    """Deals one session's phrases."""

    def __init__(self, book: Phrasebook, brief: Brief, note: str | None) -> None:
        self._book = book
        self._brief = brief
        self._dealt: Counter[str] = Counter()
        self.random = seeded_random(brief.seed, "draft", brief.key, note)
        self._detour = self.random.randrange(1, 10**6) if note else 0

    def serial(self, kind: str, per_session: int | None = None) -> int:
        """The next number for a kind of turn, of which a session holds at most `per_session`."""
        use = self._dealt[kind]
        self._dealt[kind] += 1
        block, place = divmod(self._brief.ordinal, _BLOCK)
        serial = (block * (per_session or self._brief.turn_count // 2 + 1) + use) * _BLOCK + place
        # Fillers count down from the other end, so that their number changes nothing for the rest.
        return (-1 - serial if self._brief.is_filler else serial) + self._detour

    def cards(self, serial: int, paths: Sequence[str]) -> list[Card]:
        taken, hand = _BLOCK, []
        for deck in map(self._book.deck, paths):
            size = next(size for size in range(len(deck), 0, -1) if math.gcd(size, taken) == 1)
            taken *= size
            hand.append(deck[serial % size])
        return hand

    def deck_size(self, path: str) -> int:
        return len(self._book.deck(path))

    def phrases(self, kind: str, *paths: str, per_session: int | None = None, skip: int = 0) -> list[str]:
        """Kinds that share a deck `skip` different numbers of hands, so as not to echo each other."""
        return [card[0] for card in self.cards(self.serial(kind, per_session) + skip * _BLOCK, paths)]

    def phrase(self, path: str) -> str:
        """One phrase of a turn that something else makes unique."""
        return self.phrases(path, path)[0]


def _cards(entry: str | list[str]) -> list[Card]:
    """A phrase stands for every way to read its `[a|b]` choices."""
    if isinstance(entry, list):
        return [tuple(entry)]
    options = [piece.split("|") if place % 2 else [piece] for place, piece in enumerate(_CHOICE.split(entry))]
    phrases = (" ".join("".join(pieces).split()) for pieces in itertools.product(*options))
    return [(phrase[:1].upper() + phrase[1:],) for phrase in phrases]
