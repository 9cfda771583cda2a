"""Read LoCoMo and its relatives. What is neither is refused; lesser faults become a sample's `departures`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from loom_pipeline.errors import InputError
from loom_pipeline.formats.json_file import as_text, kind_of
from loom_pipeline.formats.json_values import as_number, as_object, as_texts, first_key
from loom_pipeline.formats.locomo_extras import read_extras
from loom_pipeline.formats.locomo_questions import QuestionReader
from loom_pipeline.formats.locomo_records import (
    Departure,
    Layout,
    Sample,
    SampleCheckpoint,
    SampleObservation,
    SampleSession,
    SampleTurn,
)
from loom_pipeline.formats.locomo_relatives import as_locomo, is_flat
from loom_pipeline.formats.timestamps import is_ambiguous, is_day_first, is_standard_time, read_time
from loom_pipeline.formats.turn_ids import TurnIds, standard_spelling
from loom_pipeline.storage import without_surrogates

_SHAPE = (
    "Loom reads LoCoMo (a JSON list of samples, each with `conversation` and `qa`), LongMemEval and BEAM."
)
_SESSION_KEY = re.compile(r"session_(0|[1-9][0-9]{0,8})(_date_time)?")
_SPEAKER_KEYS = ("speaker_a", "speaker_b")
_EXAMPLE_TIME = "1:04 pm on 8 May, 2023"
# LoCoMo's name for each part of a turn, then the names that its relatives use.
_TURN_KEYS = (("speaker", "role"), ("dia_id", "turn_id", "id"), ("text", "clean_text", "content"))
_TURN_TIME_KEYS = ("date_time", "timestamp")


def parse_samples(data: object, source: str = "The data") -> list[Sample]:
    """Samples from decoded JSON: a list of them, or one alone."""
    entries = [data] if isinstance(data, dict) else data
    if not isinstance(entries, list):
        raise InputError(f"{source} is not a dataset: its top level is {kind_of(data)}. {_SHAPE}")
    return read_samples(entries, source)


def read_samples(entries: Iterable[Any], source: str) -> list[Sample]:
    samples = []
    for position, entry in enumerate(entries):
        if fault := _why_not_a_sample(entry):
            raise InputError(f"{source} is not a dataset: sample [{position}] {fault}. {_SHAPE}")
        departures: list[Departure] = []
        samples.append(read_sample(as_locomo(entry, position, departures), "locomo", departures))
    if not samples:
        raise InputError(f"{source} holds no samples. {_SHAPE}")
    return samples


def read_sample(raw: dict[str, Any], layout: Layout, departures: list[Departure]) -> Sample:
    """`raw` has LoCoMo's layout. `departures` are those found while it was put into that."""
    return _SampleReader(raw, layout, departures).read()


def _why_not_a_sample(entry: object) -> str | None:
    if not isinstance(entry, dict):
        return f"is {kind_of(entry)}, not an object"
    needed = ("qa",) if is_flat(entry) else ("conversation", "qa")
    if missing := [f"`{key}`" for key in needed if key not in entry]:
        return f"has no {' or '.join(missing)} (its keys: {', '.join(map(repr, list(entry)[:8])) or 'none'})"
    if entry.get("sample_id") is not None and as_text(entry["sample_id"]) is None:
        return f"has {kind_of(entry['sample_id'])} as its `sample_id`, not text"
    if not isinstance(entry.get("conversation", {}), dict):
        return f"has {kind_of(entry['conversation'])} as its `conversation`, not an object"
    if not isinstance(entry["qa"], list):
        return f"has {kind_of(entry['qa'])} as its `qa`, not a list"
    return None


