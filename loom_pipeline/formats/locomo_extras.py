"""Read a sample's `loom` key. It only adds detail, so what is misshapen in it is reported and left out."""

from datetime import date
from typing import Any

from loom_pipeline.formats.json_file import as_text, kind_of
from loom_pipeline.formats.json_values import as_number, as_texts
from loom_pipeline.formats.locomo_records import (
    Departure,
    LoomEvent,
    LoomExtras,
    LoomSession,
    LoomTime,
    LoomValue,
)


def read_extras(raw: object, departures: list[Departure]) -> LoomExtras | None:
    if raw is None:
        return None
    if not isinstance(raw, dict):
        departures.append(Departure(f"`loom` is {kind_of(raw)}, not an object.", "warning"))
        return None
    return LoomExtras(
        language=as_text(raw.get("language")),
        provider=as_text(raw.get("provider")),
        model=as_text(raw.get("model")),
        partial=raw.get("partial") is True,
        timezone=as_text(raw.get("timezone")),
        events=tuple(_event(event, departures) for event in _objects(raw, "events", departures)),
        sessions=tuple(_session(session, departures) for session in _objects(raw, "sessions", departures)),
    )


def read_parts(raw: object) -> tuple[tuple[str, ...], ...]:
    parts = [part for part in raw if isinstance(part, dict)] if isinstance(raw, list) else []
    return tuple((value, *as_texts(part.get("aliases"))) for part in parts if (value := _text(part, "value")))


def _event(raw: dict[str, Any], departures: list[Departure]) -> LoomEvent:
    try:
        day = date.fromisoformat(_text(raw, "date"))
    except ValueError:
        day = None
        message = f"The event {_text(raw, 'id')!r} in `loom` has no `date` such as 2025-05-07."
        departures.append(Departure(message, "warning"))
    return LoomEvent(
        id=_text(raw, "id"),
        title=_text(raw, "title"),
        label=as_text(raw.get("label")),
        date=day,
        precision=_text(raw, "precision") or "day",
        who=as_text(raw.get("who")),
        caused_by=as_texts(raw.get("caused_by")),
        session=as_number(raw.get("session")),
    )


def _session(raw: dict[str, Any], departures: list[Departure]) -> LoomSession:
    return LoomSession(
        number=as_number(raw.get("number")) or 0,
        key=_text(raw, "key"),
        version=_text(raw, "version"),
        filler=raw.get("filler") is True,
        edited=as_texts(raw.get("edited")),
        times=tuple(
            LoomTime(_text(time, "dia_id"), _text(time, "event"), _text(time, "phrase"))
            for time in _objects(raw, "times", departures)
        ),
        values=tuple(
            LoomValue(
                dia_id=_text(value, "dia_id"),
                fact=_text(value, "fact"),
                value=_text(value, "value"),
                quote=_text(value, "quote"),
                stance=as_text(value.get("stance")),
            )
            for value in _objects(raw, "values", departures)
        ),
    )


def _objects(parent: dict[str, Any], key: str, departures: list[Departure]) -> list[dict[str, Any]]:
    value = parent.get(key, [])
    objects = [entry for entry in value if isinstance(entry, dict)] if isinstance(value, list) else []
    if not isinstance(value, list) or len(objects) < len(value):
        departures.append(Departure(f"`{key}` in `loom` is not a list of objects.", "warning"))
    return objects


def _text(raw: dict[str, Any], key: str) -> str:
    return as_text(raw.get(key)) or ""
