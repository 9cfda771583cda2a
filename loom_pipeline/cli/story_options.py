"""The flags that `loom generate` and `loom plan` share."""

from enum import StrEnum
from typing import Annotated, Any

import typer


class Format(StrEnum):
    LOCOMO = "locomo"
    PREVIOUSLY = "previously"
    LONGMEMEVAL = "longmemeval"
    BOTH = "both"
    ALL = "all"

    @property
    def writers(self) -> list[str]:
        every = ["locomo", "previously", "longmemeval"]
        return {"both": every[:2], "all": every}.get(self.value, [self.value])


class Compat(StrEnum):
    OFFICIAL = "official"


def _option(panel: str, help: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, **more)


def _setting(help: str, default: object) -> Any:
    return _option(
        "Story settings (remembered)", f"{help} Default: the bible's, else {default}.", metavar="N"
    )


_WORK, _OUTPUT, _REPLAY = "What to write", "Output", "Replay (remembered)"

Stories = Annotated[
    list[str],
    _option(
        _WORK, "A story folder, a bible, or a folder of stories. Can be repeated.", "--story", metavar="PATH"
    ),
]
All = Annotated[bool, _option(_WORK, "Write every stale session. The default.", "--all")]
Slice = Annotated[
    int | None, _option(_WORK, "Write session N alone, counting from 0.", "--slice", metavar="N")
]
Force = Annotated[bool, _option(_WORK, "Write the selected sessions again, even if fresh.", "--force")]
Cascade = Annotated[
    bool, _option(_WORK, "Also rewrite sessions written on an outdated summary.", "--cascade")
]
Resume = Annotated[bool, _option(_WORK, "Has no effect: every run resumes.", "--resume")]
WriteOnly = Annotated[
    bool, _option(_WORK, "Only write files, from the last published data. Needs no key.", "--write-only")
]

Out = Annotated[str, _option(_OUTPUT, "The output folder.", metavar="DIR")]
Formats = Annotated[
    Format, _option(_OUTPUT, "`both` is locomo and previously.", "--format", case_sensitive=False)
]
LocomoCompat = Annotated[
    Compat | None,
    _option(_OUTPUT, "Copy each decoy into `answer`, for the LoCoMo authors' code.", case_sensitive=False),
]
Json = Annotated[bool, _option(_OUTPUT, "Print the result as one line of JSON.", "--json")]

Turns = Annotated[int | None, _setting("Messages per session.", 10)]
GapDays = Annotated[int | None, _setting("A longer gap between events starts a new session.", 14)]
MaxEvents = Annotated[int | None, _setting("Events per session, at most.", 3)]
Seed = Annotated[int | None, _setting("The seed of the schedule and the wording.", 42)]
Qa = Annotated[int | None, _setting("Questions per story.", "all that code can compute")]
Window = Annotated[int | None, _setting("Sessions of one story written at once.", 1)]
Filler = Annotated[int | None, _setting("Everyday sessions per story.", 0)]
Forget = Annotated[
    bool, _option("Story settings (remembered)", "Drop the remembered settings and replay agent.", "--forget")
]

ReplayUrl = Annotated[
    str | None,
    _option(_REPLAY, "An OpenAI-style endpoint whose agent answers the user's turns.", metavar="URL"),
]
ReplayModel = Annotated[str | None, _option(_REPLAY, "The agent's model name.", metavar="NAME")]
