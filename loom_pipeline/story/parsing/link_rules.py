"""Rules on everything that names a fact's key: dependences, rules, recalls and the author's questions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from loom_pipeline.story.parsing.fact_shapes import SINGLE_VALUED, with_article
from loom_pipeline.story.parsing.mistakes import Mistakes, Place, Suggester, quote
from loom_pipeline.story.parsing.parts import Part
from loom_pipeline.story.parsing.spellings import fold_key

_UNSETTLING = ("corrected", "disputed", "forgotten")
_SHOWN_OF_A_CYCLE = 6


class _Link(NamedTuple):
    key: str
    base: str
    place: Place
    noun: str


class KeyIndex:
    def __init__(self, facts: Mapping[str, Sequence[Part]], kinds: Mapping[str, str | None]) -> None:
        self.facts, self.kinds = facts, kinds
        self._suggester = Suggester(facts)
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for key in facts:
            self._spellings[fold_key(key)].append(key)

    def find(self, typed: str) -> str | None:
        """The key that is meant, whatever its case or style."""
        if typed in self.facts:
            return typed
        meant = self._spellings.get(fold_key(typed), ())
        return meant[0] if len(meant) == 1 else None

    def read(self, typed: str, place: Place, mistakes: Mistakes) -> str | None:
        if not (key := self.find(typed)):
            advice = self._suggester.hint(typed, "Use the key of a fact in this bible.")
            mistakes.add(place, f"No fact has the key {quote(typed)}. {advice}")
        return key

    def read_list(self, part: Part, name: str, mistakes: Mistakes) -> list[str]:
        """Also mends `recalls: a, b`, a list typed without its brackets."""
        keys: dict[str, None] = {}
        for typed in part.get(name) or ():
            pieces, place = re.split(r" ?[,;，、] ?", typed), part.place(name, typed)
            for piece in pieces if not self.find(typed) and all(map(self.find, pieces)) else [typed]:
                if key := self.read(piece, place, mistakes):
                    keys[key] = None
                    part.entry_lines[name, key] = place.line
        if keys:
            part.values[name] = list(keys)
        return list(keys)


def check_links(keys: KeyIndex, unsound: set[str], mistakes: Mistakes) -> set[str]:
    """Returns the keys with no sound history: `unsound`, the badly linked, and all that rest on them."""
    unsound = set(unsound)
    links = list(_read_links(keys, unsound, mistakes))
    unsettled = {
        key: fact for key, facts in keys.facts.items() for fact in facts if fact.get("change") in _UNSETTLING
    }
    for link in links:
        kind = keys.kinds[link.base]
        if kind and kind not in SINGLE_VALUED:
            mistakes.add(
                link.place,
                f"A {link.noun} needs a key with one value at a time, and {quote(link.base)} is "
                f"{with_article(kind)}. Name a state or a preference.",
            )
            unsound.add(link.key)
        elif fact := unsettled.get(link.base):
            mistakes.add(
                fact.place("change"),
                f"The key {quote(link.base)} cannot be {fact.get('change')}, because the {link.noun} on line "
                f"{link.place.line} rests on it. Remove one of the two.",
            )
            unsound.add(link.key)
    return _with_dependents(unsound | _report_cycle(links, mistakes), links)


def check_recalled_keys(events: Iterable[Part], keys: KeyIndex, mistakes: Mistakes) -> list[str]:
    """Returns the keys that cannot be recalled, each of which it has reported."""
    refused = []
    for event in events:
        for key in keys.read_list(event, "recalls", mistakes):
            if (kind := keys.kinds[key]) in ("amount", "plan"):
                refused.append(key)
                mistakes.add(
                    event.place("recalls", key),
                    f"{quote(key)} is {with_article(kind)}, which has no earlier value to recall. "
                    "Name a state, a preference or a list.",
                )
    return refused


def check_questions(questions: Iterable[Part], keys: KeyIndex, mistakes: Mistakes) -> None:
    forgotten = {
        key: fact for key, facts in keys.facts.items() for fact in facts if fact.get("change") == "forgotten"
    }
    seen: dict[str, Part] = {}
    for question in questions:
        for key in keys.read_list(question, "facts", mistakes):
            if key in forgotten and question.has("answer"):
                mistakes.add(
                    question.place("facts", key),
                    f"The key {quote(key)} is forgotten on line {forgotten[key].place('change').line}, so no "
                    "answer may rest on it. Remove the answer, or use other facts.",
                )
        text = question.get("question")
        if text and (first := seen.setdefault(text.casefold(), question)) is not question:
            mistakes.add(
                question.place("question"),
                f"This question is already on line {first.place('question').line}. Remove or reword one.",
            )
        for name, message in _faults_of_question(question):
            mistakes.add(question.place(name), message)


def _faults_of_question(question: Part) -> Iterator[tuple[str, str]]:
    category = question.get("category")
    if question.has("answer"):
        if category == 5:
            yield "category", "Category 5 is for questions with no answer. Remove answer, or choose 1 to 4."
        if not (question.has("facts") or question.has("events")):
            yield "answer", "An answer needs evidence. Add facts: [KEY] or events: [ID], for what proves it."
        if question.has("decoy"):
            yield "decoy", "Only a question with no answer has a decoy. Remove one of the two."
    elif category not in (None, 5):
        yield "category", "A question with no answer is category 5. Add an answer, or remove category."
    elif question.has("aliases"):
        yield "aliases", "Aliases are other spellings of the answer. Add an answer, or remove them."


def _read_links(keys: KeyIndex, unsound: set[str], mistakes: Mistakes) -> Iterator[_Link]:
    for key, facts in keys.facts.items():
        for fact in facts:
            condition = fact.get("condition")
            if condition and not (condition.get("key") and condition.get("value")):
                unsound.add(key)
            for part, name, noun in ((fact, "depends_on", "dependence"), (condition, "key", "rule")):
                if not (part and part.get(name)):
                    continue
                if base := keys.read(part.get(name), part.place(name), mistakes):
                    part.values[name] = base
                    yield _Link(key, base, part.place(name), noun)
                else:
                    unsound.add(key)


def _report_cycle(links: Sequence[_Link], mistakes: Mistakes) -> set[str]:
    """Returns every linked key if there is a cycle, because only the first one is looked for."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for link in links:
        sorter.add(link.key, link.base)
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        steps = set(pairwise(cycle))
        last = max((link for link in links if (link.key, link.base) in steps), key=lambda link: link.place)
        path = " rests on ".join(map(quote, cycle[:_SHOWN_OF_A_CYCLE]))
        more = ", and so on" * (len(cycle) > _SHOWN_OF_A_CYCLE)
        mistakes.add(
            last.place, f"This {last.noun} closes a cycle: {path}{more}. Remove one dependsOn or if."
        )
        return {link.key for link in links}
    return set()


def _with_dependents(keys: set[str], links: Sequence[_Link]) -> set[str]:
    dependents = defaultdict(list)
    for link in links:
        dependents[link.base].append(link.key)
    found, waiting = set(keys), list(keys)
    while waiting:
        fresh = set(dependents[waiting.pop()]) - found
        found |= fresh
        waiting += fresh
    return found
