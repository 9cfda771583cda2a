import asyncio
import socket
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from loom_pipeline.errors import PeakHoursBegan, ProviderError, ProviderUnusable
from loom_pipeline.hashing import seeded_random
from loom_pipeline.providers.failures import Rejection
from loom_pipeline.providers.protocol import Reply, RequestFailed
from tests.model_server import PASSING_FAULTS, Fault
from tests.model_server.client import ask, choice_for
from tests.providers.calls import HELLO, WANTS_JSON, send, send_many

pytestmark = pytest.mark.usefixtures("vendor_keys", "no_backoff")
WORD = '{"word": "hello"}'


def error(status, **fields):
    return Fault(status=status, body={"error": fields})


@pytest.mark.parametrize(
    ("provider", "fault"),
    [
        *(("compatible", Fault(status=status)) for status in (408, 409, 429, 500, 503)),
        ("compatible", Fault(drop=True)),
        ("compatible", Fault(blank=True)),
        ("compatible", Fault(message={"content": None})),
        ("compatible", Fault(truncated=True)),
        ("compatible", '```json\n{"word": "hel'),
        ("compatible", Fault(body='{"choices": [{"mess')),
        ("compatible", Fault(body={"choices": []})),
        ("compatible", Fault(body=[1])),
        ("compatible", error(200, code=502, message="Upstream failed")),
        ("compatible", error(402, code="in_flight_budget_exhausted")),
        ("deepseek", Fault(body="", keep_alive=True, delay=0.01)),
        ("deepseek", Fault(finish_reason="insufficient_system_resource")),
        ("deepseek", Fault(finish_reason="aborted")),
        ("anthropic", Fault(status=529)),
        ("anthropic", Fault(truncated=True)),
        ("anthropic", Fault(finish_reason="schema_enforcement_failed")),
    ],
)
def test_a_passing_fault_is_retried_and_counted(model_server, budget, provider, fault):
    model_server.script(fault, WORD)
    reply = send(model_server, WANTS_JSON, choice=choice_for(model_server, provider=provider), budget=budget)
    assert (reply.text, reply.usage.calls) == (WORD, 2)
    assert budget.spent() == reply.usage


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (Fault(status=401), "Check LOOM_API_KEY"),
        (error(200, code=401), "Check LOOM_API_KEY"),
        (Fault(status=402), "Top it up"),
        (error(429, type="insufficient_quota", code="anything"), "Top it up"),
        (error(429, details={"error_code": "enforced_spend_limit_reached"}), "Top it up"),
        (Fault(status=404), "model's name"),
        (error(400, message="Model Not Exist"), "model's name"),
        (Fault(status=307, headers={"location": "/v1/messages"}), "final URL"),
        (Fault(body="<!doctype html>"), "web page"),
        (Fault(status=429, headers={"retry-after": "7200"}), "120 minutes"),
    ],
)
def test_a_lasting_fault_stops_every_call_at_once(model_server, tmp_path, budget, fault, remedy):
    model_server.intercept = lambda prompt, text: fault
    outcomes = send_many(model_server, 5, budget=budget.create(tmp_path / "one", 1, concurrency=1))
    assert all(isinstance(each, ProviderUnusable) and remedy in str(each) for each in outcomes)
    assert model_server.stats.calls == 1


@pytest.mark.parametrize(
    "fault",
    [
        Fault(status=400),
        Fault(status=422),
        error(400, message="max_tokens is too large for this context size"),
        error(403, message="Input was flagged by moderation"),
        Fault(finish_reason="content_filter"),
        Fault(message={"content": None, "refusal": "I cannot."}),
    ],
)
def test_a_refused_request_is_not_retried_and_stops_no_other(model_server, fault):
    model_server.script(fault)
    assert {type(each) for each in send_many(model_server, 2)} == {RequestFailed, Reply}
    assert model_server.stats.calls == 2


def test_a_third_of_calls_spoiled_loses_no_request(model_server, budget):
    draw = seeded_random("faults")
    model_server.intercept = lambda prompt, text: (
        draw.choice(PASSING_FAULTS) if draw.random() < 1 / 3 else None
    )
    assert all(isinstance(each, Reply) for each in send_many(model_server, 40, budget=budget))
    assert budget.spent().calls == model_server.stats.calls > 48


def test_the_limit_grows_after_length_but_a_runaway_model_is_given_up(model_server):
    model_server.intercept = lambda prompt, text: Fault(
        finish_reason="length", message={"content": '{"word": "' + "and " * prompt.max_tokens}
    )
    with pytest.raises(ProviderError, match="cut short"):
        send(model_server, replace(WANTS_JSON, max_tokens=3000))
    assert [prompt.max_tokens for prompt in model_server.requests] == [3000, 6000, 8192]


def test_a_server_that_only_fails_is_given_up(model_server):
    model_server.intercept = lambda prompt, text: Fault(status=500)

    async def one_by_one(model):
        return [
            type((await asyncio.gather(model.complete(HELLO), return_exceptions=True))[0]) for _ in range(5)
        ]

    assert ask(model_server, one_by_one) == [RequestFailed] * 2 + [ProviderUnusable] * 3
    assert model_server.stats.calls == 36


def test_an_absent_server_fails_fast_and_costs_nothing(model_server, budget):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        choice = choice_for(model_server, base_url=url, price=(1, 1))
        outcomes = send_many(model_server, 10, choice=choice, budget=budget)
    assert all(
        isinstance(each, ProviderUnusable) and f"Cannot connect to {url}" in str(each) for each in outcomes
    )
    assert (budget.spent().calls, budget.spent().cost_usd) == (0, 0)


def test_retry_after_is_waited_for(model_server):
    model_server.script(Fault(status=429, headers={"Retry-After": "0.3"}))
    started = time.monotonic()
    send(model_server)
    assert time.monotonic() - started >= 0.3


def test_retry_after_is_read_in_each_form():
    def wait(headers):
        return Rejection.read(429, headers, {}, "").retry_after

    assert wait({"retry-after-ms": "250", "retry-after": "9"}) == 0.25
    assert 50 < wait({"retry-after": format_datetime(datetime.now(UTC) + timedelta(minutes=1), True)}) <= 60
    assert [wait({"retry-after": odd}) for odd in ("soon", "-4", "nan", "")] == [0] * 4


def test_a_lasting_fault_wakes_the_calls_that_wait_to_retry(model_server):
    model_server.script(Fault(status=429, headers={"retry-after": "600"}), Fault(status=402, delay=0.05))
    assert [type(each) for each in send_many(model_server, 2)] == [ProviderUnusable] * 2


def test_may_start_is_asked_before_every_attempt(model_server, budget):
    def may_start():
        if model_server.requests:
            raise PeakHoursBegan("Peak.")

    model_server.script(Fault(status=500))
    with pytest.raises(PeakHoursBegan):
        send(model_server, may_start=may_start, budget=budget)
    assert budget.spent().calls == model_server.stats.calls == 1
