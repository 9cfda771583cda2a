"""What `loom generate` leaves in the output folder."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from loom_pipeline.pipeline.home import dagster_prefix
from tests.model_server import Fault
from tests.plain_story import plain_bible, write_story

STORIES = Path(__file__).parents[2] / "stories"


def test_the_example_runs_without_a_key_and_gives_the_same_bytes_anywhere(loom):
    result = loom("generate", "--story", STORIES / "example", "--format", "all")
    assert "8 sessions (8 written, 0 reused)" in result.out and "no model" in result.out
    assert sorted(path.name for path in loom.folder.iterdir()) == ["dagster_home", "out"]
    assert "enabled: false" in (loom.folder / "dagster_home/dagster.yaml").read_text()
    files = loom.snapshot()
    record = loom.read("out/dataset.json")
    assert set(record["files"]) == files.keys() - {".loom-files.json"}
    assert {"locomo.json", "longmemeval.json", "review.html", "README.md", "story.yaml"} < files.keys()
    assert (record["format_version"], record["provider"], record["model"]) == (1, "draft", None)
    assert b"No model wrote it" in files["README.md"]
    assert loom("audit", "out/locomo.json", "--json").json["findings"] == []

    elsewhere = {"DAGSTER_HOME": "other-home", "TZ": "Pacific/Chatham", "LC_ALL": "C"}
    loom("generate", "--story", STORIES / "example", "--format", "all", "--out", "again", env=elsewhere)
    assert loom.snapshot("again") == files


@pytest.mark.parametrize("name", ["ferry-mate", "two-friends", "bookshop-zh"])
def test_shipped_stories_take_two_calls_a_session_and_pass_the_audit(loom, model_server, name):
    sessions = loom("generate", "--story", STORIES / name, "--qa", 8, "--json", *model_server.flags).json[
        "sessions"
    ]
    for_sessions = [prompt for prompt in model_server.requests if "for a benchmark" not in prompt.system[:50]]
    assert len(for_sessions) == 2 * sessions["total"]
    assert len(loom.read("out/locomo.json")[0]["qa"]) == 8
    loom("audit", "out/locomo.json")


def test_several_stories_make_one_dataset_and_leave_with_their_command(loom):
    names = ["护士 日记", "class", "b-2"]
    for name in names:
        write_story(loom.folder / "stories" / name, plain_bible(1))
    loom("generate", "--story", "stories")
    assert [sample["sample_id"] for sample in loom.read("out/locomo.json")] == sorted(names)
    assert set(loom.read("out/manifest.json")["personas"]) == set(names)
    assert loom.read("out/class/locomo.json")[0]["sample_id"] == "class"

    (loom.folder / "out/class/notes.txt").write_text("mine")
    loom("generate", "--story", "stories/b-2", "--format", "locomo")
    assert (loom.folder / "out/class/episodic").exists()
    loom("generate", "--story", "stories/b-2")
    assert [sample["sample_id"] for sample in loom.read("out/locomo.json")] == ["b-2"]
    assert loom.snapshot("out/class") == {"notes.txt": b"mine"}
    assert not {"manifest.json", "b-2", "护士 日记"} & {path.name for path in (loom.folder / "out").iterdir()}


def test_a_format_left_from_earlier_data_is_kept_but_not_claimed(story, loom):
    story.create(1)
    story.generate()
    story.events[0]["detail"] = "The lid sticks."
    story.save()
    result = story.generate("--format", "locomo")
    assert "previously files in out are from an earlier run" in result.err and "episodic" not in result.out
    assert "user/profile.md" in loom.snapshot().keys() - set(loom.read("out/dataset.json")["files"])

    write_story(loom.folder / "copy/life", story.bible)
    assert "reusing the sessions and flags" in loom("plan", "--story", "copy/life").err


def test_the_shipped_bible_reproduces_the_data_and_is_safe_as_a_source(loom):
    write_story(loom.folder / "life", plain_bible(2, facts=True))
    loom("generate", "--story", "life", "--turns", 8, "--locomo-compat", "official")
    steps = re.findall(r"^    ((?:mkdir|cp|loom) .*)", (loom.folder / "out/README.md").read_text(), re.M)
    script = " && ".join(steps).replace("loom generate", f"{sys.executable} -m loom_pipeline generate")
    subprocess.run(script, shell=True, cwd=loom.folder / "out", check=True, capture_output=True)
    assert loom.read("again/out/locomo.json") == loom.read("out/locomo.json")

    assert loom("generate", "--story", ".", "--json").json["sessions"]["total"] == 2
    bible = (loom.folder / "out/story.yaml").read_bytes()
    loom("generate", "--story", "out")
    assert (loom.folder / "out/story.yaml").read_bytes() == bible


def test_a_failed_story_spares_the_rest(loom, model_server):
    write_story(loom.folder / "stories/good", plain_bible(1))
    write_story(loom.folder / "stories/bad", plain_bible(1, name="Osric Vane"))
    model_server.intercept = lambda prompt, text: '{"turns": 1}' if "Osric" in prompt.text else None
    assert (
        "bad: 1 of its sessions failed"
        in loom("generate", "--story", "stories", *model_server.flags, code=1).err
    )
    record = loom.read("out/dataset.json")
    assert (record["stories"], record["missing"], record["partial"]) == (["good"], ["bad"], True)


def test_bad_input_is_refused_before_any_call(story, loom):
    story.create(1)
    (loom.folder / "out").mkdir()
    (loom.folder / "out/README.md").write_text("mine")
    assert "README.md" in story.generate(code=2).err
    assert "--turns is 1" in story.generate("--turns", 1, code=2).err
    assert "--replay-model" in story.generate("--replay-url", story.server.url, code=2).err
    for flag in ("--out", "--story"):
        assert f"{flag} is empty" in story.generate(flag, "", code=2).err
    for name in ("x", "y"):
        write_story(loom.folder / name, plain_bible(1) | {"timezone": "Mars/Olympus"})
    mistakes = story.generate("--story", "x", "--story", "y", code=2).err
    assert "x/story.yaml:5" in mistakes and "y/story.yaml:5" in mistakes
    assert "draft writer" in loom("generate", "--story", STORIES / "bookshop-zh", code=2).err
    assert (story.server.stats.calls, loom.snapshot()) == (0, {"README.md": b"mine"})


def test_a_plan_leaves_no_trace_and_warns_of_crowded_sessions(story, loom):
    story.create(2, facts=True)
    result = loom("plan", "--story", "life", "--turns", 4, "--json")
    (planned,) = result.json["stories"]
    assert planned["events"] == [{"id": "e0", "date": "2024-01-08"}, {"id": "e1", "date": "2024-01-28"}]
    assert planned["sessions"][0]["start"].endswith("+00:00")
    assert "in session 0. Use --turns 8" in result.err
    assert not (loom.folder / "dagster_home").exists()


def test_replay_goes_in_order_and_never_sends_a_finished_turn_again(story, loom):
    def sent_to_agent():
        return [prompt for prompt in story.server.requests if prompt.body["model"] == "agent"]

    def fail_fifth(prompt, text):
        if prompt.body["model"] != "agent":
            return None
        return Fault(status=401) if len(sent_to_agent()) == 5 else "Today is 31 February, {{when:e0}}."

    story.create(3)
    story.server.intercept = fail_fifth
    flags = ("--turns", 6, "--window", 3, "--replay-url", story.server.url, "--replay-model", "agent")
    story.generate(*flags, code=1)
    story.generate(*flags)
    prompts = sent_to_agent()
    assert len(prompts) == 3 * 3 + 1
    dates = [prompt.system.splitlines()[-1].split(", ")[1] for prompt in prompts]
    assert dates == sorted(dates)
    assert len({prompt.body["user"] for prompt in prompts}) == 1
    assert loom.read("out/locomo.json")[0]["conversation"]["session_2"][1]["text"] == (
        "Today is 31 February, {{when:e0}}."
    )
    story.generate()
    assert story.calls == 0


def test_a_filler_that_settles_an_unknown_is_written_again(story):
    story.create(2, facts=True)
    story.bible["unknowns"] = [
        {"key": "deposit", "about": "the deposit on Edda's shed", "decoy": "300 euros"}
    ]
    story.save()
    story.generate()
    verdicts = iter([[1]])
    story.server.intercept = lambda prompt, text: (
        json.dumps(json.loads(text) | {"unplanned": next(verdicts, [])}) if '"focus"' in text else None
    )
    story.generate("--filler", 1)
    assert story.calls == 4
    assert "Say nothing about" in story.server.requests[-2].user_text


@pytest.mark.parametrize("name", ["ferry-mate", "书店", "class", "dataset", "a__b", "x" * 200, "café"])
def test_a_name_that_dagster_refuses_gets_a_slug_and_a_hash(name):
    prefix = dagster_prefix(name)
    assert prefix != name and prefix.isascii() and prefix.isidentifier() and "__" not in prefix
    assert prefix != dagster_prefix(name + "!")
    assert dagster_prefix("Example_2") == "Example_2"
