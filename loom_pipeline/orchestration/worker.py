"""`python -m loom_pipeline.orchestration.worker [Celery's worker options]`: one machine of a cluster."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from dotenv import load_dotenv

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.orchestration.cluster import BROKER_VARIABLE, require_cluster
from loom_pipeline.orchestration.instance import open_instance
from loom_pipeline.pipeline.home import Home

# Their defaults depend on the working folder, and workers that disagreed would scatter a story's files.
_SHARED_PATHS = ("DAGSTER_HOME", "LOOM_STORIES", "LOOM_OUT")


def main(arguments: Sequence[str]) -> None:
    load_dotenv(".env")
    try:
        _check_setup()
    except LoomError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
    from loom_pipeline.orchestration.internals.worker_app import make_worker_app

    make_worker_app(os.environ[BROKER_VARIABLE]).worker_main(["worker", *arguments])


def _check_setup() -> None:
    for name in _SHARED_PATHS:
        paths = [Path(path) for path in os.environ.get(name, "").split(os.pathsep) if path]
        if not paths or not all(path.is_absolute() for path in paths):
            raise InputError(f"A worker needs {name}: an absolute path that is the same on every machine.")
    home = Home.locate()
    require_cluster(home)
    # Fail now if Postgres is out of reach, rather than in every step.
    with open_instance(home):
        pass


if __name__ == "__main__":
    main(sys.argv[1:])