class _SampleReader:
    def __init__(self, raw: dict[str, Any], layout: Layout, departures: list[Departure]) -> None:
        self.raw = raw
        self.layout = layout
        self.conversation: dict[str, Any] = raw["conversation"]
        self.departures = departures
        self.turn_count = 0
        self.declared = [as_text(self.conversation.get(key)) or "" for key in _SPEAKER_KEYS]
        self.day_first = is_day_first(self._written_times())
        self.summaries = self._optional_object(raw, "session_summary")
        self.observations = self._optional_object(raw, "observation")
        self.event_summaries = self._optional_object(raw, "event_summary")

    def read(self) -> Sample:
        sessions = [self._session(number) for number in self._session_numbers()]
        turn_ids = TurnIds([turn.dia_id for session in sessions for turn in session.turns])
        speaker_a, speaker_b = self._speakers(sessions)
        # The blind copy of a dataset has no answers on purpose.
        is_blind = self.raw.get("blind") is True
        questions = QuestionReader(turn_ids, self.day_first, [] if is_blind else self.departures)
        return Sample(
            sample_id=as_text(self.raw["sample_id"]) or "",
            speaker_a=speaker_a,
            speaker_b=speaker_b,
            sessions=tuple(s._replace(observations=self._observations(s.number, turn_ids)) for s in sessions),
            questions=questions.read(self.raw["qa"]),
            loom=read_extras(self.raw.get("loom"), self.departures),
            checkpoints=tuple(self._checkpoints(turn_ids, {session.number for session in sessions})),
            departures=tuple(self.departures),
            raw=self.raw,
            layout=self.layout,
            is_blind=is_blind,
        )

    def _written_times(self) -> Iterator[str]:
        for key, value in self.conversation.items():
            if isinstance(value, list):
                yield from filter(None, (_written_time(turn) for turn in value if isinstance(turn, dict)))
            elif key.endswith("_date_time"):
                yield as_text(value) or ""

    def _session_numbers(self) -> list[int]:
        """A date without a session is passed over: the published LoCoMo has some."""
        numbers = []
        for key in self.conversation:
            match = _SESSION_KEY.fullmatch(key)
            if match and not match[2]:
                numbers.append(int(match[1]))
            elif not match and key not in _SPEAKER_KEYS:
                self._error(f"`conversation` has the extra key {key!r}. Move it up to the sample.")
        return sorted(numbers)

    def _speakers(self, sessions: list[SampleSession]) -> list[str]:
        """The declared names; in place of a missing one, whoever else speaks first."""
        declared = list(self.declared)
        heard = (turn.speaker for session in sessions for turn in session.turns)
        for position, key in enumerate(_SPEAKER_KEYS):
            if not declared[position]:
                self._error(f"`conversation` has no name as its `{key}`.")
                declared[position] = next((name for name in heard if name not in declared), "")
        return declared

    def _session(self, number: int) -> SampleSession:
        key = f"session_{number}"
        entries = self.conversation[key]
        if not isinstance(entries, list):
            self._error(f"`{key}` is {kind_of(entries)}, not a list of turns.")
            entries = []
        elif not entries and self.layout == "locomo":
            self._error(f"`{key}` has no turns.")
        turns = tuple(filter(None, (self._turn(number, place, e) for place, e in enumerate(entries, 1))))
        written = as_text(self.conversation.get(f"{key}_date_time")) or ""
        start = read_time(written, self.day_first) or next((turn.at for turn in turns if turn.at), None)
        self._check_time(key, written, is_known=start is not None)
        summary = self.summaries.get(f"{key}_summary", "")
        if not isinstance(summary, str):
            self._error(f"`{key}_summary` is {kind_of(summary)}, not text.")
        return SampleSession(
            number=number,
            date_time=written,
            start=start,
            turns=turns,
            summary=as_text(summary) or "",
            observations=(),
            events=self._events(f"events_{key}"),
        )

    def _check_time(self, key: str, written: str, is_known: bool) -> None:
        name = f"`{key}_date_time`" if self.layout == "locomo" else f"The date of `{key}`"
        found = f"{name} is {written!r}" if written else f"{name} is missing"
        if not is_known:
            cause = "may have its day or its month first" if is_ambiguous(written) else "is not a date"
            self._error(f"{found}{f', which {cause}' if written else ''}. Write it like {_EXAMPLE_TIME!r}.")
        elif self.layout == "locomo" and not is_standard_time(written):
            self._warning(f"{found}. Harnesses expect the form {_EXAMPLE_TIME!r}.")

    def _turn(self, session: int, place: int, entry: object) -> SampleTurn | None:
        expected = f"D{session}:{place}"
        if not isinstance(entry, dict):
            self._error(f"{_where(session, place)} is {kind_of(entry)}, not an object.", expected)
            return None
        speaker, dia_id, text = entry.get("speaker"), expected, entry.get("text")
        if entry.get("dia_id") == expected and isinstance(speaker, str) and isinstance(text, str):
            speaker, text = without_surrogates(speaker), without_surrogates(text)
        else:
            speaker, dia_id, text = self._unusual_turn(entry, expected, _where(session, place))
        speaker = self._declared_name(speaker, dia_id)
        caption = entry.get("blip_caption")
        if caption is not None and not isinstance(caption, str):
            self._error(
                f"{_where(session, place)} has {kind_of(caption)} as its `blip_caption`, not text.", dia_id
            )
        self.turn_count += 1
        return SampleTurn(
            dia_id=dia_id,
            speaker=speaker,
            text=text,
            caption=as_text(caption) or None,
            session=session,
            position=self.turn_count - 1,
            raw=entry,
            at=read_time(time, self.day_first) if (time := _written_time(entry)) else None,
        )

    def _unusual_turn(self, entry: dict[str, Any], expected: str, where: str) -> tuple[str, str, str]:
        """Its speaker, its id and its text."""
        keys = [first_key(entry, names) for names in _TURN_KEYS]
        speaker, written, text = (as_text(entry.get(key)) or "" for key in keys)
        dia_id = standard_spelling(written) or expected
        for key, (usual, *_) in zip(keys, _TURN_KEYS, strict=True):
            if key not in entry:
                self._error(f"{where} has no `{key}`.", dia_id)
            elif not isinstance(entry[key], str) and not (usual == "dia_id" and written):
                self._error(f"{where} has {kind_of(entry[key])} as its `{key}`, not text.", dia_id)
            elif key != usual:
                self._warning(f"A turn has `{key}` where harnesses expect `{usual}`.", dia_id)
        return speaker, dia_id, text

    def _declared_name(self, speaker: str, dia_id: str) -> str:
        """A turn may spell its speaker in another case, or with stray spaces."""
        if speaker in self.declared:
            return speaker
        words = speaker.casefold().split()
        alike = [name for name in self.declared if name and name.casefold().split() == words]
        if len(alike) != 1:
            return speaker
        self._warning(f"A turn has the speaker {speaker!r}, and harnesses expect {alike[0]!r}.", dia_id)
        return alike[0]

    def _observations(self, number: int, turn_ids: TurnIds) -> tuple[SampleObservation, ...]:
        key = f"session_{number}_observation"
        observations = []
        for speaker, entries in self._lists_by_speaker(self.observations, key).items():
            for entry in entries:
                if isinstance(entry, list) and len(entry) == 2 and isinstance(entry[0], str):
                    evidence = tuple(i for cited in as_texts(entry[1]) for i in turn_ids.cited(cited).ids)
                    observations.append(SampleObservation(speaker, as_text(entry[0]) or "", evidence))
                else:
                    self._error(f"An entry of {speaker!r} in `{key}` is not a pair of a text and a turn id.")
        return tuple(observations)

    def _events(self, key: str) -> dict[str, tuple[str, ...]]:
        # REALTALK names the speakers by their places.
        names = {f"agent_{side}": as_text(self.conversation.get(f"speaker_{side}")) for side in "ab"}
        events = {
            names.get(speaker) or speaker: list(map(_event_title, entries))
            for speaker, entries in self._lists_by_speaker(self.event_summaries, key).items()
        }
        if not all(isinstance(entry, str) for entries in events.values() for entry in entries):
            self._error(f"An event in `{key}` is not text.")
        return {speaker: as_texts(entries) for speaker, entries in events.items()}

    def _checkpoints(self, turn_ids: TurnIds, sessions: set[int]) -> Iterator[SampleCheckpoint]:
        listed = as_object(self.raw.get("loom")).get("checkpoints", [])
        for entry in map(as_object, listed if isinstance(listed, list) else [listed]):
            after, found = as_number(entry.get("after_session")), list[Departure]()
            if after is None or after not in sessions or not isinstance(entry.get("qa"), list):
                self._error("A checkpoint in `loom` needs a session's number as `after_session`, and `qa`.")
                continue
            yield SampleCheckpoint(after, QuestionReader(turn_ids, self.day_first, found).read(entry["qa"]))
            for each in found:
                message = f"Checkpoint after session {after}, qa[{each.qa_index}]: {each.message}"
                self.departures.append(each._replace(message=message, qa_index=None))

    def _lists_by_speaker(self, parent: dict[str, Any], key: str) -> dict[str, list[Any]]:
        lists = {}
        for speaker, entries in self._optional_object(parent, key).items():
            if isinstance(entries, list):
                lists[as_text(speaker) or ""] = entries
            elif speaker != "date":
                self._error(f"{speaker!r} in `{key}` has {kind_of(entries)}, not a list.")
        return lists

    def _optional_object(self, parent: dict[str, Any], key: str) -> dict[str, Any]:
        value = parent.get(key)
        if not isinstance(value, dict | None):
            self._error(f"`{key}` is {kind_of(value)}, not an object.")
        return as_object(value)

    def _error(self, message: str, dia_id: str | None = None) -> None:
        self.departures.append(Departure(message, "error", dia_id=dia_id))

    def _warning(self, message: str, dia_id: str | None = None) -> None:
        self.departures.append(Departure(message, "warning", dia_id=dia_id))


def _where(session: int, place: int) -> str:
    return f"Turn {place} of `session_{session}`"


def _written_time(turn: dict[str, Any]) -> str | None:
    return as_text(turn.get(first_key(turn, _TURN_TIME_KEYS)))


def _event_title(event: object) -> object:
    """The original Loom and REALTALK have an object where LoCoMo has the text."""
    return event.get(first_key(event, ("title", "sub-event")), event) if isinstance(event, dict) else event
