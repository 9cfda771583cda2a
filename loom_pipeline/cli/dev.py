"""`loom dev`."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from loom_pipeline.errors import InputError


def dev(
    story: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH",
            help="Show only these stories. Can be repeated. Default: ./stories, and all run before.",
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", help="The UI's port on 127.0.0.1.", min=1, max=65535)
    ] = 3000,
) -> None:
    """Open the Dagster UI on your stories."""
    from loom_pipeline.orchestration.cluster import choose_executor
    from loom_pipeline.orchestration.groups import find_groups, listed_paths
    from loom_pipeline.orchestration.instance import open_instance
    from loom_pipeline.orchestration.location import WORKING_FOLDER_VARIABLE
    from loom_pipeline.pipeline.home import Home
    from loom_pipeline.pipeline.options import RunOptions
    from loom_pipeline.storage import write_atomically
    from loom_pipeline.story.discovery import find_stories

    home = Home.locate()
    if story:
        os.environ["LOOM_STORIES"] = os.pathsep.join(str(path.expanduser().absolute()) for path in story)
    groups = find_groups(home)
    # A mistyped path is clearer here than as a story that cannot be used.
    if all(group.search_problem for group in groups) or not all(
        path.expanduser().exists() for path in listed_paths()
    ):
        find_stories(story or listed_paths())
    if not groups:
        raise InputError(
            "There is no story in ./stories. Name one with --story, or write one with `loom new`."
        )
    options = RunOptions()
    cap = options.spending_cap()
    # So is a mistake in the cluster's settings, which would keep the code location from loading.
    choose_executor(home)
    _refuse_busy(port)
    with open_instance(home):
        workspace = home.folder("workspace.yaml")
        location = "{module_name: loom_pipeline.definitions, location_name: loom}"
        write_atomically(workspace, f"load_from:\n  - python_module: {location}\n")
    os.environ.update(
        {WORKING_FOLDER_VARIABLE: str(Path.cwd())}, DAGSTER_HOME=str(home.path), PYTHONWARNINGS="ignore"
    )
    print(f"The Dagster UI is starting at http://127.0.0.1:{port}. Ctrl-C stops it.")
    print(f"Runs write to {options.out_folder}, and each spends at most ${cap:g}.", flush=True)
    # Dagster lets a .env in its working folder override the environment, DAGSTER_HOME included.
    os.chdir(workspace.parent)
    arguments = ["dev", "--workspace", str(workspace), "--port", str(port), "--log-level", "warning"]
    _become([sys.executable, "-m", "dagster", *arguments])


def _become(command: list[str]) -> None:
    if os.name != "nt":
        os.execv(command[0], command)
    # On Windows, exec returns to the prompt at once and splits paths at spaces. Ctrl-C reaches the child too.
    signal.signal(signal.SIGINT, lambda *_: None)
    raise typer.Exit(subprocess.call(command))


def _refuse_busy(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        raise InputError(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Choose another with --port."
        ) from error
