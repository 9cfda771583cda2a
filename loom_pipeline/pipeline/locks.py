"""A file lock that the system frees when its process dies, so that `kill -9` leaves nothing stuck."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

log = logging.getLogger(__name__)


@contextmanager
def exclusively(path: Path, subject: str, *, quietly: bool = False) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if not quietly:
            log.warning("Another run is working on %s. Waiting for it to finish.", subject)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
