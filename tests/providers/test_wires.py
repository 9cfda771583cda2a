import json
from dataclasses import replace
from datetime import UTC, datetime

import jsonschema
import pytest
from pydantic import BaseModel, Field

from loom_pipeline.providers import attempts
from loom_pipeline.providers.choice import ProviderFlags, choose_provider
from loom_pipeline.providers.openai_wire import OpenAiWire
from loom_pipeline.providers.options import with_options
from loom_pipeline.providers.schemas import anthropic_schema, compatible_schema, openai_schema
from tests.model_server import Fault
from tests.model_server.client import ask, choice_for
from tests.providers.calls import HELLO, WANTS_JSON, send

pytestmark = pytest.mark.usefixtures("vendor_keys")
WARM = replace(WANTS_JSON, temperature=0.9)


class Part(BaseModel):
    title: str = Field("", max_length=5000)
    pattern: str = Field(pattern=r"^\d+$")
    size: int = Field(ge=0, le=9)


class Whole(BaseModel):
    parts: list[Part] = Field(min_length=2, max_length=2)
    pair: tuple[str, int]
    best: Part = Field(description="The best part.")


class Counts(BaseModel):
    by_word: dict[str, int]


def test_deepseek_gets_json_mode_without_thinking(model_server):
    reply = send(model_server, WARM, choice=choice_for(model_server, provider="deepseek", model=None))
    (sent,) = model_server.requests
    assert sent.headers["authorization"] == "Bearer sk-deepseek-0123456789"
    assert "json" in sent.system
    assert {name: value for name, value in sent.body.items() if name != "messages"} == {
        "model": "deepseek-flash",
        "max_tokens": 200,
        "temperature": 0.9,
        "thinking": {"type": "disabled"},
        "response_format": {"type": "json_object"},
    }
    assert (reply.model, reply.system_fingerprint) == ("deepseek-flash", "stand-in")


def test_openai_gets_a_strict_schema_and_the_newer_limit(model_server):
    send(model_server, WARM, choice=choice_for(model_server, provider="openai"))
    body = model_server.requests[0].body
    assert body["max_completion_tokens"] == 200 and "max_tokens" not in body
    schema = WANTS_JSON.schema | {"required": ["word"], "additionalProperties": False}
    assert body["response_format"]["json_schema"] == {"name": "greeting", "strict": True, "schema": schema}


def test_anthropic_gets_its_own_protocol(model_server):
    blocks = [{"type": "thinking", "thinking": "Hm."}, *({"type": "text", "text": text} for text in "ab")]
    usage = {
        "input_tokens": 100,
        "cache_read_input_tokens": 200,
        "cache_creation_input_tokens": 400,
        "output_tokens": 10,
    }
    model_server.script(Fault(body={"content": blocks, "stop_reason": "end_turn", "usage": usage}))
    reply = send(model_server, WARM, choice=choice_for(model_server, provider="anthropic", price=(1, 10)))
    (sent,) = model_server.requests
    assert (sent.path, sent.headers["anthropic-version"]) == ("/v1/messages", "2026-10-21")
    assert sent.headers["authorization"] == "Bearer sk-anthropic-0123456789"
    assert set(sent.body) == {"model", "max_tokens", "messages", "system", "output_config"}
    assert sent.body["output_config"]["format"]["type"] == "json_schema"
    assert (reply.text, reply.usage.input_tokens, reply.usage.cached_tokens) == ("ab", 700, 200)
    assert reply.usage.cost_usd == pytest.approx((300 + 400 * 1.25 + 10 * 10) / 1e6)


@pytest.mark.parametrize(("hours", "share"), [((2, 2), 1), ((20, 20), 0.5), ((0, 1), 1), ((3, 4), 1)])
def test_deepseek_is_charged_by_cache_hits_and_the_hour(model_server, monkeypatch, hours, share):
    moments = [datetime(2026, 12, 8, hour, tzinfo=UTC) for hour in hours]
    monkeypatch.setattr(attempts, "datetime", type("Clock", (), {"now": lambda zone: moments.pop(0)}))
    usage = {"prompt_tokens": 3000, "prompt_cache_hit_tokens": 2000, "completion_tokens": 100}
    model_server.script(Fault(body={"choices": [{"message": {"content": "Hi."}}], "usage": usage}))
    reply = send(model_server, choice=choice_for(model_server, provider="deepseek", model=None))
    assert reply.usage.cost_usd == pytest.approx(share * (2000 * 0.006 + 1000 * 0.3 + 100 * 1.2) / 1e6)


def test_openrouter_is_told_not_to_drop_the_schema():
    flags = ProviderFlags(
        provider="compatible", model="m", base_url="https://openrouter.ai/api/v1", price=(1, 1)
    )
    options = OpenAiWire(choose_provider(flags)).options(WANTS_JSON)
    assert with_options({}, options, {})["provider"] == {"require_parameters": True}


def test_a_compatible_server_is_sent_only_what_it_turned_out_to_take(model_server):
    def picky(prompt, text):
        for option in ("max_tokens", "temperature", "response_format"):
            if option in prompt.body:
                return Fault(status=400, body={"error": {"message": f"Unsupported parameter: {option}"}})
        return None

    async def twice(model):
        return [(await model.complete(WARM)).usage.calls for _ in range(2)]

    model_server.intercept = picky
    assert ask(model_server, twice) == [5, 1]
    formats = [prompt.body.get("response_format", {}).get("type") for prompt in model_server.requests]
    assert formats[2:] == ["json_schema", "json_object", None, None]
    assert model_server.requests[-1].body["max_completion_tokens"] == 200


@pytest.mark.parametrize(
    ("adapt", "kept", "dropped"),
    [
        (openai_schema, ["minItems", "maxItems", "maximum"], ["prefixItems", "maxLength"]),
        (anthropic_schema, [], ["minItems", "maxItems", "prefixItems", "maxLength", "maximum", "d+"]),
        (compatible_schema, ["minItems", "maxItems", "prefixItems", "maximum"], ["maxLength", "d+"]),
    ],
)
def test_a_schema_is_cut_to_what_each_server_takes(adapt, kept, dropped):
    original = Whole.model_json_schema()
    schema = adapt(original)
    assert original == Whole.model_json_schema()
    assert [word for word in kept + dropped if word in json.dumps(schema)] == kept
    # Fields that share a keyword's name survive.
    assert schema["$defs"]["Part"]["required"] == ["title", "pattern", "size"]
    assert schema["properties"]["best"] == {"$ref": "#/$defs/Part"}
    part = {"title": "t", "pattern": "1", "size": 1}
    whole = {"parts": [part, part], "pair": ["a", 1], "best": part}
    jsonschema.validate(whole, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(whole | {"best": part | {"extra": 1}}, schema)


def test_free_keys_are_not_sent_as_strict(model_server):
    request = replace(HELLO, schema=Counts.model_json_schema())
    for provider in ("openai", "anthropic"):
        send(model_server, request, choice=choice_for(model_server, provider=provider))
    openai, anthropic = (prompt.body for prompt in model_server.requests)
    assert openai["response_format"]["json_schema"]["strict"] is False
    assert "format" not in anthropic["output_config"]
