import asyncio
import time
from dataclasses import replace

import pytest

from loom_pipeline.errors import InputError, ProviderUnusable
from loom_pipeline.providers import deadline
from loom_pipeline.providers.budget_file import BudgetFile
from loom_pipeline.providers.connection import open_model
from loom_pipeline.providers.protocol import Message
from tests.model_server import Fault
from tests.model_server.client import ask, choice_for
from tests.providers.calls import HELLO, send

SHORT = replace(HELLO, max_tokens=10)


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    monkeypatch.setattr(deadline, "SHORTEST_SECONDS", 0.5)


def test_blank_lines_do_not_hide_a_hang(model_server, monkeypatch):
    monkeypatch.setenv("LOOM_TIMEOUT", "0.4")
    model_server.script(Fault(hang=True, keep_alive=True), Fault(delay=0.06, keep_alive=True))
    assert send(model_server).usage.calls == 2


def test_a_hang_is_judged_by_what_the_whole_run_has_seen(model_server, budget):
    send(model_server, SHORT, budget=budget)
    model_server.script(Fault(hang=True))
    assert send(model_server, SHORT, budget=budget).usage.calls == 2


def test_a_hang_is_given_up_while_other_requests_keep_succeeding(model_server):
    stuck = replace(SHORT, messages=(Message("user", "stuck"),))
    hangs = [Fault(hang=True)]
    model_server.latency = 0.03
    model_server.intercept = lambda prompt, text: (
        hangs.pop() if hangs and prompt.user_text == "stuck" else None
    )

    async def beside_steady_work(model):
        hung = asyncio.create_task(model.complete(stuck))
        async with asyncio.timeout(30):
            while not hung.done():
                await model.complete(SHORT)
        return hung.result()

    assert ask(model_server, beside_steady_work).usage.calls == 2


def test_a_queue_shared_with_other_connections_trips_no_deadline(model_server, budget):
    """One request at a time, 0.1 s each: the last waits three times as long as a hang would be given."""
    free_at = 0.0

    def queue(prompt, text):
        nonlocal free_at
        free_at = max(free_at, time.monotonic()) + 0.1
        return Fault(delay=free_at - time.monotonic())

    async def story():
        async with open_model(choice_for(model_server), budget) as model:
            await model.complete(SHORT)

    async def stories():
        await asyncio.gather(*(story() for _ in range(15)))

    model_server.intercept = queue
    asyncio.run(stories())
    assert model_server.stats.calls == 15


def test_each_timeout_doubles_the_deadline(model_server, budget):
    send(model_server, SHORT, budget=budget)
    with BudgetFile(budget.path).editing() as state:
        for server in state.servers.values():
            server.slowest_seconds = 0
    model_server.latency = 1.5
    assert 2 <= send(model_server, SHORT, budget=budget).usage.calls <= 4


def test_a_long_wait_for_the_first_reply_is_explained(model_server, caplog):
    send(model_server)
    assert not caplog.messages
    model_server.script(Fault(delay=1))
    assert send(model_server).usage.calls == 1
    (notice,) = caplog.messages
    assert "waits 10 minutes" in notice and "LOOM_TIMEOUT" in notice


def test_a_server_that_never_answers_is_given_up(model_server, monkeypatch):
    monkeypatch.setenv("LOOM_TIMEOUT", "0.1")
    model_server.intercept = lambda prompt, text: Fault(hang=True)
    with pytest.raises(ProviderUnusable, match="LOOM_TIMEOUT"):
        send(model_server)


@pytest.mark.parametrize("typed", ["soon", "0", "nan"])
def test_a_bad_timeout_is_refused(model_server, monkeypatch, typed):
    monkeypatch.setenv("LOOM_TIMEOUT", typed)
    with pytest.raises(InputError, match="LOOM_TIMEOUT"):
        send(model_server)
