"""The stages of a story, without Dagster."""

import shutil

import pytest

from loom_pipeline.errors import InputError
from loom_pipeline.pipeline import gated
from loom_pipeline.pipeline.failures import SessionsFailed
from tests.plain_story import write_story
from tests.small_story import is_screenwriting


def spoil(*event_ids):
    def intercept(prompt, text):
        is_bad = any(f"Placeholder: {{{{when:{each}}}}}" in prompt.text for each in event_ids)
        return '{"turns": []}' if is_bad and is_screenwriting(prompt) else None

    return intercept


def test_a_stage_runs_alone_and_says_when_its_input_is_missing(desk):
    desk.create("life", 3)

    def run(stage):
        pipeline, before = desk.open("life", **desk.model), desk.server.stats.calls
        with pipeline.running():
            list(pipeline.write_sessions({1}, {stage}))
        return desk.server.stats.calls - before, [state.needs for state in pipeline.survey.states]

    assert run("brief") == (0, ["transcript"] * 3)
    with pytest.raises(SessionsFailed, match="session 1: analysis needs its transcript"):
        run("analysis")
    assert run("transcript") == (1, ["transcript", "analysis", "transcript"])
    with pytest.raises(SessionsFailed, match="session 1: lint needs its analysis"):
        run("lint")
    assert run("analysis") == (1, ["transcript", None, "transcript"])
    assert run("lint")[0] == 0 and desk.server.stats.calls == 2


def test_a_story_is_surveyed_once_unless_another_run_came_between(desk):
    desk.create("life")
    first, second = desk.open("life", **desk.model), desk.open("life", **desk.model)
    seen = first.survey
    assert second.forecast().to_write == (0, 1)
    with first.running():
        assert first.survey is seen
        list(first.write_sessions())
    with second.running():
        assert second.forecast().to_write == ()


def test_a_forecast_is_the_same_for_a_release_that_was_stored_without_an_outline(desk):
    bible, priced = desk.create("life", 6), {"price": "1,2", "qa": 10}
    first = desk.open("life", **desk.model, **priced).forecast().cost_usd
    desk.run("life", **desk.model, **priced)
    bible["events"][1]["detail"] = "The lid sticks."
    write_story(desk.folder / "life", bible)
    with_outline = desk.open("life").forecast().cost_usd
    shutil.rmtree(desk.home.story_store("life").folder / "outlines")
    assert 0 < desk.open("life").forecast().cost_usd == with_outline < first / 2


def test_allow_partial_publishes_the_good_sessions_and_the_error_names_it(desk):
    desk.create("life", 5)
    desk.server.intercept = spoil("e2")
    with pytest.raises(SessionsFailed, match="--allow-partial"):
        desk.run("life", **desk.model)
    assert not (desk.folder / "out").exists()

    notices = desk.run("life", allow_partial=True)
    record = desk.read("dataset.json")
    assert "4 finished ones of 5" in notices and "session 2: " in notices
    assert (record["partial"], record["sessions"], record["planned_sessions"]) == (True, 4, 5)
    answers = [question.get("answer") for question in desk.sample()["qa"]]
    assert "328 euros" in answers and "314 euros" not in answers

    desk.server.script()
    assert "failed" not in desk.run("life")
    assert desk.calls == 2 and not desk.read("dataset.json")["partial"]


def test_allow_partial_publishes_nothing_when_every_session_fails(desk):
    desk.create("life", 1)
    desk.server.intercept = spoil("e0")
    with pytest.raises(SessionsFailed) as failed:
        desk.run("life", allow_partial=True, **desk.model)
    assert "--allow-partial" not in str(failed.value)


def test_a_smaller_dataset_and_a_removed_story_are_announced_once(desk):
    desk.create("long", 3)
    desk.create("short", 1, name="Ann Vale")
    assert "Replaced" not in desk.run("long")
    notices = desk.run("short")
    assert "Removed long from" in notices and "Sessions: 3 before, 1 now" in notices
    again = desk.run("short")
    assert "Removed" not in again and "Replaced" not in again


@pytest.mark.parametrize("write_only", [False, True])
def test_draft_text_replaces_a_models_only_with_the_flag(desk, write_only):
    desk.create("paid", 1)
    desk.create("free", 1, name="Ann Vale")
    desk.run("paid", **desk.model)
    desk.run("free", provider="draft", out="elsewhere")
    with pytest.raises(InputError, match=r"A model wrote paid .* --provider draft"):
        desk.run("free", write_only=write_only)
    assert desk.sample()["sample_id"] == "paid"
    desk.run("free", write_only=write_only, provider="draft")
    assert desk.sample()["sample_id"] == "free"


def test_a_story_has_nothing_to_do_until_a_flag_or_a_file_changes(desk):
    desk.create("life")
    desk.run("life")
    outcome = desk.open("life").standing_outcome()
    assert (outcome.total, outcome.written, outcome.reused) == (2, 0, 2)
    for change in ({"qa": 1}, {"turns": 10}, {"official": True}, {"out": "other"}, {"force": True}):
        assert desk.open("life", **change).standing_outcome() is None
    (desk.folder / "out/locomo.json").unlink()
    assert desk.open("life").standing_outcome() is None


def test_an_added_session_stores_little_and_reads_back_whole(desk):
    bible = desk.create("life", 60)
    desk.run("life", qa=5)
    parts = desk.home.story_store("life").folder / "parts"
    before = sum(path.stat().st_size for path in parts.iterdir())
    bible["events"][1]["dayOffset"] = 1
    write_story(desk.folder / "life", bible)
    desk.run("life")
    assert sum(path.stat().st_size for path in parts.iterdir()) - before < before * 0.6

    held = desk.open("life").last_release()
    gated._last_used.clear()
    assert desk.open("life").last_release() == held


def test_a_damaged_part_is_stored_again(desk):
    desk.create("life", 1)
    desk.run("life")
    for path in (desk.home.story_store("life").folder / "parts").iterdir():
        path.write_text("{", encoding="utf-8")
    gated._last_used.clear()
    assert desk.open("life").last_release() is None
    desk.run("life")
    gated._last_used.clear()
    assert desk.open("life").is_published


def test_removing_an_event_is_not_forecast_as_free_when_a_model_checks_questions(desk):
    bible = desk.create("life", 4)
    desk.run("life", **desk.model, price="1,4", qa=60)
    assert desk.open("life").forecast().cost_usd == 0
    del bible["events"][-1]
    write_story(desk.folder / "life", bible)
    forecast = desk.open("life").forecast()
    assert forecast.to_write == () and forecast.cost_usd > 0
