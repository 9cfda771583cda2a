"""A story's finished sessions: all that questions and writers work from."""

from datetime import date

from pydantic import Field

from loom_pipeline.story.bible import Bible
from loom_pipeline.story.session import Record, Session
from loom_pipeline.story.settings import Settings

DRAFT = "draft"


class Corpus(Record):
    name: str
    bible: Bible
    settings: Settings
    event_dates: dict[str, date]
    sessions: tuple[Session, ...]
    planned_sessions: int
    # `provider` is DRAFT, and `model` None, where no model wrote the text.
    provider: str
    model: str | None
    replay_model: str | None = None
    # By reason, how many chats of the --filler-from file were passed over.
    skipped_chats: dict[str, int] = Field(default_factory=dict, exclude_if=lambda counts: not counts)

    @property
    def imported_sessions(self) -> int:
        """How many of its sessions are the user's own chats."""
        return sum(session.is_filler for session in self.sessions) if self.settings.filler_from else 0

    @property
    def is_partial(self) -> bool:
        return len(self.sessions) < self.planned_sessions
