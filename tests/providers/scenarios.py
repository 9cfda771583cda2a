"""Whole stories against a difficult stand-in, in real time: python -m tests.providers.scenarios [NAME]"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.model_server import ModelServer
from tests.model_server.behaviours import RateLimit, Thinker

STORY = Path(__file__).parents[2] / "stories" / "example"
FORTY_SESSIONS = ("--filler", "32")


@contextmanager
def generating(server, *flags):
    """Yields a function that waits for the command, and describes how it ended."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "loom_pipeline", "generate", "--story", STORY, *server.flags, *flags]
        environment = os.environ | {"DAGSTER_HOME": f"{folder}/home"}
        started = time.monotonic()
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as process:

            def wait():
                printed = process.communicate()[0]
                return f"exit {process.returncode} after {time.monotonic() - started:.0f} s\n{printed}"

            yield wait


def thinking():
    with ModelServer().in_background() as server:
        server.intercept = thinker = Thinker(4000, "hidden")
        with generating(server, "--price", "1,5", "--window", "8") as wait:
            ended = wait()
    return f"{thinker.cut} of {server.stats.calls} replies discarded; {ended}"


def rate_limit(*flags, **kind):
    with ModelServer().in_background() as server:
        server.intercept = limit = RateLimit(20, 60, **kind)
        with generating(server, *FORTY_SESSIONS, *flags) as wait:
            ended = wait()
    return f"{limit.refusals} refusals for {limit.replies} replies; {ended}"


def restart():
    server = ModelServer(latency=0.5)
    with ExitStack() as command:
        with server.in_background():
            wait = command.enter_context(generating(server))
            while server.stats.calls < 5:
                time.sleep(0.1)
        time.sleep(120)
        with server.in_background():
            return wait()


SCENARIOS = {
    "thinking": thinking,
    "sliding-window": rate_limit,
    "all-at-once": lambda: rate_limit("--window", "40"),
    "retry-after": lambda: rate_limit(says_when=True),
    "token-bucket": lambda: rate_limit(refills=True),
    "restart": restart,
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(SCENARIOS)
    with ThreadPoolExecutor(len(names)) as pool:
        for name, result in zip(names, pool.map(lambda name: SCENARIOS[name](), names), strict=True):
            print(f"{name}: {result}", flush=True)
