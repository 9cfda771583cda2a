"""A story's review, as the pipeline consults it while it settles each session."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from loom_pipeline.review.entries import Clear, Decision, Rewrite, TurnEdit, Verdict
from loom_pipeline.review.review_file import parse_decisions, read_review_text
from loom_pipeline.review.turn_edits import edit_turn
from loom_pipeline.story.session import RawTurn, Turn

STOCK_NOTE = "A reviewer turned down the last version of this chat. Write it afresh, in other words."


class Review:
    """Decisions by their subject, each list in the file's order."""

    def __init__(self, decisions: Sequence[Decision] = (), text: str = "") -> None:
        self.decisions = tuple(decisions)
        self.text = text
        self.verdicts: dict[str, list[Verdict]] = defaultdict(list)
        # By session key, then turn from 0.
        self.edits: dict[str, dict[int, list[TurnEdit]]] = defaultdict(dict)
        # By session key and version.
        self.rewrites: dict[tuple[str, str], Rewrite] = {}
        for decision in standing(decisions):
            if isinstance(decision, Verdict):
                self.verdicts[decision.id].append(decision)
            elif isinstance(decision, TurnEdit):
                self.edits[decision.session].setdefault(decision.turn - 1, []).append(decision)
            else:
                self.rewrites[decision.session, decision.version] = decision

    def touches(self, session_key: str) -> bool:
        """Whether any version of this session has an edit or a request to write it again."""
        return session_key in self.edits or session_key in self._keys_to_rewrite

    def rewrite_note(self, session_key: str, version: str) -> str | None:
        request = self.rewrites.get((session_key, version))
        return (request.note.strip() or STOCK_NOTE) if request else None

    def edit_turns(
        self, session_key: str, version: str, raw: Sequence[RawTurn], rendered: Sequence[Turn]
    ) -> tuple[RawTurn, ...]:
        """`raw` is the session as written, and `rendered` the same turns with today's time phrases."""
        turns = list(raw)
        for position, edits in self.edits.get(session_key, {}).items():
            if position < len(turns):
                current = [edit for edit in edits if edit.version == version]
                turns[position] = edit_turn(raw[position], rendered[position], current)
        return tuple(turns)

    @cached_property
    def _keys_to_rewrite(self) -> set[str]:
        return {key for key, _ in self.rewrites}


def standing(decisions: Sequence[Decision]) -> list[Verdict | TurnEdit | Rewrite]:
    """Those that no later `clear` takes back."""
    clears: dict[str | None, list[Clear]] = defaultdict(list)
    kept = []
    for decision in reversed(decisions):
        if isinstance(decision, Clear):
            clears[decision.id or decision.session].append(decision)
        else:
            subject = decision.id if isinstance(decision, Verdict) else decision.session
            if not any(clear.takes_back(decision) for clear in clears[subject]):
                kept.append(decision)
    return kept[::-1]


def load_review(path: Path) -> Review:
    """A story without the file has an empty review."""
    return parse_review(read_review_text(path), str(path))


def parse_review(text: str, source: str = "review.yaml") -> Review:
    return Review(parse_decisions(text, source), text)
