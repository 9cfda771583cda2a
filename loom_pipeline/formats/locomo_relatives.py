"""LoCoMo's relatives, which hold the same things in other places. Each is rearranged into LoCoMo's layout."""

import re
from typing import Any

from loom_pipeline.formats.json_file import as_text
from loom_pipeline.formats.json_values import as_number, as_object
from loom_pipeline.formats.locomo_records import Departure
from loom_pipeline.story.question import MULTI_HOP, OPEN_DOMAIN, SINGLE_HOP, TEMPORAL

# Where each key of a flat sample belongs.
_FLAT_KEYS = {
    "conversation": re.compile(r"speaker_[ab]|session_\d+(_date_time)?"),
    "session_summary": re.compile(r"session_\d+_summary"),
    "observation": re.compile(r"session_\d+_observation"),
    "event_summary": re.compile(r"events_session_\d+"),
}
_ORIGINAL_CATEGORIES = {1: SINGLE_HOP, 2: MULTI_HOP, 3: TEMPORAL, 4: OPEN_DOMAIN}
ORIGINAL_LOOM = Departure(
    "The list-shaped `event_summary` is the original Loom's, which numbers the categories otherwise. "
    "They were read as 1 single-hop, 2 multi-hop, 3 temporal and 4 open-domain, and are shown under "
    "LoCoMo's numbers.",
    "warning",
    is_notice=True,
)


def is_flat(entry: dict[str, Any]) -> bool:
    """As in the LoCoMo authors' first release, and REALTALK: the sessions stand beside `qa`."""
    return "conversation" not in entry and any(re.fullmatch(r"session_\d+", key) for key in entry)


def as_locomo(entry: dict[str, Any], position: int, departures: list[Departure]) -> dict[str, Any]:
    """A sample that has LoCoMo's layout already comes back as it is."""
    if is_flat(entry):
        entry = _nested(entry)
        message = "The sessions stand at the top of the sample. Harnesses expect them under `conversation`."
        departures.append(Departure(message, "warning"))
    if entry.get("sample_id") is None:
        entry = entry | {"sample_id": f"sample-{position}"}
        message = f"There is no `sample_id`, so the sample is named by its place: 'sample-{position}'."
        departures.append(Departure(message, "warning"))
    if any(map(_is_original_events, as_object(entry.get("event_summary")).values())):
        entry = _from_original_loom(entry)
        departures.append(ORIGINAL_LOOM)
    return entry


def _nested(flat: dict[str, Any]) -> dict[str, Any]:
    names = as_object(flat.get("name"))
    speakers = {"speaker_a": names.get("speaker_1"), "speaker_b": names.get("speaker_2")}
    sample: dict[str, Any] = {}
    parts: dict[str, dict[str, Any]] = {"conversation": {key: name for key, name in speakers.items() if name}}
    for key, value in flat.items():
        part = next((part for part, pattern in _FLAT_KEYS.items() if pattern.fullmatch(key)), None)
        (parts.setdefault(part, {}) if part else sample)[key] = value
    return sample | parts


def _is_original_events(value: object) -> bool:
    return isinstance(value, list) and any("events" in as_object(told) for told in value)


def _from_original_loom(sample: dict[str, Any]) -> dict[str, Any]:
    summaries = {
        key: _events_by_speaker(value) if isinstance(value, list) else value
        for key, value in sample["event_summary"].items()
    }
    return sample | {"event_summary": summaries, "qa": list(map(_renumbered, sample["qa"]))}


def _events_by_speaker(entries: list[Any]) -> dict[str, Any]:
    events: dict[str, list[Any]] = {}
    for told in map(as_object, entries):
        listed = told.get("events")
        events.setdefault(as_text(told.get("speaker")) or "", []).extend(
            listed if isinstance(listed, list) else []
        )
    return events


def _renumbered(question: object) -> object:
    category = _ORIGINAL_CATEGORIES.get(as_number(as_object(question).get("category")) or 0)
    return as_object(question) | {"category": category} if category else question
