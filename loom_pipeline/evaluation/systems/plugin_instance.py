"""Calls to one instance of a user's class, with errors that name the user's line."""

import asyncio
import inspect
import time
import traceback
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.evaluation.memory_system import MemoryHit, MemorySession
from loom_pipeline.evaluation.systems.protocol import Query, Response
from loom_pipeline.formats.json_file import as_text
from loom_pipeline.thoughts import without_thoughts


class PluginError(LoomError):
    """The user's code raised an exception."""


class Instance:
    def __init__(self, name: str, system: Any, module: str, runner: asyncio.Runner) -> None:
        self._name = name
        self._system = system
        self._module = module
        self._runner = runner

    def add(self, session: MemorySession) -> None:
        self._call("add", session)

    def respond(self, query: Query, k: int) -> Response:
        """A question that raises is an error of its own, and the others go on."""
        start, searched = time.monotonic(), None
        hits: tuple[MemoryHit, ...] = ()
        answer = None
        try:
            if hasattr(self._system, "search"):
                hits = self.search(query.text, k, query.date)
                searched = time.monotonic() - start
            if hasattr(self._system, "answer"):
                answer = self._read_answer(self._call("answer", query.text, date=query.date))
        except PluginError as error:
            return Response(hits=hits, error=as_text(str(error)))
        return Response(hits=hits, answer=answer, seconds=time.monotonic() - start, search_seconds=searched)

    def search(self, text: str, k: int, date: datetime | None) -> tuple[MemoryHit, ...]:
        return self._read_hits(self._call("search", text, k, date=date), k)

    def close(self) -> None:
        if hasattr(self._system, "close"):
            self._call("close")

    def _call(self, name: str, *arguments: object, **offered: object) -> Any:
        """Of `offered`, the method gets those that it has a parameter for."""
        with blaming(f"{self._name}.{name}({', '.join(map(_shown, arguments))})", self._module):
            method = getattr(self._system, name)
            wanted = {key: value for key, value in offered.items() if _has_parameter(method, key)}
            result = method(*arguments, **wanted)
            result = self._runner.run(_awaited(result)) if inspect.isawaitable(result) else result
            return list(result) if isinstance(result, Iterator) else result

    def _read_hits(self, found: object, k: int) -> tuple[MemoryHit, ...]:
        listed: list[Any] = (
            list(found) if isinstance(found, Iterable) and not isinstance(found, str | dict) else [None]
        )
        hits = [MemoryHit(hit) if isinstance(hit, str) else hit for hit in listed[:k]]
        if not all(isinstance(hit, MemoryHit) and isinstance(hit.text, str) for hit in hits):
            raise InputError(
                f"{self._name}.search must return a list of str or MemoryHit(text), not {found!r:.80}."
            )
        return tuple(MemoryHit(as_text(hit.text) or "", _as_ids(hit.turn_ids)) for hit in hits)

    def _read_answer(self, answer: object) -> str | None:
        if answer is not None and as_text(answer) is None:
            raise InputError(f"{self._name}.answer must return text, not {answer!r:.80}.")
        return None if answer is None else without_thoughts(as_text(answer) or "")


@contextmanager
def open_instance(name: str, make: Callable[[], Any]) -> Iterator[Instance]:
    module = getattr(make, "__module__", "")
    with asyncio.Runner() as runner:
        with blaming(f"{name}()", module):
            instance = Instance(name, make(), module, runner)
        try:
            yield instance
        except BaseException:
            # A system that broke may well fail to close too, which would hide the cause.
            with suppress(LoomError):
                instance.close()
            raise
        instance.close()


@contextmanager
def blaming(action: str, module: str) -> Iterator[None]:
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
        kind = PluginError if isinstance(error, Exception) else LoomError
        raise kind(f"{action} raised {error!r}{''.join(places[-1:])}.") from error


def _shown(argument: object) -> str:
    return f"session {argument.number}" if isinstance(argument, MemorySession) else repr(argument)


def _as_ids(ids: object) -> tuple[str, ...]:
    several = ids if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids]
    return tuple(str(each) for each in several if each is not None)


async def _awaited(result: Awaitable[object]) -> object:
    return await result


def _has_parameter(method: Callable[..., object], name: str) -> bool:
    try:
        return name in inspect.signature(method).parameters
    except ValueError:
        # Compiled methods may have no signature.
        return False
