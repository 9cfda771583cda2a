"""The mem0 library as a memory system: `--system mem0`."""

import json
import os
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.memory_system import MemoryHit, MemorySession
from loom_pipeline.evaluation.systems.embeddings import DEFAULT_DIMENSIONS, DEFAULT_MODEL, prepare_fastembed
from loom_pipeline.formats.json_file import read_json_values

# mem0 tells its model that every chat took place today, and only its hosted service takes a date.
_DATING = "The Observation Date above is wrong. It is {day}: resolve every relative date against that."
_OPENROUTER_KEY = "OPENROUTER_API_KEY"
_EXTRACTION_TRIES = 3


class Mem0Memory:
    """Stores turns as they are, on this machine. An `llm` in LOOM_MEM0_CONFIG switches fact extraction on."""

    def __init__(self) -> None:
        own = own_config()
        self._folder = tempfile.TemporaryDirectory()
        self._llm = own.get("llm")
        self._extracts = "llm" in own
        # Keeps conversations apart in a store that the user's config shares between them.
        self._user = f"loom-{uuid.uuid4().hex}"
        # mem0 reads these as it is imported.
        os.environ.update(MEM0_TELEMETRY="False", HF_HUB_DISABLE_TELEMETRY="1", ORT_DISABLE_TELEMETRY="1")
        os.environ.setdefault("MEM0_DIR", self._folder.name)
        try:
            from mem0 import Memory

            if "embedder" not in own:
                prepare_fastembed()
        except ImportError as error:
            raise InputError(
                f'mem0 is not installed ({error}). Install Loom with: pip install ".[mem0]"'
            ) from error
        with _without_openrouter(self._llm):
            self._memory = Memory.from_config(_local_config(Path(self._folder.name)) | own)
        _refuse_silence(self._memory.llm)

    def add(self, session: MemorySession) -> None:
        day = f"[{session.date:%Y-%m-%d}] " if session.date else ""
        rules = [self._memory.custom_instructions, day and _DATING.format(day=day.strip("[] "))]
        # Extraction needs a turn's context, and then a memory can only be traced to its session.
        for turns in [session.turns] if self._extracts else [[turn] for turn in session.turns]:
            messages = [
                {
                    "role": turn.role,
                    "content": f"{day}{turn.speaker}: {turn.text} {turn.caption or ''}".strip(),
                }
                for turn in turns
            ]
            metadata = {"turn_ids": " ".join(turn.id for turn in turns), "day": day}
            if messages:
                with _without_openrouter(self._llm):
                    self._memory.add(
                        messages,
                        user_id=self._user,
                        metadata=metadata,
                        infer=self._extracts,
                        prompt="\n".join(filter(None, rules)),
                    )

    def search(self, question: str, k: int) -> list[MemoryHit]:
        found = self._memory.search(question, top_k=k, filters={"user_id": self._user}, threshold=0.0)
        return [_as_hit(each["memory"], each.get("metadata") or {}) for each in found["results"]]

    def close(self) -> None:
        self._memory.close()
        self._folder.cleanup()


def _as_hit(memory: str, metadata: dict[str, str]) -> MemoryHit:
    """The reader is promised dated excerpts, and an extracted memory has lost its date."""
    day = metadata.get("day", "")
    return MemoryHit(day + memory.removeprefix(day), metadata.get("turn_ids", "").split())


def own_config() -> dict[str, Any]:
    path = os.environ.get("LOOM_MEM0_CONFIG")
    config = read_json_values(Path(path))[0] if path else {}
    if not isinstance(config, dict):
        raise InputError(f"{path} must hold one JSON object, as mem0's Memory.from_config takes it.")
    return config


def _local_config(folder: Path) -> dict[str, Any]:
    return {
        "embedder": {"provider": "fastembed", "config": {"model": DEFAULT_MODEL}},
        "vector_store": {
            "provider": "qdrant",
            "config": {"path": str(folder / "qdrant"), "embedding_model_dims": DEFAULT_DIMENSIONS},
        },
        "history_db_path": str(folder / "history.db"),
        # mem0 builds a model client even when it extracts nothing. This one is never called.
        "llm": {"provider": "lmstudio", "config": {}},
    }


@contextmanager
def _without_openrouter(llm: object) -> Iterator[None]:
    """With that key set, mem0 ignores `openai_base_url`, and would send the chats to OpenRouter instead."""
    config = llm.get("config") if isinstance(llm, dict) else None
    has_own_server = isinstance(config, dict) and config.get("openai_base_url")
    key = os.environ.pop(_OPENROUTER_KEY, None) if has_own_server else None
    try:
        yield
    finally:
        if key is not None:
            os.environ[_OPENROUTER_KEY] = key


def _refuse_silence(llm: Any) -> None:
    """mem0 takes a reply that is empty or not JSON for "no facts", which would score an empty memory."""
    generate = llm.generate_response

    def checked(*arguments: Any, **options: Any) -> Any:
        for _ in range(_EXTRACTION_TRIES):
            reply = generate(*arguments, **options)
            if isinstance(reply, dict) or _holds_json(reply or ""):
                return reply
        raise ValueError(
            f"mem0's model gave an empty or broken reply {_EXTRACTION_TRIES} times, so nothing was "
            "stored. A thinking model may need a higher max_tokens in LOOM_MEM0_CONFIG."
        )

    llm.generate_response = checked


def _holds_json(reply: str) -> bool:
    """As mem0 reads it."""
    from mem0.memory.utils import extract_json, remove_code_blocks

    try:
        return isinstance(json.loads(extract_json(remove_code_blocks(reply)), strict=False), dict)
    except ValueError:
        return False
