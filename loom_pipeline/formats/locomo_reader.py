"""Read any LoCoMo-shaped file. What isn't LoCoMo is refused; lesser faults become a sample's `departures`."""

import re
from pathlib import Path
from typing import Any

from loom_pipeline.errors import InputError
from loom_pipeline.formats.json_file import as_text, kind_of, read_json_values
from loom_pipeline.formats.locomo_extras import read_extras, read_parts
from loom_pipeline.formats.locomo_fields import (
    as_number,
    as_texts,
    is_standard_time,
    read_ids,
    read_time,
)
from loom_pipeline.formats.locomo_records import (
    Departure,
    Sample,
    SampleObservation,
    SampleQuestion,
    SampleSession,
    SampleTurn,
)
from loom_pipeline.story.question import ADVERSARIAL, CATEGORY_NAMES

__all__ = ["Sample", "SampleQuestion", "SampleSession", "SampleTurn", "parse_samples", "read_locomo"]

_SHAPE = "A LoCoMo file is a JSON list of samples, each with `sample_id`, `conversation` and `qa`."
_SESSION_KEY = re.compile(r"session_(0|[1-9][0-9]{0,8})(_date_time)?")
_SPEAKER_KEYS = ("speaker_a", "speaker_b")
_LOOM_TEXT_KEYS = ("id", "type", "source", "fact", "review")
_LOOM_LIST_KEYS = ("events", "quotes", "also_said_in", "aliases", "superseded")
_EXAMPLE_TIME = "1:04 pm on 8 May, 2023"


def read_locomo(path: Path) -> list[Sample]:
    values = read_json_values(path)
    return parse_samples(values[0] if len(values) == 1 else values, str(path))


def parse_samples(data: object, source: str = "The data") -> list[Sample]:
    """Samples from decoded JSON: a list of them, or one alone."""
    entries = [data] if isinstance(data, dict) else data
    if not isinstance(entries, list):
        raise InputError(f"{source} is not LoCoMo: its top level is {kind_of(data)}. {_SHAPE}")
    if not entries:
        raise InputError(f"{source} holds no samples. {_SHAPE}")
    for index, entry in enumerate(entries):
        if fault := _why_not_a_sample(entry):
            place = "the top-level object" if entry is data else f"sample [{index}]"
            raise InputError(f"{source} is not LoCoMo: {place} {fault}. {_SHAPE}")
    return [_SampleReader(entry).read() for entry in entries]


def _why_not_a_sample(entry: object) -> str | None:
    if not isinstance(entry, dict):
        return f"is {kind_of(entry)}, not an object"
    if missing := [f"`{key}`" for key in ("sample_id", "conversation", "qa") if key not in entry]:
        if "haystack_sessions" in entry:
            return f"has no {' or '.join(missing)}, and looks like a LongMemEval entry"
        return f"has no {' or '.join(missing)} (its keys: {', '.join(map(repr, list(entry)[:8])) or 'none'})"
    if as_text(entry["sample_id"]) is None:
        return f"has {kind_of(entry['sample_id'])} as its `sample_id`, not text"
    if not isinstance(entry["conversation"], dict):
        return f"has {kind_of(entry['conversation'])} as its `conversation`, not an object"
    if not isinstance(entry["qa"], list):
        return f"has {kind_of(entry['qa'])} as its `qa`, not a list"
    return None


