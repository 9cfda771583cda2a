"""Files that are whole or absent, never half-written."""

import json
import logging
import re
import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.hashing import digest

FORMAT_VERSION = 1
TEMPORARY_SUFFIX = ".loom-tmp"
_SURROGATE = re.compile("[\ud800-\udfff]")

RecordT = TypeVar("RecordT", bound=BaseModel)
log = logging.getLogger(__name__)


def write_atomically(path: Path, content: str | bytes | Iterable[str]) -> None:
    """Replace `path` in one step, creating its folders. Text is written as UTF-8."""
    chunks = [content] if isinstance(content, str | bytes) else content
    temporary = path.with_name(f".{uuid.uuid4().hex}{TEMPORARY_SUFFIX}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("wb") as file:
                file.writelines(chunk.encode() if isinstance(chunk, str) else chunk for chunk in chunks)
            temporary.replace(path)
        except BaseException:
            temporary.unlink(missing_ok=True)
            raise
    except OSError as error:
        raise LoomError(
            f"Cannot write {path}: {error.strerror}. Free some space or mend the permissions, then run again."
        ) from error


def without_surrogates(text: str) -> str:
    """Replace lone surrogates: JSON lets them through, and no UTF-8 file can hold them."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


class RecordStore:
    """Pydantic records as JSON files, at `<folder>/<kind>/<key>.json`. Keys must be safe file names."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def put(self, kind: str, key: str, record: BaseModel) -> None:
        content = record.model_dump(mode="json")
        envelope = {"format_version": FORMAT_VERSION, "checksum": digest(content), "content": content}
        write_atomically(self.path(kind, key), json.dumps(envelope, ensure_ascii=False))

    def get(self, kind: str, key: str, shape: type[RecordT]) -> RecordT | None:
        """The record, or None if it is missing or damaged, so that the caller makes it again."""
        path = self.path(kind, key)
        try:
            envelope = json.loads(path.read_bytes())
            if envelope["format_version"] > FORMAT_VERSION:
                raise InputError(f"{path} was written by a newer Loom. Upgrade Loom to open it.")
            if envelope["checksum"] == digest(envelope["content"]):
                return shape.model_validate(envelope["content"])
        except FileNotFoundError:
            return None
        except (ValueError, KeyError, TypeError, ValidationError):
            pass
        log.warning("%s is damaged and was not used.", path)
        return None

    def keys(self, kind: str) -> list[str]:
        return sorted(path.stem for path in (self.folder / kind).glob("*.json"))

    def path(self, kind: str, key: str) -> Path:
        return self.folder.joinpath(kind, f"{key}.json")
