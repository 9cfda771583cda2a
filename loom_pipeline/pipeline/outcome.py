"""What a run did to one story, for the command that launched it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from loom_pipeline.errors import LoomError
from loom_pipeline.pipeline.gated import Release
from loom_pipeline.pipeline.session_work import SessionResult


@dataclass(frozen=True)
class Published:
    sessions: int
    planned_sessions: int
    questions: int
    warnings: int
    model: str | None
    # Sessions from the --filler-from file.
    imported: int = 0

    @classmethod
    def of(cls, release: Release) -> "Published":
        corpus, questions = release.sessions.corpus, release.questions.questions
        warnings = sum(release.sessions.warnings.values())
        counts = len(corpus.sessions), corpus.planned_sessions, len(questions), warnings
        return cls(*counts, corpus.model, corpus.imported_sessions)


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
    # Those of the reused sessions that come from the --filler-from file.
    imported: int = 0

    @classmethod
    def unchanged(cls, name: str, published: Published, notices: list[str]) -> "Outcome":
        outcome = cls(name, notices=notices)
        Observer(outcome).published(published)
        return outcome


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
            self.outcome.imported += bool(result.state.brief.imported)

    def published(self, published: Published) -> None:
        self.outcome.published = published
        # With --write-only, or with nothing changed, no step has counted the sessions.
        if not self.outcome.total:
            self.outcome.total, self.outcome.reused = published.planned_sessions, published.sessions
            self.outcome.imported = published.imported
