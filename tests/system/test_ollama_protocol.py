from dataclasses import replace
from typing import Literal

import pytest
from pydantic import BaseModel

from loom_pipeline.errors import ProviderError
from loom_pipeline.providers.protocol import Message, Request
from loom_pipeline.providers.structured import ask_json
from tests.model_server.client import ask, choice_for
from tests.providers.calls import send
from tests.system.ollama import CONTEXT_TOKENS

pytestmark = pytest.mark.system
QUESTION = Request("test", "Be brief.", (Message("user", "What colour is the sky?"),), 3, verbatim=True)
TOO_LONG = Message("user", "word " * (CONTEXT_TOKENS + 50))


class Sky(BaseModel):
    colour: Literal["blue", "grey"]


def test_a_schema_is_enforced(ollama_server):
    request = replace(QUESTION, max_tokens=60, temperature=0, verbatim=False)
    sky = ask(
        ollama_server, lambda model: ask_json(model, request, Sky, reasks=0), choice=choice(ollama_server)
    )
    assert sky.colour in ("blue", "grey")


def test_the_limit_holds_and_the_least_reasoning_is_taken(ollama_server):
    usage = send(ollama_server, QUESTION, choice=choice(ollama_server)).usage
    assert usage.calls == 1 and 0 < usage.output_tokens <= 3


def test_a_model_that_cannot_think_is_asked_again_without_a_level(ollama_server, caplog):
    schema = Sky.model_json_schema()
    request = replace(QUESTION, schema=schema, temperature=0)
    assert send(ollama_server, request, choice=choice(ollama_server, reasoning="low")).usage.calls == 2
    assert "does not support thinking" in caplog.text


@pytest.mark.parametrize(
    "messages",
    [(TOO_LONG,), (TOO_LONG, Message("assistant", "Yes."), Message("user", "Again."))],
    ids=["cut", "dropped"],
)
def test_a_prompt_that_ollama_shortens_in_silence_fails(ollama_server, messages):
    with pytest.raises(ProviderError, match="OLLAMA_CONTEXT_LENGTH"):
        send(ollama_server, replace(QUESTION, messages=messages), choice=choice(ollama_server))


def choice(server, **flags):
    return choice_for(server, model=server.model, **flags)
