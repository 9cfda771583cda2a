"""A user's own memory system. It is given sessions and the questions' text, and nothing else."""

import asyncio
import importlib
import inspect
import logging
import sys
import time
import traceback
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.evaluation.baselines import SOURCES
from loom_pipeline.evaluation.mem0_memory import Mem0Memory, own_config
from loom_pipeline.evaluation.memory_system import MemoryHit, MemorySession, MemoryTurn
from loom_pipeline.formats.json_file import as_text
from loom_pipeline.formats.locomo_records import Sample, SampleSession
from loom_pipeline.hashing import digest
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.session import Record

_SHIPPED = {"mem0": "loom_pipeline.evaluation.mem0_memory:Mem0Memory"}
_PROGRESS = "progress"
log = logging.getLogger(__name__)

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
        """Responses are stored, so that a stopped evaluation asks no question twice."""
        sessions = [_as_memory(sample, session) for session in sample.sessions]
        key = digest(self._name, self._source_digest(), self._top_k, sessions, queries)
        stored = self._store.get(_PROGRESS, key, Responses)
        responses = list(stored.responses if stored else ())
        if stored:
            log.warning(
                "Going on with the responses that %s gave in a stopped evaluation. "
                "If it has changed since, use another --out.",
                self._name,
            )
        try:
            if len(responses) < len(queries):
                for response in self._converse(sessions, queries[len(responses) :]):
                    responses.append(response)
        finally:
            if responses:
                self._store.put(_PROGRESS, key, Responses(responses=tuple(responses)))
        self._finished.append(self._store.path(_PROGRESS, key))
        cited = {turn_id for response in responses for hit in response.hits for turn_id in hit.turn_ids}
        if strays := sorted(cited - sample.turns_by_id.keys()):
            log.warning(
                "%s cites turns that do not exist, such as %r. Use MemoryTurn.id.", self._name, strays[0]
            )
        return responses

    def forget_progress(self) -> None:
        """Once a result is whole. The next evaluation may be of changed code that Loom cannot see."""
        for path in self._finished:
            path.unlink(missing_ok=True)

    def _converse(self, sessions: list[MemorySession], queries: Sequence[Query]) -> Iterator[Response]:
        module = self._class.__module__
        with asyncio.Runner() as runner:
            with _blaming(f"{self._name}()", module):
                system = self._class()

            def call(method: str, *arguments: object) -> Any:
                shown = ", ".join(map(_shown, arguments))
                with _blaming(f"{self._name}.{method}({shown})", module):
                    result = getattr(system, method)(*arguments)
                    result = runner.run(_awaited(result)) if inspect.isawaitable(result) else result
                    return list(result) if isinstance(result, Iterator) else result

            def close() -> None:
                if hasattr(system, "close"):
                    call("close")

            try:
                for question, last_session in queries:
                    while sessions and sessions[0].number <= last_session:
                        call("add", sessions.pop(0))
                    start = time.monotonic()
                    hits = self._read_hits(call("search", question, self._top_k)) if self.searches else ()
                    answer = self._read_answer(call("answer", question)) if self.answers else None
                    yield Response(hits=hits, answer=answer, seconds=time.monotonic() - start)
            except BaseException:
                # A system that broke may well fail to close too, which would hide the cause.
                with suppress(LoomError):
                    close()
                raise
            close()

    def _read_hits(self, found: object) -> tuple[MemoryHit, ...]:
        listed: list[Any] = (
            list(found) if isinstance(found, Iterable) and not isinstance(found, str | dict) else [None]
        )
        hits = [MemoryHit(hit) if isinstance(hit, str) else hit for hit in listed[: self._top_k]]
        if not all(isinstance(hit, MemoryHit) and isinstance(hit.text, str) for hit in hits):
            raise InputError(
                f"{self._name}.search must return a list of str or MemoryHit(text), not {found!r:.80}."
            )
        return tuple(MemoryHit(as_text(hit.text) or "", _as_ids(hit.turn_ids)) for hit in hits)

    def _read_answer(self, answer: object) -> str | None:
        if answer is not None and as_text(answer) is None:
            raise InputError(f"{self._name}.answer must return text, not {answer!r:.80}.")
        return as_text(answer)

    def _source_digest(self) -> str:
        file = getattr(sys.modules.get(self._class.__module__), "__file__", None)
        source = Path(file).read_bytes().hex() if file and Path(file).is_file() else None
        return digest(source, own_config() if self._class is Mem0Memory else None)


def _import_class(name: str) -> Any:
    module_name, _, class_name = name.partition(":")
    if not (module_name and class_name):
        known = ", ".join([*SOURCES, *_SHIPPED])
        raise InputError(f"No system is called {name!r}. Use one of {known}, or package.module:Class.")
    if module_name.endswith(".py") or not all(part.isidentifier() for part in module_name.split(".")):
        raise InputError(
            f"Name a module, not a file: --system {Path(module_name).stem}:{class_name}, in its folder."
        )
    # As with `python -m`, a module in the current folder needs no install.
    sys.path.insert(0, str(Path.cwd()))
    with _blaming(f"import {module_name}", module_name):
        try:
            module = importlib.import_module(module_name)
        except ImportError as error:
            raise InputError(
                f"Cannot load {name}: {error}. Run Loom in the module's folder, or install the module."
            ) from error
    if not hasattr(module, class_name):
        classes = ", ".join(each for each, value in vars(module).items() if isinstance(value, type))
        raise InputError(f"{module_name} has no class {class_name}. It has: {classes or 'none'}.")
    return getattr(module, class_name)


@contextmanager
def _blaming(action: str, module: str) -> Iterator[None]:
    """Name the last line of the user's own module on the way to the error."""
    try:
        yield
    except LoomError:
        raise
    except (Exception, SystemExit) as error:
        places = [
            f" at {frame.f_code.co_filename}, line {line}"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_globals.get("__name__") == module
        ]
        raise LoomError(f"{action} raised {error!r}{''.join(places[-1:])}.") from error


def _shown(argument: object) -> str:
    return f"session {argument.number}" if isinstance(argument, MemorySession) else repr(argument)


def _as_ids(ids: object) -> tuple[str, ...]:
    several = ids if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids]
    return tuple(str(each) for each in several if each is not None)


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
