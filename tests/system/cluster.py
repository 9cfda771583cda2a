"""A cluster on loopback: Postgres, Redis, a shared Dagster home and Celery workers."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Redis and Postgres share it, so that one search shows that neither is stored.
PASSWORD = "cluster-password-7f3a"
API_KEY = "cluster-key-91c2"
WORKER = [sys.executable, "-m", "loom_pipeline.orchestration.worker"]
PATIENCE_SECONDS = 240


class Cluster:
    def __init__(self, folder, postgres_url, broker_url):
        self.folder = folder
        self.postgres_url = postgres_url
        self.home, self.stories, self.out = folder / "home", folder / "stories", folder / "out"
        self.home.mkdir()
        self.stories.mkdir()
        shutil.copy(ROOT / "docs/cluster/dagster.yaml", self.home)
        self.environment = os.environ | {
            "DAGSTER_HOME": str(self.home),
            "DAGSTER_DISABLE_TELEMETRY": "1",
            "LOOM_STORIES": str(self.stories),
            "LOOM_OUT": str(self.out),
            "LOOM_BROKER_URL": broker_url,
            "LOOM_POSTGRES_URL": postgres_url.replace("postgresql:", "postgresql+psycopg2:"),
        }
        self.workers = {}

    @contextmanager
    def worker(self, name):
        """It has a key and a working folder of its own, as on another machine."""
        folder = self.folder / name
        folder.mkdir()
        (folder / ".env").write_text(f"LOOM_API_KEY={API_KEY}-{name}\n")
        command = [*WORKER, "--hostname", name, "--concurrency", "1", "--loglevel", "info"]
        log = folder / "log"
        with running(command, log, cwd=folder, env=self.environment) as process:
            self.workers[name] = process
            yield lambda: wait_until(lambda: " ready." in log.read_text(), log, process)

    def start(self, *arguments):
        """Run a Python module on the machine that launches runs."""
        command = [sys.executable, "-m", *map(str, arguments)]
        return running(command, self.log, cwd=self.folder, env=self.environment)

    @property
    def log(self):
        return self.folder / "command.log"

    def dump_database(self):
        return subprocess.check_output([find_program("pg_dump"), self.postgres_url], text=True)


@contextmanager
def start_cluster(folder, worker_names):
    with ExitStack() as stack:
        cluster = Cluster(folder, stack.enter_context(_postgres(folder)), stack.enter_context(_redis(folder)))
        for wait_until_ready in [stack.enter_context(cluster.worker(name)) for name in worker_names]:
            wait_until_ready()
        yield cluster


@contextmanager
def running(command, log, stop_with=signal.SIGKILL, **options):
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, stop_with)
        process.wait()


def wait_until(condition, log, process):
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if process.poll() is not None or time.monotonic() > give_up:
            pytest.fail(f"Waited in vain for {process.args}:\n{log.read_text(errors='replace')[-6000:]}")
        time.sleep(0.1)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def find_program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), reverse=True)
    if found := shutil.which(name) or next(iter(debian), None):
        return str(found)
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up(f"needs {name}: install postgresql and redis-server")


@contextmanager
def _postgres(folder):
    initdb, postgres, pg_isready = map(find_program, ["initdb", "postgres", "pg_isready"])
    port, log = str(free_port()), folder / "postgres.log"
    # Postgres refuses to run as root, and another user cannot enter pytest's folders.
    with tempfile.TemporaryDirectory(prefix="loom-postgres-") as own:
        options = {"cwd": own}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(own, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        Path(own, "password").write_text(PASSWORD)
        Path(own, "password").chmod(0o644)
        create = [initdb, "-D", "data", "-U", "loom", "-A", "scram-sha-256", "--pwfile", "password"]
        subprocess.run([*create, "-E", "UTF8", "--no-locale", "--no-sync"], check=True, **options)
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        # On SIGQUIT it takes its children and its shared memory with it.
        with running(command, log, signal.SIGQUIT, **options) as process:
            probe = [pg_isready, "-q", "-h", "127.0.0.1", "-p", port, "-U", "loom"]
            wait_until(lambda: subprocess.call(probe) == 0, log, process)
            yield f"postgresql://loom:{PASSWORD}@127.0.0.1:{port}/postgres"


@contextmanager
def _redis(folder):
    port, log = str(free_port()), folder / "redis.log"
    command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with running([*command, "--requirepass", PASSWORD], log, cwd=folder) as process:
        wait_until(lambda: "Ready to accept" in log.read_text(), log, process)
        yield f"redis://:{PASSWORD}@127.0.0.1:{port}/0"
