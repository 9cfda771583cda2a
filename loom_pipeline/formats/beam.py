"""Write BEAM from Loom's LoCoMo samples: each conversation once, with its questions grouped by ability."""

from collections.abc import Mapping
from typing import Any

from loom_pipeline.formats.export_format import ExportData, ExportFormat, Files
from loom_pipeline.formats.exported_sessions import exported_sessions, role_of
from loom_pipeline.formats.json_text import dump_json
from loom_pipeline.formats.role_chats import gold_answer, message_content, question_origin, sample_origin
from loom_pipeline.languages.calendar_names import MONTHS
from loom_pipeline.story.bible import Person
from loom_pipeline.story.question import ADVERSARIAL, QUESTION_TYPES, TEMPORAL

# Each ability, with the key under which BEAM's harnesses look for its answer besides `answer`.
ABILITIES = {
    "abstention": "ideal_response",
    "contradiction_resolution": "ideal_answer",
    "event_ordering": "answer",
    "information_extraction": "answer",
    "instruction_following": "answer",
    "knowledge_update": "answer",
    "multi_session_reasoning": "answer",
    "preference_following": "answer",
    "summarization": "answer",
    "temporal_reasoning": "answer",
}


def _write(data: ExportData) -> Files:
    personas = (corpus.bible.persona for corpus in data.corpora)
    entries = [build_conversation(*each) for each in zip(data.samples, personas, strict=True)]
    return {"beam.json": dump_json(entries, indent=1) + "\n"}


FORMAT = ExportFormat(
    name="beam",
    description="`beam.json`: the conversation, and its questions by the ability that each tests.",
    files=("beam.json",),
    write=_write,
)


def build_conversation(sample: Mapping[str, Any], persona: Person) -> dict[str, Any]:
    chat_ids: dict[str, int] = {}
    chat = []
    for session in exported_sessions(sample):
        messages = [
            {
                "role": role_of(sample, turn),
                "content": message_content(sample, turn),
                "id": chat_ids.setdefault(turn["dia_id"], len(chat_ids)),
            }
            for turn in session.turns
        ]
        messages[0]["time_anchor"] = f"{MONTHS[session.start.month - 1]}-{session.start:%d-%Y}"
        chat.append(messages)
    questions: dict[str, list[dict[str, Any]]] = {ability: [] for ability in ABILITIES}
    for qa_index, qa in enumerate(sample["qa"]):
        ability, answer = _ability(qa), gold_answer(sample, qa)
        questions[ability].append(
            {
                "question": qa.get("question_first_person") or qa["question"],
                **dict.fromkeys(("answer", ABILITIES[ability]), answer),
                "rubric": _rubric(qa, answer),
                "difficulty": _difficulty(qa),
                "source_chat_ids": [chat_ids[dia_id] for dia_id in qa["evidence"]],
                "loom": question_origin(qa, qa_index),
            }
        )
    return {
        "conversation_id": sample["sample_id"],
        "conversation_seed": {"category": "Personal life"},
        "user_profile": {"user_info": "\n".join(filter(None, (persona.name, persona.summary)))},
        "chat": chat,
        "probing_questions": questions,
        "loom": sample_origin(sample),
    }


def _ability(qa: Mapping[str, Any]) -> str:
    info = QUESTION_TYPES[qa["type"]]
    if info.category is not None:
        return info.beam
    by_category = {ADVERSARIAL: "abstention", TEMPORAL: "temporal_reasoning"}
    return by_category.get(qa["category"], "multi_session_reasoning" if _sessions(qa) > 1 else info.beam)


def _rubric(qa: Mapping[str, Any], answer: str) -> list[str]:
    """BEAM's judge scores each entry on its own, and compares the order of an event ordering's entries."""
    values = [part["value"] for part in qa.get("parts", ())]
    return values if QUESTION_TYPES[qa["type"]].shape == "sequence" and values else [*values, answer]


def _difficulty(qa: Mapping[str, Any]) -> str:
    return "hard" if QUESTION_TYPES[qa["type"]].hard else "medium" if _sessions(qa) > 1 else "easy"


def _sessions(qa: Mapping[str, Any]) -> int:
    return len({dia_id.partition(":")[0] for dia_id in qa["evidence"]})
