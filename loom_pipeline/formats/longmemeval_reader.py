"""Read LongMemEval. Its entries repeat their histories, so it is streamed, and a history is kept once."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from loom_pipeline.errors import InputError
from loom_pipeline.formats.json_file import as_text, kind_of
from loom_pipeline.formats.json_values import as_object, as_texts
from loom_pipeline.formats.limits import MAX_DATASET_MEGABYTES, MAX_TURNS, MEGABYTE
from loom_pipeline.formats.locomo_questions import LONGMEMEVAL_CATEGORIES
from loom_pipeline.formats.locomo_reader import read_sample
from loom_pipeline.formats.locomo_records import Sample
from loom_pipeline.formats.role_chats import Message, locomo_sample, read_message, restore_question
from loom_pipeline.formats.timestamps import read_time
from loom_pipeline.story.question import ADVERSARIAL

_Messages = tuple[Message, ...]
_History = tuple[tuple[str, _Messages], ...]


@dataclass
class _Conversation:
    name: str
    origin: dict[str, Any]
    qa: list[dict[str, Any]] = field(default_factory=list)


def read_longmemeval(entries: Iterable[Any], source: str) -> list[Sample]:
    """Entries with the same history become one sample, named after the first."""
    reader = _Reader(source)
    for position, entry in enumerate(entries):
        if fault := _why_not_an_entry(entry):
            raise InputError(f"{source} starts as LongMemEval, but entry [{position}] {fault}.")
        reader.add(entry, position)
    return [
        read_sample(locomo_sample(each.name, history, each.qa, each.origin), "longmemeval", [])
        for (_, history), each in reader.conversations.items()
    ]


def _why_not_an_entry(entry: object) -> str | None:
    if not isinstance(entry, dict):
        return f"is {kind_of(entry)}, not an object"
    sessions = entry.get("haystack_sessions")
    if not isinstance(sessions, list) or not all(isinstance(session, list) for session in sessions):
        return "has no `haystack_sessions`: a list of sessions, each a list of messages"
    for key in ("haystack_dates", "haystack_session_ids"):
        if key in entry and not (isinstance(entry[key], list) and len(entry[key]) == len(sessions)):
            return f"has {len(sessions)} sessions, so `{key}` must be a list of as many"
    return None


class _Reader:
    def __init__(self, source: str) -> None:
        self.conversations: dict[tuple[str | None, _History], _Conversation] = {}
        self._source = source
        # Different histories share sessions too.
        self._sessions: dict[_Messages, _Messages] = {}
        self._starts: dict[str, datetime | None] = {}
        self._characters = self._turns = 0

    def add(self, entry: dict[str, Any], position: int) -> None:
        sessions = entry["haystack_sessions"]
        dates = [as_text(date) or "" for date in entry.get("haystack_dates") or [""] * len(sessions)]
        order = self._in_time_order(dates)
        history = tuple((dates[place], self._messages(sessions[place], position, place)) for place in order)
        origin = as_object(entry.get("loom"))
        story, question_id = as_text(origin.get("sample_id")), as_text(entry.get("question_id"))
        new = _Conversation(story or question_id or f"sample-{position}", origin)
        conversation = self.conversations.setdefault((story, history), new)
        if conversation is new:
            self._turns += sum(map(len, sessions))
            self._refuse_oversize()
        conversation.qa.append(restore_question(_question(entry, order), origin))

    def _in_time_order(self, dates: list[str]) -> list[int]:
        """The published oracle file lists its sessions in any order."""
        self._starts.update({date: read_time(date) for date in dates if date not in self._starts})
        starts = [(start, place) for place, date in enumerate(dates) if (start := self._starts[date])]
        return [place for _, place in sorted(starts)] if len(starts) == len(dates) else [*range(len(dates))]

    def _messages(self, session: list[Any], position: int, place: int) -> _Messages:
        messages = tuple(filter(None, map(read_message, session)))
        if len(messages) < len(session):
            raise InputError(
                f"{self._source}, entry [{position}], `haystack_sessions`[{place}]: "
                "each message needs text as its `role` and its `content`."
            )
        kept = self._sessions.setdefault(messages, messages)
        if kept is messages:
            self._characters += sum(len(message.content) for message in messages)
        return kept

    def _refuse_oversize(self) -> None:
        if self._characters > MAX_DATASET_MEGABYTES * MEGABYTE or self._turns > MAX_TURNS:
            raise InputError(
                f"The different histories in {self._source} come to over {MAX_DATASET_MEGABYTES} MB or "
                f"{MAX_TURNS:,} turns, which is Loom's limit. Split its entries over several files."
            )


def _question(entry: dict[str, Any], order: list[int]) -> dict[str, Any]:
    kind = as_text(entry.get("question_type"))
    abstains = "_abs" in (as_text(entry.get("question_id")) or "")
    return {
        **{key: entry[key] for key in ("question_id", "question", "question_date") if key in entry},
        "explanation" if abstains else "answer": entry.get("answer"),
        "category": ADVERSARIAL if abstains else LONGMEMEVAL_CATEGORIES.get(kind or ""),
        "type": kind,
        "evidence": _marked_turns(entry, order) or ([] if abstains else _answer_sessions(entry, order)),
    }


def _marked_turns(entry: dict[str, Any], order: list[int]) -> list[str]:
    return [
        f"D{number}:{turn}"
        for number, place in enumerate(order, 1)
        for turn, message in enumerate(entry["haystack_sessions"][place], 1)
        if message.get("has_answer") in (True, "true", "True")
    ]


def _answer_sessions(entry: dict[str, Any], order: list[int]) -> list[str]:
    """All of their turns, for an entry that marks no single one."""
    ids, gold = as_texts(entry.get("haystack_session_ids")), as_texts(entry.get("answer_session_ids"))
    return [
        f"D{number}:{turn + 1}"
        for number, place in enumerate(order, 1)
        if ids and ids[place] in gold
        for turn in range(len(entry["haystack_sessions"][place]))
    ]
