"""What the Dagster UI reads to tell fresh from stale.

All of it is internal to Dagster, so it stands only here, and a test holds Dagster to it.
"""

import dagster as dg

# The calendar announces each changed brief itself. If its own version changed too,
# the UI would show every session stale after an edit to one.
CALENDAR_VERSION = "in-briefs"


def version_tags(version: str) -> dict[str, str]:
    return {"dagster/data_version": version, "dagster/data_version_is_user_provided": "true"}


def brief_tags(calendar: dg.AssetKey, fingerprint: str) -> dict[str, str]:
    return {
        **version_tags(fingerprint),
        "dagster/code_version": "1",
        f"dagster/input_data_version/{calendar.to_user_string()}": CALENDAR_VERSION,
        f"dagster/input_event_pointer/{calendar.to_user_string()}": "NULL",
    }


def read_up_to(upstream: dg.AssetKey, record: dg.EventLogRecord | None) -> dict[str, str]:
    """For a step that announced its own inputs: Dagster noted where they stood before it did."""
    pointer = f"dagster/input_event_pointer/{upstream.to_user_string()}"
    return {pointer: str(record.storage_id)} if record else {}


def newer_partitions(instance: dg.DagsterInstance, key: dg.AssetKey, than: dg.AssetKey) -> set[int]:
    """Where `key` was announced last. The UI then shows what follows it as stale."""
    kind = dg.DagsterEventType.ASSET_MATERIALIZATION
    ours, theirs = (instance.get_latest_storage_id_by_partition(asset, kind) for asset in (key, than))
    return {int(index) for index, at in ours.items() if index.isdecimal() and at > theirs.get(index, 0)}
