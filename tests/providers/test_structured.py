import asyncio
import json
from dataclasses import replace

import pytest
from pydantic import BaseModel

from loom_pipeline.errors import InvalidReply
from loom_pipeline.providers.json_text import is_cut_off
from loom_pipeline.providers.reply_cache import CachedModel, NotCached
from loom_pipeline.providers.structured import ask_json
from loom_pipeline.storage import RecordStore
from tests.model_server import Fault
from tests.model_server.client import ask
from tests.providers.calls import HELLO


class Word(BaseModel):
    word: str


def ask_word(server, check=None):
    return ask(server, lambda model: ask_json(model, HELLO, Word, check)).word


def no_vowels(parsed):
    return [f"Drop the {letter}." for letter in parsed.word if letter in "aeiou"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ('Sure {{when:x}}!\n```json\n{"word": "a ``` }"}\n```\nAnything else?', "a ``` }"),
        ('<think>Maybe {"word": "draft"}, or {"wo</think>{"word": "final"}', "final"),
        ('Maybe {"word": "draft"}.\n</think>\n{"word": "final"}', "final"),
        ('Let me see: {"word": ...} will do.\n{"word": "final"}', "final"),
        ('{"word": "a, } \\", ]", "more": [1, 2,\n],\n}', 'a, } ", ]'),
        ('[{"word": "listed"}]', "listed"),
        ('Like {"example": 1}: {"word": "second"}', "second"),
        ('{"word": "two\nlines"}', "two\nlines"),
        ('{"word": "\\ud83d and \\ud83d\\ude00"}', "\ufffd and 😀"),
        ('{"word": "\ud83d"}', "\ufffd"),
    ],
)
def test_json_is_found_however_it_is_wrapped(model_server, text, word):
    model_server.script(text)
    assert ask_word(model_server) == word
    assert len(model_server.requests) == 1


class Words(BaseModel):
    words: list[Word]
    note: str = ""


@pytest.mark.parametrize(
    "text",
    ['[{"word": "a"}, {"word": "b"},]', 'See [1].\n```json\n[\n{"word": "a"},\n{"word": "b"}\n]\n```'],
)
def test_a_bare_list_stands_for_the_object_that_holds_it(model_server, text):
    model_server.script(text)
    parsed = ask(model_server, lambda model: ask_json(model, HELLO, Words, reasks=0))
    assert [each.word for each in parsed.words] == ["a", "b"]


def test_a_part_of_a_broken_reply_does_not_pass_for_the_whole(model_server):
    model_server.script('{"about": oops, "inner": {"word": "part"}}', '{"word": "whole"}')
    assert ask_word(model_server) == "whole"


def test_every_prefix_of_an_object_is_cut_off_and_a_broken_object_is_not():
    whole = json.dumps({"a": [1.5e-7, -2, True, False, None, {"b": 'é "}" \\ 😀'}], "c": {}}, indent=1)
    assert [end for end in range(1, len(whole) + 1) if not is_cut_off(whole[:end])] == [len(whole)]
    assert not any(map(is_cut_off, ["No.", '{"a": 1,}', '{"a": "x"y"}', '{"a":' * 100_000]))


def test_a_reask_quotes_the_fault_and_a_blank_uses_none_up(model_server):
    model_server.script('{"word": 1}', Fault(blank=True), '{"word": "cat"}', '{"word": "cwm"}')
    assert ask_word(model_server, no_vowels) == "cwm"
    _, second, _, last = model_server.requests
    assert "word: Input should be a valid string" in second.messages[-1]["content"]
    assert [message["content"] for message in last.messages[:2]] == ["Hello there.", '{"word": "cat"}']
    assert "Drop the a." in last.messages[2]["content"]


@pytest.mark.parametrize("last", ["No.", '{"word": "queue"}', Fault(status=400)])
def test_the_best_try_is_returned(model_server, last):
    model_server.script('{"word": "cat"}', '{"word": "idea"}', last)
    assert ask_word(model_server, no_vowels) == "cat"


def test_no_valid_try_is_an_error(model_server):
    with pytest.raises(InvalidReply, match="no valid greeting reply in 3 tries"):
        ask_word(model_server)
    assert len(model_server.requests) == 3


def test_a_stored_reply_does_not_answer_two_reasks(model_server, tmp_path):
    model_server.script('{"word": "cat"}', '{"word": "cat"}', '{"word": "cwm"}')
    store = RecordStore(tmp_path)
    parsed = ask(model_server, lambda model: ask_json(CachedModel(model, store), HELLO, Word, no_vowels))
    assert parsed.word == "cwm"


def test_a_reply_is_paid_for_once_in_its_scope(model_server, tmp_path):
    store = RecordStore(tmp_path)

    async def twice_at_once(model):
        cached = CachedModel(model, store, "scope")
        return await asyncio.gather(cached.complete(HELLO), cached.complete(HELLO))

    first, second = ask(model_server, twice_at_once)
    offline = CachedModel(None, store, "scope")
    assert asyncio.run(offline.complete(HELLO)) == first == second == offline.last_reply
    assert offline.usage == first.usage and model_server.stats.calls == 1
    with pytest.raises(NotCached):
        asyncio.run(offline.complete(replace(HELLO, max_tokens=5)))
    with pytest.raises(NotCached):
        asyncio.run(CachedModel(None, store, "other").complete(HELLO))
