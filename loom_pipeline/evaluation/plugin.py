"""A user's own memory system. It is given sessions and the questions' text, and nothing else."""

import asyncio
import importlib
import inspect
import sys
import time
import traceback
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.evaluation.baselines import SOURCES
from loom_pipeline.evaluation.memory_system import MemoryHit, MemorySession, MemoryTurn
from loom_pipeline.formats.json_file import as_text
from loom_pipeline.formats.locomo_records import Sample, SampleSession
from loom_pipeline.hashing import digest
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.session import Record

_SHIPPED = {"mem0": "loom_pipeline.evaluation.mem0_memory:Mem0Memory"}
_PROGRESS = "progress"

# A question, and the number of the last session that the system may know when it is asked.
Query = tuple[str, int]


class Response(Record):
    hits: tuple[MemoryHit, ...] = ()
    answer: str | None = None
    seconds: float = 0.0


class Responses(Record):
    responses: tuple[Response, ...]


class PluggedSystem:
    def __init__(self, name: str, top_k: int, store: RecordStore) -> None:
        self._name = name
        self._top_k = top_k
        self._store = store
        self._class = _import_class(_SHIPPED.get(name, name))
        self._finished: list[Path] = []
        self.searches = hasattr(self._class, "search")
        self.answers = hasattr(self._class, "answer")
        if not hasattr(self._class, "add") or not (self.searches or self.answers):
            raise InputError(
                f"{name} needs the method add(session), and search(question, k) or answer(question)."
            )

    def respond(self, sample: Sample, queries: Sequence[Query]) -> Sequence[Response]:
        """Each finished conversation is stored, so that a stopped evaluation does not repeat it."""
        sessions = [_as_memory(sample, session) for session in sample.sessions]
        key = digest(self._name, self._source_digest(), self._top_k, sessions, queries)
        stored = self._store.get(_PROGRESS, key, Responses)
        if stored is None:
            stored = Responses(responses=tuple(self._converse(sessions, queries)))
            self._store.put(_PROGRESS, key, stored)
        self._finished.append(self._store.path(_PROGRESS, key))
        return stored.responses

    def forget_progress(self) -> None:
        """Once a result is whole. The next evaluation may be of changed code that Loom cannot see."""
        for path in self._finished:
            path.unlink(missing_ok=True)

    def _converse(self, sessions: list[MemorySession], queries: Sequence[Query]) -> Iterator[Response]:
        with asyncio.Runner() as runner, _blaming(self._name):
            system = self._class()

            def call(method: str, *arguments: object) -> Any:
                result = getattr(system, method)(*arguments)
                return runner.run(_awaited(result)) if inspect.isawaitable(result) else result

            try:
                for question, last_session in queries:
                    while sessions and sessions[0].number <= last_session:
                        call("add", sessions.pop(0))
                    start = time.monotonic()
                    hits = self._read_hits(call("search", question, self._top_k)) if self.searches else ()
                    answer = self._read_answer(call("answer", question)) if self.answers else None
                    yield Response(hits=hits, answer=answer, seconds=time.monotonic() - start)
            finally:
                if hasattr(system, "close"):
                    call("close")

    def _read_hits(self, found: object) -> tuple[MemoryHit, ...]:
        listed = list(found) if isinstance(found, Iterable) and not isinstance(found, str | dict) else [None]
        hits = []
        for hit in listed[: self._top_k]:
            if not isinstance(hit, str | MemoryHit):
                raise InputError(
                    f"{self._name}.search must return a list of MemoryHit or str, not {found!r:.80}."
                )
            text, ids = (hit, ()) if isinstance(hit, str) else (hit.text, hit.turn_ids)
            hits.append(
                MemoryHit(as_text(text) or "", (ids,) if isinstance(ids, str) else tuple(map(str, ids)))
            )
        return tuple(hits)

    def _read_answer(self, answer: object) -> str | None:
        if answer is not None and as_text(answer) is None:
            raise InputError(f"{self._name}.answer must return text, not {answer!r:.80}.")
        return as_text(answer)

    def _source_digest(self) -> str:
        file = getattr(sys.modules.get(self._class.__module__), "__file__", None)
        return digest(Path(file).read_bytes().hex() if file and Path(file).is_file() else None)


def _import_class(name: str) -> Any:
    module_name, _, class_name = name.partition(":")
    if not (module_name and class_name):
        known = ", ".join([*SOURCES, *_SHIPPED])
        raise InputError(f"No system is called {name!r}. Use one of {known}, or package.module:Class.")
    # As with `python -m`, a module in the current folder needs no install.
    sys.path.insert(0, str(Path.cwd()))
    with _blaming(name):
        try:
            return getattr(importlib.import_module(module_name), class_name)
        except (ImportError, AttributeError) as error:
            raise InputError(
                f"Cannot load {name}: {error}. Run Loom in the module's folder, or install the module."
            ) from error


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except LoomError:
        raise
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        raise LoomError(f"{name} raised {error!r} at {place.filename}, line {place.lineno}.") from error


async def _awaited(result: Awaitable[object]) -> object:
    return await result


def _as_memory(sample: Sample, session: SampleSession) -> MemorySession:
    turns = tuple(
        MemoryTurn(
            turn.dia_id,
            turn.speaker,
            "user" if turn.speaker == sample.speaker_a else "assistant",
            turn.text,
            turn.caption,
        )
        for turn in session.turns
    )
    return MemorySession(session.number, session.start, turns)
