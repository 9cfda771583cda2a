"""What a user of a thinking model sees, through the real commands."""

import re

from loom_pipeline.story.loading import parse_bible
from tests.model_server import Fault
from tests.model_server.behaviours import Thinker
from tests.pipeline.conftest import Desk
from tests.small_story import BIBLE, EDITED, write_story


def dollars(text, after):
    return float(re.search(rf"{after}.*?\$(\d+\.\d+)", text, re.DOTALL)[1])


def test_a_thinking_model_writes_a_story_and_the_next_estimate_counts_its_thoughts(loom, model_server):
    model_server.intercept = thinker = Thinker(4000, "closing")
    story = write_story(loom.folder, "maren")
    loom("generate", "--story", story, *model_server.flags, "--price", "1,2", "--reasoning", "off")
    assert thinker.cut == 1 and "Hmm" not in (loom.folder / "out/locomo.json").read_text()

    write_story(loom.folder, "maren", EDITED)
    estimate = dollars(loom("plan", "--story", story).out, "Estimated cost")
    paid = dollars(loom("generate", "--story", story).out, "tokens in")
    assert paid / 2 < estimate < paid * 2

    model_server.intercept = lambda prompt, text: Fault(blank=True)
    evaluating = ("eval", "out/locomo.json", "--system", "bm25", "--price", "9,9", "--reasoning", "LOW")
    failed = loom(
        *evaluating, *model_server.flags, "--max-cost", "9", code=1, env={"LOOM_OUTAGE_TIMEOUT": "0.1"}
    )
    assert model_server.requests[-1].body["reasoning_effort"] == "low"
    assert dollars(failed.out, "tokens in") > 0


def test_the_level_comes_from_the_flag_or_the_bible_and_outdates_no_session(tmp_path, model_server):
    desk = Desk(tmp_path, model_server)
    story = write_story(tmp_path, "maren", f"{BIBLE}settings: {{reasoning: Medium}}\n")
    desk.run(story, **desk.model, slice=0)
    assert {prompt.body["reasoning_effort"] for prompt in model_server.requests} == {"medium"}
    model_server.requests.clear()
    assert desk.open(story, reasoning="high").forecast().to_write == (1, 2)
    desk.run(story, reasoning="high", slice=1)
    desk.run(story)
    assert {prompt.body["reasoning_effort"] for prompt in model_server.requests} == {"high"}


def test_a_bibles_off_is_a_level_and_no_boolean():
    assert (
        parse_bible(f"{BIBLE}settings: {{reasoning: off}}\n", "story.yaml").bible.settings.reasoning == "off"
    )


def test_the_plan_names_a_key_that_would_go_unused(loom):
    story = write_story(loom.folder, "maren")
    planned = loom("plan", "--story", story, env={"ANTHROPIC_API_KEY": "sk-ant-0123456789"})
    assert "by the draft writer" in planned.out and "--provider anthropic" in planned.err
