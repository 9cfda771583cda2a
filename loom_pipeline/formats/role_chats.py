"""What LongMemEval and BEAM share: messages with a role in place of a name, and a sentence as the answer.

Both directions are here, so that Loom reads its own files back with all that it knew of each question.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from loom_pipeline.formats.json_file import as_text
from loom_pipeline.formats.json_values import as_object, as_texts
from loom_pipeline.languages import get_language
from loom_pipeline.story.question import ADVERSARIAL

_ROLES = ("user", "assistant")
_PHOTO = re.compile(r" \[Photo: ((?:(?! \[Photo: ).)*)\]\Z", re.DOTALL)


class Message(NamedTuple):
    role: str
    content: str


def message_content(sample: Mapping[str, Any], turn: Mapping[str, Any]) -> str:
    content: str = turn["text"]
    if "blip_caption" in turn:
        content += f" [Photo: {turn['blip_caption']}]"
    # Roles alone cannot tell a reader which of two people a question names.
    return f"{turn['speaker']}: {content}" if sample["loom"]["two_people"] else content


def gold_answer(sample: Mapping[str, Any], qa: Mapping[str, Any]) -> str:
    """Where `locomo.json` has no answer, or these benchmarks expect a rubric, it is a sentence."""
    chat = get_language(sample["loom"]["language"]).chat
    if qa["category"] != ADVERSARIAL:
        is_rubric = qa["type"] == "preference"
        return chat.preference_answer.format(value=qa["answer"]) if is_rubric else str(qa["answer"])
    about = next(
        (each["about"] for each in sample["loom"]["unknowns"] if each["key"] == qa.get("fact")), None
    )
    sentences = {
        "false-premise": chat.false_premise_answer,
        "lapsed": chat.lapsed_answer,
        "forgotten": chat.forgotten_answer,
    }
    return sentences.get(qa["type"]) or (
        chat.unknown_answer.format(about=about) if about else chat.unanswerable_answer
    )


def sample_origin(sample: Mapping[str, Any]) -> dict[str, Any]:
    conversation = sample["conversation"]
    return {
        "sample_id": sample["sample_id"],
        "speakers": [conversation["speaker_a"], conversation["speaker_b"]],
        **{key: sample["loom"][key] for key in ("authorship", "language", "two_people")},
    }


def question_origin(qa: Mapping[str, Any], qa_index: int) -> dict[str, Any]:
    """The question and the answer are the file's own fields, except that a rubric is no answer to score."""
    own = ("question",) if qa["type"] == "preference" else ("question", "answer")
    return {"qa_index": qa_index, "qa": {key: value for key, value in qa.items() if key not in own}}


def restore_question(qa: dict[str, Any], origin: object) -> dict[str, Any]:
    """`qa` as the file's own fields give it, with what `question_origin` kept."""
    return qa | as_object(as_object(origin).get("qa"))


def read_message(entry: object) -> Message | None:
    role, content = (as_text(as_object(entry).get(key)) for key in ("role", "content"))
    return None if role is None or content is None else Message(role, content)


def locomo_sample(
    name: str, sessions: Iterable[tuple[str, Iterable[Message]]], qa: list[Any], origin: Mapping[str, Any]
) -> dict[str, Any]:
    """`sessions` are dates with their messages. `origin` is empty unless Loom wrote the file."""
    names = as_texts(origin.get("speakers"))
    speakers = dict(zip(_ROLES, names if len(names) == 2 else _ROLES, strict=True))
    conversation: dict[str, Any] = {"speaker_a": speakers["user"], "speaker_b": speakers["assistant"]}
    for number, (date_time, messages) in enumerate(sessions, 1):
        conversation[f"session_{number}_date_time"] = date_time
        conversation[f"session_{number}"] = [
            _turn(speakers.get(role.lower(), role), f"D{number}:{place}", content, origin)
            for place, (role, content) in enumerate(messages, 1)
        ]
    sample = {"sample_id": name, "conversation": conversation, "qa": qa}
    known = {key: origin[key] for key in ("language", "authorship") if key in origin}
    return sample | {"loom": known} if known else sample


def _turn(speaker: str, dia_id: str, content: str, origin: Mapping[str, Any]) -> dict[str, str]:
    turn = {"speaker": speaker, "dia_id": dia_id}
    if origin.get("two_people"):
        content = content.removeprefix(f"{speaker}: ")
    if origin and (photo := _PHOTO.search(content)):
        return turn | {"text": content[: photo.start()], "blip_caption": photo[1]}
    return turn | {"text": content}
