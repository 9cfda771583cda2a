"""Data that has passed its gates, as the store keeps it: the corpus, then the corpus with its questions."""

import json
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import ConfigDict, ValidationError

from loom_pipeline.hashing import digest
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.questions.build import QuestionSet
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.session import Record
from loom_pipeline.story.settings import Settings

# Between two objects of a JSON list.
_JOINT = "},{"
_SMALLEST_PART = 8_000
_PIECES_PER_PART = 64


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


class Outline(Record):
    """What a forecast needs of a release. It is stored beside it, which spares reading the whole."""

    settings: Settings
    event_sessions: int

    @classmethod
    def of(cls, release: Release) -> "Outline":
        corpus = release.sessions.corpus
        return cls(settings=corpus.settings, event_sessions=sum(not s.is_filler for s in corpus.sessions))


GatedT = TypeVar("GatedT", GatedCorpus, Release)


class _Part(Record):
    text: str


class _Stored(Record):
    """A record's JSON, in parts that records share, so that an edit stores little more than what changed."""

    # The first release stored the whole record here.
    model_config = ConfigDict(extra="allow")

    parts: tuple[str, ...] = ()
    # Kept apart, or one added session would change the text of all that follow it.
    indexes: tuple[int, ...] = ()


class _Used(NamedTuple):
    record: GatedCorpus | Release
    # The keys of its parts, by their text, where it has just been stored.
    parts: Mapping[str, str]


# Every stage of a run reads the large record that the stage before it stored.
_last_used: dict[tuple[Path, int], _Used] = {}


def store_gated(store: RecordStore, record: GatedCorpus | Release) -> str:
    positions: Any = {"corpus": {"sessions": {"__all__": {"index", "number"}}}}
    is_release = isinstance(record, Release)
    texts = list(_split(record.model_dump_json(exclude={"sessions": positions} if is_release else positions)))
    shared = _parts_just_stored(record.sessions) if isinstance(record, Release) else {}
    keys = [shared.get(text) or _store_part(store, text) for text in texts]
    corpus = record.sessions.corpus if isinstance(record, Release) else record.corpus
    stored = _Stored(parts=tuple(keys), indexes=tuple(session.index for session in corpus.sessions))
    key = digest(stored)
    store.put("gated", key, stored)
    if isinstance(record, Release):
        store.put("outlines", key, Outline.of(record))
    _hold(store.path("gated", key), _Used(record, {} if is_release else dict(zip(texts, keys, strict=True))))
    return key


def load_gated(store: RecordStore, key: str, shape: type[GatedT]) -> GatedT | None:
    path = store.path("gated", key)
    if not path.exists():
        return None
    used = _last_used.get((path, path.stat().st_mtime_ns))
    record = used.record if used else _read(store, key, shape)
    if not isinstance(record, shape):
        return None
    _hold(path, used or _Used(record, {}))
    return record


def load_outline(store: RecordStore, key: str) -> Outline | None:
    if store.path("gated", key).exists() and (outline := store.get("outlines", key, Outline)):
        return outline
    release = load_gated(store, key, Release)
    return Outline.of(release) if release else None


def _hold(path: Path, used: _Used) -> None:
    _last_used.clear()
    _last_used[path, path.stat().st_mtime_ns] = used


def _parts_just_stored(corpus: GatedCorpus) -> Mapping[str, str]:
    return next((used.parts for used in _last_used.values() if used.record is corpus), {})


def _store_part(store: RecordStore, text: str) -> str:
    key = digest(text)
    if store.get("parts", key, _Part) is None:
        store.put("parts", key, _Part(text=text))
    return key


def _split(text: str) -> Iterator[str]:
    """Cut where the text itself says so, and not at fixed places: then a change moves no later cut."""
    pieces, size = [], 0
    for piece in text.split(_JOINT):
        pieces.append(piece)
        size += len(piece)
        if size >= _SMALLEST_PART and zlib.crc32(piece.encode()) % _PIECES_PER_PART == 0:
            yield _JOINT.join(pieces)
            pieces, size = [], 0
    if pieces:
        yield _JOINT.join(pieces)


def _read(store: RecordStore, key: str, shape: type[GatedT]) -> GatedT | None:
    stored = store.get("gated", key, _Stored)
    parts = [store.get("parts", each, _Part) for each in stored.parts] if stored else []
    if stored is None or not all(parts):
        return None
    content: Any = (
        json.loads(_JOINT.join(part.text for part in parts if part)) if parts else stored.model_extra
    )
    try:
        sessions = content.get("sessions", content)["corpus"]["sessions"]
        for number, (session, index) in enumerate(zip(sessions, stored.indexes, strict=False), start=1):
            session |= {"index": index, "number": number}
        return shape.model_validate(content)
    except (KeyError, ValidationError):
        return None
