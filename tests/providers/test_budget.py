import asyncio
import itertools
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from loom_pipeline.errors import BudgetReached, InputError, LoomError
from loom_pipeline.providers.budget import Budget, Quote
from loom_pipeline.providers.budget_file import BudgetFile
from loom_pipeline.providers.choice import replay_choice
from loom_pipeline.providers.connection import open_model
from loom_pipeline.providers.protocol import Message, Reply, Usage
from tests.model_server import Fault
from tests.model_server.client import ask, choice_for
from tests.providers.calls import HELLO, send, send_many

# Only output costs, so HELLO's worst case is exactly one cent.
CENT_A_CALL = (0, 50)
CHECKOUT = Path(__file__).parents[2]
SPENDER = """
import sys, types
from loom_pipeline.providers.budget import Budget
from tests.model_server.client import choice_for
from tests.providers.calls import send_many
server = types.SimpleNamespace(url=sys.argv[1])
send_many(server, 30, choice=choice_for(server, price=(0, 50)), budget=Budget(sys.argv[2]))
"""


def spender(server, budget):
    return subprocess.Popen([sys.executable, "-c", SPENDER, server.url, budget.path], cwd=CHECKOUT)


def wait_for(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def test_the_cap_and_the_request_limit_hold_across_processes(model_server, tmp_path):
    budget = Budget.create(tmp_path / "budget", max_cost=0.405, concurrency=4)
    model_server.latency = 0.05
    model_server.intercept = lambda prompt, text: "word " * 400
    assert [process.wait() for process in [spender(model_server, budget) for _ in range(3)]] == [0] * 3
    assert (model_server.stats.calls, model_server.stats.peak_in_flight) == (40, 4)
    assert budget.spent().cost_usd == pytest.approx(0.40)


def test_a_killed_process_frees_its_slots_and_is_charged_its_worst_case(model_server, tmp_path):
    budget = Budget.create(tmp_path / "budget", max_cost=1, concurrency=2)
    model_server.script(Fault(hang=True), Fault(hang=True))
    with spender(model_server, budget) as process:
        try:
            wait_for(lambda: model_server.stats.in_flight == 2)
        finally:
            process.kill()
    send(model_server, choice=choice_for(model_server), budget=budget)
    assert (budget.spent().calls, budget.spent().cost_usd) == (3, 0.02)


def test_a_reservation_waits_for_calls_in_flight_and_the_run_stops_only_at_the_cap(model_server, tmp_path):
    budget = Budget.create(tmp_path / "budget", max_cost=0.0252, concurrency=32)
    model_server.intercept = lambda prompt, text: "four" * 20
    outcomes = send_many(model_server, 30, choice=choice_for(model_server, price=CENT_A_CALL), budget=budget)
    assert [type(each) for each in outcomes] == [Reply] * 16 + [BudgetReached] * 14
    assert "--max-cost" in str(outcomes[-1]) and outcomes[-1].exit_code == 3
    assert budget.spent().cost_usd == pytest.approx(0.016)


@pytest.mark.parametrize(
    ("fault", "cost"),
    [(Fault(drop=True), 0.01), (Fault(no_usage=True, blank=True), 0.01), (Fault(status=500), 0)],
)
def test_an_unknown_cost_counts_at_its_worst_and_an_error_as_free(model_server, fault, cost):
    model_server.script(fault, "four")
    reply = send(model_server, choice=choice_for(model_server, price=CENT_A_CALL))
    assert reply.usage.cost_usd == pytest.approx(cost + 0.00005)


@pytest.mark.parametrize(("price", "notices"), [(CENT_A_CALL, 1), (None, 0)])
def test_a_paid_reply_without_token_counts_gets_a_notice(model_server, caplog, price, notices):
    model_server.script("four", Fault(no_usage=True))
    send_many(model_server, 2, choice=choice_for(model_server, price=price))
    assert caplog.text.count("counts at its worst case") == notices


def test_the_worst_case_covers_a_token_for_every_byte_of_chinese(model_server):
    model_server.script(Fault(no_usage=True))
    request = replace(HELLO, messages=(Message("user", "龘" * 10_000),))
    assert send(model_server, request, choice=choice_for(model_server, price=(1, 0))).usage.cost_usd > 0.03


def test_a_server_that_adds_to_the_prompt_raises_later_reservations(model_server, tmp_path):
    budget = Budget.create(tmp_path / "budget", max_cost=0.25, concurrency=1)
    usage = {"prompt_tokens": 100_000, "completion_tokens": 1}
    heavy = Fault(body={"choices": [{"message": {"content": "Hi."}}], "usage": usage})
    model_server.intercept = lambda prompt, text: heavy
    send_many(model_server, 5, choice=choice_for(model_server, price=(1, 0)), budget=budget)
    assert budget.spent().cost_usd == pytest.approx(0.2)


@pytest.mark.parametrize(("memory", "growth"), [(20_000, 0), (0, 300)])
def test_the_cap_holds_when_many_stories_meet_an_agent_with_memory(model_server, tmp_path, memory, growth):
    budget = Budget.create(tmp_path / "budget", max_cost=0.05, concurrency=32)
    agent = replay_choice(model_server.url, "agent", (1, 10))
    sizes = itertools.count(memory + 10, growth)

    def remembering(prompt, text):
        usage = {"prompt_tokens": next(sizes), "completion_tokens": 1}
        return Fault(delay=0.03, body={"choices": [{"message": {"content": "Hi."}}], "usage": usage})

    async def story():
        async with open_model(agent, budget) as model:
            with pytest.raises(BudgetReached):
                while True:
                    await model.complete(HELLO)

    async def stories():
        await asyncio.gather(*(story() for _ in range(6)))

    model_server.intercept = remembering
    asyncio.run(stories())
    assert 0.035 < budget.spent().cost_usd <= 0.05


def test_the_default_cap_lets_32_deepseek_sessions_fly_at_once(model_server, budget, vendor_keys):
    model_server.latency = 1
    session = replace(HELLO, system="word " * 4000, max_tokens=8192)
    choice = choice_for(model_server, provider="deepseek", model=None)
    send_many(model_server, 32, session, choice=choice, budget=budget)
    assert model_server.stats.peak_in_flight == 32


def test_a_cap_of_zero_allows_a_free_model_and_no_other(model_server, tmp_path):
    budget = Budget.create(tmp_path / "budget", max_cost=0, concurrency=1)
    send(model_server, budget=budget)
    with pytest.raises(BudgetReached):
        send(model_server, choice=choice_for(model_server, price=CENT_A_CALL), budget=budget)
    assert model_server.stats.calls == 1


def test_cancelled_calls_settle_even_after_their_connection_closed(model_server, tmp_path):
    budget = Budget.create(tmp_path / "budget", max_cost=1, concurrency=2)
    model_server.intercept = lambda prompt, text: Fault(hang=True)

    async def abandon(model):
        calls = asyncio.gather(*(model.complete(HELLO) for _ in range(5)), return_exceptions=True)
        await asyncio.to_thread(wait_for, lambda: model_server.stats.in_flight == 2)
        return calls

    ask(model_server, abandon, choice=choice_for(model_server, price=CENT_A_CALL), budget=budget)
    assert BudgetFile(budget.path).read().holdings == {}
    assert budget.spent() == Usage(calls=2, cost_usd=0.02)


def test_a_wide_story_does_not_starve_a_narrow_one(tmp_path):
    budget = Budget.create(tmp_path / "budget", max_cost=1, concurrency=4)
    finished = []

    async def call(account, name):
        async with account.reserve(Quote()):
            await asyncio.sleep(0.02)
        finished.append(name)

    async def race():
        with budget.open_account("server") as wide, budget.open_account("server") as narrow:
            await asyncio.gather(*(call(wide, "wide") for _ in range(60)), call(narrow, "narrow"))

    asyncio.run(race())
    assert finished.index("narrow") < 20


@pytest.mark.parametrize(("max_cost", "concurrency"), [(-1, 1), (float("nan"), 1), (float("inf"), 1), (1, 0)])
def test_senseless_limits_are_refused(tmp_path, max_cost, concurrency):
    with pytest.raises(InputError):
        Budget.create(tmp_path / "budget", max_cost, concurrency)


def test_no_call_is_made_on_a_damaged_budget(model_server, budget):
    budget.path.write_text("{")
    with pytest.raises(LoomError, match="damaged"):
        send(model_server, budget=budget)
    assert model_server.stats.calls == 0
