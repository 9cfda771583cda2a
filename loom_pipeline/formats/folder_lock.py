"""A lock on a folder that leaves no file in it. `filelock` may keep one, to be shipped with the data."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LOCK_NAME = ".loom-lock"

if sys.platform == "win32":
    from filelock import FileLock

    @contextmanager
    def lock_folder(folder: Path) -> Iterator[None]:
        # On Windows it does remove its file.
        with FileLock(folder / LOCK_NAME):
            yield

else:
    import fcntl

    @contextmanager
    def lock_folder(folder: Path) -> Iterator[None]:
        """Excludes other threads and processes. The system releases it if its holder is killed."""
        path = folder / LOCK_NAME
        while True:
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX)
                # The holder before may have removed the file on which this one waited.
                if _is_same_file(descriptor, path):
                    try:
                        yield
                    finally:
                        path.unlink(missing_ok=True)
                    return
            finally:
                os.close(descriptor)


def _is_same_file(descriptor: int, path: Path) -> bool:
    with suppress(FileNotFoundError):
        return os.path.samestat(os.fstat(descriptor), path.stat())
    return False
