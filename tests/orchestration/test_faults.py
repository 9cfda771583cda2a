"""Whatever goes wrong, nothing that was paid for is lost, and no output is half-written."""

import itertools
import json
import os
import resource
import signal
import time

import pytest

from loom_pipeline.orchestration.instance import open_instance
from loom_pipeline.pipeline.home import Home
from tests.model_server import PASSING_FAULTS, Fault
from tests.plain_story import plain_bible, write_story


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def run_statuses(loom):
    with open_instance(Home(loom.folder / "dagster_home")) as instance:
        return [run.status.value for run in reversed(instance.get_runs())]


def hang_from(server, call):
    numbers = itertools.count(1)
    server.intercept = lambda prompt, text: Fault(hang=True) if next(numbers) >= call else None


def misdate(event_id):
    def intercept(prompt, text):
        script = json.loads(text)
        if "turns" not in script or f"Placeholder: {{{{when:{event_id}}}}}" not in prompt.text:
            return None
        script["turns"][2]["text"] += " The invoice is dated 31 February."
        return json.dumps(script)

    return intercept


def test_a_third_of_calls_spoiled_gives_the_same_data(story, loom):
    story.create(8)
    story.generate("--out", "clean", env={"DAGSTER_HOME": "clean-home"})
    faults = itertools.cycle(x for fault in (*PASSING_FAULTS, Fault(hang=True)) for x in (None, None, fault))
    story.server.intercept = lambda prompt, text: next(faults)
    result = story.generate(env={"LOOM_TIMEOUT": "3"})
    assert result.json["calls"] == story.calls > 16
    assert loom.read("out/locomo.json") == loom.read("clean/locomo.json")


def test_one_bad_session_blocks_the_output_and_is_the_only_one_retried(story, loom):
    story.create(4)
    story.server.intercept = misdate("e1")
    failed = story.generate(code=1)
    assert "session 1: turn 3:" in failed.err and "31 February" in failed.err
    assert failed.json["sessions"]["written"] == 3
    assert not (loom.folder / "out").exists()
    assert list(story.unfinished()) == [1]

    story.server.script()
    story.generate()
    assert story.calls == 2


def test_nonsense_is_not_served_from_the_store_next_time(story):
    story.create(1)
    story.server.intercept = lambda prompt, text: None if '"turns"' in text else '{"focus": []}'
    assert "session 0" in story.generate(code=1).err
    story.server.script()
    story.generate()
    assert story.calls == 1


def test_a_bad_key_stops_the_run_at_once(story):
    story.create(6)
    story.server.intercept = lambda prompt, text: Fault(status=401)
    assert "LOOM_API_KEY" in story.generate(code=1).err
    assert story.calls == 1


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_run_repeats_only_the_calls_in_flight(story, loom, stop, code):
    story.create(5)
    hang_from(story.server, call=6)
    running = story.start("--concurrency", 1)
    wait_until(lambda: story.server.stats.calls == 6)
    os.kill(running.process.pid, stop)
    assert running.wait().code == code

    story.server.script()
    story.generate()
    assert story.calls == 5
    assert run_statuses(loom) == ["FAILURE", "SUCCESS"]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_no_story_goes_on_after_its_command_is_stopped(loom, model_server, stop):
    for name in ("a", "b"):
        write_story(loom.folder / "stories" / name, plain_bible(2))
    hang_from(model_server, call=1)
    running = loom.start("generate", "--story", "stories", *model_server.flags)
    wait_until(lambda: model_server.stats.in_flight == 2)
    os.kill(running.process.pid, stop)
    assert running.wait().code in (-9, 130)
    wait_until(lambda: model_server.stats.in_flight == 0)


def limit_file_size():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))


def test_a_full_disk_gives_a_clear_error_and_keeps_the_output(story, loom):
    story.create(2)
    story.generate()
    before = loom.snapshot()
    story.events[1]["detail"] = "The varnish blisters."
    story.save()
    assert "run again" in story.generate(code=1, before=limit_file_size).err
    assert loom.snapshot() == before
    story.generate()
    assert story.calls <= 2


def test_damaged_and_missing_files_are_made_again_from_stored_replies(story, loom):
    story.create(3)
    story.generate()
    before = loom.snapshot()
    store = loom.folder / "dagster_home/loom/stories/life"
    damaged, missing, _ = sorted((store / "transcripts").iterdir())
    damaged.write_text(damaged.read_text().replace("user", "assistant", 1))
    missing.unlink()
    for file in (*(store / "gated").iterdir(), next((store / "analyses").iterdir())):
        file.write_bytes(b"\0")
    (loom.folder / "out/locomo.json").unlink()
    assert "missing or damaged" in " ".join(story.unfinished().values())
    assert "is damaged" in story.generate().err
    assert (story.calls, loom.snapshot()) == (0, before)


def test_two_runs_of_one_story_pay_once(story):
    story.create(4)
    story.server.latency = 0.2
    results = [running.wait() for running in [story.start(), story.start()]]
    assert [result.code for result in results] == [0, 0]
    assert story.server.stats.calls == 8


def test_the_cap_holds_across_stories_and_the_next_run_goes_on(loom, model_server):
    for name in ("a", "b", "c"):
        write_story(loom.folder / "stories" / name, plain_bible(4))
    command = (
        "generate",
        "--story",
        "stories",
        "--json",
        "--window",
        4,
        "--price",
        "10,10",
        *model_server.flags,
    )
    stopped = loom(*command, "--max-cost", 0.15, code=3)
    billed = (model_server.stats.input_tokens + model_server.stats.output_tokens) * 10 / 1e6
    assert 0.05 < billed <= 0.15
    assert stopped.json["cost_usd"] == pytest.approx(billed)
    assert "is above --max-cost" in stopped.err and "To go on" in stopped.err

    loom(*command)
    assert model_server.stats.calls == 24


@pytest.mark.parametrize("nonsense", ["I like turtles.", '{"questions": 1, "judgements": []}'])
def test_questions_lost_to_invalid_replies_come_with_the_next_run(loom, model_server, nonsense):
    def spoil_questions(prompt, text):
        return nonsense if json.loads(text).keys() & {"questions", "judgements"} else None

    write_story(loom.folder / "life", plain_bible(3))
    command = ("generate", "--story", "life", "--qa", 20, "--json", *model_server.flags)
    model_server.intercept = spoil_questions
    assert "Run again to retry" in loom(*command).err
    assert loom.read("out/dataset.json")["questions"] < 20
    model_server.intercept = lambda *_: None
    assert loom(*command).json["sessions"]["written"] == 0
    assert loom.read("out/dataset.json")["questions"] == 20
    assert loom(*command).json["calls"] == 0
