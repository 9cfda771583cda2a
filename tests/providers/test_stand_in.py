import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import httpx

from loom_pipeline.providers.budget import Budget
from loom_pipeline.providers.protocol import Message
from tests.providers.calls import HELLO, WANTS_JSON, send, send_many


def test_it_runs_as_a_program_and_holds_many_requests(tmp_path):
    command = [sys.executable, "-m", "tests.model_server", "--port", "0", "--latency", "1"]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            server = SimpleNamespace(url=process.stdout.readline().strip())
            replies = send_many(server, 40, WANTS_JSON, budget=Budget.create(tmp_path / "budget", 0, 40))
            stats = httpx.get(server.url.replace("/v1", "/stats")).json()
        finally:
            process.kill()
    assert stats["calls"] == 40 and stats["peak_in_flight"] > 4
    assert stats["output_tokens"] == sum(reply.usage.output_tokens for reply in replies)


def test_a_shared_prefix_is_reported_as_cached(model_server):
    first = replace(HELLO, system="word " * 800)
    second = replace(first, messages=(Message("user", "other " * 400),))
    assert send(model_server, first).usage.cached_tokens == 0
    assert 900 < send(model_server, second).usage.cached_tokens <= 1000
