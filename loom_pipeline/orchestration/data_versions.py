"""The tags that the Dagster UI reads to tell fresh from stale.

Their names are internal to Dagster, so they stand only here, and a test holds Dagster to them.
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
