"""Where a story's ledger values stand in its text."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from loom_pipeline.languages.value_matching import REACH, ValueIndex
from loom_pipeline.story.ledger import LedgerEntry
from loom_pipeline.story.session import Analysis, Stance, Turn, ValueMention
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.plan import StoryPlan

MASK = "[…]"


class _Spelling(NamedTuple):
    key: str
    value: str
    is_common: bool


class ValueFinder:
    """Finds whole values and their aliases.

    An everyday value ("2", "blue") counts only near words of its topic. A value that several keys share
    goes to those whose topic is named, or to all where none is.
    """

    def __init__(self, plan: StoryPlan) -> None:
        self._plan = plan
        rules = plan.language.values
        self._index: ValueIndex[_Spelling] = ValueIndex(rules)
        self._entries: dict[tuple[str, str], list[LedgerEntry]] = defaultdict(list)
        self._topics: dict[tuple[str, str], frozenset[str]] = {}
        spellings: dict[tuple[str, str, str], None] = {}
        for entry in plan.ledger.entries:
            self._entries[entry.key, entry.value].append(entry)
            for spelling in (entry.value, *entry.aliases):
                if entry.value:
                    spellings[entry.key, entry.value, spelling] = None
        for key, value, spelling in spellings:
            self._index.add(spelling, _Spelling(key, value, rules.is_common(spelling)))
        people = (plan.bible.persona, plan.bible.partner)
        self._names = self._words(" ".join(f"{person.name} {person.name}'s" for person in people if person))

    def find(self, text: str, context: str = "") -> tuple[ValueMention, ...]:
        """`context` is the message before, which may name the topic that `text` answers."""
        mentions: dict[tuple[int, str, str], ValueMention] = {}
        for start, end, spellings in self._index.search(text):
            if len(spellings) > 1 or spellings[0].is_common:
                near = f"{text[max(0, start - REACH) : start]} {text[end : end + REACH]}"
                spellings = self._on_topic(spellings, near, context[-REACH:])
            for found in spellings:
                mention = ValueMention(key=found.key, value=found.value, quote=text[start:end], start=start)
                mentions[start, found.key, found.value] = mention
        return tuple(mentions.values())

    def mark(self, turns: Sequence[Turn]) -> tuple[Turn, ...]:
        marked = []
        for position, turn in enumerate(turns):
            found = self.find(turn.text, turns[position - 1].text if position else "")
            values = tuple(mention for mention in found if not _is_in_time_phrase(mention, turn))
            marked.append(turn if values == turn.values else turn.model_copy(update={"values": values}))
        return tuple(marked)

    def mask(self, text: str, only: Callable[[ValueMention], bool] | None = None) -> str:
        pieces, position = [], 0
        for mention in filter(only, self.find(text)):
            if mention.start >= position:
                pieces += [text[position : mention.start], MASK]
            position = max(position, mention.start + len(mention.quote))
        return "".join(pieces) + text[position:]

    def mask_unspoken(self, text: str, brief: Brief) -> str:
        """Masks only the values that the session must not say."""
        if not self._plan.unspoken.silences:
            return text
        due = due_values(brief)
        fine = {m.start for m in self.find(text) if not is_unspoken(self._plan, brief, m, due)}
        return self.mask(text, lambda mention: mention.start not in fine)

    def _on_topic(self, spellings: list[_Spelling], near: str, context: str) -> list[_Spelling]:
        own_words = self._words(near)
        for words in (own_words, self._words(context)):
            if named := {found.key for found in spellings if words & self._topic(found)}:
                return [found for found in spellings if found.key in named]
        return [found for found in spellings if not found.is_common]

    def _topic(self, found: _Spelling) -> frozenset[str]:
        identity = (found.key, found.value)
        if identity not in self._topics:
            texts = [found.key]
            for entry in self._entries[identity]:
                texts += [entry.about, self._plan.events[entry.event_id].title]
            self._topics[identity] = self._words(" ".join(texts)) - self._names
        return self._topics[identity]

    def _words(self, text: str) -> frozenset[str]:
        return frozenset(self._plan.language.words.content(text))


def due_values(brief: Brief) -> set[tuple[str, str]]:
    """The keys and folded values that a session is asked to say."""
    facts = (*brief.facts, *brief.recalls)
    said = [(fact.key, fact.value) for fact in facts]
    said += [(fact.trigger.key, fact.trigger.value) for fact in facts if fact.trigger]
    return {(key, value.casefold()) for key, value in said}


def is_unspoken(plan: StoryPlan, brief: Brief, mention: ValueMention, due: set[tuple[str, str]]) -> bool:
    is_due = (mention.key, mention.value.casefold()) in due
    return not is_due and plan.unspoken.reason(mention.key, brief.index) is not None


def as_list(members: Sequence[str]) -> str:
    """A list's gold answer. A member with a comma of its own is quoted, or it would read as two."""
    return ", ".join(f'"{member}"' if re.search(", |[，、]", member) else member for member in members)


def list_members(answer: str) -> list[str]:
    """Undoes `as_list`, and also reads a reviewer's looser commas. That of "1,000" parts nothing."""
    parts = re.findall(r'\s*"([^"]*[,，、][^"]*)"|((?:[^,，、]|(?<=\d),(?=\d{3}))+)', answer)
    return [member for quoted, plain in parts if (member := (quoted or plain).strip())]


def apply_labels(turns: Sequence[Turn], analysis: Analysis) -> tuple[Turn, ...]:
    """Give each mention the analyzer's stance. Labels that contradict each other leave it unlabelled."""
    stances: dict[tuple[int, str, str], set[Stance]] = defaultdict(set)
    for label in analysis.labels:
        stances[label.turn, label.key, label.value.casefold()].add(label.stance)

    def labelled(position: int, mention: ValueMention) -> ValueMention:
        given = stances.get((position, mention.key, mention.value.casefold()), set())
        given = given - {"unrelated"} or given
        return mention.model_copy(update={"stance": next(iter(given)) if len(given) == 1 else None})

    return tuple(
        turn.model_copy(update={"values": tuple(labelled(position, mention) for mention in turn.values)})
        if turn.values
        else turn
        for position, turn in enumerate(turns)
    )


def _is_in_time_phrase(mention: ValueMention, turn: Turn) -> bool:
    end = mention.start + len(mention.quote)
    return any(time.start < end and mention.start < time.start + len(time.phrase) for time in turn.times)
