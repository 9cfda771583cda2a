"""dagster-celery's worker, changed so that a lost step stops no other story and a stopped run stops paying.

When a task raises, dagster-celery submits no further step of any story and never ends the run. When a task
is revoked or returns no events, it fails that step alone. So every fault is turned into one of those.
"""

import gc
import sys
from importlib import import_module
from typing import Any

from celery import Task
from celery.worker import control
from celery.worker.request import Request
from celery.worker.state import task_ready
from dagster._grpc.types import ExecuteStepArgs
from dagster._serdes import unpack_value
from dagster_celery.make_app import make_app
from dagster_celery.tasks import create_task

from loom_pipeline.orchestration.instance import open_instance
from loom_pipeline.pipeline.home import Home

_SETTINGS = {
    # Dagster caches definitions for the life of a process, and stories come and go.
    "worker_max_tasks_per_child": 1,
    "broker_connection_retry_on_startup": True,
    # A busy worker reserves no story that an idle one could take.
    "worker_disable_prefetch": True,
    "worker_prefetch_multiplier": 1,
}


class StepRequest(Request):  # type: ignore[misc]
    def on_failure(self, exc_info: Any, send_failed_event: bool = True, return_ok: bool = False) -> None:
        """Reached when the step's process was killed."""
        # Frees the step's slot, as the overridden method does.
        task_ready(self)
        self.task.backend.mark_as_revoked(self.id, str(exc_info.exception))


class StepTask(Task):  # type: ignore[misc]
    Request = StepRequest

    def __call__(self, **arguments: Any) -> Any:
        try:
            return self.run(**arguments)
        except Exception as error:
            _report(arguments["execute_step_args_packed"], self.request.hostname, error)
            return []


def make_worker_app(broker_url: str) -> Any:
    app = make_app({"broker": broker_url, "backend": broker_url, "config_source": _SETTINGS})
    create_task(app, base=StepTask)
    control.control_command(name="revoke", variadic="task_id")(_revoke_even_if_started)
    # Each step is forked from this process, and so imports nothing again.
    import_module("loom_pipeline.orchestration.location")
    gc.freeze()
    return app


def _revoke_even_if_started(state: Any, task_id: Any, **_: Any) -> Any:
    """dagster-celery revokes only steps that still wait, so a terminated run would go on spending."""
    return control.revoke(state, task_id, terminate=True, signal="SIGKILL")


def _report(packed_step: Any, worker: str, error: Exception) -> None:
    message = (
        f"The worker {worker} could not run a step: {error}\n"
        "Check that it has the same Loom, DAGSTER_HOME and LOOM_STORIES as the machine that launched the run."
    )
    print(message, file=sys.stderr)
    try:
        run_id = unpack_value(packed_step, ExecuteStepArgs).run_id
        with open_instance(Home.locate()) as instance:
            if run := instance.get_run_by_id(run_id):
                instance.report_engine_event(message, run)
    except Exception as also:
        print(f"The event log is out of reach too: {also}", file=sys.stderr)
