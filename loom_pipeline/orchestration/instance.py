"""The Dagster instance in Loom's home."""

import os
import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources

import dagster as dg
import yaml
from sqlalchemy.exc import DBAPIError

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.orchestration.cluster import explaining_postgres
from loom_pipeline.orchestration.internals import migrations, tick_logs
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.locks import exclusively
from loom_pipeline.storage import write_atomically

# A home that the user made may not say so itself.
os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
warnings.filterwarnings("ignore", category=dg.PreviewWarning)
migrations.read_once()


@contextmanager
def open_instance(home: Home) -> Iterator[dg.DagsterInstance]:
    try:
        with _connect(home) as instance:
            yield instance
    except (DBAPIError, sqlite3.Error) as error:
        raise explain_database_error(error, home) from error


def explain_database_error(error: Exception, home: Home) -> LoomError:
    return LoomError(
        f"Dagster cannot use its event log in {home.path}: {getattr(error, 'orig', error)}. If the disk is "
        "full, make room and run again. If the log is damaged, move the folders history and schedules out "
        "of that home. Keep its folder loom, which holds the paid text."
    )


def _connect(home: Home) -> dg.DagsterInstance:
    # Two processes that create the databases at once can corrupt them.
    creating = exclusively(home.folder("locks") / "instance", "the Dagster home", quietly=True)
    try:
        with creating, explaining_postgres(home):
            _configure(home)
            return dg.DagsterInstance.local_temp(str(home.path), overrides=_overrides(home))
    except (dg.DagsterError, yaml.YAMLError) as error:
        raise InputError(f"{home.path / 'dagster.yaml'} cannot be used: {error}") from error
    except OSError as error:
        raise LoomError(
            f"Cannot write {home.path}: {error.strerror}. Set DAGSTER_HOME to another folder."
        ) from error


def _configure(home: Home) -> None:
    path = home.path / "dagster.yaml"
    if not home.exists:
        write_atomically(path, (resources.files("loom_pipeline.orchestration") / path.name).read_bytes())
    elif (config := tick_logs.migrated(path.read_bytes())) != path.read_bytes():
        write_atomically(path, config)


def _overrides(home: Home) -> dict[str, object]:
    """Whatever the home says, no output is captured: that would take the terminal from the progress bar."""
    config = yaml.safe_load((home.path / "dagster.yaml").read_bytes()) or {}
    if not isinstance(config, dict) or config.keys() & {"storage", "event_log_storage"}:
        return {"compute_logs": tick_logs.CONFIG}
    event_log = {
        "module": "loom_pipeline.orchestration.internals.sqlite_log",
        "class": "OpenSqliteEventLog",
        "config": {"base_dir": str(home.path / "history" / "runs")},
    }
    return {"compute_logs": tick_logs.CONFIG, "event_log_storage": event_log}
