import asyncio
import time

import pytest

from loom_pipeline.errors import ProviderUnusable
from loom_pipeline.providers.budget_file import BudgetFile
from loom_pipeline.providers.protocol import Reply
from loom_pipeline.providers.server_state import Throttle
from tests.model_server import Fault, ModelServer
from tests.model_server.behaviours import RateLimit
from tests.model_server.client import ask, choice_for
from tests.providers.calls import HELLO, send, send_many

pytestmark = pytest.mark.usefixtures("vendor_keys")


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setenv("LOOM_OUTAGE_TIMEOUT", "60")


@pytest.mark.parametrize("refills", [False, True])
@pytest.mark.parametrize("says_when", [False, True])
def test_a_rate_limit_costs_fewer_refusals_than_replies(model_server, patient, refills, says_when):
    model_server.intercept = limit = RateLimit(20, 0.5, refills=refills, says_when=says_when)
    assert all(isinstance(each, Reply) for each in send_many(model_server, 60))
    assert limit.refusals < limit.replies == 60


@pytest.mark.parametrize("refills", [False, True])
@pytest.mark.parametrize("says_when", [False, True])
def test_twenty_requests_a_minute_on_a_simulated_clock(refills, says_when):
    limit, throttle, now = RateLimit(20, 60, refills=refills), Throttle(), 1000.0
    while limit.replies < 300:
        throttle.last_start = started = now = now + max(throttle.seconds_to_wait(now), 0)
        now += 0.01
        if wait := limit.wait(started):
            limit.refusals += 1
            throttle.slow_down(started, now, 1, wait * says_when, longest_pause=20)
        else:
            limit.replies += 1
            throttle.speed_up(started)
    assert limit.refusals < 0.7 * limit.replies
    assert now - 1000 < 1.3 * 300 / 20 * 60


def test_a_rate_limit_lowers_the_concurrency_and_replies_raise_it(model_server, budget, patient):
    model_server.script(Fault(429))
    send(model_server, budget=budget)
    model_server.latency = 0.05
    send_many(model_server, 3, budget=budget)
    assert model_server.stats.peak_in_flight == 1
    send_many(model_server, 30, budget=budget)
    (server,) = BudgetFile(budget.path).read().servers.values()
    assert 1 < model_server.stats.peak_in_flight <= server.throttle.concurrency == 9.5


def test_a_rate_limit_that_never_lifts_stops_the_run(model_server, monkeypatch):
    monkeypatch.setenv("LOOM_OUTAGE_TIMEOUT", "0.3")
    model_server.intercept = lambda prompt, text: Fault(429)
    assert all("rate limits" in str(each) for each in send_many(model_server, 3))


def test_a_restart_is_survived(budget, monkeypatch):
    monkeypatch.setenv("LOOM_OUTAGE_TIMEOUT", "10")
    server = ModelServer()
    with server.in_background():
        send(server, budget=budget)

    async def across_the_restart(model):
        calls = asyncio.gather(*(model.complete(HELLO) for _ in range(3)))
        await asyncio.sleep(2.5)
        listener = await server.listen(server.port)
        try:
            return await calls
        finally:
            listener.close()

    assert [reply.usage.calls for reply in ask(server, across_the_restart, budget=budget)] == [1] * 3


@pytest.mark.parametrize("fault", [Fault(503), Fault(502), Fault(drop=True)])
def test_an_outage_uses_up_no_attempts(model_server, budget, no_backoff, patient, fault):
    model_server.script(None, *[fault] * 30)
    send(model_server, budget=budget)
    assert send(model_server, budget=budget).usage.calls == 31


def test_a_server_that_stays_away_stops_the_run(budget, monkeypatch):
    monkeypatch.setenv("LOOM_OUTAGE_TIMEOUT", "0.3")
    with ModelServer().in_background() as server:
        send(server, budget=budget)
    with pytest.raises(ProviderUnusable, match="LOOM_OUTAGE_TIMEOUT"):
        send(server, budget=budget)


def test_a_gateway_on_this_machine_gets_the_waits_of_a_remote_server(model_server, patient):
    model_server.script(*[Fault(500)] * 4)
    started = time.monotonic()
    send(model_server, choice=choice_for(model_server, provider="openai", model=None))
    assert time.monotonic() - started > 1.4
