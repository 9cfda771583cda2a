"""Write LongMemEval from Loom's LoCoMo samples. Every entry repeats its history, so it is streamed."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any

from loom_pipeline.formats.export_format import ExportData, ExportFormat, Files
from loom_pipeline.formats.exported_sessions import ExportedSession, exported_sessions, role_of
from loom_pipeline.formats.json_text import dump_json
from loom_pipeline.formats.role_chats import gold_answer, message_content, question_origin, sample_origin
from loom_pipeline.hashing import digest
from loom_pipeline.languages.calendar_names import WEEKDAYS
from loom_pipeline.story.question import ADVERSARIAL, QUESTION_TYPES, TEMPORAL

_LARGE_BYTES = 200_000_000


def _write(data: ExportData) -> Files:
    size = estimated_bytes(data.samples)
    if size > _LARGE_BYTES:
        data.notify(
            f"longmemeval.json takes about {size // 1_000_000:,} MB: that format repeats the whole history "
            "for each question. A smaller --qa shrinks it."
        )
    if any(corpus.bible.partner for corpus in data.corpora):
        data.notify(
            "In longmemeval.json the partner is the assistant. LongMemEval retrieves from user turns alone, "
            "so it finds no evidence for questions about the partner, and its flat-turn retriever loses the "
            "first turn of a session that the partner opens."
        )
    return {"longmemeval.json": stream_entries(data.samples)}


FORMAT = ExportFormat(
    name="longmemeval",
    description="`longmemeval.json`: one entry for each question, with the whole history.",
    files=("longmemeval.json",),
    write=_write,
)


def stream_entries(samples: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """The JSON array in chunks, one entry at a time."""
    yield "["
    separator = "\n"
    for sample in samples:
        history = _History(sample)
        for qa_index in range(len(sample["qa"])):
            yield separator + history.entry(qa_index)
            separator = ",\n"
    yield "\n]\n"


def estimated_bytes(samples: Iterable[Mapping[str, Any]]) -> int:
    return sum(len(s["qa"]) * len(_History(s).entry(0).encode()) for s in samples if s["qa"])


class _History:
    """One sample's sessions, serialised once for all of its questions."""

    def __init__(self, sample: Mapping[str, Any]) -> None:
        self._sample = sample
        # Readers look for "answer" and "_abs" in ids, and a story's name may hold either.
        self._prefix = digest(sample["sample_id"])[:8]
        self._sessions = exported_sessions(sample)
        self._dates = [_date(session.start) for session in self._sessions]
        self._texts = [self._dump(session) for session in self._sessions]
        self._places = {
            turn["dia_id"]: (position, role_of(sample, turn))
            for position, session in enumerate(self._sessions)
            for turn in session.turns
        }

    def entry(self, qa_index: int) -> str:
        qa = self._sample["qa"][qa_index]
        abstains = qa["category"] == ADVERSARIAL
        places = [self._places[dia_id] for dia_id in qa["evidence"]]
        gold = sorted({position for position, _ in places})
        ids = [f"{self._prefix}_{session.number}" for session in self._sessions]
        texts = list(self._texts)
        for position in gold:
            ids[position] = f"answer_{ids[position]}"
            texts[position] = self._dump(self._sessions[position], () if abstains else qa["evidence"])
        question_id = f"{self._prefix}-{qa['id']}".replace("_abs", "_.abs")
        fields = {
            "question_id": f"{question_id}_abs" if abstains else question_id,
            "question_type": _question_type(qa, len(gold), {role for _, role in places}),
            "question": qa.get("question_first_person") or qa["question"],
            "answer": gold_answer(self._sample, qa),
            "question_date": _date(self._sessions[-1].start + timedelta(days=1)),
            "loom": sample_origin(self._sample) | question_origin(qa, qa_index),
            "answer_session_ids": [ids[position] for position in gold],
            "haystack_session_ids": ids,
            "haystack_dates": self._dates,
        }
        return f'{dump_json(fields)[:-1]},"haystack_sessions":[{",".join(texts)}]}}'

    def _dump(self, session: ExportedSession, evidence: Collection[str] | None = None) -> str:
        messages = []
        for turn in session.turns:
            message: dict[str, object] = {
                "role": role_of(self._sample, turn),
                "content": message_content(self._sample, turn),
            }
            if evidence is not None:
                message["has_answer"] = turn["dia_id"] in evidence
            messages.append(message)
        return dump_json(messages)


def _question_type(qa: Mapping[str, Any], gold_sessions: int, roles: set[str]) -> str:
    if named := QUESTION_TYPES[qa["type"]].longmemeval:
        return named
    if qa["category"] == TEMPORAL:
        return "temporal-reasoning"
    if gold_sessions > 1:
        return "multi-session"
    return "single-session-assistant" if roles == {"assistant"} else "single-session-user"


def _date(moment: datetime) -> str:
    return f"{moment:%Y/%m/%d} ({WEEKDAYS[moment.weekday()][:3]}) {moment:%H:%M}"
