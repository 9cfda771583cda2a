"""mem0's fact extraction, with the stand-in as its model."""

import json

import pytest

from tests.model_server import Fault

pytestmark = pytest.mark.system


def test_extraction_is_given_the_date_and_a_new_config_starts_afresh(loom, dataset, model_server):
    def evaluate(instructions, code=0):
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
    evaluate("Be brief.", code=1)
    model_server.script(memory, memory)
    report = evaluate("Note pets.").json
    first, second, *readings = (request.user_text for request in model_server.requests)
    assert "Note pets.\nThe Observation Date above is wrong. It is 2024-01-03" in first
    assert "It is 2024-06-20" in second
    assert report["recall"]["overall"] == 2.5 / 4
    assert readings and all("[2024-01-03] Edda keeps a ferret" in text for text in readings)