class _SampleReader:
    def __init__(self, raw: dict[str, Any]) -> None:
        self.raw = raw
        self.conversation: dict[str, Any] = raw["conversation"]
        self.departures: list[Departure] = []
        self.turn_count = 0
        self.summaries = self._optional_object(raw, "session_summary")
        self.observations = self._optional_object(raw, "observation")
        self.event_summaries = self._optional_object(raw, "event_summary")

    def read(self) -> Sample:
        sessions = tuple(self._session(number) for number in self._session_numbers())
        speaker_a, speaker_b = self._speakers(sessions)
        questions = [self._question(index, entry) for index, entry in enumerate(self.raw["qa"])]
        return Sample(
            sample_id=as_text(self.raw["sample_id"]) or "",
            speaker_a=speaker_a,
            speaker_b=speaker_b,
            sessions=sessions,
            questions=tuple(question for question in questions if question),
            loom=read_extras(self.raw.get("loom"), self.departures),
            departures=tuple(self.departures),
            raw=self.raw,
        )

    def _session_numbers(self) -> list[int]:
        """A date without a session is passed over: the published LoCoMo has some."""
        numbers = []
        for key in self.conversation:
            match = _SESSION_KEY.fullmatch(key)
            if match and not match[2]:
                numbers.append(int(match[1]))
            elif not match and key not in _SPEAKER_KEYS:
                self._note(f"`conversation` has the extra key {key!r}. Move it up to the sample.")
        return sorted(numbers)

    def _speakers(self, sessions: tuple[SampleSession, ...]) -> list[str]:
        """The declared names; in place of a missing one, whoever else speaks first."""
        declared = [as_text(self.conversation.get(key)) or "" for key in _SPEAKER_KEYS]
        heard = (turn.speaker for session in sessions for turn in session.turns)
        for position, key in enumerate(_SPEAKER_KEYS):
            if not declared[position]:
                self._note(f"`conversation` has no name as its `{key}`.")
                declared[position] = next((name for name in heard if name not in declared), "")
        return declared

    def _session(self, number: int) -> SampleSession:
        key = f"session_{number}"
        entries = self.conversation[key]
        if not isinstance(entries, list):
            self._note(f"`{key}` is {kind_of(entries)}, not a list of turns.")
            entries = []
        elif not entries:
            self._note(f"`{key}` has no turns.")
        written = as_text(self.conversation.get(f"{key}_date_time")) or ""
        start = read_time(written)
        if start is None:
            found = f"is {written!r}, which cannot be read as a date" if written else "is missing"
            self._note(f"`{key}_date_time` {found}. Write it like {_EXAMPLE_TIME!r}.")
        elif not is_standard_time(written):
            message = f"`{key}_date_time` is {written!r}. Harnesses expect the form {_EXAMPLE_TIME!r}."
            self.departures.append(Departure(message, "warning"))
        summary = self.summaries.get(f"{key}_summary", "")
        if not isinstance(summary, str):
            self._note(f"`{key}_summary` is {kind_of(summary)}, not text.")
        turns = [self._turn(number, place, entry) for place, entry in enumerate(entries, 1)]
        return SampleSession(
            number=number,
            date_time=written,
            start=start,
            turns=tuple(turn for turn in turns if turn),
            summary=as_text(summary) or "",
            observations=self._observations(f"{key}_observation"),
            events=self._events(f"events_{key}"),
        )

    def _turn(self, session: int, place: int, entry: object) -> SampleTurn | None:
        expected = f"D{session}:{place}"
        where = f"Turn {place} of `session_{session}`"
        if not isinstance(entry, dict):
            self._note(f"{where} is {kind_of(entry)}, not an object.", dia_id=expected)
            return None
        dia_id = written = as_text(entry.get("dia_id")) or ""
        if written != expected:
            dia_id = next(iter(read_ids(written)), written or expected)
        for key in ("speaker", "dia_id", "text"):
            if key not in entry:
                self._note(f"{where} has no `{key}`.", dia_id=dia_id)
            elif not isinstance(entry[key], str):
                self._note(f"{where} has {kind_of(entry[key])} as its `{key}`, not text.", dia_id=dia_id)
        caption = entry.get("blip_caption")
        if not isinstance(caption, str | None):
            self._note(f"{where} has {kind_of(caption)} as its `blip_caption`, not text.", dia_id=dia_id)
        self.turn_count += 1
        return SampleTurn(
            dia_id=dia_id,
            speaker=as_text(entry.get("speaker")) or "",
            text=as_text(entry.get("text")) or "",
            caption=as_text(caption) or None,
            session=session,
            position=self.turn_count - 1,
            raw=entry,
        )

    def _observations(self, key: str) -> tuple[SampleObservation, ...]:
        observations = []
        for speaker, entries in self._lists_by_speaker(self.observations, key).items():
            for entry in entries:
                if isinstance(entry, list) and len(entry) == 2 and isinstance(entry[0], str):
                    evidence = tuple(read_ids(" ".join(as_texts(entry[1]))))
                    observations.append(SampleObservation(speaker, as_text(entry[0]) or "", evidence))
                else:
                    self._note(f"An entry of {speaker!r} in `{key}` is not a pair of a text and a turn id.")
        return tuple(observations)

    def _events(self, key: str) -> dict[str, tuple[str, ...]]:
        events = self._lists_by_speaker(self.event_summaries, key)
        if not all(isinstance(entry, str) for entries in events.values() for entry in entries):
            self._note(f"An event in `{key}` is not text.")
        return {speaker: as_texts(entries) for speaker, entries in events.items()}

    def _lists_by_speaker(self, parent: dict[str, Any], key: str) -> dict[str, list[Any]]:
        lists = {}
        for speaker, entries in self._optional_object(parent, key).items():
            if isinstance(entries, list):
                lists[as_text(speaker) or ""] = entries
            elif speaker != "date":
                self._note(f"{speaker!r} in `{key}` has {kind_of(entries)}, not a list.")
        return lists

    def _question(self, index: int, entry: object) -> SampleQuestion | None:
        if not isinstance(entry, dict):
            self._note(f"This entry of `qa` is {kind_of(entry)}, not an object.", qa_index=index)
            return None
        text = entry.get("question")
        if not isinstance(text, str) or not text.strip():
            self._note("The question has no text under `question`.", qa_index=index)
        category = self._category(index, entry.get("category"))
        answer, decoy = (self._answer(index, entry, key) for key in ("answer", "adversarial_answer"))
        if answer is None and (decoy is None or category not in (0, ADVERSARIAL)):
            key = "adversarial_answer" if category == ADVERSARIAL else "answer"
            self._note(f"The question has no `{key}`, so it cannot be scored.", qa_index=index)
        if not isinstance(entry.get("evidence"), list):
            found = kind_of(entry["evidence"]) if "evidence" in entry else "missing"
            self._note(f'`evidence` is {found}. It must be a list, such as ["D1:3"].', qa_index=index)
        raw_evidence = as_texts(entry.get("evidence"))
        return SampleQuestion(
            index=index,
            question=as_text(text) or "",
            category=category,
            answer=answer,
            adversarial_answer=decoy,
            raw_evidence=raw_evidence,
            evidence=tuple(dict.fromkeys(i for cited in raw_evidence for i in read_ids(cited))),
            raw=entry,
            **self._loom_keys(index, entry),
        )

    def _category(self, index: int, value: object) -> int:
        category = as_number(value)
        if category is None or category not in CATEGORY_NAMES:
            self._note("`category` must be a number from 1 to 5.", qa_index=index)
            return 0
        if isinstance(value, str):
            message = f"`category` is the text {value!r}. Harnesses compare it with the number {category}."
            self.departures.append(Departure(message, "warning", qa_index=index))
        return category

    def _answer(self, index: int, entry: dict[str, Any], key: str) -> str | None:
        value = entry.get(key)
        text = as_text(value)
        if text is None and value is not None:
            self._note(f"`{key}` is {kind_of(value)}, not text or a number.", qa_index=index)
            text = ", ".join(as_texts(value))
        return text if text and text.strip() else None

    def _loom_keys(self, index: int, entry: dict[str, Any]) -> dict[str, Any]:
        """Another tool's file may use these names otherwise, so a wrong type is only a warning."""
        keys: dict[str, Any] = {"parts": read_parts(entry.get("parts"))}
        for key in (*_LOOM_TEXT_KEYS, *_LOOM_LIST_KEYS):
            value, is_list = entry.get(key), key in _LOOM_LIST_KEYS
            if is_list and isinstance(value, list):
                keys[key] = as_texts(value)
            elif not is_list and as_text(value) is not None:
                keys[key] = as_text(value)
            elif value is not None:
                message = f"`{key}` is {kind_of(value)}, not {'a list' if is_list else 'text'}."
                self.departures.append(Departure(message, "warning", qa_index=index))
        return keys

    def _optional_object(self, parent: dict[str, Any], key: str) -> dict[str, Any]:
        value = parent.get(key)
        if not isinstance(value, dict | None):
            self._note(f"`{key}` is {kind_of(value)}, not an object.")
        return value if isinstance(value, dict) else {}

    def _note(self, message: str, *, qa_index: int | None = None, dia_id: str | None = None) -> None:
        self.departures.append(Departure(message, "error", qa_index, dia_id))
