"""The tags from which the Dagster UI tells fresh from stale."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import dagster as dg
from dagster._core.definitions import data_version as tag

_MATERIALIZATION = dg.DagsterEventType.ASSET_MATERIALIZATION


class Logged(NamedTuple):
    """A partition's last materialization."""

    version: str
    # Higher is later. Without provenance tags, a partition is stale when its input is later than itself.
    position: int


def version_tags(version: str) -> dict[str, str]:
    return {tag.DATA_VERSION_TAG: version, tag.DATA_VERSION_IS_USER_PROVIDED_TAG: "true"}


def provenance_tags(inputs: Mapping[dg.AssetKey, str | None]) -> dict[str, str]:
    """An asset is stale once the version of one of these unpartitioned inputs differs. None is no version."""
    tags = {tag.CODE_VERSION_TAG: "1"}
    for key, version in inputs.items():
        tags[tag.get_input_data_version_tag(key)] = version or tag.DEFAULT_DATA_VERSION.value
        tags[tag.get_input_event_pointer_tag(key)] = tag.NULL_EVENT_POINTER
    return tags


def read_up_to(upstream: dg.AssetKey, record: dg.EventLogRecord | None) -> dict[str, str]:
    """For a step that reported its own inputs: Dagster noted where they stood before it did."""
    return {tag.get_input_event_pointer_tag(upstream): str(record.storage_id)} if record else {}


def latest_versions(
    instance: dg.DagsterInstance, keys: Sequence[dg.AssetKey]
) -> dict[dg.AssetKey, str | None]:
    events = instance.get_latest_materialization_events(keys)
    versions = {key: tag.extract_data_version_from_entry(event) for key, event in events.items() if event}
    return {key: version.value if (version := versions.get(key)) else None for key in keys}


def logged_partitions(instance: dg.DagsterInstance, key: dg.AssetKey) -> dict[int, Logged]:
    storage = instance.event_log_storage
    tags = storage.get_latest_tags_by_partition(key, _MATERIALIZATION, [tag.DATA_VERSION_TAG])
    return {
        int(partition): Logged(tags.get(partition, {}).get(tag.DATA_VERSION_TAG, ""), position)
        for partition, position in storage.get_latest_storage_id_by_partition(key, _MATERIALIZATION).items()
        if partition.isdecimal()
    }
