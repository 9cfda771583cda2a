import asyncio
import json
from dataclasses import replace

import pytest

from loom_pipeline.errors import BudgetReached, ProviderError
from loom_pipeline.evaluation.calls import Models
from loom_pipeline.providers.budget import FIRST_CALLS, Budget
from loom_pipeline.providers.choice import replay_choice
from loom_pipeline.providers.prices import estimate_cost
from loom_pipeline.providers.protocol import Reply, Usage
from loom_pipeline.providers.reply_cache import KIND, CachedModel
from loom_pipeline.storage import RecordStore
from tests.model_server import Fault
from tests.model_server.behaviours import Thinker, error
from tests.model_server.client import ask, choice_for
from tests.providers.calls import HELLO, WANTS_JSON, send, send_many

pytestmark = pytest.mark.usefixtures("vendor_keys", "no_backoff")
TURN = replace(HELLO, max_tokens=1024, verbatim=True)
WORD = json.dumps({"word": "hello"})
ASKING = ("reasoning_effort", "thinking", "output_config")


@pytest.mark.parametrize(
    ("provider", "level", "asked"),
    [
        ("openai", None, {"reasoning_effort": "none"}),
        ("compatible", "medium", {"reasoning_effort": "medium"}),
        ("anthropic", None, {"output_config": {"effort": "low"}}),
        ("anthropic", "high", {"output_config": {"effort": "high"}}),
        ("deepseek", "low", {"thinking": {"type": "enabled"}, "reasoning_effort": "low"}),
    ],
)
def test_each_vendor_is_asked_for_the_level_in_its_own_way(model_server, provider, level, asked):
    send(model_server, choice=choice_for(model_server, provider=provider, reasoning=level, price=(0, 0)))
    (sent,) = model_server.requests
    assert {name: sent.body[name] for name in ASKING if name in sent.body} == asked
    assert sent.max_tokens == (200 + 8192 if level else 200)


def test_an_agent_is_left_to_think_as_it_was_set_up(model_server):
    send(model_server, TURN, choice=replay_choice(model_server.url, "agent"))
    assert not set(ASKING) & set(model_server.requests[0].body)


@pytest.mark.parametrize(
    ("refused", "complaint", "efforts"),
    [
        ({"none"}, "'reasoning_effort' does not support 'none' with this model.", ["none", "low", "low"]),
        ({"none", "low"}, '"smol" does not support thinking', ["none", "low", None, None]),
        ({"none", "low"}, "Request contains an invalid argument.", ["none", "low", None, None]),
    ],
)
def test_a_refused_level_is_given_up_once_for_the_run(model_server, budget, refused, complaint, efforts):
    model_server.intercept = lambda prompt, text: (
        error(400, complaint) if prompt.body.get("reasoning_effort") in refused else None
    )
    for _ in range(2):
        send(model_server, budget=budget)
    assert [prompt.body.get("reasoning_effort") for prompt in model_server.requests] == efforts


def test_anthropic_keeps_the_schema_when_it_refuses_the_effort(model_server, caplog):
    model_server.script(error(400, "output_config.effort: This model does not support the effort parameter."))
    choice = choice_for(model_server, provider="anthropic", model=None, reasoning="high")
    send(model_server, WANTS_JSON, choice=choice)
    assert list(model_server.requests[1].body["output_config"]) == ["format"]
    assert "does not take --reasoning high" in caplog.text


@pytest.mark.parametrize(
    ("provider", "style"), [*(("compatible", style) for style in Thinker.STYLES), ("anthropic", "hidden")]
)
@pytest.mark.parametrize("request_", [HELLO, WANTS_JSON], ids=["text", "json"])
def test_the_allowance_is_learned_once_for_the_run(model_server, budget, provider, style, request_):
    model_server.intercept = thinker = Thinker(4000, style)
    choice = choice_for(model_server, provider=provider, price=(0.1, 0.5))
    replies = send_many(model_server, 20, request_, choice=choice, budget=budget)
    # Plain text without an opening tag shows that it was thoughts only once it ends.
    assert thinker.cut <= FIRST_CALLS * (2 if style == "closing" and not request_.schema else 1)
    thinker.cut = 0
    replies.append(send(model_server, request_, choice=choice, budget=budget))
    assert thinker.cut == 0
    assert all(reply.text and "Hmm" not in reply.text and "think>" not in reply.text for reply in replies)
    assert sum((reply.usage for reply in replies), Usage()) == budget.spent()


