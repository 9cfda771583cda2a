"""What the first release left on a user's disk, taken up by today's code.

The release is taken from git history, and runs on this interpreter's libraries, against its own stand-in.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
import yaml

from tests.model_server import ModelServer
from tests.plain_story import plain_bible, write_story
from tests.small_story import is_screenwriting

pytestmark = pytest.mark.system

RELEASE = "861cb21"
CHECKOUT = Path(__file__).parents[2]
# Answers so many calls, then refuses the key, which stops any command.
STAND_IN = """
import asyncio, itertools, sys
from tests.model_server import Fault, ModelServer

async def serve(port, answers):
    server, calls = ModelServer(), itertools.count()
    server.intercept = lambda prompt, text: None if next(calls) < answers else Fault(status=401)
    listener = await server.listen(port)
    print("listening", flush=True)
    await listener.serve_forever()

asyncio.run(serve(int(sys.argv[1]), float(sys.argv[2])))
"""
NEW = ("new", "A nurse in Boston learns the cello", "--events", 24, "--concurrency", 1)
EVAL = ("eval", "out/locomo.json", "--system", "bm25", "--json", "--concurrency", 1)
PAID_BEFORE_THE_STOP = {"generate": 5, "new": 3, "eval": 4}


class Release:
    """The released code and its stand-in, with one user's working folder."""

    def __init__(self, root):
        self.code, self.folder, self.kept = root / "code", root / "user" / "work", root / "kept"
        self.code.mkdir()
        archive = subprocess.run(["git", "archive", RELEASE], cwd=CHECKOUT, capture_output=True)
        assert archive.returncode == 0, f"This test needs commit {RELEASE}: fetch the whole history."
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=self.code, check=True)
        shutil.copytree(self.code / "stories", self.folder / "stories")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        url = f"http://127.0.0.1:{self.port}/v1"
        self.flags = ("--provider", "compatible", "--base-url", url, "--model", "stand-in")

    def python(self, *arguments, code=0):
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(self.code)},
            capture_output=True,
            text=True,
        )
        assert done.returncode == code, done.stderr
        return done.stdout

    def loom(self, *arguments, answers="inf", code=0):
        with self._serving(answers):
            self.python("-m", "loom_pipeline", *arguments, *self.flags, code=code)

    @contextmanager
    def _serving(self, answers):
        command = [sys.executable, "-c", STAND_IN, str(self.port), str(answers)]
        with subprocess.Popen(command, cwd=self.code, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout.readline()
                yield
            finally:
                server.kill()


def review_of(sample):
    """One decision of each kind."""
    sessions = sample["loom"]["sessions"]
    edited, rewritten = sessions[-2:]
    early = [
        question
        for question in sample["qa"]
        if question["source"] == "computed" and "answer" in question
        if all(int(turn[1:].partition(":")[0]) < edited["number"] for turn in question["evidence"])
    ]

    def verdict(action, question, /, **more):
        cited = [sessions[int(turn[1:].partition(":")[0]) - 1] for turn in question["evidence"]]
        return {
            "action": action,
            "id": question["id"],
            "was": {"question": question["question"], "answer": str(question["answer"])},
            "sessions": {session["key"]: session["version"] for session in cited},
            **more,
        }

    turns = sample["conversation"][f"session_{edited['number']}"]
    return [
        verdict("accept", early[0]),
        verdict("reject", early[1]),
        verdict("correct", early[2], question="Would you remind me of that one?"),
        {"action": "edit", "session": edited["key"], "version": edited["version"], "turn": len(turns)}
        | {"was": turns[-1]["text"], "text": "Mind how you go, and good luck with it all."},
        {
            "action": "rewrite",
            "session": rewritten["key"],
            "version": rewritten["version"],
            "note": "Shorter.",
        },
    ]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    old = Release(tmp_path_factory.mktemp("release"))
    assert old.python("-c", "import loom_pipeline; print(loom_pipeline.__file__)").startswith(str(old.code))
    generate = ("generate", "--story", "stories/example", "--turns", 12)
    old.loom(*generate)
    (sample,) = json.loads((old.folder / "out/locomo.json").read_bytes())
    review = {"format_version": 1, "decisions": review_of(sample)}
    (old.folder / "stories/example/review.yaml").write_text(yaml.safe_dump(review), encoding="utf-8")
    old.loom(*generate)
    stopped = {
        "generate": ("generate", "--story", "stories/two-friends", "--out", "friends", "--concurrency", 1),
        "new": (*NEW, "--out", "cellist"),
        "eval": EVAL,
    }
    for name, command in stopped.items():
        old.loom(*command, answers=PAID_BEFORE_THE_STOP[name], code=1)
    shutil.copytree(old.folder, old.kept)
    return old


@pytest.fixture
def today(release, loom):
    """Today's `loom` in the release's folder, as the release left it. Nothing paid for may go missing."""
    shutil.rmtree(release.folder.parent)
    loom.folder = shutil.copytree(release.kept, release.folder)
    paid = paid_files(loom)
    assert {Path(path).parts[0] for path in paid} == {"dagster_home", "cellist", "evaluations"}
    yield loom
    assert paid.items() <= paid_files(loom).items()


@pytest.fixture
def server(release):
    """Today's stand-in, at the address that the release remembered."""
    made = ModelServer()
    made.listen = partial(made.listen, release.port)
    with made.in_background():
        yield made


def paid_files(loom):
    kinds = {"transcripts", "analyses", "replies"}
    return {path: content for path, content in loom.snapshot(".").items() if Path(path).parent.name in kinds}


def unfinished(loom, story):
    (planned,) = loom("plan", "--story", f"stories/{story}", "--json").json["stories"]
    return {each["index"]: each["reason"] for each in planned["sessions"] if each["status"] != "fresh"}


def test_a_reviewed_story_keeps_its_sessions_flags_and_decisions(today, server):
    (before,), counts = today.read("out/locomo.json"), today.read("out/dataset.json")["review"]
    applied = ("questions_accepted", "questions_corrected", "questions_rejected", "turns_edited")
    assert [counts[name] for name in (*applied, "sessions_rewritten", "outdated")] == [1, 1, 1, 1, 1, 0]
    assert unfinished(today, "example") == {}

    sessions = today("generate", "--story", "stories/example", "--json").json["sessions"]
    assert (sessions["written"], sessions["reused"]) == (0, len(before["loom"]["sessions"]))
    assert not any(map(is_screenwriting, server.requests))
    (after,) = today.read("out/locomo.json")
    for part in ("conversation", "session_summary", "observation"):
        assert after[part] == before[part]
    assert counts.items() <= today.read("out/dataset.json")["review"].items()
    assert "Would you remind me of that one?" in [question["question"] for question in after["qa"]]


def test_what_was_published_can_be_written_out_again_without_a_call(today, server):
    today("generate", "--story", "stories/example", "--write-only", "--out", "again")
    (before,), (after,) = today.read("out/locomo.json"), today.read("again/locomo.json")
    assert after["conversation"] == before["conversation"]
    assert [each["question"] for each in after["qa"]] == [each["question"] for each in before["qa"]]
    assert server.requests == []


def test_an_edit_after_the_upgrade_costs_one_session_and_says_why(today, server):
    path = today.folder / "stories/example/story.yaml"
    bible = yaml.safe_load(path.read_bytes())
    bible["events"][0]["detail"] = "A heron watches from the fence."
    path.write_text(yaml.safe_dump(bible, sort_keys=False), encoding="utf-8")
    ((index, reason),) = unfinished(today, "example").items()
    assert index == 0 and reason.endswith("changed")
    assert today("generate", "--story", "stories/example", "--json").json["sessions"]["written"] == 1


def test_a_stopped_story_goes_on(today, server):
    (folder,) = today.folder.glob("dagster_home/loom/stories/two_friends*")
    kept = len(list(folder.glob("transcripts/*.json")))
    result = today("generate", "--story", "stories/two-friends", "--out", "friends", "--json").json
    assert 0 < kept < result["sessions"]["total"]
    assert sum(map(is_screenwriting, server.requests)) == result["sessions"]["total"] - kept


@pytest.mark.parametrize(
    ("command", "folder"), [(NEW, "cellist"), (EVAL, "evaluations")], ids=["new", "eval"]
)
def test_a_stopped_command_pays_only_for_the_rest(today, server, command, folder):
    today(*command, "--out", "afresh", *server.flags)
    afresh = len(server.requests)
    today(*command, "--out", folder, *server.flags)
    assert len(server.requests) - afresh == afresh - PAID_BEFORE_THE_STOP[command[0]]


def test_two_stories_of_one_name_are_told_apart_and_can_be_renamed(tmp_path_factory, loom):
    old = Release(tmp_path_factory.mktemp("namesakes"))
    for side, name, turns in (("a", "Tom Able", 6), ("b", "Tom Baker", 8)):
        write_story(old.folder / side / "tom", plain_bible(2, name=name))
        old.loom("generate", "--story", f"{side}/tom", "--turns", turns, "--out", f"{side}-out")
    loom.folder = old.folder
    kept = shutil.copytree(old.folder / "dagster_home", old.kept)

    def written_out(story):
        loom("generate", "--story", story, "--write-only")
        return loom.read("out/locomo.json")[0]["conversation"]

    able, baker = (loom.read(f"{side}-out/locomo.json")[0]["conversation"] for side in "ab")
    assert (written_out("a/tom"), written_out("b/tom")) == (able, baker)

    shutil.rmtree(old.folder / "dagster_home")
    shutil.copytree(kept, old.folder / "dagster_home")
    (old.folder / "a/tom").rename(old.folder / "a/tomas")
    assert (written_out("b/tom"), written_out("a/tomas")) == (baker, able)
    assert "0 of 2 sessions to write, by stand-in" in loom("plan", "--story", "a/tomas").out
