"""The ways in which real servers differ, each imitated from its documentation or its source."""

import shutil
import ssl
import subprocess
from dataclasses import replace

import certifi
import pytest

from loom_pipeline.errors import BudgetReached, ProviderError, ProviderUnusable
from loom_pipeline.providers.budget import Budget
from loom_pipeline.providers.choice import ProviderFlags, advise_on_keys, choose_provider
from loom_pipeline.providers.protocol import Message
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.providers.vendors import VENDORS
from tests.model_server import Fault, ModelServer
from tests.model_server.behaviours import error
from tests.model_server.client import choice_for
from tests.providers.calls import HELLO, WANTS_JSON, send, send_many

pytestmark = pytest.mark.usefixtures("vendor_keys", "no_backoff")
WORD = '{"word": "hello"}'
NO_ROUTE = error(404, "No endpoints found that can handle the requested parameters.")


def reply_with(usage, **more):
    usage = {"completion_tokens": 1} | usage
    return Fault(body={"choices": [{"message": {"content": "Hi."}}], "usage": usage, **more})


@pytest.mark.parametrize("name", VENDORS)
def test_every_vendor_answers_and_a_key_is_all_that_a_named_one_needs(model_server, name):
    vendor = VENDORS[name]
    if vendor.needs_key:
        choice = choose_provider(ProviderFlags(provider=name))
        assert choice.listed_rates and choice.model == vendor.default_model
    choice = choice_for(model_server).model_copy(
        update={"provider": name, "model": vendor.default_model or "m"}
    )
    model_server.script(WORD)
    reply = send(model_server, WANTS_JSON, choice=choice)
    assert reply.text == WORD and (reply.usage.cost_usd > 0) == vendor.needs_key


def test_another_vendors_key_is_named_but_never_used_unasked(monkeypatch):
    monkeypatch.delenv("DEEPSEEK_API_KEY")
    assert choose_provider(ProviderFlags()).is_draft
    assert "--provider openai" in advise_on_keys()


def test_openrouter_is_sent_no_temperature_that_it_cannot_route(model_server, budget):
    model_server.intercept = lambda prompt, text: NO_ROUTE if "temperature" in prompt.body else WORD
    warm = replace(WANTS_JSON, temperature=0.9)
    assert [send(model_server, warm, budget=budget).usage.calls for _ in range(2)] == [2, 1]
    assert model_server.requests[-1].body["response_format"]["type"] == "json_schema"


def test_a_guess_that_did_not_help_is_not_kept(model_server, budget):
    model_server.intercept = lambda prompt, text: NO_ROUTE
    with pytest.raises(ProviderUnusable, match="No endpoints"):
        send(model_server, WANTS_JSON, budget=budget)
    model_server.script(WORD)
    send(model_server, WANTS_JSON, budget=budget)
    assert model_server.requests[-1].body == model_server.requests[0].body


@pytest.mark.parametrize(("model", "notices"), [("gpt-6-sol", 0), ("gpt-6-sol-2026-09-01", 0), ("alias", 1)])
def test_a_vendor_behind_a_local_gateway_is_not_free(model_server, tmp_path, caplog, model, notices):
    choice = choice_for(model_server, provider="openai", model=model)
    with pytest.raises(BudgetReached):
        send(model_server, choice=choice, budget=Budget.create(tmp_path / "budget", 0.001, 1))
    assert caplog.text.count("knows no price") == notices


@pytest.mark.parametrize(
    "fault",
    [
        error(400, "Failed to generate JSON.", code="json_validate_failed", failed_generation='{"word": "he'),
        error(400, "Failed to validate JSON.", code="json_validate_failed", failed_generation=""),
        error(400, "Could not finish the message because max_tokens or model output limit was reached."),
    ],
)
def test_an_error_that_means_a_cut_reply_raises_the_limit_and_is_paid_for(model_server, fault):
    model_server.script(fault, WORD)
    reply = send(model_server, WANTS_JSON, choice=choice_for(model_server, price=(0, 50)))
    first, second = model_server.requests
    assert second.max_tokens > first.max_tokens and reply.usage.cost_usd > 0.01
    assert second.body["response_format"] == first.body["response_format"]


def test_one_reply_off_the_schema_goes_to_the_caller_and_the_schema_stays(model_server, budget):
    missed = "Generated JSON does not match the expected schema."
    model_server.script(
        error(400, missed, code="json_validate_failed", failed_generation='{"word": 1}'), WORD
    )
    assert [send(model_server, WANTS_JSON, budget=budget).text for _ in range(2)] == ['{"word": 1}', WORD]
    assert model_server.requests[1].body["response_format"]["type"] == "json_schema"


