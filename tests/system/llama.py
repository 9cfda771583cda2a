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
    if not os.environ.get("LOOM_LLAMA"):
        pytest.skip('needs llama.cpp: export LOOM_LLAMA="$(.ci/llama-setup)"')
    folder = Path(os.environ["LOOM_LLAMA"])
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [folder / "llama/bin/llama-server", "-m", folder / "model.gguf", "--host", "127.0.0.1"]
    # One thread: on a busy machine, two that contend are many times slower.
    command += ["--port", str(port), "-c", "8192", "-np", "1", "-t", "1", "--seed", "1"]
    log = tmp_path_factory.mktemp("llama") / "server.log"
    with log.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            _wait_until_healthy(process, port, log)
            yield LlamaServer(f"http://127.0.0.1:{port}/v1")
        finally:
            process.kill()


def _wait_until_healthy(process, port, log):
    give_up = time.monotonic() + STARTUP_SECONDS
    while process.poll() is None and time.monotonic() < give_up:
        with suppress(httpx.TransportError):
            if httpx.get(f"http://127.0.0.1:{port}/health").is_success:
                return
        time.sleep(0.2)
    pytest.fail(f"llama-server did not start:\n{log.read_text(errors='replace')}")
