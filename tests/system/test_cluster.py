"""The same assets on two Celery workers, with Redis, Postgres and a shared home."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.model_server import Fault, ModelServer
from tests.system.cluster import (
    API_KEY,
    PASSWORD,
    PATIENCE_SECONDS,
    ROOT,
    WORKER,
    free_port,
    start_cluster,
    wait_until,
)

pytestmark = pytest.mark.system

WORKERS = ("north", "south")
USD_PER_MILLION_INPUT = 10
# With free output, a call's worst case is near its cost, so a capped run gets close to its cap.
PRICE = f"{USD_PER_MILLION_INPUT},0"
SMALL = {"max_events": 4, "turns": 8, "qa": 8}


@pytest.fixture(scope="module")
def running_cluster(tmp_path_factory):
    with start_cluster(tmp_path_factory.mktemp("cluster"), WORKERS) as cluster:
        yield cluster


@pytest.fixture
def cluster(running_cluster):
    """The workers stay up while the stories change. Each test names its own, so none starts out fresh."""
    shutil.rmtree(running_cluster.out, ignore_errors=True)
    for story in running_cluster.stories.iterdir():
        shutil.rmtree(story)
    return running_cluster


def test_two_workers_share_a_budget_pay_once_and_write_what_one_machine_does(cluster, model_server, tmp_path):
    add_stories(cluster, bees="example", friends="two-friends")
    with ModelServer().in_background() as alone:
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in SMALL.items()]
        generate = ["loom_pipeline", "generate", "--story", cluster.stories, "--price", PRICE, *flags]
        command = [sys.executable, "-m", *generate, *alone.flags, "--max-cost", "50", "--out", "out"]
        subprocess.run(command, cwd=tmp_path, check=True)

    # Slow replies keep the first worker from spending everything before the second has begun.
    model_server.intercept = lambda *_: Fault(delay=8) if len(callers(model_server)) < 2 else None
    cap = billed(alone) / 2
    assert run_all_stories(cluster, model_server, max_cost=cap) != 0
    assert "Stopped at `max_cost" in cluster.log.read_text()
    assert callers(model_server) == set(WORKERS)
    assert cap / 2 < billed(model_server) <= cap
    assert not list(cluster.out.rglob("locomo.json"))

    assert run_all_stories(cluster, model_server, max_cost=50) == 0, cluster.log.read_text()
    assert prompts(model_server) == prompts(alone)
    assert files_in(cluster.out) == files_in(tmp_path / "out")

    with cluster.start(
        "loom_pipeline", "generate", "--story", cluster.stories, "--out", cluster.out
    ) as again:
        assert again.wait(PATIENCE_SECONDS) == 0, cluster.log.read_text()
    assert model_server.stats.calls == alone.stats.calls

    database = cluster.dump_database()
    assert model_server.url in database
    stored = [path.read_text(errors="replace") for path in cluster.home.rglob("*") if path.is_file()]
    assert not [secret for secret in (API_KEY, PASSWORD) for text in (database, *stored) if secret in text]


@pytest.mark.skipif(sys.platform != "linux", reason="finds a worker's step in /proc")
def test_a_broken_story_and_a_killed_step_leave_the_third_story_its_files(cluster, model_server):
    add_stories(cluster, broken="example", killed="two-friends", sound="example")
    (cluster.stories / "broken/story.yaml").write_text("persona: [")
    model_server.intercept = lambda prompt, _: None if "Tamsin" in prompt.text else Fault(hang=True)

    def hanging():
        return [prompt for prompt in model_server.requests if "Tamsin" not in prompt.text]

    # With an earlier test's seed, these would count as its stories renamed, and need no call.
    with start_all_stories(cluster, model_server, seed=1) as run:
        wait_until(hanging, cluster.log, run)
        worker = cluster.workers[caller(hanging()[0])].pid
        for children in Path(f"/proc/{worker}/task").glob("*/children"):
            for child in children.read_text().split():
                os.kill(int(child), signal.SIGKILL)
        assert run.wait(PATIENCE_SECONDS) != 0
    assert [path.parent.name for path in cluster.out.glob("*/dataset.json")] == ["sound"]


def test_the_stories_beside_a_broken_one_are_merged(cluster, model_server):
    add_stories(cluster, wrecked="example", afloat="example")
    (cluster.stories / "wrecked/story.yaml").write_text("persona: [")
    assert run_all_stories(cluster, model_server) != 0
    assert [each["sample_id"] for each in json.loads((cluster.out / "locomo.json").read_bytes())] == [
        "afloat"
    ]


def test_a_story_that_the_workers_cannot_see_fails_with_the_reason(
    cluster, model_server, tmp_path, monkeypatch
):
    add_stories(cluster, known="example")
    shutil.copytree(ROOT / "stories/example", tmp_path / "unshared")
    monkeypatch.setitem(cluster.environment, "LOOM_STORIES", str(tmp_path / "unshared"))
    assert run_all_stories(cluster, model_server) != 0
    assert "Check that it has the same Loom, DAGSTER_HOME and LOOM_STORIES" in cluster.dump_database()


def test_the_ui_launches_on_the_workers_and_terminating_ends_their_calls(cluster, model_server):
    add_stories(cluster, stopped="example", halted="two-friends")
    model_server.intercept = lambda *_: Fault(hang=True)
    port = free_port()

    def ask(query, **variables):
        with suppress(httpx.TransportError):
            body = {"query": query, "variables": variables}
            return httpx.post(f"http://127.0.0.1:{port}/graphql", json=body, timeout=60).json()["data"]

    with cluster.start("loom_pipeline", "dev", "--port", port) as ui:
        jobs = "{repositoriesOrError {... on RepositoryConnection {nodes {jobs {name}}}}}"
        wait_until(lambda: "all_stories" in str(ask(jobs)), cluster.log, ui)
        selector = {
            "repositoryLocationName": "loom",
            "repositoryName": "__repository__",
            "jobName": "all_stories",
        }
        launched = ask(
            """mutation($run: ExecutionParams!) {
                launchRun(executionParams: $run) {__typename ... on LaunchRunSuccess {run {id}}}}""",
            run={"selector": selector, "runConfigData": run_config(model_server, seed=2)},
        )
        run_id = launched["launchRun"]["run"]["id"]
        # Both, also after the tests above have made their steps fail and die.
        wait_until(lambda: callers(model_server) == set(WORKERS), cluster.log, ui)
        assert model_server.stats.in_flight

        ask("mutation($id: String!) {terminateRun(runId: $id) {__typename}}", id=run_id)
        status = "query($id: ID!) {runOrError(runId: $id) {... on Run {status}}}"
        wait_until(lambda: "CANCELED" in str(ask(status, id=run_id)), cluster.log, ui)
        wait_until(lambda: not model_server.stats.in_flight, cluster.log, ui)
        ui.send_signal(signal.SIGINT)
        ui.wait(PATIENCE_SECONDS)


@pytest.mark.parametrize(
    ("changes", "remedy"),
    [
        ({"LOOM_OUT": "datasets"}, "LOOM_OUT: an absolute path"),
        ({"LOOM_BROKER_URL": ""}, "Set LOOM_BROKER_URL"),
        ({"DAGSTER_HOME": "{tmp}"}, "machines cannot share SQLite"),
        ({"LOOM_POSTGRES_URL": "postgres at home"}, "needs a URL like postgresql+psycopg2://"),
        ({"LOOM_POSTGRES_URL": ""}, "needs LOOM_POSTGRES_URL"),
        ({"PYTHONPATH": "{tmp}"}, "pip install '.[cluster]'"),
    ],
)
def test_a_worker_says_what_its_setup_lacks(cluster, tmp_path, changes, remedy):
    # On the Python path, this hides the extra.
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['dagster_celery'] = None\n")
    environment = cluster.environment | {name: value.format(tmp=tmp_path) for name, value in changes.items()}
    result = subprocess.run(
        WORKER, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120
    )
    assert result.returncode == 2
    assert remedy in result.stderr
    assert "Traceback" not in result.stderr


def add_stories(cluster, **shipped_by_name):
    for name, shipped in shipped_by_name.items():
        shutil.copytree(ROOT / "stories" / shipped, cluster.stories / name)


def run_config(server, **options):
    provider = {"provider": "compatible", "base_url": server.url, "model": "stand-in", "price": PRICE}
    return {"resources": {"loom": {"config": provider | SMALL | options}}}


def start_all_stories(cluster, server, **options):
    config = cluster.folder / "run.yaml"
    config.write_text(json.dumps(run_config(server, **options)))
    job = ["-m", "loom_pipeline.definitions", "-j", "all_stories", "-c", config]
    return cluster.start("dagster", "job", "execute", *job)


def run_all_stories(cluster, server, **options):
    with start_all_stories(cluster, server, **options) as run:
        return run.wait(PATIENCE_SECONDS)


def caller(prompt):
    return prompt.headers["authorization"].removeprefix(f"Bearer {API_KEY}-")


def callers(server):
    return {caller(prompt) for prompt in server.requests}


def billed(server):
    return server.stats.input_tokens * USD_PER_MILLION_INPUT / 1e6


def prompts(server):
    return Counter(prompt.text for prompt in server.requests)


def files_in(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    files = {str(path.relative_to(folder)): path.read_bytes() for path in paths}
    assert "locomo.json" in files
    for name in [name for name in files if name.endswith("dataset.json")]:
        files[name] = json.loads(files[name])
        # The server's prefix cache depends on the order in which calls arrive. `release` digests that count.
        del files[name]["tokens"]["cached"]
        files[name].pop("release", None)
    return files
