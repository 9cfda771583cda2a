"""One session as one slice: its id, its marks, and its core.md and agent.md."""

import base64
import hashlib
from typing import NamedTuple

from loom_pipeline.formats.json_text import dump_json
from loom_pipeline.formats.previously.text import clip, front_matter, message, normal_tag, one_line, timestamp
from loom_pipeline.languages import Language
from loom_pipeline.story.session import Session

MAX_FOCUS = 160
MAX_SUMMARY = 100
MAX_TAGS = 6


class Slice(NamedTuple):
    """A session's marks, cleaned once, so that the front matter and every index agree."""

    session: Session
    id: str
    start: str
    end: str
    focus: str
    summary: str
    tags: list[str]
    open_loops: list[str]
    decisions: list[str]

    @property
    def path(self) -> str:
        return self.id.replace("-", "/")

    @property
    def month(self) -> str:
        return self.id[:7]

    @property
    def date(self) -> str:
        return self.id[:10]


def make_slice(session: Session, language: Language) -> Slice:
    analysis = session.analysis
    start = timestamp(session.start)
    return Slice(
        session=session,
        id=f"{start[:10]}-{start[11:13]}{start[14:16]}",
        start=start,
        end=timestamp(session.turns[-1].at),
        focus=clip(one_line(analysis.focus), MAX_FOCUS, language),
        summary=clip(one_line(analysis.summary), MAX_SUMMARY, language),
        tags=list(dict.fromkeys(filter(None, map(normal_tag, analysis.tags))))[:MAX_TAGS],
        open_loops=list(filter(None, map(one_line, analysis.open_loops))),
        decisions=list(filter(None, map(one_line, analysis.decisions))),
    )


def core_file(slice_: Slice, timezone: str) -> str:
    head = front_matter(
        {
            "slice_id": slice_.id,
            "focus": slice_.focus,
            "status": "closed",
            "start": slice_.start,
            "end": slice_.end,
            "timezone": timezone,
            "summary": slice_.summary,
            "open_loops": slice_.open_loops,
            "decisions": slice_.decisions,
            "tags": slice_.tags,
            "related_slices": [],
            "loops": [],
            "emotional_tone": slice_.session.analysis.tone,
            "closed_by": "user_explicit",
        }
    )
    blocks = []
    for turn, label in zip(slice_.session.turns, _labels(slice_), strict=True):
        role = "user" if turn.speaker == "user" else "agent"
        text = f"{turn.text.rstrip()}\n\n[Photo: {turn.caption}]" if turn.caption else turn.text
        blocks.append(f"## Turn {label} — {timestamp(turn.at)} ({role})\n\n{message(text)}\n")
    return head + "\n".join(blocks)


def agent_file(slice_: Slice) -> str:
    """Empty unless a real agent reported reasoning or tool calls."""
    if not any(turn.agent for turn in slice_.session.turns):
        return ""
    blocks = []
    for turn, label in zip(slice_.session.turns, _labels(slice_), strict=True):
        if turn.agent:
            calls = [f"Tool call: {dump_json(call)}" for call in turn.agent.tool_calls]
            if text := message("\n\n".join([turn.agent.reasoning.strip(), *calls])):
                blocks.append(f"## Cognition {label} — {timestamp(turn.at)}\n\n{text}\n")
    return "\n".join(blocks)


def _labels(slice_: Slice) -> list[str]:
    """A user's message and its reply share a label. It starts with a letter, so it is never a number."""
    labels: list[str] = []
    for position, turn in enumerate(slice_.session.turns):
        if labels and turn.speaker == "assistant":
            labels.append(labels[-1])
        else:
            noise = hashlib.sha256(f"{slice_.id}:{position}".encode()).digest()
            labels.append(chr(ord("a") + noise[-1] % 26) + base64.b64encode(noise, b"xZ")[:5].decode())
    return labels
