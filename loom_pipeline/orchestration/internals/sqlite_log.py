"""Dagster's SQLite event log, on connections that stay open.

For each event Dagster builds new engines, compiles its SQL again and checkpoints the file. That is most
of a run's CPU time. The files stay the same, so the UI reads them with Dagster's own class.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

import dagster as dg
import sqlalchemy
from dagster._core.storage.event_log.schema import AssetCheckExecutionsTable, SqlEventLogStorageTable
from dagster._core.storage.event_log.sqlite.sqlite_event_log import SqliteEventLogStorage

_BUSY_SECONDS = 60
# A run has one row for each check and partition, which may be there already as "planned".
_REPLACE_CHECK = AssetCheckExecutionsTable.insert().prefix_with("OR REPLACE")


class OpenSqliteEventLog(SqliteEventLogStorage):
    def __init__(self, base_dir: str, inst_data: Any = None) -> None:
        self._engines: dict[str, sqlalchemy.Engine] = {}
        self._tables: set[str] = set()
        super().__init__(base_dir, inst_data)

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Self:
        return cls(inst_data=inst_data, **config_value)

    def store_event(self, event: dg.EventLogEntry) -> None:
        super().store_event(event)
        self._wake_watchers(event.run_id)

    def store_asset_events(self, events: Sequence[dg.EventLogEntry]) -> range:
        """Stores the rows of `store_event` for one run, in two transactions. Returns their ids."""
        run_id = events[0].run_id
        rows = [self._event_to_row(event) for event in events]
        insert = SqlEventLogStorageTable.insert()
        with self.run_connection(run_id) as connection:
            connection.execute(insert, rows)
        with self.index_connection() as connection:
            connection.execute(insert, rows)
            # SQLite has one writer at a time, so the rows of a transaction are numbered without a gap.
            end = connection.exec_driver_sql("SELECT last_insert_rowid()").scalar_one() + 1
            event_ids = range(end - len(rows), end)
            materialized, ids, checks = [], [], []
            for event, row, event_id in zip(events, rows, event_ids, strict=True):
                if event.asset_materialization:
                    materialized.append(event)
                    ids.append(event_id)
                else:
                    checks.append(_check_row(event, row, event_id))
            self._store_asset_event_tags(connection, materialized, ids)
            last = {
                event.get_dagster_event().asset_key: (event, at)
                for event, at in zip(materialized, ids, strict=True)
            }
            for event, event_id in last.values():
                self._store_asset_event(connection, event, event_id)
            if checks:
                connection.execute(_REPLACE_CHECK, checks)
        self._wake_watchers(run_id)
        return event_ids

    def has_table(self, table_name: str) -> bool:
        if table_name not in self._tables and super().has_table(table_name):
            self._tables.add(table_name)
        return table_name in self._tables

    def dispose(self) -> None:
        while self._engines:
            self._engines.popitem()[1].dispose()
        super().dispose()

    def _wake_watchers(self, run_id: str) -> None:
        """The UI follows a run by watching this file, while new events wait in the journal beside it."""
        os.utime(self.path_for_shard(run_id))

    @contextmanager
    def _connect(self, shard: str) -> Iterator[sqlalchemy.Connection]:
        with self._db_lock:
            if shard not in self._engines:
                self._engines[shard] = self._open(shard)
            with self._engines[shard].begin() as connection:
                yield connection

    def _open(self, shard: str) -> sqlalchemy.Engine:
        engine = sqlalchemy.create_engine(
            self.conn_string_for_shard(shard),
            poolclass=sqlalchemy.StaticPool,
            connect_args={"timeout": _BUSY_SECONDS, "check_same_thread": False},
        )
        with engine.connect() as connection:
            # With a write-ahead log this loses nothing when the process is killed.
            connection.exec_driver_sql("PRAGMA synchronous=NORMAL")
        self._initdb(engine)
        return engine


def _check_row(event: dg.EventLogEntry, row: dict[str, Any], event_id: int) -> dict[str, Any]:
    check = event.get_dagster_event().asset_check_evaluation_data
    target = check.target_materialization_data
    return {
        "asset_key": check.asset_key.to_string(),
        "check_name": check.check_name,
        "partition": check.partition,
        "run_id": event.run_id,
        "execution_status": "SUCCEEDED" if check.passed else "FAILED",
        "evaluation_event": row["event"],
        "evaluation_event_timestamp": row["timestamp"],
        "evaluation_event_storage_id": event_id,
        "materialization_event_storage_id": target.storage_id if target else None,
    }
