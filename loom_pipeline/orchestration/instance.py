"""The Dagster instance in Loom's home."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg

from loom_pipeline.errors import InputError
from loom_pipeline.orchestration.home import Home
from loom_pipeline.orchestration.run_locks import exclusively

# A home that the user made may not say so itself.
os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
warnings.filterwarnings("ignore", category=dg.PreviewWarning)

# Capturing a step's output would take the terminal from the progress bar.
_NO_CAPTURE = {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}


@contextmanager
def open_instance(home: Home) -> Iterator[dg.DagsterInstance]:
    # Two processes that create the databases at once can corrupt them.
    with exclusively(home.folder("locks") / "instance", "the Dagster home", quietly=True):
        home.create()
        try:
            instance = dg.DagsterInstance.local_temp(str(home.path), overrides={"compute_logs": _NO_CAPTURE})
        except dg.DagsterError as error:
            raise InputError(f"{home.path / 'dagster.yaml'} cannot be used: {error}") from error
    with instance:
        yield instance
