"""What a run did to one story, for the command that launched it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from loom_pipeline.errors import LoomError
from loom_pipeline.orchestration.release import Release
from loom_pipeline.orchestration.session_work import SessionResult


@dataclass(frozen=True)
class Published:
    sessions: int
    questions: int
    warnings: int
    model: str | None


@dataclass
class Outcome:
    name: str
    total: int = 0
    written: int = 0
    reused: int = 0
    # Set once its files are written.
    published: Published | None = None
    notices: list[str] = field(default_factory=list)
    error: LoomError | None = None


@dataclass(frozen=True)
class Observer:
    outcome: Outcome
    on_session_written: Callable[[], None] = lambda: None

    def count(self, result: SessionResult) -> None:
        self.outcome.total += 1
        if result.written:
            self.outcome.written += 1
            self.on_session_written()
        elif result.state.is_fresh:
            self.outcome.reused += 1

    def published(self, release: Release) -> None:
        corpus, outcome = release.sessions.corpus, self.outcome
        warnings = sum(release.sessions.warnings.values())
        outcome.published = Published(
            len(corpus.sessions), len(release.questions.questions), warnings, corpus.model
        )
        # With --write-only, no step has counted the sessions.
        if not outcome.total:
            outcome.total, outcome.reused = corpus.planned_sessions, len(corpus.sessions)
