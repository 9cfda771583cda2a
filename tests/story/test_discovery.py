from pathlib import Path

import pytest

from loom_pipeline.errors import InputError
from loom_pipeline.story.discovery import StorySource, find_stories


@pytest.fixture
def create(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def create(*files):
        for file in map(Path, files):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()

    return create


def names(*paths):
    return [story.name for story in find_stories([Path(path) for path in paths])]


def test_a_folder_and_its_bible_are_one_story(create, tmp_path):
    create("棋 社/story.yml")
    folder = tmp_path / "棋 社"
    assert find_stories([Path("棋 社"), Path("棋 社/../棋 社/story.yml"), folder]) == [
        StorySource("棋 社", folder / "story.yml", folder / "review.yaml")
    ]


def test_another_file_is_named_after_its_stem(create, tmp_path):
    create("chess.v2.yaml")
    assert find_stories([Path("chess.v2.yaml")]) == [
        StorySource("chess.v2", tmp_path / "chess.v2.yaml", tmp_path / "chess.v2.review.yaml")
    ]


def test_a_folder_of_stories_is_sorted_and_skips_the_rest(create):
    create("all/b/story.yaml", "all/a/Story.YAML", "all/.old/story.yaml", "all/notes/todo.txt", "all/x.yaml")
    assert names("all") == ["a", "b"]
    assert names("all/b", "all") == ["b", "a"]


def test_the_current_folder_is_a_story_whatever_lies_inside_it(create, tmp_path):
    create("story.yaml", "out/story.yaml")
    assert names(".") == names("story.yaml") == [tmp_path.name]


def test_a_link_keeps_its_own_name(create):
    create("a/story.yaml")
    Path("latest").symlink_to("a")
    assert names("latest", "a") == ["latest"]


@pytest.mark.parametrize(
    ("files", "paths", "message"),
    [
        (["x/chess/story.yaml", "y/Chess.yaml"], ["x", "y/Chess.yaml"], "Two stories are named"),
        (["x/caf\u00e9/story.yaml", "y/cafe\u0301/story.yaml"], ["x", "y"], "Two stories are named"),
        (["all/chess/story.yaml"], ["all/ches"], r"Did you mean all/chess\?"),
        ([], ["no/such/story"], "does not exist"),
        (["a/bible.yaml"], ["a"], "pass --story a/bible.yaml"),
        (["a/notes.txt"], ["a"], "no story.yaml in a"),
        (["a/story.yaml", "a/story.yml"], ["a"], "Keep only one"),
        (["...yaml"], ["...yaml"], "Rename it"),
        (["a\nb/story.yaml"], ["."], "Rename it"),
    ],
)
def test_paths_that_name_no_usable_story(create, files, paths, message):
    create(*files)
    with pytest.raises(InputError, match=message):
        names(*paths)
