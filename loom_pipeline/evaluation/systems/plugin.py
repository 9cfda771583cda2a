"""A user's own memory system in Python. It is given sessions and the questions' text."""

import importlib
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.evaluation.notices import Notices
from loom_pipeline.evaluation.systems.baselines import BASELINES
from loom_pipeline.evaluation.systems.mem0_memory import Mem0Memory, own_config
from loom_pipeline.evaluation.systems.plugin_instance import Instance, blaming, open_instance
from loom_pipeline.evaluation.systems.progress import Progress, ProgressFile
from loom_pipeline.evaluation.systems.protocol import Conversation, Outcome
from loom_pipeline.evaluation.systems.storage_probe import StorageProbe
from loom_pipeline.hashing import digest
from loom_pipeline.storage import RecordStore

_SHIPPED = {"mem0": Mem0Memory}


class Plugin:
    def __init__(
        self,
        system: str | Callable[[], Any],
        top_k: int,
        probes: bool,
        store: RecordStore,
        notices: Notices,
    ) -> None:
        """A class given as an object keeps no progress: Loom could not tell when it has changed."""
        if isinstance(system, str):
            self.name, self._make = system, _SHIPPED.get(system) or _import_class(system)
        else:
            self.name, self._make = getattr(system, "__name__", type(system).__name__), system
        self._store = store if isinstance(system, str) else None
        self._top_k = top_k
        self._probes = probes
        self._notices = notices
        self._files: list[ProgressFile] = []
        self._steps = 0
        shape: object = self._make
        if not isinstance(system, str | type):
            # Only what a function makes shows its methods. That one serves the first conversation.
            self._make, shape = _peeked(self.name, system)
        self.searches = hasattr(shape, "search")
        self.answers = hasattr(shape, "answer")
        if not hasattr(shape, "add") or not (self.searches or self.answers):
            raise InputError(
                f"{self.name} needs the method add(session), and search(question, k) or answer(question)."
            )

    def run(self, conversations: Sequence[Conversation]) -> list[Outcome]:
        return [self._resume(conversation) for conversation in conversations]

    def steps_done(self) -> int:
        return self._steps

    def forget_progress(self) -> None:
        for file in self._files:
            file.delete()

    def _resume(self, conversation: Conversation) -> Outcome:
        """Responses are stored, so that a stopped evaluation asks no question twice."""
        asked = [(query.text, query.after_session) for query in conversation.queries]
        key = digest(self.name, self._source_digest(), self._top_k, conversation.sessions, asked)
        self._files.append(file := ProgressFile(self._store, key))
        progress = file.read() or Progress()
        if progress.responses:
            self._notices.add(
                f"Going on with the responses that {self.name} gave in a stopped evaluation. "
                "If it has changed since, use another --out."
            )
        if waiting := progress.unanswered(len(asked)):
            try:
                with open_instance(self.name, self._make) as instance:
                    self._converse(instance, conversation, waiting, progress, file)
            finally:
                if progress.responses:
                    file.write(progress)
        responses = progress.responses
        cited = {turn_id for response in responses for hit in response.hits for turn_id in hit.turn_ids}
        if strays := sorted(cited - conversation.sample.turns_by_id.keys()):
            self._notices.add(
                f"{self.name} cites turns that do not exist, such as {strays[0]!r}. Use MemoryTurn.id."
            )
        storage = progress.storage or StorageProbe(conversation, responses, self._top_k).storage()
        return Outcome(responses, storage, progress.ingestion_seconds)

    def _converse(
        self,
        instance: Instance,
        conversation: Conversation,
        waiting: Sequence[int],
        progress: Progress,
        file: ProgressFile,
    ) -> None:
        sessions, ingestion = deque(conversation.sessions), 0.0

        def add_through(last: int) -> None:
            nonlocal ingestion
            while sessions and sessions[0].number <= last:
                start = time.monotonic()
                instance.add(sessions.popleft())
                self._steps += 1
                progress.ingestion_seconds = ingestion = ingestion + time.monotonic() - start

        for place in waiting:
            query = conversation.queries[place]
            add_through(query.after_session)
            progress.set_response(place, instance.respond(query, self._top_k))
            self._steps += 1
            file.write_now_and_then(progress)
        if self._probes and self.searches:
            last = conversation.queries[-1]
            probe = StorageProbe(conversation, progress.responses, self._top_k)
            if probe.missed:
                add_through(last.after_session)
            for searches in (*map(probe.searches, probe.missed), probe.controls()):
                with suppress(LoomError):
                    for search in searches:
                        search.record(instance.search(search.text, search.k, last.date))
            progress.storage = probe.storage()

    def _source_digest(self) -> str:
        if self._make is Mem0Memory:
            # The adapter's text at 0.1.0 is part of the stored key. Its extractions were paid for.
            # It is hashed together with the user's config, so no fixed digest can stand in for it.
            adapter = files("loom_pipeline.evaluation.systems") / "mem0_adapter_0.1.0.txt"
            return digest(adapter.read_bytes().hex(), own_config())
        file = getattr(sys.modules.get(self._make.__module__), "__file__", None)
        return digest(Path(file).read_bytes().hex() if file and Path(file).is_file() else None, None)


def _peeked(name: str, make: Callable[[], Any]) -> tuple[Callable[[], Any], object]:
    with blaming(f"{name}()", getattr(make, "__module__", "")):
        made = [make()]
    return lambda: made.pop() if made else make(), made[0]


def _import_class(name: str) -> Any:
    module_name, _, class_name = name.partition(":")
    if not (module_name and class_name):
        known = ", ".join([*BASELINES, *_SHIPPED])
        raise InputError(f"No system is called {name!r}. Use one of {known}, a URL, or package.module:Class.")
    if module_name.endswith(".py") or not all(part.isidentifier() for part in module_name.split(".")):
        raise InputError(
            f"Name a module, not a file: --system {Path(module_name).stem}:{class_name}, in its folder."
        )
    # As with `python -m`, a module in the current folder needs no install.
    sys.path.insert(0, str(Path.cwd()))
    with blaming(f"import {module_name}", module_name):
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
