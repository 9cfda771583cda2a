"""Measure what a system retrieved against a question's evidence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from loom_pipeline.evaluation.memory_system import MemoryHit
from loom_pipeline.evaluation.rows import Hit, Row
from loom_pipeline.evaluation.systems.protocol import Conversation, Storage
from loom_pipeline.providers.tokens import estimate_tokens

# Or each row of `full-context` would hold the whole history.
_LISTED_HITS = 50


@dataclass(frozen=True)
class _Context:
    hits: list[Hit]
    # For each turn in it, the rank of the first hit that holds it.
    ranks: dict[str, int]
    sessions: set[int]
    tokens: int


class RetrievalScorer:
    def __init__(self, conversation: Conversation, storage: Storage, top_k: int) -> None:
        self._turns = conversation.sample.turns_by_id
        self._matcher = conversation.matcher
        self._stored = dict.fromkeys(storage.lost, False) | dict.fromkeys(storage.held, True)
        self._held_until = storage.held_until
        self._listed = max(top_k, _LISTED_HITS)
        self._tokens = cache(estimate_tokens)
        self._last: tuple[Sequence[MemoryHit], _Context] | None = None

    def score(self, row: Row, hits: Sequence[MemoryHit]) -> None:
        context = self._context(hits, {each.id for each in row.evidence})
        row.hits, row.context_tokens, row.context_turns = context.hits, context.tokens, len(context.ranks)
        for each in row.evidence:
            each.rank, each.stored = context.ranks.get(each.id), self._stored.get(each.id)
            if row.checkpoint and self._held_until.get(each.id, -1) >= row.after_session:
                each.stored = True
        if row.evidence:
            ranks = [each.rank for each in row.evidence if each.rank]
            sessions = {self._turns[each.id].session for each in row.evidence}
            row.recall = len(ranks) / len(row.evidence)
            row.session_recall = len(sessions & context.sessions) / len(sessions)
            # One hit may hold several turns of the evidence, and so do better than one turn a rank.
            row.ndcg = min(1.0, _gain(ranks) / _gain(range(1, len(row.evidence) + 1)))

    def _context(self, hits: Sequence[MemoryHit], evidence: set[str]) -> _Context:
        # `full-context` gives every question the same hits, which are too many to go through each time.
        if self._last and self._last[0] is hits:
            return self._last[1]
        traced = [self._matcher.turn_ids(hit, evidence) for hit in hits]
        ranks: dict[str, int] = {}
        for rank, turn_ids in enumerate(traced, start=1):
            for turn_id in turn_ids:
                ranks.setdefault(turn_id, rank)
        listed = [
            Hit(text=hit.text, turn_ids=turn_ids, matched_by_text=self._matcher.is_matched_by_text(hit))
            for hit, turn_ids in zip(hits[: self._listed], traced, strict=False)
        ]
        sessions = {self._turns[turn_id].session for turn_id in ranks}
        context = _Context(listed, ranks, sessions, sum(self._tokens(hit.text) for hit in hits))
        self._last = (hits, context)
        return context


def _gain(ranks: Sequence[int]) -> float:
    return math.fsum(1 / math.log2(rank + 1) for rank in ranks)
