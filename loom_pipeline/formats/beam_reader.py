"""Read BEAM: conversations with their probing questions, grouped by the ability that each tests."""

import ast
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from loom_pipeline.errors import InputError
from loom_pipeline.formats.json_file import as_text
from loom_pipeline.formats.json_values import as_number, as_object, as_texts, first_key
from loom_pipeline.formats.locomo_reader import read_sample
from loom_pipeline.formats.locomo_records import Sample
from loom_pipeline.formats.role_chats import locomo_sample, read_message, restore_question
from loom_pipeline.story.question import ADVERSARIAL, MULTI_HOP, OPEN_DOMAIN, SINGLE_HOP, TEMPORAL

# The other abilities have a rubric or a summary as their answer, which no turn says.
_CATEGORIES = {
    "abstention": ADVERSARIAL,
    "contradiction_resolution": MULTI_HOP,
    "event_ordering": TEMPORAL,
    "information_extraction": SINGLE_HOP,
    "knowledge_update": MULTI_HOP,
    "multi_session_reasoning": MULTI_HOP,
    "temporal_reasoning": TEMPORAL,
}
_ANSWER_KEYS = ("answer", "ideal_answer", "ideal_response", "ideal_summary", "expected_compliance")


def read_beam(entries: Iterable[Any], source: str) -> list[Sample]:
    return [_sample(as_object(entry), position, source) for position, entry in enumerate(entries)]


def _sample(entry: dict[str, Any], position: int, source: str) -> Sample:
    chat, abilities = entry.get("chat"), _abilities(entry.get("probing_questions"))
    where = f"{source} starts as BEAM, but in conversation [{position}]"
    if not isinstance(chat, list) or not all(isinstance(s, list) and all(map(read_message, s)) for s in chat):
        raise InputError(f"{where} `chat` is not a list of sessions, each a list of `role` and `content`.")
    if abilities is None:
        raise InputError(f"{where} `probing_questions` is not an object with a list for each ability.")
    turn_ids = {
        as_text(message.get("id")): f"D{number}:{place}"
        for number, session in enumerate(chat, 1)
        for place, message in enumerate(session, 1)
    }
    probes = [(ability, as_object(probe)) for ability, listed in abilities.items() for probe in listed]
    probes.sort(key=lambda pair: as_number(as_object(pair[1].get("loom")).get("qa_index")) or 0)
    qa = [restore_question(_question(name, probe, turn_ids), probe.get("loom")) for name, probe in probes]
    sessions = [(_time_anchor(session), filter(None, map(read_message, session))) for session in chat]
    name = as_text(entry.get("conversation_id")) or f"sample-{position}"
    return read_sample(locomo_sample(name, sessions, qa, as_object(entry.get("loom"))), "beam", [])


def _abilities(value: object) -> dict[str, list[Any]] | None:
    """On Hugging Face they are text: JSON, or a Python literal."""
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            value = parse(value) if isinstance(value, str) else value
    is_grouped = isinstance(value, dict) and all(isinstance(listed, list) for listed in value.values())
    return as_object(value) if is_grouped else None


def _time_anchor(session: list[dict[str, Any]]) -> str:
    return next(filter(None, (as_text(message.get("time_anchor")) for message in session)), "")


def _question(ability: str, probe: dict[str, Any], turn_ids: dict[str | None, str]) -> dict[str, Any]:
    category = _CATEGORIES.get(ability, OPEN_DOMAIN)
    return {
        "question": probe.get("question"),
        "explanation" if category == ADVERSARIAL else "answer": probe.get(first_key(probe, _ANSWER_KEYS)),
        "category": category,
        "type": ability,
        "evidence": [turn_ids.get(cited, cited) for cited in _cited(probe.get("source_chat_ids"))],
    }


def _cited(value: object) -> Iterator[str]:
    """The ids may be grouped, as by first and second statement."""
    if isinstance(value, dict | list):
        for group in value.values() if isinstance(value, dict) else value:
            yield from _cited(group)
    else:
        yield from as_texts(value)