@pytest.mark.parametrize("style", Thinker.STYLES)
def test_a_thinking_agent_gets_room_to_speak_and_its_thoughts_stay_out_of_the_turn(model_server, style):
    model_server.intercept = Thinker(1024, style)
    reply = send(model_server, TURN, choice=replay_choice(model_server.url, "agent"))
    assert reply.text.endswith(("?", ".")) and "Hmm" not in reply.text
    assert ("Hmm" in reply.reasoning) == (style not in ("counted", "hidden"))


@pytest.mark.parametrize("request_", [HELLO, TURN])
def test_thoughts_without_end_fail_the_request_and_are_counted(model_server, budget, tmp_path, request_):
    model_server.intercept = Thinker(10**6)

    async def fail(model):
        cached = CachedModel(model, RecordStore(tmp_path))
        with pytest.raises(ProviderError, match="thought until its limit"):
            await cached.complete(request_)
        return cached.usage

    usage = ask(model_server, fail, choice=choice_for(model_server, price=(1, 1)), budget=budget)
    assert usage == budget.spent() and usage.calls == 4 and usage.cost_usd > 0.05


def test_an_evaluations_judge_starts_with_the_allowance_that_its_reader_learned(model_server, tmp_path):
    model_server.intercept = thinker = Thinker(4000)
    models = Models(choice_for(model_server), max_cost=1, concurrency=1, out=tmp_path)
    for request in (HELLO, WANTS_JSON):
        with models.calling(1) as caller:
            assert caller.map([request], lambda model, each: model.complete(each))[0].text
    assert thinker.cut == 1


def test_the_allowance_shrinks_to_what_the_context_takes(model_server):
    thinker = Thinker(1000)
    too_long = error(400, "This model's maximum context length is 4096 tokens.")
    model_server.intercept = lambda prompt, text: (
        too_long if prompt.max_tokens > 4000 else thinker(prompt, text)
    )
    assert send(model_server).text and thinker.cut == 1


def test_the_cap_holds_over_thoughts_and_is_used_up_first(model_server, tmp_path):
    budget = Budget.create(tmp_path / "budget", max_cost=0.05, concurrency=32)
    model_server.intercept = Thinker(4000)
    outcomes = send_many(model_server, 20, choice=choice_for(model_server, price=(0, 1)), budget=budget)
    assert {type(each) for each in outcomes} == {Reply, BudgetReached}
    assert 0.045 < budget.spent().cost_usd <= 0.05


@pytest.mark.parametrize("word", [WORD, f"```json\n{WORD}\n```", '{"word": "hello",}'])
def test_json_that_was_filed_under_reasoning_is_the_reply(model_server, word):
    model_server.script(Fault(message={"content": "", "reasoning_content": word}))
    reply = send(model_server, WANTS_JSON)
    assert (reply.text, reply.reasoning, reply.usage.calls) == (word, "", 1)


@pytest.mark.parametrize(
    "message", [{"content": f"<think>{WORD}</think>"}, {"content": "", "reasoning_content": f"Maybe {WORD}"}]
)
def test_a_draft_among_thoughts_is_no_reply(model_server, message):
    model_server.script(Fault(message=message), '{"word": "final"}')
    assert "final" in send(model_server, WANTS_JSON).text


def test_a_slow_first_reply_holds_back_no_request_for_json_and_wastes_no_more(model_server):
    thinker = Thinker(4000)

    def only_once_all_have_come(prompt, text):
        is_last = len(model_server.requests) >= 12
        return thinker(prompt, text) if is_last else Fault(hang=True)

    async def ask_all(model):
        calls = [asyncio.create_task(model.complete(WANTS_JSON)) for _ in range(12)]
        done, waiting = await asyncio.wait(calls, timeout=30, return_when=asyncio.FIRST_COMPLETED)
        for call in waiting:
            call.cancel()
        await asyncio.wait(waiting)
        return [call.result() for call in done]

    model_server.intercept = only_once_all_have_come
    assert len(ask(model_server, ask_all)) == 1
    assert sum(prompt.max_tokens < thinker.tokens for prompt in model_server.requests) == FIRST_CALLS


def test_a_reply_that_the_first_release_cached_is_found_and_loses_its_thoughts(tmp_path):
    store = RecordStore(tmp_path)
    store.put(KIND, "66e98fe7958d47bd22cff1c7", Reply(text="Porto?</think>Braga", usage=Usage(calls=1)))
    assert asyncio.run(CachedModel(None, store, "scope").complete(HELLO)).text == "Braga"


def test_a_level_has_its_own_cached_replies_and_its_own_estimate(model_server):
    off, high = (choice_for(model_server, price=(1, 1), reasoning=level) for level in (None, "high"))
    assert off.cache_scope != high.cache_scope
    assert [estimate_cost(choice, 1000, 1000, calls=10) for choice in (off, high)] == [0.002, 0.042]
