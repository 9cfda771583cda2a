"""A folder that Loom shares with its user: it replaces and removes only the files that it wrote."""

import json
import os
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from pydantic import BaseModel, ValidationError

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.formats.folder_lock import LOCK_NAME, lock_folder
from loom_pipeline.storage import TEMPORARY_SUFFIX, write_atomically

LIST_NAME = ".loom-files.json"
FORMAT_VERSION = 1
_RESERVED_NAMES = frozenset({"", ".", "..", LIST_NAME, LOCK_NAME})

Content = str | Iterable[str]


class _FileList(BaseModel):
    format_version: int = FORMAT_VERSION
    # Set while files are being written, so that the run after a crash looks for temporary files.
    unfinished: bool = False
    groups: dict[str, list[str]] = {}
    editions: dict[str, str] = {}

    def paths(self) -> set[str]:
        return {path for paths in self.groups.values() for path in paths}


class OutputFolder:
    """Paths are POSIX paths relative to the root. A group is a set of files that is published together."""

    def __init__(self, root: Path, edition: str = "") -> None:
        """`edition` names the data being published. A group that a run leaves alone keeps its older one."""
        self.root = Path(root)
        self._edition = edition

    def editions(self) -> dict[str, str]:
        """Each group's edition."""
        with self._explaining_errors():
            listed = self._read_list()
        return {group: listed.editions.get(group, "") for group in listed.groups}

    def current_files(self) -> list[str]:
        groups = [group for group, edition in self.editions().items() if edition == self._edition]
        return sorted(path for group in groups for path in self.files(group))

    def files(self, group: str | None = None) -> list[str]:
        with self._explaining_errors():
            listed = self._read_list()
        return sorted(listed.paths() if group is None else listed.groups.get(group, ()))

    def refuse_foreign(self, paths: Iterable[str] | Mapping[str, Content]) -> None:
        """Raise InputError if `publish` would. Given contents too, it passes a file that has them."""
        with self._explaining_errors():
            if self._root_exists():
                with lock_folder(self.root):
                    self._writable(paths, self._read_list().paths())

    def publish(self, group: str, files: Mapping[str, Content]) -> None:
        """Make `files` the whole of that group. A foreign file with the very same bytes is left unclaimed."""
        with self._explaining_errors():
            if not self._root_exists() and not files:
                return
            self.root.mkdir(parents=True, exist_ok=True)
            with lock_folder(self.root):
                listed = self._read_list()
                paths = self._writable(files, listed.paths())
                earlier = listed.groups.get(group, [])
                changed = [path for path in paths if not self._is_known_unchanged(path, files[path])]
                self._sweep(listed)
                if changed:
                    # Claimed first: after a crash, no file of Loom's is taken for a stranger's.
                    listed = self._record(listed, group, {*earlier, *paths}, unfinished=True)
                for path in changed:
                    _write_if_different(self.root / path, files[path])
                self._remove(set(earlier) - set(paths))
                self._record(listed, group, set(paths), unfinished=False)

    def disown(self, paths: Iterable[str]) -> None:
        """Make these files the user's, so that Loom never replaces or removes them."""
        if given_up := set(paths).intersection(self.files()):
            with self._explaining_errors(), lock_folder(self.root):
                listed = self._record(self._read_list(), "disowned", given_up, unfinished=False)
                self._record(listed, "disowned", set(), unfinished=False)

    def _root_exists(self) -> bool:
        nearest = next(path for path in (self.root, *self.root.absolute().parents) if os.path.lexists(path))
        if not nearest.is_dir():
            raise InputError(f"{nearest} is not a folder. Choose another --out.")
        return nearest == self.root

    def _read_list(self) -> _FileList:
        path = self.root / LIST_NAME
        try:
            return _parse_list(path.read_bytes(), self.root)
        except (FileNotFoundError, NotADirectoryError):
            return _FileList()
        except (ValueError, KeyError, TypeError, RecursionError, ValidationError) as error:
            raise InputError(
                f"{path} is damaged, so Loom cannot tell its own files from yours. "
                "Move that folder away, or choose another --out."
            ) from error

    def _record(self, listed: _FileList, group: str, paths: set[str], unfinished: bool) -> _FileList:
        groups = {name: set(others) - paths for name, others in listed.groups.items()} | {group: paths}
        editions = listed.editions | {group: "" if unfinished else self._edition}
        names = [name for name in sorted(groups) if groups[name]]
        updated = _FileList(
            unfinished=unfinished,
            groups={name: sorted(groups[name]) for name in names},
            editions={name: editions[name] for name in names if editions.get(name)},
        )
        if not updated.groups:
            (self.root / LIST_NAME).unlink(missing_ok=True)
        elif updated != listed:
            write_atomically(self.root / LIST_NAME, json.dumps(updated.model_dump(), indent=1) + "\n")
        return updated

    def _writable(self, paths: Iterable[str] | Mapping[str, Content], owned: set[str]) -> list[str]:
        """The paths that are Loom's or free. Raises if any other holds something else than its content."""
        folders = _Folders(self.root)
        writable, foreign = [], []
        for path in paths:
            if not _is_plain(path):
                raise LoomError(f"Loom will not write {path!r}: it is not a plain path inside {self.root}.")
            # As text: a long story has thousands of files, and a Path takes longer to make than to look at.
            target = f"{self.root}/{path}"
            if obstacle := folders.obstacle(path):
                raise InputError(
                    f"{obstacle} is a file, or a link that leads out of {self.root}, where Loom needs a "
                    "folder. Move it away, or choose another --out."
                )
            if (path in owned and _is_regular(target)) or not os.path.lexists(target):
                writable.append(path)
            elif not (isinstance(paths, Mapping) and Path(target).is_file() and _holds(target, paths[path])):
                foreign.append(Path(target))
        if foreign:
            more = f" (nor {len(foreign) - 1} more in that folder)" if len(foreign) > 1 else ""
            raise InputError(
                f"Loom did not write {foreign[0]}{more}, and will not overwrite it. "
                "Move it away, or choose another --out."
            )
        return writable

    def _is_known_unchanged(self, path: str, content: Content) -> bool:
        """A stream can be read only once, so it is compared while it is written."""
        return isinstance(content, str) and _holds(f"{self.root}/{path}", content)

    def _remove(self, paths: set[str]) -> None:
        folders = _Folders(self.root)
        for path in paths:
            if folders.obstacle(path):
                continue
            if _is_regular(f"{self.root}/{path}"):
                (self.root / path).unlink()
            with suppress(OSError):
                for parent in PurePosixPath(path).parents[:-1]:
                    with suppress(FileNotFoundError):
                        (self.root / parent).rmdir()

    def _sweep(self, listed: _FileList) -> None:
        """Remove the temporary files of a run that was killed."""
        folders = _Folders(self.root)
        paths = listed.paths() if listed.unfinished else ()
        for folder in {self.root} | {(self.root / p).parent for p in paths if not folders.obstacle(p)}:
            for leftover in folder.glob(f".*{TEMPORARY_SUFFIX}"):
                leftover.unlink(missing_ok=True)

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise LoomError(
                f"Cannot write {Path(error.filename or self.root)}: {error.strerror}. "
                "Free some space, mend the permissions or choose another --out, then run again."
            ) from error


