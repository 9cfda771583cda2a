"""The flags that `loom generate` and `loom plan` share."""

import functools
import inspect
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Any

import typer
from pydantic.fields import FieldInfo

from loom_pipeline.formats.exports import DEFAULT_FORMATS, FORMAT_CHOICES
from loom_pipeline.story.settings import Settings, flag_of, typed_as

Format = StrEnum("Format", list(FORMAT_CHOICES))  # type: ignore[misc]  # mypy wants the members written out
DEFAULT_FORMAT = Format("both")


class Compat(StrEnum):
    OFFICIAL = "official"


def _option(panel: str, help: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, **more)


_SETTINGS = "Story settings (remembered for later runs)"
_WORK, _OUTPUT, _REPLAY = "What to write", "Output", "Replay: your agent as the assistant (remembered)"

Stories = Annotated[
    list[str],
    _option(
        _WORK,
        "A bible (YAML), its folder, or a folder of stories. Can be repeated.",
        "--story",
        metavar="PATH",
    ),
]
All = Annotated[
    bool, _option(_WORK, "Write every session that is missing or has changed. The default.", "--all")
]
Slice = Annotated[
    int | None, _option(_WORK, "Write only session N, counting from 0.", "--slice", metavar="N")
]
Force = Annotated[
    bool, _option(_WORK, "Write the selected sessions again, even if nothing changed.", "--force")
]
Cascade = Annotated[
    bool,
    _option(
        _WORK, "After an edit, also rewrite the later sessions, which built on the old text.", "--cascade"
    ),
]
Resume = Annotated[bool, _option(_WORK, "Has no effect: every run resumes.", "--resume")]
WriteOnly = Annotated[
    bool, _option(_WORK, "Export the last dataset again, with no model call. Needs no key.", "--write-only")
]

Out = Annotated[str, _option(_OUTPUT, "The output folder.", metavar="DIR")]
Formats = Annotated[
    Format,
    _option(
        _OUTPUT,
        f"{', '.join(FORMAT_CHOICES)}. `both` is {' and '.join(DEFAULT_FORMATS)}. "
        "previously is Markdown memory files for the agent of that name.",
        "--format",
        metavar="NAME",
        case_sensitive=False,
    ),
]
LocomoCompat = Annotated[
    Compat | None,
    _option(
        _OUTPUT,
        "Give unanswerable questions their wrong option as `answer`. Only for the LoCoMo authors' code.",
        metavar="official",
        case_sensitive=False,
    ),
]
Blind = Annotated[
    bool, _option(_OUTPUT, "Also write blind/: the chats and questions, without answers.", "--blind")
]
Json = Annotated[bool, _option(_OUTPUT, "Print the result as one line of JSON.", "--json")]

Forget = Annotated[bool, _option(_SETTINGS, "Drop the remembered settings and replay agent.", "--forget")]

ReplayUrl = Annotated[
    str | None,
    _option(_REPLAY, "An OpenAI-style endpoint whose agent answers the user's turns.", metavar="URL"),
]
ReplayModel = Annotated[str | None, _option(_REPLAY, "The agent's model name.", metavar="NAME")]
ReplayPrice = Annotated[
    str | None, _option(_REPLAY, "The agent's price, in USD per million tokens.", metavar="IN,OUT")
]


def with_setting_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show the command's parameter `settings` to Typer as one flag for each setting. It gets those given."""

    fields = {
        name: field
        for name, field in Settings.model_fields.items()
        if not ((flag := flag_of(field)) and flag.is_model_flag)
    }

    @functools.wraps(command)
    def with_flags(**given: Any) -> None:
        typed = {name: given.pop(name) for name in fields}
        command(**given, settings={name: value for name, value in typed.items() if value is not None})

    flags = [_setting_flag(name, field) for name, field in fields.items()]
    parameters = [
        each.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for own in inspect.signature(command).parameters.values()
        for each in (flags if own.name == "settings" else [own])
    ]
    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_flags


def _setting_flag(name: str, field: FieldInfo) -> inspect.Parameter:
    kind, flag = typed_as(field), flag_of(field)
    default = "" if field.default is None or kind is bool else f" Default: the bible's, else {field.default}."
    metavar = None if kind is bool else flag.metavar if flag else "N"
    option = _option(_SETTINGS, f"{field.description}{default}", metavar=metavar)
    annotation: Any = Annotated[kind | None, option]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
