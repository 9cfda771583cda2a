"""A finished run, and its file."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.notices import Notices
from loom_pipeline.evaluation.report import REPORT_PAGE, run_data
from loom_pipeline.evaluation.rows import Row
from loom_pipeline.formats.json_file import read_json_values
from loom_pipeline.formats.json_text import dump_json
from loom_pipeline.storage import write_atomically

FORMAT_VERSION = 1


class _Saved(BaseModel):
    format_version: int
    setup: dict[str, Any]
    summary: dict[str, Any]
    questions: list[Row]
    checkpoint_questions: list[Row] = []


@dataclass(frozen=True)
class Run:
    """`summary` is what `--json` prints. `questions` has a row for each question, as `--save` writes it."""

    setup: dict[str, Any]
    summary: dict[str, Any] = field(repr=False)
    rows: Sequence[Row] = field(repr=False)
    checkpoint_rows: Sequence[Row] = field(default=(), repr=False)

    @property
    def questions(self) -> list[dict[str, Any]]:
        return [row.model_dump() for row in self.rows]

    @property
    def failed(self) -> list[dict[str, Any]]:
        return [row.model_dump() for row in self.rows if row.failure]

    def save(self, path: str | PathLike[str]) -> None:
        """An earlier run at that path is kept beside it, under a numbered name."""
        path = Path(path)
        saved = {"format_version": FORMAT_VERSION, "setup": self.setup, "summary": self.summary}
        later = {"checkpoint_questions": self.checkpoint_rows} if self.checkpoint_rows else {}
        text = dump_json({**saved, "questions": self.rows, **later}) + "\n"
        if holds_a_run(path) and (earlier := path.read_bytes()) != text.encode():
            names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
            write_atomically(kept := next(name for name in names if not name.exists()), earlier)
            Notices().add(f"{path} held an earlier run, which is now {kept}.")
        write_atomically(path.resolve(), text)

    def report(self, path: str | PathLike[str]) -> None:
        """Write one offline page."""
        write_report(Path(path), run_data(self.summary, self.rows, self.checkpoint_rows))


def read_run(path: Path) -> Run:
    content = read_json_values(path)[0]
    version = content.get("format_version") if isinstance(content, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"{path} was written by a newer Loom. Upgrade Loom to open it.")
    try:
        saved = _Saved.model_validate(content)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "its top"
        raise InputError(
            f"{path} is not a saved run (see {place}). Make one with --save on `loom eval` or `loom score`."
        ) from error
    return Run(saved.setup, saved.summary, saved.questions, saved.checkpoint_questions)


def holds_a_run(path: Path) -> bool:
    """Raises InputError for anything else that is there, which is not Loom's to replace."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name the file, such as {path / 'run.json'}.")
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return False
    with suppress(InputError):
        if path.is_file() and read_run(path):
            return True
    raise InputError(f"{path} exists and is not a saved run, so it was left alone. Choose another name.")


def write_report(path: Path, data: object) -> None:
    REPORT_PAGE.refuse_other_file(path, "--report")
    if path.is_file() and path.stat().st_size:
        Notices().add(f"The earlier report at {path} is replaced.")
    write_atomically(path.resolve(), REPORT_PAGE.render(data))
