"""Reading Dagster's event log."""

import json
from collections.abc import Collection
from dataclasses import dataclass

import dagster as dg

from loom_pipeline.orchestration.groups import asset_key
from loom_pipeline.orchestration.internals.data_versions import latest_versions
from loom_pipeline.pipeline.freshness import SESSION_STAGES
from loom_pipeline.pipeline.run_log import LoggedRun, LoggedSession

_PAGE_SIZE = 500


@dataclass(frozen=True)
class EventLog:
    """The pipeline's `RunLog`."""

    instance: dg.DagsterInstance

    def sessions(self, story_name: str, count: int) -> dict[int, LoggedSession]:
        """Only the first release logged these labels."""
        records = latest_by_partition(self.instance, asset_key(story_name, "lint"), [*map(str, range(count))])
        return {
            int(index): LoggedSession(_text_of(record, "session") or "", json.loads(inputs))
            for index, record in records.items()
            if (inputs := _text_of(record, "inputs"))
        }

    def runs(self, story_name: str) -> list[LoggedRun]:
        """Only the first release logged these labels."""
        pages = (
            self.instance.fetch_materializations(asset_key(story_name, stage), _PAGE_SIZE)
            for stage in ("bible", "qa")
        )
        runs, release = [], None
        for record in sorted(
            (each for page in pages for each in page.records), key=lambda each: -each.storage_id
        ):
            if flags := _text_of(record, "flags"):
                runs.append(LoggedRun(flags, release))
                release = None
            else:
                release = release or _text_of(record, "record")
        return runs

    def position(self, story_name: str) -> object:
        """With the bible's version: an edit that was shown and then undone needs a run to show that too."""
        keys = [asset_key(story_name, stage) for stage in SESSION_STAGES]
        records = (
            each.asset_entry.last_materialization_record for each in self.instance.get_asset_records(keys)
        )
        (bible,) = latest_versions(self.instance, [asset_key(story_name, "bible")]).values()
        return [bible, *sorted(record.storage_id for record in records if record)] if bible else None


def latest_record(instance: dg.DagsterInstance, story_name: str, stage: str) -> dg.EventLogRecord | None:
    records = instance.fetch_materializations(asset_key(story_name, stage), limit=1).records
    return records[0] if records else None


def latest_by_partition(
    instance: dg.DagsterInstance, key: dg.AssetKey, partitions: Collection[str]
) -> dict[str, dg.EventLogRecord]:
    latest: dict[str, dg.EventLogRecord] = {}
    wanted = sorted(partitions)
    for start in range(0, len(wanted), _PAGE_SIZE):
        missing = wanted[start : start + _PAGE_SIZE]
        while missing:
            only = dg.AssetRecordsFilter(key, asset_partitions=missing)
            if not (records := instance.fetch_materializations(only, limit=len(missing)).records):
                break
            for record in records:
                latest.setdefault(str(record.partition_key), record)
            missing = [partition for partition in missing if partition not in latest]
    return latest


def _text_of(record: dg.EventLogRecord, label: str) -> str | None:
    """One metadata entry. A materialization that someone reported by hand has none."""
    entry = record.asset_materialization.metadata.get(label) if record.asset_materialization else None
    return None if entry is None else str(entry.value)
