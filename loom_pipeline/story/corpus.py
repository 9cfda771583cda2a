"""A story's finished sessions: all that questions and writers work from."""

from datetime import date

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

    @property
    def is_partial(self) -> bool:
        return len(self.sessions) < self.planned_sessions
