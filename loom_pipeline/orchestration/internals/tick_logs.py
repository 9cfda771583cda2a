"""The log manager that each home's `dagster.yaml` names, so this module must not move."""

from collections.abc import Generator, Sequence
from contextlib import contextmanager
from typing import Any, Self

from dagster._core.storage.compute_log_manager import CapturedLogContext
from dagster._core.storage.local_compute_log_manager import LocalComputeLogManager

from loom_pipeline.pipeline.home import Home

CONFIG = {"module": __name__, "class": "TickLogs"}
# What the first release wrote into each home. Under it, a tick's page has no logs to display.
_RELEASED = b"""\
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
"""
_RELEASED_COMMENT = (
    b"# Loom reports through events. Capturing stdout would start two more processes for each run."
)


class TickLogs(LocalComputeLogManager):
    """Keeps what the schedule logs. Capturing a run's output too would start two more processes for it."""

    @classmethod
    def config_type(cls) -> dict[str, Any]:
        return {}

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Self:
        return cls(str(Home.locate().path / "logs"), inst_data=inst_data)

    @contextmanager
    def capture_logs(self, log_key: Sequence[str]) -> Generator[CapturedLogContext, None, None]:
        yield CapturedLogContext(log_key)

    def is_capture_complete(self, log_key: Sequence[str]) -> bool:
        return True


def migrated(dagster_yaml: bytes) -> bytes:
    """Only the lines that Loom wrote change. A choice of the user's own has not got Loom's comment."""
    start = _RELEASED_COMMENT + b"\ncompute_logs:\n"
    return dagster_yaml.replace(
        start + _RELEASED, start + f"  module: {__name__}\n  class: TickLogs\n".encode()
    )
