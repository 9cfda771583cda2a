"""`loom dev`."""

import os
import socket
import sys
from pathlib import Path
from typing import Annotated

import typer

from loom_pipeline.errors import InputError


def dev(
    story: Annotated[
        list[Path] | None,
        typer.Option(help="Show only these stories. Default: ./stories, and all that this home has run."),
    ] = None,
    port: Annotated[int, typer.Option(help="The UI's port on 127.0.0.1.", min=1, max=65535)] = 3000,
) -> None:
    """Open the Dagster UI on your stories."""
    from loom_pipeline.orchestration.cluster import choose_executor
    from loom_pipeline.orchestration.instance import open_instance
    from loom_pipeline.orchestration.location import story_paths
    from loom_pipeline.pipeline.home import Home
    from loom_pipeline.pipeline.options import RunOptions
    from loom_pipeline.storage import write_atomically

    home = Home.locate()
    paths = story_paths(home, story or [])
    if not paths:
        raise InputError(
            "There is no story in ./stories. Name one with --story, or write one with `loom new`."
        )
    options = RunOptions()
    cap = options.spending_cap()
    # A mistake in the cluster's settings is clearer here than as a code location that fails to load.
    choose_executor(home)
    _refuse_busy(port)
    with open_instance(home):
        workspace = home.folder("workspace.yaml")
        location = "{module_name: loom_pipeline.definitions, location_name: loom}"
        write_atomically(workspace, f"load_from:\n  - python_module: {location}\n")
    os.environ.update(
        DAGSTER_HOME=str(home.path),
        LOOM_STORIES=os.pathsep.join(str(path) for path in paths),
        LOOM_OUT=str(options.out_folder),
        PYTHONWARNINGS="ignore",
    )
    print(f"The Dagster UI is starting at http://127.0.0.1:{port}. Ctrl-C stops it.")
    print(f"Runs write to {options.out_folder}, and each spends at most ${cap:g}.", flush=True)
    # Dagster lets a .env in its working folder override the environment, DAGSTER_HOME included.
    os.chdir(workspace.parent)
    arguments = ["dev", "--workspace", str(workspace), "--port", str(port), "--log-level", "warning"]
    os.execv(sys.executable, [sys.executable, "-m", "dagster", *arguments])


def _refuse_busy(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        raise InputError(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Choose another with --port."
        ) from error
