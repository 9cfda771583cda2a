import time

import pytest

from loom_pipeline.cli import progress
from loom_pipeline.providers.budget import Budget
from tests.providers.calls import send_many


@pytest.fixture
def logged(model_server, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0.02)

    def run(sessions, calls):
        budget = Budget.create(tmp_path / "budget", max_cost=1, concurrency=1)
        with progress.showing_progress("sessions", sessions, lambda: 0, budget):
            send_many(model_server, calls, budget=budget)
            time.sleep(0.5)
        spent = budget.spent()
        return capsys.readouterr().err.splitlines(), spent.input_tokens + spent.output_tokens

    return run


def test_a_log_gets_a_line_only_when_there_is_news(logged):
    assert logged(sessions=3, calls=0)[0] == ["0/3 sessions, 0 tokens, $0.0000"]


def test_a_run_that_pays_only_for_questions_logs_its_spending(logged):
    lines, tokens = logged(sessions=0, calls=1)
    assert lines == [f"{tokens} tokens, $0.0000"]


def test_a_run_with_nothing_to_do_logs_nothing(logged):
    assert logged(sessions=0, calls=0)[0] == []
