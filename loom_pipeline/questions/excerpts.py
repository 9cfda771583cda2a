"""The bounded parts of a chat from which a model writes questions."""

from dataclasses import dataclass
from functools import cached_property

from loom_pipeline.hashing import digest
from loom_pipeline.questions.transcript import TurnRef
from loom_pipeline.questions.workbench import Workbench
from loom_pipeline.story.session import Session

_MOST_TURNS_OF_A_SESSION = 40


@dataclass(frozen=True)
class Excerpt:
    """A session, and one that tells a cause of its events."""

    session: Session
    earlier: Session | None
    # Pairs of event ids: a cause in `earlier`, and its effect in `session`.
    causes: tuple[tuple[str, str], ...]

    @cached_property
    def text(self) -> str:
        return "\n".join(turn.text for turn in self.session.turns)

    @cached_property
    def key(self) -> str:
        """Changes with the session's words. An edit of `earlier` costs only the questions that quote it."""
        return digest(self.session.key, self.text)

    @property
    def places(self) -> dict[str, TurnRef]:
        """By labels of the excerpt's own, since turn ids shift when filler is added."""
        return {
            f"{letter}{turn + 1}": TurnRef(session.index, turn)
            for letter, session in (("A", self.earlier), ("B", self.session))
            if session
            for turn in range(min(len(session.turns), _MOST_TURNS_OF_A_SESSION))
        }


def list_excerpts(bench: Workbench) -> list[Excerpt]:
    """One for each event session, in an order that an edit to another session does not change."""
    plan, sessions = bench.plan, bench.transcript.sessions
    excerpts = []
    for session in bench.transcript.event_sessions:
        links = [
            (told, cause, effect)
            for effect in session.event_ids
            for cause in plan.events[effect].caused_by
            if (told := plan.calendar.told_in[cause].index) < session.index and told in sessions
        ]
        nearest = max((told for told, _, _ in links), default=None)
        causes = tuple((cause, effect) for told, cause, effect in links if told == nearest)
        excerpts.append(Excerpt(session, None if nearest is None else sessions[nearest], causes))
    return sorted(excerpts, key=lambda excerpt: digest(plan.settings.seed, "excerpt", excerpt.session.key))
