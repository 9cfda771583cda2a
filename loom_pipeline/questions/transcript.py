"""A corpus's turns, as questions cite them."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from math import log
from typing import NamedTuple

from loom_pipeline.evaluation.ranking import TermIndex, best_places
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.session import Session, Turn
from loom_pipeline.timeline.plan import StoryPlan

_MOST_CHARACTERS_OF_A_TURN = 2000


def shortened(text: str) -> str:
    return text[:_MOST_CHARACTERS_OF_A_TURN]


class TurnRef(NamedTuple):
    """A turn, by its session's index in the schedule and its position there."""

    session: int
    turn: int


class TurnSpan(NamedTuple):
    """The part of a turn that says something."""

    place: TurnRef
    start: int
    end: int


class Transcript:
    def __init__(self, plan: StoryPlan, corpus: Corpus) -> None:
        self._plan = plan
        self.sessions = {session.index: session for session in corpus.sessions}
        self.event_sessions = [session for session in corpus.sessions if not session.is_filler]
        # Filler is left out, so that it never changes what a model is shown.
        self.places = [TurnRef(s.index, turn) for s in self.event_sessions for turn in range(len(s.turns))]

    def turn(self, place: TurnRef) -> Turn:
        return self.sessions[place.session].turns[place.turn]

    def event_sessions_after(self, index: int, count: int) -> list[Session]:
        start = bisect_right(self.event_sessions, index, key=lambda session: session.index)
        return self.event_sessions[start : start + count]

    def dia_id(self, place: TurnRef) -> str:
        return self.sessions[place.session].dia_id(place.turn)

    def speaker(self, place: TurnRef) -> str:
        return self._plan.bible.speaker_name(self.turn(place).speaker)

    def text(self, place: TurnRef) -> str:
        """All that a reader sees of a turn."""
        turn = self.turn(place)
        return f"{turn.text} [{turn.caption}]" if turn.caption else turn.text

    def shown(self, place: TurnRef) -> dict[str, str]:
        """A turn as a model sees it."""
        day = self.sessions[place.session].start.date().isoformat()
        return {"said_on": day, "speaker": self.speaker(place), "text": shortened(self.text(place))}

    def quotes(
        self, passages: Iterable[TurnSpan], may_show: Callable[[str], bool] = bool
    ) -> dict[TurnRef, str]:
        """For each turn in order, the whole sentences that hold its spans, or a part that may be shown."""
        spans: dict[TurnRef, tuple[int, int]] = {}
        for passage in sorted(passages):
            start, end = spans.get(passage.place, (passage.start, passage.end))
            spans[passage.place] = (start, max(end, passage.end))
        return {place: self._quote(self.turn(place), *span, may_show) for place, span in spans.items()}

    def _quote(self, turn: Turn, start: int, end: int, may_show: Callable[[str], bool]) -> str:
        sentences = self._plan.language.sentences
        whole = sentences.around(turn.text, start, end)
        if may_show(whole):
            return whole
        if may_show(span := turn.text[start:end]):
            return span
        # The span is a whole turn, in which the statement is likeliest to be where its values are.
        return max(
            filter(may_show, sentences.split(span)),
            key=lambda sentence: (sum(value.quote in sentence for value in turn.values), len(sentence)),
            default=span,
        )

    def best_matches(self, query: str, limit: int) -> list[TurnRef]:
        """By BM25, the best first. People's names are in most questions, so they do not count."""
        words = [word for word in self._plan.language.words.content(query) if word not in self.name_words]
        scores = self._index.scores(dict.fromkeys(words))
        return [self.places[row] for row in best_places(scores, limit) if scores[row]]

    def share_of_topic(self, place: TurnRef, topic: str, key: str | None) -> float:
        """How much of a topic a turn holds, from 0 to 1, with rare words counting most.

        Words that introduce another key's value do not count: "the colour of the boat" is not the car's.
        """
        language, by_key = self._plan.language, self._plan.ledger.by_key
        content = language.words.content
        words = set(content(topic)) - self.name_words
        words = words.difference(content(language.audit.framing)) or words
        uses = {word: count for word in sorted(words) if (count := self._index.documents_with(word))}
        weights = {word: log(1 + len(self.places) / count) for word, count in uses.items()}
        said = set(content(self.text(place)))
        for other in {mention.key for mention in self.turn(place).values} & by_key.keys() - {key}:
            said -= set(content(by_key[other][0].about))
        return sum(weight for word, weight in weights.items() if word in said) / (sum(weights.values()) or 1)

    @cached_property
    def name_words(self) -> frozenset[str]:
        names = (self._plan.bible.speaker_name("user"), self._plan.bible.speaker_name("assistant"))
        return frozenset(self._plan.language.words.content(" ".join(names)))

    @cached_property
    def _index(self) -> TermIndex:
        content = self._plan.language.words.content
        return TermIndex([content(self.text(place)) or [""] for place in self.places])
