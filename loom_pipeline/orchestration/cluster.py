"""The switch from one machine to Celery workers, and what a cluster cannot do without."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

import dagster as dg
import yaml
from sqlalchemy.exc import ArgumentError

from loom_pipeline.errors import InputError
from loom_pipeline.pipeline.home import Home

BROKER_VARIABLE = "LOOM_BROKER_URL"
_EXTRA_MODULES = ("dagster_celery", "dagster_postgres", "redis")


def choose_executor(home: Home) -> dg.ExecutorDefinition:
    if not os.environ.get(BROKER_VARIABLE):
        # A story's steps run one after another anyway, and each new process would import Dagster again.
        return dg.in_process_executor
    require_cluster(home)
    from dagster_celery import celery_executor

    # By name, because the URL may hold a password, and Dagster stores and shows config.
    broker = {"env": BROKER_VARIABLE}
    executor: dg.ExecutorDefinition = celery_executor.configured({"broker": broker, "backend": broker})
    return executor


def require_cluster(home: Home) -> None:
    _require_extra("A cluster")
    if not os.environ.get(BROKER_VARIABLE, "").startswith(("redis://", "rediss://")):
        raise InputError(f"Set {BROKER_VARIABLE} to the cluster's Redis, such as redis://HOST:6379/0.")
    if _postgres_config(home) is None:
        raise InputError(
            f"{BROKER_VARIABLE} is set, but {home.path / 'dagster.yaml'} has no `storage: postgres:`, and "
            "machines cannot share SQLite. Set DAGSTER_HOME to the cluster's home (see docs/cluster.md), "
            f"or unset {BROKER_VARIABLE}."
        )


@contextmanager
def explaining_postgres(home: Home) -> Iterator[None]:
    """For opening the home's instance, whose own errors are tracebacks."""
    if _postgres_config(home) is None:
        yield
        return
    subject = f"The Postgres storage in {home.path / 'dagster.yaml'}"
    _require_extra(subject)
    match _postgres_config(home):
        case {"postgres_url": {"env": str(variable)}} if not os.environ.get(variable):
            raise InputError(f"{subject} needs {variable}. Set it to the database's URL.")
    from dagster_postgres.utils import DagsterPostgresException

    try:
        yield
    except DagsterPostgresException as error:
        reason = str(getattr(error.__cause__, "orig", error)).strip()
        raise InputError(f"{subject} is out of reach. Check the server and its URL.\n{reason}") from error
    # Its message may quote the URL, password and all.
    except (ArgumentError, ImportError, ValueError) as error:
        raise InputError(
            f"{subject} needs a URL like postgresql+psycopg2://USER:PASSWORD@HOST:5432/DATABASE."
        ) from error


def _require_extra(subject: str) -> None:
    if not all(find_spec(module) for module in _EXTRA_MODULES):
        raise InputError(
            f"{subject} needs Loom's `cluster` extra. In Loom's checkout, run: pip install '.[cluster]'"
        )


def _postgres_config(home: Home) -> Any:
    try:
        config: Any = yaml.safe_load((home.path / "dagster.yaml").read_bytes())
        return config["storage"]["postgres"]
    except (OSError, yaml.YAMLError, LookupError, TypeError):
        return None
