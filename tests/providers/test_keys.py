import logging
import traceback

import pytest

from loom_pipeline.cli.provider_options import ModelFlags
from loom_pipeline.errors import InputError, ProviderError
from loom_pipeline.providers.choice import ProviderFlags, choose_provider, replay_choice
from tests.model_server import Fault, ModelServer
from tests.model_server.client import ask, choice_for
from tests.providers.calls import send

KEY = "sk-7Qx/own+key-4711"


@pytest.fixture(autouse=True)
def own_key(monkeypatch, vendor_keys, no_backoff):
    monkeypatch.setenv("LOOM_API_KEY", KEY)


@pytest.mark.parametrize(
    "fault",
    [
        Fault(status=401, body={"error": {"message": f"Bad key {KEY}"}}),
        Fault(status=400, body='{"detail": "%s"}' % KEY.replace("/", "\\/")),  # noqa: UP031
        Fault(status=500, body=f"{'x' * 290} {KEY}"),
        Fault(body=f"Bearer {KEY}"),
        Fault(message={"refusal": KEY}),
    ],
)
def test_an_echoed_key_reaches_no_error_or_log(model_server, caplog, fault):
    caplog.set_level(logging.DEBUG)
    model_server.intercept = lambda prompt, text: fault
    with pytest.raises(ProviderError) as raised:
        send(model_server)
    assert "[key]" in str(raised.value)
    assert "7Qx" not in "".join(traceback.format_exception(raised.value)) + caplog.text


def test_an_echoed_key_reaches_no_reply(model_server):
    model_server.script(Fault(message={"content": KEY, "reasoning": KEY, "tool_calls": [{"arguments": KEY}]}))
    assert send(model_server).model_dump_json().count("[key]") == 3


def test_a_dummy_key_is_not_cut_out_of_ordinary_text(model_server, monkeypatch):
    monkeypatch.setenv("LOOM_API_KEY", "none")
    model_server.script("I have none.")
    assert send(model_server).text == "I have none."


@pytest.mark.parametrize(
    "url", ["me:7Qx@127.0.0.1/v1", "127.0.0.1/v1?key=7Qx", f"127.0.0.1/{KEY}/v1", "7Qx:port"]
)
def test_a_url_that_may_hold_a_secret_is_refused_unquoted(url):
    flags = ProviderFlags(provider="compatible", model="m", base_url=f"http://{url}")
    for use in (lambda: choose_provider(flags), ModelFlags(base_url=flags.base_url).provider_flags):
        with pytest.raises(InputError) as raised:
            use()
        assert "7Qx" not in str(raised.value) + repr(flags)


def test_what_is_copied_along_with_a_key_is_dropped(model_server, monkeypatch):
    monkeypatch.setenv("LOOM_API_KEY", f'\ufeff "{KEY}"\r\n')
    send(model_server)
    assert model_server.requests[0].headers["authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize("key", ["sk-7Qx\nmore", "sk-7Qx…", "sk-7Qx more"])
def test_a_mangled_key_is_named_by_position(model_server, monkeypatch, key):
    monkeypatch.setenv("LOOM_API_KEY", key)
    with pytest.raises(InputError, match=r"LOOM_API_KEY .* position 7") as raised:
        send(model_server)
    assert "7Qx" not in str(raised.value)


def test_each_server_gets_its_own_key_or_none(model_server, monkeypatch):
    agent = replay_choice(model_server.url, "agent", None)
    send(model_server, choice=agent)
    monkeypatch.setenv("LOOM_REPLAY_API_KEY", "agent-key")
    send(model_server, choice=agent)
    monkeypatch.delenv("LOOM_API_KEY")
    send(model_server)
    sent = [prompt.headers.get("authorization") for prompt in model_server.requests]
    assert sent == [None, "Bearer agent-key", None]


def test_no_key_is_needed_before_the_first_call(model_server, monkeypatch):
    async def nothing(model):
        return "done"

    monkeypatch.delenv("DEEPSEEK_API_KEY")
    choice = choice_for(model_server, provider="deepseek")
    assert ask(model_server, nothing, choice=choice) == "done"
    with pytest.raises(InputError, match="DEEPSEEK_API_KEY"):
        send(model_server, choice=choice)


def test_loopback_is_never_reached_through_a_proxy(model_server, monkeypatch):
    with ModelServer().in_background() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url.removesuffix("/v1"))
        send(model_server)
    assert model_server.stats.calls == 1
