from dataclasses import replace
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from loom_pipeline.errors import ProviderError, ProviderUnusable
from loom_pipeline.generation.replay import replay_session
from loom_pipeline.providers.attempts import ADDED_PROMPT_TOKENS
from loom_pipeline.providers.choice import replay_choice
from loom_pipeline.providers.protocol import Message, Reply, Request
from loom_pipeline.providers.structured import ask_json
from loom_pipeline.providers.tokens import most_tokens
from tests.generation.replay_story import PLAN, WRITTEN
from tests.model_server.client import ask, choice_for
from tests.providers.calls import send, send_many

pytestmark = pytest.mark.system
QUESTION = Request("test", "Be brief.", (Message("user", "What colour is the sky?"),), 200, temperature=0)


class Line(BaseModel):
    speaker: Literal["user", "assistant"]
    text: str = Field(max_length=20)


class Chat(BaseModel):
    lines: list[Line] = Field(min_length=2, max_length=2)
    score: int = Field(ge=1, le=5)


def test_a_schema_is_enforced(llama_server):
    chat = ask(llama_server, lambda model: ask_json(model, replace(QUESTION, max_tokens=400), Chat, reasks=0))
    assert len(chat.lines) == 2


@pytest.mark.parametrize(
    "field",
    [
        {"type": "string", "pattern": r"^\d+$"},
        {"type": "string", "pattern": "[a-z]"},
        {"type": "string", "maxLength": 5000},
        {"type": "array", "prefixItems": [{"type": "boolean"}], "items": False},
    ],
)
def test_what_the_schema_converter_refuses_is_never_sent(llama_server, field):
    schema = {"type": "object", "properties": {"answer": field}}
    reply = send(llama_server, replace(QUESTION, schema=schema, max_tokens=3, verbatim=True))
    assert reply.usage.calls == 1 and reply.text.startswith(("{", "```json"))


def test_queued_requests_are_each_sent_once_and_cache_hits_are_counted(llama_server):
    replies = send_many(llama_server, 6, replace(QUESTION, max_tokens=20, verbatim=True))
    assert all(isinstance(reply, Reply) and reply.usage.calls == 1 for reply in replies)
    assert any(0 < reply.usage.cached_tokens <= reply.usage.input_tokens for reply in replies)


def test_a_reply_cut_at_the_limit_is_asked_for_again(llama_server):
    # The schema ends the reply. Left to itself, this model may repeat a sentence for ever.
    schema = {"type": "object", "properties": {"colour": {"enum": ["blue", "grey"]}}}
    reply = send(llama_server, replace(QUESTION, schema=schema, max_tokens=2))
    assert reply.usage.calls == 2 and '"colour"' in reply.text


def test_the_worst_case_bounds_a_real_tokenizer_on_chinese(llama_server):
    text = "龘靐齉爩，今天我在湖边买了一条皮划艇。" * 10
    request = replace(QUESTION, messages=(Message("user", text),), max_tokens=1, verbatim=True)
    assert (
        len(text) < send(llama_server, request).usage.input_tokens < most_tokens(text) + ADDED_PROMPT_TOKENS
    )


def test_a_prompt_too_long_fails_that_request_alone(llama_server):
    with pytest.raises(ProviderError, match="larger context") as raised:
        send(llama_server, replace(QUESTION, system="word " * 9000))
    assert not isinstance(raised.value, ProviderUnusable)


def test_the_anthropic_protocol(llama_server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "none")
    request = replace(QUESTION, max_tokens=10, verbatim=True)
    reply = send(llama_server, request, choice=choice_for(llama_server, provider="anthropic"))
    assert reply.text and reply.usage.input_tokens > 10 and 0 < reply.usage.output_tokens <= 10


def test_replay(llama_server):
    turns = ask(
        llama_server,
        lambda agent: replay_session(agent, PLAN, PLAN.briefs[0], WRITTEN, "user-1"),
        choice=replay_choice(llama_server.url, llama_server.model, None),
    )
    assert turns[::2] == WRITTEN[::2]
    assert all(turn.agent and turn.text.strip() and "screenwriter" not in turn.text for turn in turns[1::2])
