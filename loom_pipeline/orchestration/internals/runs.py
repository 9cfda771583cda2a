"""What a run selects, and events that are reported outside Dagster's one-result-for-each-step scheme."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import dagster as dg
from dagster._core.definitions.asset_checks.asset_check_evaluation import (
    AssetCheckEvaluationTargetMaterializationData,
)
from dagster._core.definitions.source_asset import SYSTEM_METADATA_KEY_SOURCE_ASSET_OBSERVATION
from dagster._core.events import StepMaterializationData
from dagster._core.storage.event_log.sqlite.sqlite_event_log import SqliteEventLogStorage
from dagster._core.storage.tags import BACKFILL_ID_TAG, PRIORITY_TAG
from dagster._record import copy

from loom_pipeline.orchestration.internals.sqlite_log import OpenSqliteEventLog

AssetEvent = dg.AssetMaterialization | dg.AssetCheckEvaluation

# Of the steps that are ready, one with these tags goes last. Celery's scale has 5 as its default.
GO_LAST = {PRIORITY_TAG: "-1", "dagster-celery/priority": "4"}


class Reported(NamedTuple):
    # A step may yield these.
    events: list[dg.DagsterEvent]
    # Empty where the storage does not tell which ids it gave.
    records: list[dg.EventLogRecord]


def backfill_of(run: dg.DagsterRun) -> str | None:
    return run.tags.get(BACKFILL_ID_TAG)


def assets_of_run(context: dg.AssetExecutionContext) -> set[dg.AssetKey]:
    return set(context.job_def.asset_layer.selected_asset_keys)


def assets_of_backfill(context: dg.AssetExecutionContext) -> set[dg.AssetKey]:
    backfill_id = backfill_of(context.run)
    backfill = context.instance.get_backfill(backfill_id) if backfill_id else None
    return set(backfill.asset_selection or ()) if backfill else set()


def is_temporary(instance: dg.DagsterInstance) -> bool:
    """`dagster dev` makes such a home when DAGSTER_HOME is not set, and deletes it when it ends."""
    return instance.is_ephemeral or ".tmp_dagster_home" in instance.root_directory


def proceed(key: dg.AssetKey) -> dg.MaterializeResult[Any]:
    """Lets the steps that wait for `key` run, and logs no materialization of it."""
    return dg.MaterializeResult(asset_key=key, metadata={SYSTEM_METADATA_KEY_SOURCE_ASSET_OBSERVATION: True})


def with_target(check: dg.AssetCheckEvaluation, record: dg.EventLogRecord | None) -> dg.AssetCheckEvaluation:
    """The UI shows a partition's check only while it names that partition's last materialization."""
    if record is None:
        return check
    target = AssetCheckEvaluationTargetMaterializationData(
        storage_id=record.storage_id, run_id=record.run_id, timestamp=record.timestamp
    )
    return copy(check, target_materialization_data=target)


def report_events(
    instance: dg.DagsterInstance, run: dg.DagsterRun, step_key: str | None, events: Sequence[AssetEvent]
) -> Reported:
    """Store them at once, which costs a fraction of yielding each."""
    reported = [_as_run_event(event, run, step_key) for event in events]
    entries = [
        dg.EventLogEntry(  # type: ignore[no-untyped-call]
            None, logging.DEBUG, "", run.run_id, time.time(), step_key, run.job_name, event
        )
        for event in reported
    ]
    ids = range(0)
    if entries:
        with _batching(instance.event_log_storage) as storage:
            if storage:
                ids = storage.store_asset_events(entries)
            else:
                for entry in entries:
                    instance.handle_new_event(entry)
    return Reported(reported, [*map(dg.EventLogRecord, ids, entries)])


@contextmanager
def _batching(storage: object) -> Iterator[OpenSqliteEventLog | None]:
    if type(storage) is not SqliteEventLogStorage:
        yield storage if isinstance(storage, OpenSqliteEventLog) else None
        return
    # A run that the UI launched has Dagster's own class, on the same files.
    opened = OpenSqliteEventLog(storage._base_dir)
    try:
        yield opened
    finally:
        opened.dispose()


def _as_run_event(event: AssetEvent, run: dg.DagsterRun, step_key: str | None) -> dg.DagsterEvent:
    data: Any
    if isinstance(event, dg.AssetMaterialization):
        kind, data = dg.DagsterEventType.ASSET_MATERIALIZATION, StepMaterializationData(event)
        message = "Materialized."
    else:
        kind, data = dg.DagsterEventType.ASSET_CHECK_EVALUATION, event
        message = f"Check {event.check_name} {'passed' if event.passed else 'did not pass'}."
    return dg.DagsterEvent(
        kind.value, run.job_name, event_specific_data=data, message=message, step_key=step_key
    )
