"""The Dagster instance in Loom's home."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg
import yaml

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
            instance = dg.DagsterInstance.local_temp(str(home.path), overrides=_overrides(home))
        except (dg.DagsterError, yaml.YAMLError) as error:
            raise InputError(f"{home.path / 'dagster.yaml'} cannot be used: {error}") from error
    with instance:
        yield instance


def _overrides(home: Home) -> dict[str, object]:
    config = yaml.safe_load((home.path / "dagster.yaml").read_bytes()) or {}
    if not isinstance(config, dict) or config.keys() & {"storage", "event_log_storage"}:
        return {"compute_logs": _NO_CAPTURE}
    event_log = {
        "module": "loom_pipeline.orchestration.sqlite_log",
        "class": "OpenSqliteEventLog",
        "config": {"base_dir": str(home.path / "history" / "runs")},
    }
    return {"compute_logs": _NO_CAPTURE, "event_log_storage": event_log}
