"""Filler from the user's own chats: choosing them, and making sessions of them with no model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from loom_pipeline.checks.screening import ChatScreen
from loom_pipeline.errors import InputError
from loom_pipeline.formats.chat_logs import LoggedChat, read_chats
from loom_pipeline.generation.marks import Marks, MarksReader
from loom_pipeline.hashing import digest
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.story.session import CURRENT_EDITION, Analysis, RawTurn, Turn
from loom_pipeline.story.settings import MOST_FILLERS
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.placeholders import escape
from loom_pipeline.timeline.plan import StoryPlan

_BAD = "cannot be read"
_MOST_BAD_NAMED = 10
# A file that begins with this many bad lines is not a file of chats.
_MOST_BAD_AT_FIRST = 1000
# The last chat may take the history past --tokens by this share, or by this many tokens.
_OVERSHOOT, _SMALL_OVERSHOOT = 0.05, 2000
_GIST_CHARACTERS = 300
_LAYOUTS = 'Give one a line, as {"messages": [{"role": "user", "content": "..."}]} or as ShareGPT does.'


@dataclass
class ChosenChats:
    path: Path
    chats: list[tuple[str, ...]] = field(default_factory=list)
    tokens: int = 0
    # How many were passed over, by reason.
    skipped: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    shortfall: str | None = None

    def notices(self) -> list[str]:
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in self.skipped.most_common())
        skipped = f", and skipped {self.skipped.total():,} ({reasons})" if reasons else ""
        taken = f"took {len(self.chats):,} of the chats in {self.path.name} as filler{skipped}."
        return [*(f"skipped {fault}" for fault in self.faults), taken, *filter(None, [self.shortfall])]

    def note_fault(self, chat: LoggedChat) -> None:
        self.skipped[_BAD] += 1
        if len(self.faults) < _MOST_BAD_NAMED:
            self.faults.append(f"{self.path}, {chat.place}: {chat.fault}.")


def choose_chats(plan: StoryPlan, path: Path, sessions: int, tokens: int) -> ChosenChats:
    """The first usable chats that make up both amounts. The rest of the file is never read."""
    if not path.is_file():
        raise InputError(
            f"The --filler-from file {path} {'is not a file' if path.exists() else 'does not exist'}. "
            "Give its path again, or drop the remembered flags with --forget."
        )
    chosen, screen, seen = ChosenChats(path), ChatScreen(plan), set[str]()
    room = tokens + max(_OVERSHOOT * tokens, _SMALL_OVERSHOOT)
    for chat in read_chats(path):
        if chat.fault:
            chosen.note_fault(chat)
            if not seen and chosen.skipped[_BAD] >= _MOST_BAD_AT_FIRST:
                break
            continue
        size = sum(map(estimate_tokens, chat.turns))
        identity = digest([text.casefold().split() for text in chat.turns])
        if len(chat.turns) < 2:
            chosen.skipped["has no question with an answer"] += 1
        elif identity in seen:
            chosen.skipped["repeats an earlier chat"] += 1
        elif len(chosen.chats) >= sessions and chosen.tokens + size > room:
            chosen.skipped["is too long for --tokens"] += 1
        elif objection := screen.objection(chat.turns):
            chosen.skipped[objection] += 1
        else:
            chosen.chats.append(chat.turns)
            chosen.tokens += size
        seen.add(identity)
        if len(chosen.chats) >= sessions and chosen.tokens >= tokens:
            return chosen
        if len(chosen.chats) == MOST_FILLERS:
            break
    if not seen:
        raise InputError("\n".join([*chosen.faults[:3], f"{path} holds no chat. {_LAYOUTS}"]))
    chosen.shortfall = _shortfall(chosen, sessions - len(chosen.chats), tokens - chosen.tokens)
    return chosen


def imported_turns(brief: Brief, chat: Sequence[str]) -> tuple[RawTurn, ...]:
    """Escaped, so that text which looks like a placeholder stays text."""
    return tuple(
        RawTurn(speaker=brief.speaker_of(position), text=escape(text), edition=CURRENT_EDITION)
        for position, text in enumerate(chat)
    )


def describe_chat(plan: StoryPlan, brief: Brief, turns: Sequence[Turn]) -> Analysis:
    """The opening words stand in for a summary. Nothing in it is an observation about the persona."""
    gist = turns[0].text[:_GIST_CHARACTERS]
    marks = Marks(focus=gist, summary=gist)
    return MarksReader(plan.language, brief, turns, (), ()).read(marks)


def _shortfall(chosen: ChosenChats, sessions: int, tokens: int) -> str:
    missing = [f"{sessions:,} short of --filler"] if sessions > 0 else []
    missing += [f"about {tokens:,} tokens short of --tokens"] if tokens > 0 else []
    if len(chosen.chats) == MOST_FILLERS:
        remedy = f"A story holds at most {MOST_FILLERS:,} filler sessions, so give longer chats."
    else:
        remedy = f"No chat is used twice, so add more to {chosen.path.name}."
    return f"shortfall: the filler is {' and '.join(missing)}. {remedy}"
