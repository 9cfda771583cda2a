import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.formats.output_folder import LIST_NAME, OutputFolder


@pytest.fixture
def root(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def contents(root):
    return sorted(path.relative_to(root).as_posix() for path in root.rglob("*"))


def test_a_rerun_removes_only_its_groups_old_files(root):
    folder = OutputFolder(root)
    folder.publish("tree", {"a/b/old.md": "1", "c/old.md": "2", "kept.md": "3"})
    folder.publish("other", {"other.json": "4"})
    (root / "c/mine.txt").write_text("mine")
    folder.publish("tree", {"kept.md": "5"})
    assert contents(root) == [LIST_NAME, "c", "c/mine.txt", "kept.md", "other.json"]
    assert (folder.files("tree"), folder.files()) == (["kept.md"], ["kept.md", "other.json"])
    assert (root / "kept.md").read_text() == "5"


def test_unchanged_files_are_not_written_again(root):
    folder = OutputFolder(root)
    folder.publish("g", {"text": "é", "stream": iter("abc"), "shorter": "abc"})
    inodes = [(root / name).stat().st_ino for name in ("text", "stream")]
    listed = (root / LIST_NAME).read_bytes()
    folder.publish("g", {"text": "é", "stream": iter("abc"), "shorter": iter("ab")})
    assert [(root / name).stat().st_ino for name in ("text", "stream")] == inodes
    assert ((root / "shorter").read_text(), (root / LIST_NAME).read_bytes()) == ("ab", listed)


def test_a_foreign_file_is_refused_before_anything_is_written(root):
    (root / "README.md").write_text("mine")
    with pytest.raises(InputError, match=r"README\.md.*--out"):
        OutputFolder(root).publish("g", {"a.json": "1", "README.md": "card"})
    with pytest.raises(InputError, match=r"README\.md"):
        OutputFolder(root).refuse_foreign(["README.md"])
    assert (contents(root), (root / "README.md").read_text()) == (["README.md"], "mine")


def test_a_foreign_file_with_the_same_bytes_is_never_claimed(root):
    (root / "story.yaml").write_text("bible")
    folder = OutputFolder(root)
    folder.refuse_foreign({"story.yaml": "bible"})
    folder.publish("g", {"story.yaml": "bible", "a": "1"})
    assert folder.files() == ["a"]
    folder.publish("g", {})
    assert contents(root) == ["story.yaml"]


@pytest.mark.parametrize("path", ["linked/new.md", "linked.md", "dangling.md", "file/new.md", "folder"])
def test_links_and_things_in_the_way_are_refused(root, path):
    outside = root.parent / "outside"
    outside.mkdir()
    (outside / "mine.md").write_text("mine")
    (root / "linked").symlink_to(outside)
    (root / "linked.md").symlink_to(outside / "mine.md")
    (root / "dangling.md").symlink_to(outside / "absent.md")
    (root / "file").touch()
    (root / "folder").mkdir()
    with pytest.raises(InputError):
        OutputFolder(root).publish("g", {path: "new"})
    assert (contents(outside), (outside / "mine.md").read_text()) == (["mine.md"], "mine")


def test_a_tampered_list_deletes_nothing_outside_the_root(root):
    victim = root.parent / "victim"
    victim.write_text("mine")
    (root / "up").symlink_to(root.parent)
    paths = ["../victim", str(victim), "up/victim", "a/../../victim", "up", "", "a\0"]
    (root / LIST_NAME).write_text(
        json.dumps({"format_version": 1, "unfinished": True, "groups": {"g": paths}})
    )
    OutputFolder(root).publish("g", {"a": "1"})
    assert (victim.read_text(), OutputFolder(root).files()) == ("mine", ["a"])
    with pytest.raises(LoomError, match="not a plain path"):
        OutputFolder(root).publish("g", {"../new": "1"})


@pytest.mark.parametrize(
    ("text", "words"),
    [("{", "damaged"), ('{"format_version": 1, "groups": 3}', "damaged"), ('{"format_version": 2}', "newer")],
)
def test_an_unreadable_list_is_explained(root, text, words):
    (root / LIST_NAME).write_text(text)
    with pytest.raises(InputError, match=words):
        OutputFolder(root).publish("g", {"a": "1"})


def test_a_root_that_is_a_file_is_bad_input_and_a_check_creates_nothing(root):
    OutputFolder(root / "new").refuse_foreign(["a"])
    OutputFolder(root / "new").publish("g", {})
    assert contents(root) == []
    (root / "file").touch()
    with pytest.raises(InputError, match="not a folder"):
        OutputFolder(root / "file" / "below").refuse_foreign(["a"])


def test_the_run_after_a_crash_finishes_the_work(root):
    OutputFolder(root).publish("g", {"d/stream": "old", "stale": "old"})
    crash = (
        "import os, sys; from loom_pipeline.formats.output_folder import OutputFolder;"
        "OutputFolder(sys.argv[1]).publish('g', {'first': 'new', 'd/stream': map(os._exit, [9])})"
    )
    assert subprocess.run([sys.executable, "-c", crash, root], check=False).returncode == 9
    assert ((root / "first").read_text(), (root / "d/stream").read_text()) == ("new", "old")
    OutputFolder(root).publish("g", {"first": "newer", "d/stream": "new"})
    assert contents(root) == [LIST_NAME, "d", "d/stream", "first"]


def test_writers_side_by_side_and_nested_lose_nothing(root):
    def publish(number):
        OutputFolder(root).publish(f"g{number}", {f"{number}.json": "outer"})
        OutputFolder(root / "story").publish(f"g{number}", {f"{number}.json": "inner"})

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(publish, range(24)))
    assert len(OutputFolder(root).files()) == len(OutputFolder(root / "story").files()) == 24
    assert len(contents(root)) == 2 * 25 + 1
