"""A real Ollama server with the tiny model of `llama.py`, and a context of 512 tokens."""

import os
import signal
import subprocess

import pytest

from tests.system.llama import LlamaServer, free_port, installed, wait_until_healthy

CONTEXT_TOKENS = 512
MODELFILE = '''FROM {weights}
TEMPLATE """{{{{ range .Messages }}}}<|im_start|>{{{{ .Role }}}}
{{{{ .Content }}}}<|im_end|>
{{{{ end }}}}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
'''


@pytest.fixture(scope="module")
def ollama_server(tmp_path_factory):
    program, home, port = installed("ollama/bin/ollama"), tmp_path_factory.mktemp("ollama"), free_port()
    server = LlamaServer(f"http://127.0.0.1:{port}/v1")
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "OLLAMA_HOST": f"127.0.0.1:{port}",
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_CONTEXT_LENGTH": str(CONTEXT_TOKENS),
    }
    (home / "Modelfile").write_text(MODELFILE.format(weights=installed("model.gguf")))
    log = home / "server.log"
    with (
        log.open("wb") as output,
        subprocess.Popen(
            [program, "serve"], env=environment, stdout=output, stderr=output, start_new_session=True
        ) as process,
    ):
        try:
            wait_until_healthy(process, f"http://127.0.0.1:{port}/api/version", log)
            create = [program, "create", server.model, "-f", home / "Modelfile"]
            subprocess.run(create, env=environment, check=True, capture_output=True)
            yield server
        finally:
            # The model runs in a child process.
            os.killpg(process.pid, signal.SIGKILL)
