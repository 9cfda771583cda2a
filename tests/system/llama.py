"""A real llama.cpp server with a tiny model. It writes nonsense: assert on structure, never on content."""

import os
import socket
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

STARTUP_SECONDS = 120


@dataclass(frozen=True)
class LlamaServer:
    url: str
    model: str = "smollm2"

    @property
    def flags(self):
        return ["--provider", "compatible", "--base-url", self.url, "--model", self.model]


@pytest.fixture(scope="module")
def llama_server(tmp_path_factory):
    program, port = installed("llama/bin/llama-server"), free_port()
    command = [program, "-m", installed("model.gguf"), "--host", "127.0.0.1"]
    # One thread: on a busy machine, two that contend are many times slower.
    command += ["--port", str(port), "-c", "8192", "-np", "1", "-t", "1", "--seed", "1"]
    log = tmp_path_factory.mktemp("llama") / "server.log"
    with log.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            wait_until_healthy(process, f"http://127.0.0.1:{port}/health", log)
            yield LlamaServer(f"http://127.0.0.1:{port}/v1")
        finally:
            process.kill()


def installed(name):
    path = Path(os.environ.get("LOOM_LLAMA", "")) / name
    if not (os.environ.get("LOOM_LLAMA") and path.exists()):
        pytest.skip(f'needs {name}: export LOOM_LLAMA="$(.ci/llama-setup)"')
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until_healthy(process, url, log):
    give_up = time.monotonic() + STARTUP_SECONDS
    while process.poll() is None and time.monotonic() < give_up:
        with suppress(httpx.TransportError):
            if httpx.get(url).is_success:
                return
        time.sleep(0.2)
    pytest.fail(f"The server did not start:\n{log.read_text(errors='replace')}")
