"""What a system has done so far for one conversation, kept so that a stopped run can go on."""

import time

from pydantic import BaseModel

from loom_pipeline.evaluation.systems.protocol import Response, Storage
from loom_pipeline.storage import RecordStore

_KIND = "progress"
_NOT_ASKED = Response(error="The question was not asked.")


class Progress(BaseModel):
    responses: list[Response] = []
    ingestion_seconds: float | None = None
    storage: Storage | None = None
    # For a service: whose memory this is, and how many sessions it has confirmed.
    user_id: str = ""
    sessions_added: int = 0

    def unanswered(self, total: int) -> list[int]:
        return [
            place for place in range(total) if place >= len(self.responses) or self.responses[place].error
        ]

    def set_response(self, place: int, response: Response) -> None:
        self.responses += [_NOT_ASKED] * (place + 1 - len(self.responses))
        self.responses[place] = response
        self.storage = None


class ProgressFile:
    def __init__(self, store: RecordStore | None, key: str) -> None:
        self._store = store
        self._key = key
        self._next_write = 0.0

    def read(self) -> Progress | None:
        return self._store.get(_KIND, self._key, Progress) if self._store else None

    def write(self, progress: Progress) -> None:
        if self._store:
            start = time.monotonic()
            self._store.put(_KIND, self._key, progress)
            # However large it grows, writing it takes a twentieth of the time at most.
            self._next_write = start + 20 * (time.monotonic() - start)

    def write_now_and_then(self, progress: Progress) -> None:
        """For a run that is killed, and so never writes at its end."""
        if time.monotonic() >= self._next_write:
            self.write(progress)

    def delete(self) -> None:
        if self._store:
            self._store.path(_KIND, self._key).unlink(missing_ok=True)
