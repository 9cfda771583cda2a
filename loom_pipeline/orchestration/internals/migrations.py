"""Dagster reads all its migration scripts again for each database that it opens. Once a process is enough."""

from functools import cache

from alembic.config import Config
from alembic.script import ScriptDirectory
from dagster._core.storage import sql


class _SharedScripts:
    @staticmethod
    def from_config(config: Config) -> ScriptDirectory:
        return _scripts_in(config.get_main_option("script_location", sql.ALEMBIC_SCRIPTS_LOCATION))


@cache
def _scripts_in(location: str) -> ScriptDirectory:
    config = Config()
    config.set_main_option("script_location", location)
    return ScriptDirectory.from_config(config)


def read_once() -> None:
    """Affects only Dagster's check of a database's revision, and no migration."""
    vars(sql)["ScriptDirectory"] = _SharedScripts
