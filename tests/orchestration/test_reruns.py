"""Only stale sessions are paid for. Calls are counted at the server."""

import json
import shutil

from tests.model_server import Fault


def test_edits_to_a_36_session_story_cost_only_the_sessions_they_touch(story, loom):
    story.create(36)
    assert set(story.unfinished().values()) == {"not written yet"}
    assert story.generate().json["sessions"] == {"total": 36, "written": 36, "reused": 0}
    assert story.calls == 72
    original = loom.snapshot()

    assert story.generate("--resume").json["sessions"] == {"total": 36, "written": 0, "reused": 36}
    assert (story.calls, loom.snapshot()) == (0, original)

    story.events[7]["detail"] = "The glue will not set in the cold."
    story.save()
    assert story.unfinished() == {7: "its events changed"}
    story.generate()
    assert story.calls == 2
    assert loom.snapshot()["locomo.json"] != original["locomo.json"]

    story.events[7]["detail"] = "It takes longer than planned."
    story.save()
    assert story.unfinished() == {}
    story.generate()
    assert (story.calls, loom.snapshot()) == (0, original)


def test_after_an_edit_the_output_is_that_of_a_home_with_only_the_paid_text(story, loom):
    story.create(6, facts=True)
    story.generate()
    story.events[1]["detail"] = "The lid sticks."
    next(event for event in story.events[2:] if event.get("facts"))["facts"][0]["value"] = "99 euros"
    story.save()
    story.generate()
    edited = loom.snapshot()
    assert story.calls >= 4 and b"99 euros" in edited["locomo.json"]

    [store] = loom.folder.glob("*/loom/stories/life")
    for worked_out in ("gated", "parts", "outlines", "results"):
        shutil.rmtree(store / worked_out)
    shutil.rmtree(loom.folder / "out")
    story.generate()
    assert (story.calls, loom.snapshot()) == (0, edited)


def test_shifted_indexes_cost_nothing(story, loom):
    story.create(5)
    first = story.events.pop(0)
    story.save()
    story.generate()
    original = loom.snapshot()

    story.events.insert(0, first)
    story.save()
    assert story.unfinished() == {0: "not written yet"}
    assert story.generate().json["sessions"] == {"total": 5, "written": 1, "reused": 4}
    assert story.calls == 2

    story.events.pop(0)
    story.save()
    story.generate()
    assert (story.calls, loom.snapshot()) == (0, original)


def test_force_adds_a_take_and_cascade_follows_an_edit(story, loom):
    story.create(5)
    story.generate()
    stored = loom.snapshot("dagster_home/loom/stories/life/transcripts")
    story.generate("--slice", 3, "--force")
    assert story.calls == 2
    assert loom.snapshot("dagster_home/loom/stories/life/transcripts").items() > stored.items()
    assert story.generate("--cascade").json["sessions"]["written"] == 0

    story.events[2]["detail"] = "A hinge snaps, and the spare is the wrong size."
    story.save()
    story.generate()
    assert "outdated summary" in story.plan()[3]["reason"]
    assert set(story.unfinished("--cascade")) == {3, 4}
    assert story.generate("--cascade").json["sessions"] == {"total": 5, "written": 2, "reused": 3}
    assert not any("outdated" in session["reason"] for session in story.plan())


def test_a_session_that_echoes_a_value_goes_stale_with_it(story):
    story.create(2, facts=True)

    def echo(prompt, text):
        script = json.loads(text)
        if "turns" in script and "{{when:e1}}" in text:
            script["turns"][-2]["text"] += " The shed is still 300 euros."
            return json.dumps(script)
        return None

    story.server.intercept = echo
    story.generate()
    story.events[0]["facts"][0]["value"] = "310 euros"
    story.save()
    assert story.unfinished() == {
        0: "its facts changed",
        1: "it says '300 euros', which the bible no longer holds",
    }