@pytest.mark.parametrize(("tokens", "input_factor", "output_factor"), [(10_000, 1, 1), (300_000, 2, 1.5)])
def test_openai_bills_cache_writes_and_long_prompts(model_server, tokens, input_factor, output_factor):
    details = {"cached_tokens": 1000, "cache_write_tokens": 4000}
    model_server.script(reply_with({"prompt_tokens": tokens, "prompt_tokens_details": details}))
    reply = send(model_server, choice=choice_for(model_server, provider="openai", model="gpt-6-luna"))
    sent = (tokens - 5000) * 0.1 + 1000 * 0.01 + 4000 * 0.125
    assert reply.usage.cost_usd == pytest.approx((sent * input_factor + 0.5 * output_factor) / 1e6)


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (error(400, "You have reached your specified API usage limits."), "spending limit"),
        (error(422, "Over the key's budget.", type="budget_exceeded"), "spending limit"),
        (
            Fault(
                400, [{"error": {"message": "Invalid argument.", "details": [{"reason": "API_KEY_INVALID"}]}}]
            ),
            "(HTTP 400: Invalid argument.). Check LOOM_API_KEY",
        ),
        (Fault(body={"error": "Unexpected endpoint or method. (POST /chat/completions)."}), "ends in /v1"),
        (Fault(body={"error": "Unexpected endpoint or method."}), "(HTTP 200: "),
        (error(400, "The anthropic-workspace-id header is required."), "ANTHROPIC_WORKSPACE_ID"),
    ],
)
def test_a_final_error_stops_the_run_with_its_own_remedy(model_server, tmp_path, fault, remedy):
    model_server.intercept = lambda prompt, text: fault
    outcomes = send_many(model_server, 5, budget=Budget.create(tmp_path / "budget", 1, concurrency=1))
    assert all(isinstance(each, ProviderUnusable) and remedy in str(each) for each in outcomes)
    assert model_server.stats.calls == 1


def test_a_workspace_goes_to_anthropic_and_an_api_key_header_to_azure(model_server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_WORKSPACE_ID", "wrkspc_1")
    monkeypatch.setenv("LOOM_API_KEY", "azure-0123456789")
    send(model_server, choice=choice_for(model_server, provider="anthropic", model=None))
    send(model_server, choice=choice_for(model_server, base_url=f"{model_server.url}?api-version=2026-06-01"))
    send(model_server)
    assert [
        (prompt.headers.get("anthropic-workspace-id"), prompt.headers.get("api-key"))
        for prompt in model_server.requests
    ] == [("wrkspc_1", None), (None, "azure-0123456789"), (None, None)]


@pytest.mark.parametrize(
    ("fingerprint", "context", "words"),
    [("fp_ollama", 4096, 3400), ("fp_ollama", 3333, 9000), ("gateway", 4096, 9000)],
)
def test_a_prompt_that_was_cut_in_silence_fails(model_server, fingerprint, context, words):
    model_server.intercept = lambda prompt, text: reply_with(
        {"prompt_tokens": min(estimate_tokens(prompt.text), context)}, system_fingerprint=fingerprint
    )
    assert send(model_server).usage.calls == 1
    with pytest.raises(ProviderError, match=f"read {context:,} of .*OLLAMA_CONTEXT_LENGTH"):
        send(model_server, replace(HELLO, messages=(Message("user", "word " * words),)))


def test_a_prompt_that_happens_to_have_a_round_count_is_not_taken_for_cut(model_server):
    model_server.script(
        *(reply_with({"prompt_tokens": n}, system_fingerprint="fp_ollama") for n in (512, 516))
    )
    assert send(model_server).text == "Hi."


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_an_untrusted_certificate_is_named_and_the_systems_store_is_used(tmp_path, monkeypatch):
    key, certificate, store = tmp_path / "key.pem", tmp_path / "store" / "own.pem", tmp_path / "store"
    store.mkdir()
    make = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=own"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    subprocess.run(["openssl", "rehash", store], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with ModelServer(tls=tls).in_background() as server:
        with pytest.raises(ProviderUnusable, match=r"not trusted.*SSL_CERT_FILE"):
            send(server)
        # With a bundle named, httpx alone would not look in OpenSSL's folder, which is the system's store.
        monkeypatch.setenv("SSL_CERT_FILE", certifi.where())
        monkeypatch.setenv("SSL_CERT_DIR", str(store))
        assert send(server).text
