"""The sessions of a sample that Loom built, for the formats that are derived from samples."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from loom_pipeline.formats.timestamps import read_time


class ExportedSession(NamedTuple):
    number: int
    # Local time, without an offset.
    start: datetime
    turns: list[dict[str, Any]]
    is_filler: bool


def exported_sessions(sample: Mapping[str, Any]) -> list[ExportedSession]:
    conversation = sample["conversation"]
    sessions = []
    for session in sample["loom"]["sessions"]:
        key = f"session_{session['number']}"
        start = read_time(conversation[f"{key}_date_time"])
        assert start is not None, "Loom reads the times that it writes"
        sessions.append(ExportedSession(session["number"], start, conversation[key], session["filler"]))
    return sessions


def role_of(sample: Mapping[str, Any], turn: Mapping[str, Any]) -> str:
    return "user" if turn["speaker"] == sample["conversation"]["speaker_a"] else "assistant"
