"""Data that has passed its gates, as the store keeps it: the corpus, then the corpus with its questions."""

from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from loom_pipeline.hashing import digest
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.questions.build import QuestionSet
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.session import Record


class GatedCorpus(Record):
    # A digest of all that it was made from, to tell whether it still is current.
    stamp: str
    corpus: Corpus
    bible_text: str
    review_text: str
    usage: Usage
    # As the provider reported them: the model behind a name can change.
    served_by: tuple[str, ...]
    system_fingerprints: tuple[str, ...]
    warnings: dict[str, int]


class Release(Record):
    sessions: GatedCorpus
    questions: QuestionSet
    # How many of a reviewer's decisions of each kind were applied.
    review: dict[str, int]
    # A digest of the data alone, without what it cost.
    edition: str

    def named(self, name: str) -> "Release":
        """Under the story's present name, which is its sample's id."""
        corpus = self.sessions.corpus.model_copy(update={"name": name})
        return self.model_copy(update={"sessions": self.sessions.model_copy(update={"corpus": corpus})})


GatedT = TypeVar("GatedT", GatedCorpus, Release)


def store_gated(store: RecordStore, record: GatedCorpus | Release) -> str:
    key = digest(record.model_dump_json())
    store.put("gated", key, record)
    return key


def load_gated(store: RecordStore, key: str, shape: type[GatedT]) -> GatedT | None:
    path = store.path("gated", key)
    record = _read_gated(store.folder, key, shape, path.stat().st_mtime_ns) if path.exists() else None
    return record if isinstance(record, shape) else None


@lru_cache(maxsize=1)
def _read_gated(folder: Path, key: str, shape: type[Record], modified: int) -> Record | None:
    """Every writer of a run reads the same large record."""
    return RecordStore(folder).get("gated", key, shape)
