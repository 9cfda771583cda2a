"""Notice the runs whose process was killed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dagster as dg
from filelock import FileLock, Timeout

from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.locks import exclusively
from loom_pipeline.storage import write_atomically


@contextmanager
def marked_alive(home: Home, run_id: str, process_id: str) -> Iterator[None]:
    """Leave a marker that outlives this process only if it is killed."""
    marker = home.folder("running") / f"{run_id}.{process_id}.alive"
    lock_path = marker.with_suffix(".lock")
    with exclusively(lock_path, run_id):
        write_atomically(marker, "")
        try:
            yield
        finally:
            marker.unlink(missing_ok=True)
    lock_path.unlink(missing_ok=True)


def killed_markers(home: Home) -> list[Path]:
    killed = []
    for marker in sorted(home.folder("running").glob("*.alive")):
        try:
            with FileLock(marker.with_suffix(".lock"), blocking=False):
                killed += [marker] if marker.exists() else []
        except Timeout:
            continue
    return killed


def fail_killed_runs(home: Home, instance: dg.DagsterInstance) -> None:
    """Dagster shows a killed run as started forever, and it would hold its story's place in the queue."""
    for marker in killed_markers(home):
        run = instance.get_run_by_id(marker.name.partition(".")[0])
        if run and not run.is_finished:
            instance.report_run_failed(run, "The run's process was killed. All finished sessions are kept.")
        marker.unlink(missing_ok=True)
        marker.with_suffix(".lock").unlink(missing_ok=True)
