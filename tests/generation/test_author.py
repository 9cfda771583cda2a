"""`loom new`, through the command and the stand-in server."""

import json

import pytest

from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.story.loading import load_bible
from tests.generation.authoring import PREMISE, authored
from tests.model_server import Fault


def bible_in(loom, folder):
    return load_bible(loom.folder / folder / "story.yaml").bible


def test_ten_people_become_a_ten_sample_dataset_that_passes_the_audit(loom, model_server):
    loom("new", PREMISE, "--out", "people", "--count", 10, "--events", 5, *model_server.flags)
    loom("generate", "--story", "people", "--format", "locomo", *model_server.flags)
    samples = loom.read("out/locomo.json")
    assert len({sample["conversation"]["speaker_a"] for sample in samples}) == 10
    assert all(sample["qa"] for sample in samples)
    loom("audit", "out/locomo.json")


@pytest.mark.parametrize(("difficulty", "events"), [("easy", 1000), ("hard", 420)])
def test_prompts_stay_flat_for_a_long_story(model_server, difficulty, events):
    bible = authored(model_server, difficulty, events, days=3000).bible
    assert len(bible.events) == events
    assert 2950 < bible.events[-1].day_offset < 3000
    assert bible.unknowns and any(event.told_offset for event in bible.events)
    sizes = [estimate_tokens(prompt.system + prompt.user_text) for prompt in model_server.requests]
    assert max(sizes[:-1]) < 1.15 * max(sizes[: len(sizes) // 2])


@pytest.mark.parametrize(
    ("premise", "language", "partner"), [("两个朋友开书店", "zh", True), (PREMISE, "en", False)]
)
def test_the_premise_chooses_language_and_partner(loom, model_server, premise, language, partner):
    loom("new", premise, "--out", "story", *model_server.flags)
    bible = bible_in(loom, "story")
    assert (bible.language, bible.partner is not None, len(bible.events)) == (language, partner, 24)


def test_an_interrupted_run_pays_for_no_batch_twice_and_never_overwrites(loom, model_server):
    command = ("new", PREMISE, "--out", "story", "--events", 60, *model_server.flags)
    model_server.script(None, None, None, Fault(status=401))
    loom(*command, code=1)
    assert not (loom.folder / "story/story.yaml").exists()
    assert "To go on" in loom(*command, "--price", "1,1", "--max-cost", 0, code=3).err
    loom(*command)
    assert model_server.stats.calls == 2 + 3 + 1

    before = loom.snapshot("story")
    assert "never overwrites" in loom(*command, "--seed", 1, code=2).err
    assert (loom.snapshot("story"), model_server.stats.calls) == (before, 6)


def test_a_run_that_was_begun_as_easy_goes_on_so_without_the_flag(loom, model_server):
    command = ("new", PREMISE, "--out", "story", *model_server.flags)
    model_server.script(None, None, None, Fault(status=401))
    loom(*command, "--difficulty", "easy", code=1)
    assert "begun as an easy one" in loom(*command).err
    assert (len(bible_in(loom, "story").events), model_server.stats.calls) == (24, 3 + 1 + 1)


def test_faults_are_asked_about_and_never_reach_the_bible(loom, model_server):
    def spoil(prompt, text):
        reply = json.loads(text)
        if "people" in reply:
            reply["people"][0]["name"] = "../Ada: #1 \x00{{x}}"
        elif len(events := reply.get("events", [])) == 6:
            events[0]["photo"] = "None"
            events[1]["detail"] = "It is done on 3 March 2021."
            events[2]["caused_by"] = ["nothing", events[3]["id"]]
            events[3]["facts"] = [{"key": "pet", "about": "Ada's pet", "value": "Tig", "ended": True}]
            events[4]["facts"] = [
                {"key": "no-about", "value": "007"},
                {"key": "k", "about": "a", "value": ""},
            ]
            events[5]["day"] = 10**9
        return json.dumps(reply)

    model_server.intercept = spoil
    loom(
        "new",
        PREMISE,
        "--out",
        "people",
        "--count",
        1,
        "--events",
        6,
        "--difficulty",
        "Easy",
        *model_server.flags,
    )
    bible = bible_in(loom, "people/ada-1-x")
    assert "folder of stories" in loom("new", PREMISE, "--out", "people", code=2).err
    assert (bible.persona.name, len(bible.events)) == ("../Ada: #1 {{x}}", 6)
    assert bible.events[0].photo is None
    assert "March" not in repr(bible.events) and "Tig" not in repr(bible.events)
    reask = next(prompt for prompt in model_server.requests if len(prompt.messages) > 1).messages[-1][
        "content"
    ]
    for correction in ("3 March 2021", "earlier day", "can end", "needs an about", "its day must be"):
        assert correction in reask


def test_without_a_key_it_writes_a_starter_that_runs(loom):
    premise = 'A "nurse": {{when:x}} # in Boston'
    assert "no model wrote it" in loom("new", premise, "--out", "story").out
    assert bible_in(loom, "story").persona.summary == premise
    assert (loom.folder / "story/.loom/story.schema.json").exists()
    assert "warnings" not in loom("generate", "--story", "story").out
    assert {qa["category"] for qa in loom.read("out/locomo.json")[0]["qa"]} == {1, 2, 4, 5}


@pytest.mark.parametrize(
    "arguments",
    [
        [" "],
        [PREMISE, "--events", 99, "--days", 2],
        [PREMISE, "--events", 10**6],
        [PREMISE, "--difficulty", "brutal"],
    ],
)
def test_an_impossible_order_is_bad_input(loom, arguments):
    loom("new", *arguments, "--out", "story", code=2)
    assert not (loom.folder / "story").exists()
