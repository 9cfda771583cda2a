"""The LoCoMo paper's baselines: what each shows the reader for a question."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from loom_pipeline.evaluation.memory_system import MemoryHit
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion, SampleSession
from loom_pipeline.languages import Language


@dataclass(frozen=True)
class Document:
    # What retrieval matches, which leaves out the date.
    body: str
    hit: MemoryHit


def turn_documents(session: SampleSession) -> list[Document]:
    return [
        _dated(
            session,
            f"{turn.speaker}: {turn.text}" + f" [photo: {turn.caption}]" * bool(turn.caption),
            [turn.dia_id],
        )
        for turn in session.turns
    ]


def observation_documents(session: SampleSession) -> list[Document]:
    return [_dated(session, each.text, each.evidence) for each in session.observations]


def summary_documents(session: SampleSession) -> list[Document]:
    """A summary stands for all of its session's turns."""
    return (
        [_dated(session, session.summary, [turn.dia_id for turn in session.turns])] if session.summary else []
    )


SOURCES: dict[str, Callable[[SampleSession], list[Document]]] = {
    "none": lambda session: [],
    "full-context": turn_documents,
    "oracle": turn_documents,
    "bm25": turn_documents,
    "observations": observation_documents,
    "summaries": summary_documents,
}
RETRIEVING = ("bm25", "observations", "summaries")


def baseline_hits(
    name: str, sample: Sample, questions: Sequence[SampleQuestion], top_k: int
) -> list[Sequence[MemoryHit]]:
    documents = [document for session in sample.sessions for document in SOURCES[name](session)]
    if name in RETRIEVING:
        return search(documents, [question.question for question in questions], sample.language, top_k)
    hits = [document.hit for document in documents]
    if name == "oracle":
        return [[hits[turn.position] for turn in sample.evidence_turns(question)] for question in questions]
    return [hits] * len(questions)


def search(
    documents: Sequence[Document], queries: Iterable[str], language: Language, top_k: int
) -> list[Sequence[MemoryHit]]:
    """BM25 over stemmed words. Ties go to the earlier document, so results repeat."""
    import bm25s

    corpus = [language.words.search_terms(document.body) for document in documents]
    if not any(corpus):
        return [[] for _ in queries]
    index = bm25s.BM25()
    index.index(corpus, show_progress=False)
    results: list[Sequence[MemoryHit]] = []
    for query in queries:
        scores = index.get_scores_from_ids(index.get_tokens_ids(language.words.search_terms(query)))
        results.append([documents[place].hit for place in (-scores).argsort(kind="stable")[:top_k]])
    return results


def _dated(session: SampleSession, body: str, turn_ids: Sequence[str]) -> Document:
    return Document(body, MemoryHit(f"[{session.date_time}] {body}", tuple(turn_ids)))
