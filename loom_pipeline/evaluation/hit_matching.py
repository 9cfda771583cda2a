"""Trace a hit to the turns that it came from: by its turn ids, or else by its text."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property

from loom_pipeline.evaluation.memory_system import MemoryHit
from loom_pipeline.evaluation.ranking import Bm25
from loom_pipeline.formats.locomo_records import Sample

Words = tuple[str, ...]

# A shorter turn, such as "Yes", counts only alone or after its speaker's name.
_OPENING = 4
_CANDIDATES = 5
# How much of a reworded sentence, with rare words weighing more, its turn must hold.
_LEAST_SHARE = 0.4
_LEAST_TERMS = 2
_LABEL = re.compile(r"^\s*[\[(][^\])]{0,80}[\])]")


def _with_and_without_speaker(line: str) -> tuple[str, str]:
    return line, line.partition(":")[2]


class HitMatcher:
    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._language = sample.language
        self._matches: dict[str, list[list[str]]] = {}

    def turn_ids(self, hit: MemoryHit, evidence: Collection[str] = ()) -> list[str]:
        """Text cannot tell equal turns apart: one of them counts, and it is the evidence if that is one."""
        if cited := self._cited(hit):
            return cited
        return [
            turn_id
            for equal in self._by_text(hit.text)
            for turn_id in [each for each in equal if each in evidence] or equal[:1]
        ]

    def is_matched_by_text(self, hit: MemoryHit) -> bool:
        return not self._cited(hit)

    def _cited(self, hit: MemoryHit) -> list[str]:
        return [turn_id for turn_id in hit.turn_ids if turn_id in self._sample.turns_by_id]

    def _by_text(self, text: str) -> list[list[str]]:
        if text not in self._matches:
            found = list(self._quoted_turns(text)) or list(self._reworded_turns(text))
            self._matches[text] = [self._turns[words] for words in dict.fromkeys(found)]
        return self._matches[text]

    def _quoted_turns(self, text: str) -> Iterator[Words]:
        """Whole turns that stand in the text word for word, however they are labelled or joined."""
        split = self._language.words.split
        words, place = tuple(split(text)), 0
        while place < len(words):
            lengths = self._lengths.get(words[place : place + _OPENING], ())
            runs = (words[place : place + length] for length in lengths)
            if run := next((run for run in runs if run in self._turns), None):
                yield run
            place += len(run) if run else 1
        for line in text.splitlines():
            for said in _with_and_without_speaker(_LABEL.sub("", line)):
                if 0 < len(short := tuple(split(said))) < _OPENING and short in self._turns:
                    yield short

    def _reworded_turns(self, text: str) -> Iterator[Words]:
        """For each sentence of an extracted fact or a summary: the turn closest to it."""
        for line in text.splitlines():
            line = _LABEL.sub("", line)
            if source := self._cut_from(line):
                if self._keeps_a_value(line, source):
                    yield source
                continue
            for sentence in self._language.sentences.split(line):
                terms = self._terms(sentence)
                places = self._index.top(sentence, _CANDIDATES, matching_only=True)
                shared = {place: terms & self._turn_terms[place] for place in places}
                best = max(places, key=lambda place: self._weight(shared[place]), default=None)
                if best is None or len(shared[best]) < _LEAST_TERMS:
                    continue
                if self._weight(shared[best]) >= _LEAST_SHARE * self._weight(terms):
                    yield self._distinct[best]

    def _cut_from(self, line: str) -> Words | None:
        """The turn of which the line is a piece. Its first and last words may have been cut through."""
        for said in _with_and_without_speaker(line):
            inner = self._language.words.split(said)[1:-1]
            if len(inner) >= _OPENING:
                for place in self._index.top(said, _CANDIDATES, matching_only=True):
                    if " ".join(inner) in " ".join(self._distinct[place]):
                        return self._distinct[place]
        return None

    def _keeps_a_value(self, piece: str, turn: Words) -> bool:
        """A piece without any of its turn's values has lost what made the turn evidence."""
        values = [value for turn_id in self._turns[turn] for value in self._values_in.get(turn_id, ())]
        return not values or any(self._language.values.contains(piece, value) for value in values)

    def _terms(self, text: str) -> set[str]:
        return set(self._language.words.content(text)) - self._speaker_terms

    def _weight(self, terms: set[str]) -> float:
        return math.fsum(math.log(1 + len(self._turns) / max(self._frequency[term], 1)) for term in terms)

    @cached_property
    def _speaker_terms(self) -> set[str]:
        return set(self._language.words.content(f"{self._sample.speaker_a} {self._sample.speaker_b} user"))

    @cached_property
    def _turns(self) -> dict[Words, list[str]]:
        turns = defaultdict(list)
        for turn in self._sample.turns:
            turns[tuple(self._language.words.split(turn.text or turn.text_and_caption))].append(turn.dia_id)
        return dict(turns)

    @cached_property
    def _values_in(self) -> dict[str, list[str]]:
        values = defaultdict(list)
        for session in self._sample.loom.sessions if self._sample.loom else ():
            for said in session.values:
                values[said.dia_id].append(said.quote or said.value)
        return dict(values)

    @cached_property
    def _distinct(self) -> list[Words]:
        return list(self._turns)

    @cached_property
    def _lengths(self) -> dict[Words, list[int]]:
        """Of the turns that open with these words, longest first."""
        lengths = defaultdict(set)
        for words in self._turns:
            if len(words) >= _OPENING:
                lengths[words[:_OPENING]].add(len(words))
        return {opening: sorted(each, reverse=True) for opening, each in lengths.items()}

    @cached_property
    def _texts(self) -> list[str]:
        turns = (self._sample.turns_by_id[equal[0]] for equal in self._turns.values())
        return [f"{turn.speaker} {turn.text_and_caption}" for turn in turns]

    @cached_property
    def _index(self) -> Bm25:
        return Bm25(self._texts, self._language)

    @cached_property
    def _turn_terms(self) -> list[set[str]]:
        return [self._terms(text) for text in self._texts]

    @cached_property
    def _frequency(self) -> Counter[str]:
        return Counter(term for terms in self._turn_terms for term in terms)
