import pytest

from loom_pipeline.providers import connection
from loom_pipeline.providers.budget import Budget


@pytest.fixture
def budget(tmp_path):
    return Budget.create(tmp_path / "run" / "budget", max_cost=1.0, concurrency=32)


@pytest.fixture
def vendor_keys(monkeypatch):
    for vendor in ("DEEPSEEK", "OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{vendor}_API_KEY", f"sk-{vendor.lower()}-0123456789")


@pytest.fixture
def no_backoff(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_WAIT_SECONDS", 0)
