"""Tell evidence that was never stored from evidence that ranked too low, by searching for its own words."""

from collections.abc import Iterator, Sequence

from loom_pipeline.evaluation.memory_system import MemoryHit
from loom_pipeline.evaluation.systems.protocol import Conversation, Response, Storage
from loom_pipeline.formats.locomo_records import SampleTurn

# A system that ranks badly hides a turn from its own words too, so the search goes deeper while it is full.
_DEPTHS = (100, 1000)
_LONGEST_QUERY = 1000


class StorageProbe:
    """For each of `missed`, make the `searches` and `record` what each gave. Stop at one that fails."""

    def __init__(self, conversation: Conversation, responses: Sequence[Response], top_k: int) -> None:
        self._matcher = conversation.matcher
        self._depths = [top_k, *(depth for depth in _DEPTHS if depth > top_k)]
        self._evidence = {turn.dia_id for query in conversation.queries for turn in query.evidence}
        self._held: set[str] = set()
        self._last_count: dict[str, int] = {}
        self._has_hits = False
        for response in responses:
            self._note(response.hits)
        answered = [q for q, each in zip(conversation.queries, responses, strict=True) if not each.error]
        self._was_searched = bool(answered)
        needed = {turn.dia_id: turn for query in answered if query.needs_evidence for turn in query.evidence}
        self.missed = [turn for turn_id, turn in needed.items() if turn_id not in self._held]
        if answered and not (self._has_hits or self.missed):
            self.missed = list(conversation.sample.turns[:1])

    def searches(self, turn: SampleTurn) -> Iterator[tuple[str, int]]:
        for depth in self._depths:
            if turn.dia_id in self._held:
                return
            yield turn.text_and_caption[:_LONGEST_QUERY], depth
            if self._last_count[turn.dia_id] < depth:
                return

    def record(self, turn: SampleTurn, hits: Sequence[MemoryHit]) -> None:
        self._last_count[turn.dia_id] = len(hits)
        self._note(hits)

    def storage(self) -> Storage:
        return Storage(
            held=tuple(sorted(self._held)),
            lost=tuple(sorted(self._last_count.keys() - self._held)),
            is_empty=self._was_searched and not self._has_hits,
        )

    def _note(self, hits: Sequence[MemoryHit]) -> None:
        self._has_hits |= bool(hits)
        for hit in hits:
            self._held.update(self._matcher.turn_ids(hit, self._evidence))
