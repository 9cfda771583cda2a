"""A running Dagster UI, driven through its GraphQL API as its own pages drive it."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

PROGRAMS = Path(sys.executable).parent
REPOSITORY = {"repositoryLocationName": "loom", "repositoryName": "__repository__"}
PATIENCE_SECONDS = 180


def wait_for(probe, subject):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := probe()):
        assert time.monotonic() < deadline, f"Gave up waiting for {subject}."
        time.sleep(0.5)
    return found


@contextmanager
def serving(command, folder, environment):
    """Run `loom dev` or `dagster dev` in `folder`, and leave none of its processes behind."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    log = folder / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [PROGRAMS / command[0], *command[1:], "--port", str(port)],
            cwd=folder,
            env=os.environ | {"PWD": str(folder), "DAGSTER_DISABLE_TELEMETRY": "1"} | environment,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    ui = DagsterUi(f"http://127.0.0.1:{port}")

    def is_up():
        assert process.poll() is None, log.read_text()
        with suppress(httpx.TransportError):
            return ui.groups()

    try:
        wait_for(is_up, "the UI")
        yield ui
    finally:
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(20)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class DagsterUi:
    """Assets are named as the UI shows them: `story/stage`."""

    def __init__(self, url):
        self.url = url

    def ask(self, query, **variables):
        reply = self._send(query, variables)
        assert "errors" not in reply, reply["errors"]
        (answer,) = reply["data"].values()
        return answer

    def _send(self, query, variables):
        body = {"query": query, "variables": variables}
        return httpx.post(f"{self.url}/graphql", json=body, timeout=PATIENCE_SECONDS).json()

    def groups(self):
        return {node["groupName"] for node in self.ask("{assetNodes {groupName}}")}

    def node(self, asset, fields):
        query = "query($key: AssetKeyInput!) {assetNodeOrError(assetKey: $key) {... on AssetNode {FIELDS}}}"
        return self.ask(query.replace("FIELDS", fields), key=_key(asset))

    def having_status(self, group, status):
        """The group's assets, and partitions such as `brief[2]`, that are FRESH, STALE or MISSING."""
        nodes = self.ask(
            """query($group: AssetGroupSelector) {assetNodes(group: $group) {
                assetKey {path} partitionKeys staleStatus}}""",
            group=REPOSITORY | {"groupName": group},
        )
        statuses = {}
        for node in nodes:
            stage, keys = node["assetKey"]["path"][-1], node["partitionKeys"]
            if keys:
                listed = ", ".join(f'"{key}"' for key in keys)
                found = self.node(f"{group}/{stage}", f"all: staleStatusByPartition(partitions: [{listed}])")
                statuses |= {f"{stage}[{key}]": one for key, one in zip(keys, found["all"], strict=True)}
            else:
                statuses[stage] = node["staleStatus"]
        return {name for name, found in statuses.items() if found == status}

    def metadata(self, asset, partition=None):
        chosen = "" if partition is None else f', partitions: ["{partition}"]'
        found = self.node(asset, f"assetMaterializations(limit: 1{chosen}) {{{_METADATA}}}")
        return _by_label(found["assetMaterializations"][0])

    def materialized(self, asset):
        """The partitions that its page colours green."""
        found = self.node(
            asset, "assetPartitionStatuses {... on DefaultPartitionStatuses {materializedPartitions}}"
        )
        return sorted(map(int, found["assetPartitionStatuses"]["materializedPartitions"]))

    def check_page(self, asset):
        """The asset's one check: its latest result, and the partitions by status."""
        (check,) = self.node(
            asset,
            """assetChecksOrError {... on AssetChecks {checks {
                executionForLatestMaterialization {status evaluation {
                    severity description targetMaterialization {storageId} METADATA}}
                partitionStatuses {... on AssetCheckDefaultPartitionStatuses {
                    succeededPartitions failedPartitions}}}}}""".replace("METADATA", _METADATA),
        )["assetChecksOrError"]["checks"]
        latest, partitions = check["executionForLatestMaterialization"], check["partitionStatuses"] or {}
        evaluation = latest["evaluation"] or {"metadataEntries": []}
        by_status = {
            name.removesuffix("Partitions"): sorted(map(int, keys)) for name, keys in partitions.items()
        }
        return {"status": latest["status"], **evaluation, **_by_label(evaluation), **by_status}

    def check(self, asset, name, partition):
        (execution,) = self.ask(
            """query($key: AssetKeyInput!, $name: String!, $partition: String) {
                assetCheckExecutions(assetKey: $key, checkName: $name, partition: $partition, limit: 1) {
                    status evaluation {description}}}""",
            key=_key(asset),
            name=name,
            partition=str(partition),
        )
        return execution["status"], (execution["evaluation"] or {}).get("description")

    def runs(self):
        """Newest first."""
        return self.ask("{runsOrError {... on Runs {results {id jobName status}}}}")["results"]

    def run_job(self, job, **config):
        return self._launch({"jobName": job}, config, [])

    def materialize(self, *assets, partition=None, **config):
        """`partition` is one, or the first and last of a range."""
        names = {"dagster/partition": partition}
        if isinstance(partition, tuple):
            names = {
                f"dagster/asset_partition_range_{end}": at
                for end, at in zip(("start", "end"), partition, strict=True)
            }
        tags = [{"key": key, "value": str(value)} for key, value in names.items() if value is not None]
        selector = {"jobName": "__ASSET_JOB", "assetSelection": [_key(asset) for asset in assets]}
        return self._launch(selector, config, tags)

    def backfill_ending(self, backfill_id):
        def ending():
            status = self.ask(
                """query($id: String!) {partitionBackfillOrError(backfillId: $id) {
                    ... on PartitionBackfill {status}}}""",
                id=backfill_id,
            )["status"]
            return status != "REQUESTED" and status

        return wait_for(ending, "the backfill")

    def ending(self, run_id):
        """`SUCCESS`, or what the run's page gives as the reason of its failure."""

        def status():
            run = self.ask("query($id: ID!) {runOrError(runId: $id) {... on Run {status}}}", id=run_id)
            return run["status"] in {"SUCCESS", "FAILURE", "CANCELED"} and run["status"]

        if wait_for(status, "the run") == "SUCCESS":
            return "SUCCESS"
        events = self.ask(
            """query($id: ID!) {logsForRun(runId: $id) {... on EventConnection {events {
                ... on ExecutionStepFailureEvent {error {message}}
                ... on RunFailureEvent {error {message}}}}}}""",
            id=run_id,
        )["events"]
        return "\n".join(event["error"]["message"] for event in events if event.get("error"))

    def reload(self):
        self.ask('mutation {reloadRepositoryLocation(repositoryLocationName: "loom") {__typename}}')

    def schedule(self):
        return self.ask(
            """query($schedule: ScheduleSelector!) {scheduleOrError(scheduleSelector: $schedule) {
                ... on Schedule {scheduleState {status ticks {
                    status runIds skipReason logEvents {events {message}}}}}}}""",
            schedule=REPOSITORY | {"scheduleName": "off_peak"},
        )["scheduleState"]

    def start_schedule(self):
        self.ask(
            "mutation($which: ScheduleSelector!) {startSchedule(scheduleSelector: $which) {__typename}}",
            which=REPOSITORY | {"scheduleName": "off_peak"},
        )

    def _launch(self, selector, config, tags):
        launched = self.ask(
            """mutation($run: ExecutionParams!) {launchRun(executionParams: $run) {
                __typename ... on LaunchRunSuccess {run {id}} ... on Error {message}}}""",
            run={
                "selector": REPOSITORY | selector,
                "runConfigData": _run_config(config),
                "executionMetadata": {"tags": tags},
            },
        )
        assert "run" in launched, launched
        return self.ending(launched["run"]["id"])


_METADATA = """metadataEntries {label ... on TextMetadataEntry {text} ... on MarkdownMetadataEntry {mdStr}
    ... on PathMetadataEntry {path} ... on IntMetadataEntry {intValue}
    ... on FloatMetadataEntry {floatValue}}"""


def _by_label(event):
    return {entry.pop("label"): next(iter(entry.values()), None) for entry in event["metadataEntries"]}


def _key(asset):
    return {"path": asset.split("/")}


def _run_config(options):
    return {"resources": {"loom": {"config": options}}}
