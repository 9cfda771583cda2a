"""The Dagster UI without its processes: the same GraphQL API, over runs that execute in this process."""

import uuid
from contextlib import ExitStack

import dagster as dg
from dagster._core.remote_origin import InProcessCodeLocationOrigin
from dagster._core.types.loadable_target_origin import LoadableTargetOrigin
from dagster._core.workspace.context import WorkspaceProcessContext
from dagster._core.workspace.load_target import InProcessWorkspaceLoadTarget
from dagster_graphql.test.utils import execute_dagster_graphql

from loom_pipeline.orchestration.instance import open_instance
from loom_pipeline.orchestration.location import load_definitions
from loom_pipeline.pipeline.home import Home
from tests.system.dagster_server import DagsterUi

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


class Screen(DagsterUi, ExitStack):
    """Shows the stories of the working folder."""

    def __init__(self):
        ExitStack.__init__(self)
        self.instance = self.enter_context(open_instance(Home.locate()))
        self.now = None
        self.reload()

    def reload(self):
        self.definitions = load_definitions(clock=lambda: self.now)
        self._workspace = None

    def execute(self, job, run_config, **selection):
        """`SUCCESS`, or the reason of the failure."""
        self.result = self.definitions.resolve_job_def(job).execute_in_process(
            run_config | QUIET, instance=self.instance, raise_on_error=False, **selection
        )
        failures = [
            event.step_failure_data.error_display_string for event in self.result.get_step_failure_events()
        ]
        return "SUCCESS" if self.result.success else "\n".join(failures)

    def _launch(self, selector, config, tags):
        keys = [dg.AssetKey(each["path"]) for each in selector.get("assetSelection", ())]
        return self.execute(
            selector["jobName"],
            {"resources": {"loom": {"config": config}}},
            asset_selection=keys or None,
            tags={tag["key"]: tag["value"] for tag in tags},
        )

    def _send(self, query, variables):
        self._workspace = self._workspace or self.enter_context(self._load_workspace())
        reply = execute_dagster_graphql(self._workspace.create_request_context(), query, variables)
        return {"data": reply.data}

    def _load_workspace(self):
        # Dagster caches what it loads by name.
        name = f"definitions_{uuid.uuid4().hex}"
        globals()[name] = self.definitions
        target = LoadableTargetOrigin(module_name=__name__, attribute=name)
        origin = InProcessCodeLocationOrigin(target, location_name="loom")
        return WorkspaceProcessContext(self.instance, InProcessWorkspaceLoadTarget(origin))
