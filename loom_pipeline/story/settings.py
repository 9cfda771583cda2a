"""The settings that shape a story's data.

Each is declared once, as a field of `Settings`. Its key in the bible, its flag, its key in Dagster's
launchpad, its remembered value and its place in the JSON Schema all follow from that field.
"""

import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    WithJsonSchema,
    create_model,
    model_serializer,
)
from pydantic.fields import FieldInfo

from loom_pipeline.errors import InputError
from loom_pipeline.story.question import parse_types
from loom_pipeline.thoughts import Reasoning, read_reasoning

MOST_FILLERS = 50_000
# Dumps have always held these. Any other is left out at its default, so that adding one changes no digest.
_FIRST_RELEASE = frozenset({"turns", "gap_days", "max_events", "seed", "qa", "window", "filler"})
_COUNT = re.compile(r"(\d{1,3}(?:[,_ ]\d{3}){1,4}|\d{1,15}(?:\.\d{1,6})?) ?([km]?)")
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}


@dataclass(frozen=True)
class Flag:
    """Marks a setting that is neither a plain number nor a switch. Its type reads the text as typed."""

    metavar: str
    # False for a file: a bible is shared, so it never names one.
    in_bible: bool = True
    # Its flag is among those of every command that calls a model, and is declared with them.
    is_model_flag: bool = False


def _read_count(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    found = _COUNT.fullmatch(unicodedata.normalize("NFKC", typed).strip().lower())
    count = found and Decimal(re.sub("[,_ ]", "", found[1])) * _SCALES[found[2]]
    # 1.000 is a thousand in much of the world.
    if not found or count is None or count % 1 or ("." in found[1] and not found[2]):
        raise ValueError("Write a whole number, such as 50000, 200k or 1.5M")
    return int(count)


def _read_names(typed: object) -> object:
    entries = [typed] if isinstance(typed, str) else typed
    if not isinstance(entries, list | tuple):
        return typed
    names = re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", " ".join(map(str, entries))).lower())
    if not names:
        raise ValueError("Give one name or more, with commas between them")
    return tuple(dict.fromkeys(names))


def _read_types(names: tuple[str, ...] | None) -> tuple[str, ...] | None:
    try:
        return names and parse_types(names)
    except InputError as error:
        raise ValueError(str(error).removesuffix(".")) from error


def _absolute(typed: str) -> str:
    if not typed.strip():
        raise ValueError("Give a file's path")
    return os.path.abspath(os.path.expanduser(typed))  # noqa: PTH100, PTH111


Count = Annotated[int, BeforeValidator(_read_count), WithJsonSchema({"type": ["integer", "string"]})]
Names = Annotated[
    tuple[str, ...],
    BeforeValidator(_read_names),
    WithJsonSchema({"type": ["array", "string"], "items": {"type": "string"}}),
]
FilePath = Annotated[str, AfterValidator(_absolute)]


class SettingValues(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_serializer(mode="wrap")
    def _without_later_defaults(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields = type(self).model_fields
        unset = {name for name, field in fields.items() if getattr(self, name) == field.default}
        omitted = {key for name in unset - _FIRST_RELEASE for key in (name, fields[name].alias)}
        return {key: value for key, value in dump(self).items() if key not in omitted}


class Settings(SettingValues):
    turns: int = Field(default=10, ge=2, le=200, description="Messages in each session.")
    gap_days: int = Field(
        default=14, ge=0, description="A longer gap between two events starts a new session."
    )
    max_events: int = Field(default=3, ge=1, description="The most events in one session.")
    seed: int = Field(default=42, description="The seed of session times and time phrases.")
    qa: int | None = Field(
        default=None,
        ge=0,
        le=100_000,
        description="How many questions to write. Unset: all that code can compute.",
    )
    window: int = Field(default=1, ge=1, description="How many sessions are written at once.")
    filler: int = Field(
        default=0, ge=0, le=MOST_FILLERS, description="Everyday sessions to spread among the event sessions."
    )
    tokens: Annotated[Count | None, Flag("N")] = Field(
        default=None,
        ge=0,
        le=20_000_000,
        description="Add filler until the history has about this many tokens, such as 200k or 1M.",
    )
    filler_from: Annotated[FilePath | None, Flag("FILE", in_bible=False)] = Field(
        default=None, description="Take the filler from your own chats, at no cost: JSON Lines or ShareGPT."
    )
    allow_partial: bool = Field(
        default=False, description="Publish the good sessions, marked partial, when others keep failing."
    )
    reasoning: Annotated[Reasoning, BeforeValidator(read_reasoning), Flag("LEVEL", is_model_flag=True)] = (
        Field(
            default="off",
            description="How much the model thinks: off (the least it allows), low, medium or high.",
        )
    )
    types: Annotated[Names | None, Flag("A,B"), AfterValidator(_read_types)] = Field(
        default=None, description="Only these question types. `hard` stands for the ten hard ones."
    )
    certify: bool = Field(
        default=False,
        description="Have a model reword the questions, and try each with and without its evidence.",
    )
    checkpoints: int = Field(
        default=0, ge=0, le=100, description="Also ask questions at this many points along the history."
    )

    @property
    def files(self) -> dict[str, str]:
        """The settings that name a file on this machine, with its path."""
        paths = {name: getattr(self, name) for name in type(self).model_fields if not _may_be_in_bible(name)}
        return {name: path for name, path in paths.items() if path}

    def shareable(self) -> dict[str, Any]:
        """For a published dataset, which holds no path of this machine."""
        return self.model_dump(mode="json") | {name: Path(path).name for name, path in self.files.items()}


def flag_of(field: FieldInfo) -> Flag | None:
    return next((each for each in field.metadata if isinstance(each, Flag)), None)


def flag_name(setting: str) -> str:
    return f"--{setting.replace('_', '-')}"


def typed_as(field: FieldInfo) -> type:
    """What a flag or a run's config gives for this setting."""
    plain: Any = next(iter(get_args(field.annotation)), field.annotation)
    return str if flag_of(field) else plain


def choices_model(base: type[BaseModel]) -> Any:
    """A model with an optional field for each setting that a bible may hold."""
    fields: dict[str, Any] = {}
    for name, field in Settings.model_fields.items():
        if _may_be_in_bible(name):
            optional: Any = field.annotation | None  # type: ignore[operator]
            annotation = Annotated[optional, *field.metadata] if field.metadata else optional
            fields[name] = (annotation, Field(default=None, description=field.description))
    return create_model("Choices", __base__=(SettingValues, base), **fields)


def resolve_settings(*sources: BaseModel | Mapping[str, Any]) -> Settings:
    """Take each setting from the first source that chose it, else its default."""
    chosen: dict[str, Any] = {}
    for source in reversed(sources):
        chosen |= {name: value for name, value in dict(source).items() if value is not None}
    return Settings(**chosen)


def _may_be_in_bible(name: str) -> bool:
    flag = flag_of(Settings.model_fields[name])
    return flag is None or flag.in_bible
