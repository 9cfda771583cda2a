"""The built-in systems: what each stores of a session, and how it ranks that for a question."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal, assert_never

from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.memory_system import MemoryHit
from loom_pipeline.evaluation.notices import Notices
from loom_pipeline.evaluation.ranking import Bm25, best_places, fuse
from loom_pipeline.evaluation.systems import embeddings
from loom_pipeline.evaluation.systems.protocol import Conversation, Outcome, Query, Response, Storage
from loom_pipeline.formats.locomo_records import Sample, SampleSession
from loom_pipeline.languages import Language

_FUSED_DEPTH = 100


@dataclass(frozen=True)
class Document:
    # What retrieval matches, which leaves out the date.
    body: str
    hit: MemoryHit


def _turns(session: SampleSession) -> list[Document]:
    return [_dated(session, turn.spoken, [turn.dia_id]) for turn in session.turns]


def _observations(session: SampleSession) -> list[Document]:
    return [_dated(session, each.text, each.evidence) for each in session.observations]


def _summaries(session: SampleSession) -> list[Document]:
    """A summary stands for all of its session's turns."""
    turn_ids = [turn.dia_id for turn in session.turns]
    return [_dated(session, session.summary, turn_ids)] if session.summary else []


def _dated(session: SampleSession, body: str, turn_ids: Sequence[str]) -> Document:
    return Document(body, MemoryHit(f"[{session.date_time}] {body}", tuple(turn_ids)))


@dataclass(frozen=True)
class Recipe:
    documents: Callable[[SampleSession], list[Document]]
    ranking: Literal["all", "evidence", "bm25", "recent", "dense", "hybrid"]
    unit: str = "turns"

    @property
    def takes_top_k(self) -> bool:
        return self.ranking not in ("all", "evidence")

    @property
    def embeds(self) -> bool:
        return self.ranking in ("dense", "hybrid")


BASELINES = {
    "none": Recipe(lambda session: [], "all"),
    "full-context": Recipe(_turns, "all"),
    "oracle": Recipe(_turns, "evidence"),
    "bm25": Recipe(_turns, "bm25"),
    "recent": Recipe(_turns, "recent"),
    "dense": Recipe(_turns, "dense"),
    "hybrid": Recipe(_turns, "hybrid"),
    "observations": Recipe(_observations, "bm25", "observations"),
    "summaries": Recipe(_summaries, "bm25", "summaries"),
}


class Baseline:
    searches = True
    answers = False

    def __init__(self, name: str, top_k: int, notices: Notices) -> None:
        self.name = name
        self.recipe = BASELINES[name]
        self._top_k = top_k
        self._notices = notices
        self._steps = 0

    def run(self, conversations: Sequence[Conversation]) -> list[Outcome]:
        samples = [conversation.sample for conversation in conversations]
        self.require_documents(samples)
        self._warn_of_limits(samples)
        return [self._converse(conversation) for conversation in conversations]

    def steps_done(self) -> int:
        return self._steps

    def forget_progress(self) -> None:
        """A baseline keeps none."""

    def require_documents(self, samples: Sequence[Sample]) -> None:
        if self.name != "none" and not any(map(self._size, samples)):
            raise InputError(
                f"The dataset holds nothing for --system {self.name} to retrieve. Choose another system."
            )

    def search_session(self, sample: Sample, session: SampleSession, text: str) -> Sequence[MemoryHit]:
        """With that session alone in memory."""
        index = _Index(self.recipe, sample.language, self._embedder)
        index.extend(self.recipe.documents(session))
        if not self.recipe.takes_top_k:
            return index.hits
        return index.search(Query(text, session.number, None), self._top_k)

    def _converse(self, conversation: Conversation) -> Outcome:
        sample = conversation.sample
        index = _Index(self.recipe, sample.language, self._embedder)
        responses: list[Response] = []
        ingestion, added = 0.0, 0
        for last, queries in groupby(conversation.queries, key=lambda query: query.after_session):
            start = time.monotonic()
            new = [session for session in sample.sessions[added:] if session.number <= last]
            index.extend([document for session in new for document in self.recipe.documents(session)])
            added += len(new)
            self._steps += len(new)
            ingestion += time.monotonic() - start
            for query in queries:
                start = time.monotonic()
                hits = index.search(query, self._top_k)
                self._steps += 1
                seconds = time.monotonic() - start
                # Not validated, so that every question of `full-context` shares one tuple of hits.
                responses.append(Response.model_construct(hits=hits, seconds=seconds, search_seconds=seconds))
        held = {turn_id for hit in index.hits for turn_id in hit.turn_ids}
        storage = Storage(held=tuple(held), lost=tuple(sample.turns_by_id.keys() - held))
        return Outcome(responses, storage, ingestion)

    def _warn_of_limits(self, samples: Sequence[Sample]) -> None:
        covered = [size for size in map(self._size, samples) if 0 < size <= self._top_k]
        if covered and self.recipe.takes_top_k:
            where = f" in {len(covered)} of {len(samples)} conversations" if len(samples) > 1 else ""
            self._notices.add(
                f"k={self._top_k} covers all {max(covered)} {self.recipe.unit}{where}, so recall says "
                "nothing about ranking. Lower --top-k, or use a longer history.",
                topic="coverage",
            )
        is_english = all(sample.language.code == "en" for sample in samples)
        if self.recipe.embeds and not is_english and embeddings.chosen_model() == embeddings.DEFAULT_MODEL:
            self._notices.add(
                f"The default embeddings read only English. Name a model in {embeddings.MODEL_VARIABLE}."
            )

    def _size(self, sample: Sample) -> int:
        return sum(len(self.recipe.documents(session)) for session in sample.sessions)

    @cached_property
    def _embedder(self) -> embeddings.Embedder | None:
        return embeddings.Embedder() if self.recipe.embeds else None


class _Index:
    def __init__(self, recipe: Recipe, language: Language, embedder: embeddings.Embedder | None) -> None:
        self.hits: tuple[MemoryHit, ...] = ()
        self._recipe = recipe
        self._language = language
        self._bodies: list[str] = []
        self._words = Bm25([], language)
        self._meanings = embedder and embeddings.VectorIndex(embedder)

    def extend(self, documents: Sequence[Document]) -> None:
        bodies = [document.body for document in documents]
        self.hits += tuple(document.hit for document in documents)
        self._bodies += bodies
        if self._recipe.takes_top_k:
            self._words = Bm25(self._bodies, self._language)
        if self._meanings:
            self._meanings.extend(bodies)

    def search(self, query: Query, k: int) -> tuple[MemoryHit, ...]:
        match self._recipe.ranking:
            case "all":
                return self.hits
            case "evidence":
                places = [turn.position for turn in query.evidence if turn.position < len(self.hits)]
            case "bm25":
                places = self._words.top(query.text, k)
            case "recent":
                places = sorted(self._words.top(query.text, k), reverse=True)
            case "dense":
                places = self._closest(query.text, k)
            case "hybrid":
                depth = max(k, _FUSED_DEPTH)
                by_words = self._words.top(query.text, depth, matching_only=True)
                places = fuse([by_words, self._closest(query.text, depth)], k)
            case other:
                assert_never(other)
        return tuple(self.hits[place] for place in places)

    def _closest(self, text: str, k: int) -> list[int]:
        return best_places(self._meanings.similarities(text), k) if self._meanings and self.hits else []