@lru_cache(maxsize=4)
def _parse_list(data: bytes, root: Path) -> _FileList:
    """A run asks for the same long list again and again. No caller changes it."""
    content = json.loads(data)
    if content["format_version"] > FORMAT_VERSION:
        raise InputError(f"{root} was written by a newer Loom. Upgrade, or choose another --out.")
    listed = _FileList.model_validate(content)
    listed.groups = {group: list(filter(_is_plain, paths)) for group, paths in listed.groups.items()}
    return listed


class _Folders:
    """Looks at each folder under a root once, however many files it holds."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._obstacles: dict[str, Path | None] = {"": None}

    def obstacle(self, path: str) -> Path | None:
        """The first of its folders that is something else, or a link out of the root."""
        folder = path.rpartition("/")[0]
        if folder not in self._obstacles:
            self._obstacles[folder] = self.obstacle(folder) or self._inspect(folder)
        return self._obstacles[folder]

    def _inspect(self, folder: str) -> Path | None:
        mode = _mode(f"{self._root}/{folder}")
        if not mode or stat.S_ISDIR(mode):
            return None
        place = self._root / folder
        is_inner_link = place.is_dir() and place.resolve().is_relative_to(self._root.resolve())
        return None if is_inner_link else place


class _Unchanged(Exception):
    """Abandons a write whose content turned out to be in place already."""


def _write_if_different(target: Path, content: Content) -> None:
    if isinstance(content, str) or not target.exists():
        write_atomically(target, content)
        return

    def chunks() -> Iterator[str]:
        with target.open("rb") as existing:
            same = True
            for chunk in content:
                same = same and _continues_with(existing, chunk)
                yield chunk
            if same and not existing.read(1):
                raise _Unchanged

    with suppress(_Unchanged):
        write_atomically(target, chunks())


def _holds(target: str, content: Content) -> bool:
    try:
        with open(target, "rb") as file:  # noqa: PTH123
            chunks = [content] if isinstance(content, str) else content
            return all(_continues_with(file, chunk) for chunk in chunks) and not file.read(1)
    except FileNotFoundError:
        return False


def _continues_with(file: BinaryIO, chunk: str) -> bool:
    expected = chunk.encode()
    return file.read(len(expected)) == expected


def _is_regular(target: str) -> bool:
    return stat.S_ISREG(_mode(target))


def _mode(target: str) -> int:
    """0 where there is nothing. A link is not followed."""
    try:
        return os.lstat(target).st_mode
    except OSError:
        return 0


def _is_plain(path: str) -> bool:
    """Relative, never upwards on any system, and none of this module's own files."""
    parts = path.split("/")
    return (
        path.isprintable()
        and "\\" not in path
        and ":" not in path
        and len(parts) <= 32
        and _RESERVED_NAMES.isdisjoint(parts)
    )
