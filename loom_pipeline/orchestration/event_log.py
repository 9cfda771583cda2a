"""What Dagster's event log says is current."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

import dagster as dg

from loom_pipeline.pipeline.home import dagster_prefix
from loom_pipeline.pipeline.run_log import LoggedRun, LoggedSession

_PAGE_SIZE = 500


@dataclass(frozen=True)
class EventLog:
    """The pipeline's `RunLog`."""

    instance: dg.DagsterInstance

    def sessions(self, story_name: str, count: int) -> dict[int, LoggedSession]:
        return {
            index: LoggedSession(text_of(record, "session") or "", signature, json.loads(inputs))
            for index, record in _latest_by_partition(self.instance, asset_key(story_name, "lint"), count)
            if (signature := text_of(record, "signature")) and (inputs := text_of(record, "inputs"))
        }

    def latest(self, story_name: str, stage: str, label: str) -> str | None:
        record = latest_record(self.instance, story_name, stage)
        return text_of(record, label) if record else None

    def runs(self, story_name: str) -> list[LoggedRun]:
        records = [
            record
            for stage in ("bible", "qa")
            for record in self.instance.fetch_materializations(
                asset_key(story_name, stage), _PAGE_SIZE
            ).records
        ]
        runs, release = [], None
        for record in sorted(records, key=lambda each: -each.storage_id):
            if flags := text_of(record, "flags"):
                runs.append(LoggedRun(flags, release))
                release = None
            else:
                release = release or text_of(record, "record")
        return runs

    def position(self, story_name: str) -> object:
        records = (
            latest_record(self.instance, story_name, stage) for stage in ("brief", "transcript", "lint")
        )
        return [record.storage_id for record in records if record] or None


def asset_key(story_name: str, stage: str) -> dg.AssetKey:
    return dg.AssetKey([dagster_prefix(story_name), stage])


def latest_record(instance: dg.DagsterInstance, story_name: str, stage: str) -> dg.EventLogRecord | None:
    records = instance.fetch_materializations(asset_key(story_name, stage), limit=1).records
    return records[0] if records else None


def text_of(record: dg.EventLogRecord, label: str) -> str | None:
    """One metadata entry. A materialization that someone reported by hand has none."""
    entry = record.asset_materialization.metadata.get(label) if record.asset_materialization else None
    return None if entry is None else str(entry.value)


def _latest_by_partition(
    instance: dg.DagsterInstance, key: dg.AssetKey, count: int
) -> Iterator[tuple[int, dg.EventLogRecord]]:
    wanted = {str(index) for index in range(count)}
    seen: set[str] = set()
    cursor = None
    while wanted:
        page = instance.fetch_materializations(key, limit=_PAGE_SIZE, cursor=cursor)
        for record in page.records:
            partition = record.partition_key
            if partition and partition.isdecimal() and partition not in seen:
                seen.add(partition)
                wanted.discard(partition)
                yield int(partition), record
        if not page.has_more:
            return
        cursor = page.cursor
