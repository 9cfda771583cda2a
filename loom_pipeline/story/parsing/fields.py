"""What each key of the schema accepts, worked out from the models."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from loom_pipeline.story.bible import BiblePart
from loom_pipeline.story.limits import MAX_DAY_OFFSET, MAX_YEARS
from loom_pipeline.story.parsing.mistakes import Suggester, quote
from loom_pipeline.story.parsing.spellings import (
    is_caption,
    read_date,
    read_flag,
    read_language,
    read_share,
    read_whole_number,
    squash,
)
from loom_pipeline.story.parsing.yaml_text import UNPRINTABLE, explain_unprintable
from loom_pipeline.story.parsing.zones import read_zone
from loom_pipeline.story.settings import Names, flag_of

_READ_BY_TYPE: dict[object, Callable[[str], object]] = {
    int: read_whole_number,
    float: read_share,
    bool: read_flag,
    date: read_date,
}
_MULTI_LINE = frozenset({"summary", "detail", "recall", "search", "thinkdeep"})
_SPACES = re.compile(r"[ \t\n\xa0]+")
_ZERO_WIDTH = re.compile("[\u200b\u2060\ufeff]")
_SAME_MEANING = {"persona": "user", "user": "persona", "partner": "assistant", "assistant": "partner"}
# Spellings of a choice that can mean nothing else.
_SAME_CHOICE = {"canceled": "cancelled"}


class SchemaField(NamedTuple):
    name: str
    key: str
    description: str
    required: bool
    is_list: bool
    max_entries: int | None
    # Of the value, or of each entry of a list. Without a model, it is a scalar for `read`.
    model: type[BiblePart] | None
    read: Callable[[str], object]


@cache
def fields_of(model: type[BiblePart]) -> dict[str, SchemaField]:
    """By the key's official spelling."""
    fields = [_describe(name, info) for name, info in model.model_fields.items()]
    return {field.key: field for field in fields}


def clean_text(text: str) -> str:
    """Without stray space around it, and with accents composed, so that equal-looking text is equal."""
    if not (text.isascii() and text.isprintable()):
        text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", _ZERO_WIDTH.sub("", text))
        text = unicodedata.normalize("NFC", text)
    return text.strip()


def _describe(name: str, info: FieldInfo) -> SchemaField:
    annotation: Any = info.annotation
    if get_origin(annotation) in (Union, UnionType):
        (annotation,) = (option for option in get_args(annotation) if option is not NoneType)
    if flag_of(info):
        return _describe_setting(name, info, is_list=annotation == Names)
    is_list = get_origin(annotation) is tuple
    if is_list:
        annotation = get_args(annotation)[0]
    elif info.metadata:
        annotation = Annotated[annotation, *info.metadata]
    base = get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation
    model = base if isinstance(base, type) and issubclass(base, BiblePart) else None
    return SchemaField(
        name=name,
        key=info.alias or name,
        description=info.description or "",
        required=info.is_required(),
        is_list=is_list,
        max_entries=next((rule.max_length for rule in info.metadata if hasattr(rule, "max_length")), None),
        model=model,
        read=str if model else partial(_read_scalar, _converter(name, base), TypeAdapter(annotation)),
    )


def _describe_setting(name: str, info: FieldInfo, is_list: bool) -> SchemaField:
    """Its type reads the text itself, as it does a flag's. So the text is only checked here."""
    annotation: Any = Annotated[info.annotation, *info.metadata]
    limits: TypeAdapter[object] = TypeAdapter(annotation)

    def read(text: str) -> str:
        _read_scalar(_read_line, limits, text)
        return text

    return SchemaField(name, info.alias or name, info.description or "", False, is_list, None, None, read)


def _converter(name: str, base: object) -> Callable[[str], object]:
    if get_origin(base) is Literal:
        return partial(_read_choice, {squash(choice): choice for choice in get_args(base)})
    if name in _MULTI_LINE:
        return str
    by_name = {"id": _read_event_id, "photo": _read_caption, "timezone": read_zone, "language": read_language}
    return by_name.get(name) or _READ_BY_TYPE.get(base, _read_line)


def _read_scalar(convert: Callable[[str], object], limits: TypeAdapter[object], text: str) -> object:
    if found := UNPRINTABLE.search(text):
        raise ValueError(explain_unprintable(found[0]))
    value = convert(text)
    try:
        return limits.validate_python(value)
    except ValidationError as error:
        raise ValueError(_explain_limit(value, error)) from error


def _read_line(text: str) -> str:
    return _SPACES.sub(" ", text)


def _read_event_id(text: str) -> str:
    if re.search(r"[{}\n]", text):
        raise ValueError(
            f"The id {quote(text)} holds a brace or a line break. Use words, such as sign-lease."
        )
    return _read_line(text)


def _read_caption(text: str) -> str:
    if not is_caption(text):
        raise ValueError(
            f"{quote(text)} is not a caption. Say what the photo shows, such as 'a tiled oven', or remove it."
        )
    return _read_line(text)


def _read_choice(choices: dict[str, str], text: str) -> str:
    typed = _SAME_CHOICE.get(squash(text), squash(text))
    if typed in choices:
        return choices[typed]
    if typed == "ended" and "corrected" in choices:
        raise ValueError("An ending is not written as a change. Write ended: true, beside the value.")
    if typed in ("moved", "rescheduled", "postponed", "changed", "updated") and "corrected" in choices:
        raise ValueError("A new value or a new dueOffset is a change in itself. Remove change.")
    meant = choices.get(_SAME_MEANING.get(typed) or Suggester(choices, cutoff=0.6).closest(typed) or "")
    listed = ", ".join(map(quote, choices.values()))
    advice = f"Did you mean {quote(meant)}?" if meant else "Choose one of them."
    raise ValueError(f"{quote(text)} is not one of {listed}. {advice}")


def _explain_limit(value: object, error: ValidationError) -> str:
    problem = error.errors()[0]
    bounds = problem.get("ctx", {})
    if "ge" in bounds:
        return f"{value} is too small. Write {bounds['ge']} or more."
    if "le" in bounds:
        span = f" days ({MAX_YEARS} years)" if bounds["le"] == MAX_DAY_OFFSET else ""
        return f"{value} is over the limit of {bounds['le']:,}{span}. Write a smaller number."
    if "max_length" in bounds:
        return f"The text is over the limit of {bounds['max_length']:,} characters. Shorten it."
    return f"{problem['msg'].removeprefix('Value error, ').rstrip('.')}."