def test_a_slice_exports_a_partial_dataset(story, loom):
    story.create(3)
    story.generate("--slice", 2)
    assert story.calls == 2
    assert loom.read("out/dataset.json")["partial"] is True
    assert [key for key in loom.read("out/locomo.json")[0]["conversation"] if key[-1].isdigit()] == [
        "session_1"
    ]
    assert "from 0 to 2" in story.generate("--slice", 3, code=2).err
    story.generate()
    assert (story.calls, loom.read("out/dataset.json")["partial"]) == (4, False)


def test_write_only_needs_neither_a_key_nor_a_valid_bible(story, loom):
    story.create(2)
    write_only = ("generate", "--story", "life", "--write-only", "--json", "--out", "again")
    refused = loom(*write_only, code=1)
    assert "nothing published" in refused.err and "0 sessions" not in refused.out
    paid = ("--provider", "deepseek", "--base-url", story.server.url)
    loom("generate", "--story", "life", *paid, env={"DEEPSEEK_API_KEY": "sk-secret-for-tests-0123456789"})
    stored = b"".join((loom.snapshot("dagster_home") | loom.snapshot()).values())
    assert b"sk-secret" not in stored

    assert "DEEPSEEK_API_KEY" in loom("generate", "--story", "life", code=2).err
    (loom.folder / "life/story.yaml").write_text("events: [")
    result = loom(*write_only)
    assert result.json == {"sessions": {"total": 2, "written": 0, "reused": 2}, "calls": 0, "cost_usd": 0}
    assert loom.snapshot("again") == loom.snapshot()


def test_flags_are_remembered_until_the_bible_changes_its_own_setting(story, loom):
    story.create(2)
    story.generate("--turns", 6, "--seed", 7)
    assert len(story.unfinished("--turns", 8)) == 2

    (loom.folder / "dagster_home/loom/stories/life/flags/current.json").unlink()
    bare = loom("generate", "--story", "life", "--json")
    assert bare.json["calls"] == 0
    assert "remembered --seed 7 --turns 6 --provider compatible --model stand-in" in bare.err

    story.bible["settings"] = {"turns": 4}
    story.save()
    assert set(story.unfinished().values()) == {"--turns changed"}
    assert "--seed changed" in story.unfinished("--forget")[0]


def test_paid_text_survives_a_mistyped_model_and_a_lost_home(story, loom):
    story.create(1)
    story.generate()
    before = loom.snapshot()
    story.server.script(Fault(status=404))
    story.generate("--model", "typo", code=1)
    assert story.unfinished() == {}
    assert "--provider draft" in loom("generate", "--story", "life", env={"DAGSTER_HOME": "new"}, code=2).err
    assert loom.snapshot() == before


def test_the_draft_writer_is_not_remembered_once_there_is_a_key(story, loom):
    story.create(1)
    loom("generate", "--story", "life")
    plan = loom("plan", "--story", "life", "--json", env={"DEEPSEEK_API_KEY": "sk-0123456789"}).json
    assert "the model" in plan["stories"][0]["sessions"][0]["reason"]
    assert 0.0001 < plan["estimated_cost_usd"] < 0.01


def test_what_a_prompt_holds_does_not_depend_on_timing(story, loom):
    story.create(6)
    prompts = []
    for home, concurrency in (("one", 1), ("many", 8)):
        story.server.requests.clear()
        story.generate("--window", 2, "--concurrency", concurrency, env={"DAGSTER_HOME": home})
        prompts.append(sorted(prompt.text for prompt in story.server.requests))
    assert prompts[0] == prompts[1]


def test_filler_changes_no_event_session_and_no_answer(story, loom):
    def answers():
        return [(qa["id"], qa["question"], qa.get("answer")) for qa in loom.read("out/locomo.json")[0]["qa"]]

    story.create(4, facts=True)
    story.generate()
    before = answers()
    assert story.generate("--filler", 3).json["sessions"] == {"total": 7, "written": 3, "reused": 4}
    assert (story.calls, answers()) == (6, before)
