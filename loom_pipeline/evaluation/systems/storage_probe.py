"""Tell evidence that was never stored from evidence that ranked too low, by searching for its own words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from loom_pipeline.evaluation.memory_system import MemoryHit
from loom_pipeline.evaluation.systems.protocol import Conversation, Response, Storage
from loom_pipeline.formats.locomo_records import SampleTurn
from loom_pipeline.hashing import seeded_random

# A system that ranks badly hides a turn from its own words too, so the search goes deeper while it is full.
_DEPTHS = (100, 1000)
_LONGEST_QUERY = 1000
_CONTROLS = 7


@dataclass(frozen=True)
class Search:
    text: str
    k: int
    # Takes the hits, before the next search is asked for.
    record: Callable[[Sequence[MemoryHit]], None]


class StorageProbe:
    """Make the `searches` for each of `missed`, then the `controls`. Give up a series at one that fails."""

    def __init__(self, conversation: Conversation, responses: Sequence[Response], top_k: int) -> None:
        self._matcher = conversation.matcher
        self._turns = conversation.sample.turns_by_id
        self._depths = [top_k, *(depth for depth in _DEPTHS if depth > top_k)]
        self._evidence = {turn.dia_id for query in conversation.queries for turn in query.evidence}
        self._held: set[str] = set()
        self._searched: set[str] = set()
        self._texts: set[str] = set()
        # Of the replies that had room to spare.
        self._most_texts = 0
        self._controls_found: list[bool] = []
        self._was_emptied = False
        answered = [
            (q, each) for q, each in zip(conversation.queries, responses, strict=True) if not each.error
        ]
        # What a system gave at a checkpoint, it may have dropped since.
        end = conversation.queries[-1].after_session
        earlier = [(query, each.hits) for query, each in answered if query.after_session < end and each.hits]
        self._held_until = {
            each: query.after_session for query, hits in earlier for each in self._traced(hits)
        }
        self._had_hits = bool(earlier)
        self._question_with_hits: str | None = None
        for query, response in answered:
            if query.after_session == end and response.hits:
                self._question_with_hits = self._question_with_hits or query.text
                self._note(response.hits)
        self._was_asked = bool(answered)
        needed = {turn.dia_id: turn for q, _ in answered if q.needs_evidence for turn in q.evidence}
        self.missed = [turn for turn_id, turn in needed.items() if turn_id not in self._held]
        if answered and not (self._had_hits or self.missed):
            self.missed = list(conversation.sample.turns[:1])

    def searches(self, turn: SampleTurn) -> Iterator[Search]:
        replies: list[Sequence[MemoryHit]] = []
        for depth in self._depths:
            if turn.dia_id in self._held:
                return
            yield Search(_own_words(turn), depth, replies.append)
            self._searched.add(turn.dia_id)
            self._note(hits := replies.pop())
            if len(hits) < depth:
                self._most_texts = max(self._most_texts, len({hit.text for hit in hits}))
                return

    def controls(self) -> Iterator[Search]:
        """Test the probe itself, on turns that the system is known to hold."""
        if self._searched <= self._held or self._most_texts == len(self._texts):
            # Nothing is lost, or one reply held all that the system ever gave.
            return
        replies: list[Sequence[MemoryHit]] = []
        held = sorted(self._held)
        for turn_id in seeded_random("controls").sample(held, min(_CONTROLS, len(held))):
            yield Search(_own_words(self._turns[turn_id]), self._depths[0], replies.append)
            found = (self._matcher.turn_ids(hit, {turn_id}) for hit in replies[-1])
            self._controls_found.append(any(turn_id in each for each in found))
        if self._question_with_hits and not any(replies):
            yield Search(self._question_with_hits, self._depths[0], replies.append)
            self._was_emptied = not replies[-1]

    def storage(self) -> Storage:
        is_blind = 2 * sum(self._controls_found) < len(self._controls_found)
        return Storage(
            held=tuple(sorted(self._held)),
            held_until=dict(sorted(self._held_until.items())),
            lost=() if is_blind else tuple(sorted(self._searched - self._held)),
            is_empty=self._was_asked and not self._had_hits,
            was_emptied=self._was_emptied,
        )

    def _note(self, hits: Sequence[MemoryHit]) -> None:
        self._had_hits |= bool(hits)
        self._texts.update(hit.text for hit in hits)
        self._held |= self._traced(hits)

    def _traced(self, hits: Sequence[MemoryHit]) -> set[str]:
        return {turn_id for hit in hits for turn_id in self._matcher.turn_ids(hit, self._evidence)}


def _own_words(turn: SampleTurn) -> str:
    return turn.text_and_caption[:_LONGEST_QUERY]
