"""Flat JSON Lines tables, from Loom's LoCoMo samples.

Arrow guesses a column's type from the first rows, and fails when later ones differ. So no cell is null,
and a list that may be empty is written as JSON text.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from loom_pipeline.formats.exported_sessions import exported_sessions, role_of
from loom_pipeline.formats.json_text import dump_json
from loom_pipeline.story.question import ADVERSARIAL, CATEGORY_NAMES

Rows = Iterator[dict[str, object]]

_LISTS_AS_TEXT = ("events", "also_said_in", "aliases", "superseded", "parts")


def build_tables(samples: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    """A table without rows is left out: an empty file does not load."""
    tables = {
        "questions": _questions,
        "turns": _turns,
        "sessions": _sessions,
        "events": _events,
        "checkpoints": _checkpoints,
    }
    lines: dict[str, list[str]] = {name: [] for name in tables}
    for sample in samples:
        origin = {"provider": sample["loom"]["provider"], "model": sample["loom"]["model"] or ""}
        for name, rows in tables.items():
            lines[name] += (
                dump_json({"sample_id": sample["sample_id"], **row, **origin}) for row in rows(sample)
            )
    return {f"tables/{name}.jsonl": "\n".join(rows) + "\n" for name, rows in lines.items() if rows}


def question_of_row(row: Mapping[str, Any]) -> dict[str, Any]:
    """A row of the questions or checkpoints as an entry of `qa` again. Such an entry stays as it is."""
    entry = {key: value for key, value in row.items() if not isinstance(value, str) or value}
    for key in _LISTS_AS_TEXT:
        if isinstance(text := entry.get(key), str):
            with suppress(ValueError):
                entry[key] = json.loads(text)
    return entry


def _questions(sample: Mapping[str, Any]) -> Rows:
    return (_question(qa_index, qa) for qa_index, qa in enumerate(sample["qa"]))


def _checkpoints(sample: Mapping[str, Any]) -> Rows:
    for checkpoint in sample["loom"].get("checkpoints", ()):
        for qa_index, qa in enumerate(checkpoint["qa"]):
            yield {"after_session": checkpoint["after_session"], **_question(qa_index, qa)}


def _question(qa_index: int, qa: Mapping[str, Any]) -> dict[str, object]:
    return {
        "qa_index": qa_index,
        "id": qa["id"],
        "question": qa["question"],
        "question_first_person": qa.get("question_first_person", ""),
        "answer": "" if qa["category"] == ADVERSARIAL else qa["answer"],
        "adversarial_answer": qa.get("adversarial_answer", ""),
        "category": qa["category"],
        "category_name": CATEGORY_NAMES[qa["category"]],
        "type": qa["type"],
        "source": qa["source"],
        "evidence": qa["evidence"],
        "quotes": qa["quotes"],
        "fact": qa.get("fact", ""),
        **{key: dump_json(qa[key]) if key in qa else "[]" for key in _LISTS_AS_TEXT},
        "certified": qa.get("certified", False),
        "review": qa.get("review", ""),
    }


def _turns(sample: Mapping[str, Any]) -> Rows:
    for session in exported_sessions(sample):
        for turn in session.turns:
            yield {
                "session": session.number,
                "session_start": session.start.isoformat(),
                "dia_id": turn["dia_id"],
                "speaker": turn["speaker"],
                "role": role_of(sample, turn),
                "text": turn["text"],
                "blip_caption": turn.get("blip_caption", ""),
            }


def _sessions(sample: Mapping[str, Any]) -> Rows:
    for session in exported_sessions(sample):
        yield {
            "session": session.number,
            "session_start": session.start.isoformat(),
            "timezone": sample["loom"]["timezone"],
            "turns": len(session.turns),
            "filler": session.is_filler,
            "summary": sample["session_summary"][f"session_{session.number}_summary"],
        }


def _events(sample: Mapping[str, Any]) -> Rows:
    for event in sample["loom"]["events"]:
        if event["session"] is not None:
            yield event | {"label": event["label"] or "", "caused_by": dump_json(event["caused_by"])}
