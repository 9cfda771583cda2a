"""The entry point: registers the commands, and turns errors into messages and exit codes."""

import gc
import io
import logging
import os
import signal
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from dotenv import load_dotenv
from typer.core import TyperCommand, TyperGroup

from loom_pipeline.cli.apply import apply
from loom_pipeline.cli.audit import audit
from loom_pipeline.cli.compare import compare
from loom_pipeline.cli.dev import dev
from loom_pipeline.cli.evaluate import evaluate, score
from loom_pipeline.cli.garbage import collect_seldom
from loom_pipeline.cli.generate import generate, plan
from loom_pipeline.cli.new import new
from loom_pipeline.cli.review import review
from loom_pipeline.decoding import decode_text
from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.version import __version__

_INTERRUPTED = 130


def _with_bare_switches(parameters: list[Any]) -> list[Any]:
    """Typer's help shows `--force <bool>`, but a switch refuses a value."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_switches(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_switches(super().get_params(ctx))


app = typer.Typer(cls=_Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (new, generate, plan, dev, audit, review, apply, evaluate, score, compare):
    app.command("eval" if command is evaluate else None, cls=_Command)(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"loom {__version__}")
        raise typer.Exit


@app.callback()
def loom(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Make benchmarks for the long-term memory of AI agents, and test memory systems on them.

    Start with `loom new`, which writes a story bible: a YAML file with a person and their life's events.

    `loom generate` turns it into chats and questions, and `loom eval` runs a memory system on those.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    collect_seldom()
    _show_warnings_once()
    # A shell starts background jobs deaf to SIGINT, but Dagster listens regardless: be the same throughout.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    try:
        _load_env_file(Path(".env"))
        app(prog_name="loom")
    except LoomError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(LoomError.exit_code)
    finally:
        # Or Python scans them all once more as it exits.
        gc.freeze()


def _load_env_file(path: Path) -> None:
    if path.is_file():
        text = decode_text(path.read_bytes(), str(path.absolute()))
        try:
            load_dotenv(stream=io.StringIO(text, newline=None))
        except ValueError as error:
            raise InputError(f"{path.absolute()} cannot be used: {error}. Save it as plain text.") from error


class _NoticeHandler(logging.Handler):
    """Prints each message once, to whatever stderr is by then: a progress bar redirects it."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._shown: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if message not in self._shown:
            self._shown.add(message)
            print(f"note: {message}", file=sys.stderr)


def _show_warnings_once() -> None:
    logger = logging.getLogger("loom_pipeline")
    logger.addHandler(_NoticeHandler())
    logger.propagate = False
