"""Run the real `loom` command in a process of its own, forked from one that has done the slow imports."""

import json
import multiprocessing
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from loom_pipeline.cli.main import main

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        "tests.command",
        "loom_pipeline.cli.story_run",
        "loom_pipeline.cli.evaluation_steps",
        "loom_pipeline.cli.authoring",
        "loom_pipeline.orchestration.internals.sqlite_log",
        "dagster._core.storage.sqlite_storage",
        "dagster._core.execution.execute_in_process",
    ]
)


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out.splitlines()[-1])


class Running:
    def __init__(self, arguments, folder, log, env, before):
        self._log = log
        self.process = _CONTEXT.Process(target=_run, args=(arguments, folder, log, env, before))
        self.process.start()

    def wait(self, seconds=240):
        self.process.join(seconds)
        if self.process.is_alive():
            self.process.kill()
            raise AssertionError("the command hangs")
        out, err = (Path(f"{self._log}.{name}").read_text(encoding="utf-8") for name in ("out", "err"))
        assert "Traceback" not in err, err
        return Result(self.process.exitcode, out, err)


class Loom:
    """Commands run in `folder`, which also holds their Dagster home."""

    def __init__(self, folder):
        self.folder = folder / "work"
        self.folder.mkdir()
        self._started = 0

    def __call__(self, *arguments, code=0, **options):
        result = self.start(*arguments, **options).wait()
        assert result.code == code, result.err
        return result

    def start(self, *arguments, env=None, before=None):
        self._started += 1
        log = self.folder.parent / f"command-{self._started}"
        return Running([str(each) for each in arguments], self.folder, log, os.environ | (env or {}), before)

    def read(self, path):
        return json.loads((self.folder / path).read_bytes())

    def snapshot(self, path="out"):
        root = self.folder / path
        return {str(file.relative_to(root)): file.read_bytes() for file in root.rglob("*") if file.is_file()}


def _run(arguments, folder, log, env, before):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    for descriptor, name in ((1, "out"), (2, "err")):
        os.dup2(os.open(f"{log}.{name}", os.O_WRONLY | os.O_CREAT), descriptor)
    if before:
        before()
    sys.argv = ["loom", *arguments]
    main()
