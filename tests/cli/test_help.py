"""`--help` shows each flag as it must be typed."""

import re

import pytest
import typer.main

from loom_pipeline.cli.main import app

COMMANDS = [[], *([name] for name in typer.main.get_command(app).commands)]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: "".join(command) or "loom")
def test_no_flag_shows_a_python_type(loom, command):
    flags = [line for line in loom(*command, "--help").out.splitlines() if re.match(r"\W*--\w", line)]
    assert flags
    assert [line for line in flags if re.search(r"<(bool|int|str|list)", line)] == []
