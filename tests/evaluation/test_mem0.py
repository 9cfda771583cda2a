"""The real mem0 library, with the stand-in as its model."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from loom_pipeline import evaluate
from loom_pipeline.evaluation.systems.mem0_memory import Mem0Memory
from tests.evaluation.memory_service import Service
from tests.model_server import Fault, ModelServer

pytestmark = pytest.mark.system


def test_extraction_is_given_the_date_and_a_new_config_starts_afresh(loom, dataset, model_server):
    def run(instructions, code=0):
        llm = {"model": "extractor", "api_key": "none", "openai_base_url": model_server.url}
        config = {"llm": {"provider": "openai", "config": llm}, "custom_instructions": instructions}
        (loom.folder / "mem0.json").write_text(json.dumps(config))
        env = {"LOOM_MEM0_CONFIG": "mem0.json", "HF_HUB_OFFLINE": "1"}
        model_server.requests.clear()
        return loom(
            "eval",
            dataset,
            "--system",
            "mem0",
            "--json",
            "--concurrency",
            1,
            *model_server.flags,
            env=env,
            code=code,
        )

    memory = json.dumps({"memory": [{"id": "0", "text": "Edda keeps a ferret"}]})
    # The reader is refused, which leaves mem0's responses stored.
    model_server.script(memory, memory, Fault(status=401))
    run("Be brief.", code=1)
    model_server.script(memory, memory)
    report = run("Note pets.").json
    first, second, *readings = (request.user_text for request in model_server.requests)
    assert "Note pets.\nThe Observation Date above is wrong. It is 2024-01-03" in first
    assert "It is 2024-06-20" in second
    assert report["recall"]["overall"] == 2.5 / 4
    assert readings and all("[2024-01-03] Edda keeps a ferret" in text for text in readings)


def extracting(loom, model_server):
    llm = {"model": "extractor", "api_key": "none", "openai_base_url": model_server.url}
    (loom.folder / "mem0.json").write_text(json.dumps({"llm": {"provider": "openai", "config": llm}}))
    return {"LOOM_MEM0_CONFIG": "mem0.json", "HF_HUB_OFFLINE": "1"}


def test_an_empty_reply_is_asked_again_and_never_taken_for_no_facts(loom, dataset, model_server):
    command, env = ("eval", dataset, "--system", "mem0", "--json"), extracting(loom, model_server)
    model_server.script(" ", '{"memory": [{"id": "0", "text": "Edda keeps a ferret"}]}', '{"memory": []}')
    assert loom(*command, env=env).json["recall"]["overall"] == 2.5 / 4
    model_server.script(" ", '{"memory": [{"id"', " ")
    assert "empty or broken reply 3 times" in loom(*command, env=env, code=1).err


def test_an_openrouter_key_does_not_divert_chats_from_the_named_server(loom, dataset, model_server):
    model_server.script(*['{"memory": [{"id": "0", "text": "Edda keeps a ferret"}]}'] * 2)
    with ModelServer().in_background() as router:
        env = {"OPENROUTER_API_KEY": "none", "OPENROUTER_API_BASE": router.url}
        loom("eval", dataset, "--system", "mem0", env=extracting(loom, model_server) | env)
    assert (len(model_server.requests), len(router.requests)) == (2, 0)


def test_mem0_behind_a_server_is_scored_by_the_text_of_its_hits(long_dataset, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    # Qdrant's local store belongs to the thread that opened it.
    with ThreadPoolExecutor(1) as thread:
        adapter = thread.submit(Mem0Memory).result()

        class Mem0Store:
            def __init__(self):
                self.user = uuid.uuid4().hex

            def add(self, messages):
                plain = [{"role": each["role"], "content": each["content"]} for each in messages]
                thread.submit(adapter._memory.add, plain, user_id=self.user, infer=False).result()

            def search(self, query, k):
                options = {"top_k": k, "filters": {"user_id": self.user}, "threshold": 0.0}
                found = thread.submit(adapter._memory.search, query, **options).result()["results"]
                return [{"content": each["memory"], "created_at": each["created_at"]} for each in found]

        with Service(Mem0Store).running() as service:
            one, five = (
                evaluate(long_dataset, service.url, top_k=k, types="update", out=tmp_path) for k in (1, 5)
            )
        thread.submit(adapter.close).result()
    assert five.summary["recall"]["overall"] > 0.9
    assert (one.summary["recall"]["overall"], one.summary["failures"]) == (0.5, {"not-retrieved": 6})
    assert all(
        hit["matched_by_text"] and len(hit["turn_ids"]) == 1 for row in five.questions for hit in row["hits"]
    )
