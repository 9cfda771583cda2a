"""The screenwriter's reply: its schema, and the slips in it that code can safely mend."""

import re
from typing import Any

from pydantic import AliasChoices, BaseModel, Field

from loom_pipeline.languages import get_language
from loom_pipeline.story.bible import Role
from loom_pipeline.story.session import CURRENT_EDITION, RawTurn
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.placeholders import BARE, escape, is_slip, mentions_when, placeholder_ids, when

JSON_TOKENS_PER_TURN = 14
_SPEAKER_PREFIX = re.compile(r"\**([^:：\n*]{1,60})\**[:：]\**\s*")
_LOOSE_PLACEHOLDER = re.compile(r"[{｛]{1,3}when[:：] ?([^{}｛｝\n]+?) ?[}｝]{1,3}", re.IGNORECASE)
_MOST_SURPLUS_TURNS = 2
# Several times the longest turn that the prompt asks for. It stops a small model that never ends one.
_RUNAWAY_TURN_CHARACTERS = 1500
# Filler has long answers. llama.cpp refuses a schema with a bound of 2,000 or more.
_RUNAWAY_FILLER_CHARACTERS = 1990


class Line(BaseModel):
    speaker: str = Field(validation_alias=AliasChoices("speaker", "role"))
    text: str = Field(validation_alias=AliasChoices("text", "content"))
    photo: str | bool | None = None


class Script(BaseModel):
    turns: list[Line]


def script_schema(brief: Brief) -> dict[str, Any]:
    """The turn number is never read: writing it helps a model to keep count."""
    longest = _RUNAWAY_FILLER_CHARACTERS if brief.is_filler else _RUNAWAY_TURN_CHARACTERS
    fields: dict[str, Any] = {
        "n": {"type": "integer"},
        "speaker": {"type": "string", "enum": ["user", "assistant"]},
        "text": {"type": "string", "maxLength": longest},
    }
    if any(event.photo for event in brief.foreground):
        fields["photo"] = {"anyOf": [{"type": "string"}, {"type": "null"}]}
    count = brief.turn_count
    turns = {"type": "array", "items": strict_object(fields), "minItems": count, "maxItems": count}
    return strict_object({"turns": turns})


def strict_object(fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def read_script(script: Script, brief: Brief) -> tuple[RawTurn, ...]:
    """Mends spelling and form. Who says what is left as written, for the checks to judge."""
    roles = speaker_roles(brief)
    turns: list[RawTurn] = []
    for position, line in enumerate(script.turns):
        # A stranger is out of turn wherever they stand, which the checks then report.
        speaker = roles.get(line.speaker.strip().casefold(), brief.speaker_of(position + 1))
        text = line.text.replace("\r\n", "\n").strip()
        prefix = _SPEAKER_PREFIX.match(text)
        if prefix and roles.get(prefix[1].strip().casefold()) == speaker:
            text = text[prefix.end() :]
        text = _escape_foreign_braces(text) if brief.is_filler else _mend_placeholders(text, brief)
        photo_of = _photo_of(line, speaker, brief)
        turns.append(RawTurn(speaker=speaker, text=text, photo_of=photo_of, edition=CURRENT_EDITION))
    surplus = turns[brief.turn_count :]
    if len(surplus) <= _MOST_SURPLUS_TURNS and not any(placeholder_ids(turn.text) for turn in surplus):
        # The last words of a chat are rarely missed. If they held a fact, the checks ask for it.
        del turns[brief.turn_count :]
    return tuple(turns)


def speaker_roles(brief: Brief) -> dict[str, Role]:
    """What a model may call each speaker, in lower case. A name that both share means neither."""
    chat = get_language(brief.language).chat
    user = _names(brief.persona.name)
    other = _names(brief.partner.name) | {"partner"} if brief.partner else chat.assistant_names
    roles: dict[str, Role] = dict.fromkeys((user | chat.user_names) - other, "user")
    roles.update(dict.fromkeys(other - user, "assistant"))
    roles.update({"user": "user", "assistant": "assistant"})
    return roles


def _names(name: str) -> set[str]:
    return {name.casefold(), *name.casefold().split()[:1]}


def _escape_foreign_braces(text: str) -> str:
    """A pasted template's `{{name}}` is text. An attempt at a placeholder is left for the checks."""
    return re.sub(r"\{\{(?! *when)[^{}\n]*\}\}", lambda match: escape(match[0]), text, flags=re.IGNORECASE)


def _mend_placeholders(text: str, brief: Brief) -> str:
    event_ids = [event.id for event in brief.foreground]
    notes = brief.story_text()

    def mend(match: re.Match[str]) -> str:
        meant = _event_meant(match[1], event_ids)
        return when(meant) if meant else match[0]

    def mend_bare(match: re.Match[str]) -> str:
        meant = _event_meant(match["id"], event_ids)
        return when(meant) if meant and is_slip(match, True, notes) else match[0]

    return _LOOSE_PLACEHOLDER.sub(mend, BARE.sub(mend_bare, text) if mentions_when(text) else text)


def _photo_of(line: Line, speaker: Role, brief: Brief) -> str | None:
    if not line.photo or str(line.photo).strip().casefold() in ("", "null", "none"):
        return None
    pictured = [event for event in brief.foreground if event.photo]
    if meant := _event_meant(str(line.photo), [event.id for event in pictured]):
        return meant
    own = [event.id for event in pictured if event.teller == speaker]
    names_an_event = any(line.photo == event.id for event in brief.foreground + brief.background)
    # `true`, or the caption in place of the id, is clear enough from someone who has one photo to share.
    return own[0] if len(own) == 1 and not names_an_event else str(line.photo)


def _event_meant(typed: str, event_ids: list[str]) -> str | None:
    if typed in event_ids:
        return typed
    alike = [event_id for event_id in event_ids if _plain(event_id) == _plain(typed)]
    return alike[0] if len(alike) == 1 else None


def _plain(event_id: str) -> str:
    return re.sub(r"[\s_-]+", "-", event_id.strip().casefold())
