import os

import pytest

from tests.command import Loom
from tests.model_server import ModelServer

pytest_plugins = ["tests.system.llama", "tests.system.ollama"]

# These say where test data and programs are, and shape no run.
KEPT_VARIABLES = {"LOOM_LOCOMO10", "LOOM_LLAMA"}


@pytest.fixture(autouse=True, scope="session")
def clean_environment():
    """Keep the developer's keys, settings and proxies from every test, fixture and subprocess."""
    with pytest.MonkeyPatch.context() as patch:
        for name in os.environ.keys() - KEPT_VARIABLES:
            upper = name.upper()
            if upper.startswith("LOOM_") or upper.endswith(("_API_KEY", "_PROXY")) or upper == "DAGSTER_HOME":
                patch.delenv(name)
        # A test that takes a server away should not wait five minutes for it.
        patch.setenv("LOOM_OUTAGE_TIMEOUT", "3")
        yield


@pytest.fixture(autouse=True)
def restored_environment():
    """Undo what a test exports, as a command does when it reads `.env`."""
    before = os.environ.copy()
    yield
    for name in os.environ.keys() - before.keys():
        del os.environ[name]
    os.environ.update(before)


@pytest.fixture
def model_server():
    with ModelServer().in_background() as server:
        yield server


@pytest.fixture
def loom(tmp_path):
    return Loom(tmp_path)
