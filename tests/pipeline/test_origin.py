"""Paid work follows its story."""

import shutil

import pytest

from loom_pipeline.errors import LoomError
from loom_pipeline.pipeline.origin import remembered_stories
from tests.plain_story import write_story


@pytest.mark.parametrize("place", ["tomas", "archive/tom", "archive/Tomás"])
def test_a_renamed_or_moved_story_keeps_its_text_and_its_flags(desk, place):
    desk.create("tom")
    desk.run("tom", turns=6, **desk.model)
    before = desk.sample()
    desk.move("tom", place)

    stored = sorted(desk.home.path.rglob("*"))
    assert desk.open(place).forecast().to_write == ()
    assert sorted(desk.home.path.rglob("*")) == stored

    desk.run(place)
    name = place.rpartition("/")[2]
    assert desk.calls == 0
    assert (desk.sample()["sample_id"], desk.sample()["conversation"]) == (name, before["conversation"])
    assert [story.name for story in remembered_stories(desk.home)] == [name]


def test_a_story_edited_as_it_is_renamed_pays_for_the_edit_and_can_be_renamed_back(desk):
    bible = desk.create("tom")
    desk.run("tom", **desk.model)
    desk.move("tom", "tomas")
    bible["events"][1]["detail"] = "The lid sticks."
    write_story(desk.folder / "tomas", bible)
    survey = desk.open("tomas").survey
    assert survey.status_of(survey.states[1]) == ("stale", "its events changed")
    desk.run("tomas")
    assert desk.calls == 2

    desk.move("tomas", "tom")
    desk.run("tom", write_only=True, out="back")
    back, renamed = desk.sample("back"), desk.sample()
    # The canary comes from the name too.
    assert back["loom"].pop("canary") != renamed["loom"].pop("canary")
    assert back == renamed | {"sample_id": "tom"}
    shutil.rmtree(desk.home.story_store("tomas").folder)
    desk.run("tom")
    assert desk.calls == 0


@pytest.mark.parametrize("other", ["Tom Hale", "Edda Marsh"])
def test_two_stories_of_one_name_keep_their_own_flags_and_data(desk, other):
    desk.create("a/tom", 3)
    bible = desk.create("b/tom", 2, name=other)
    write_story(desk.folder / "b/tom", bible | {"startDate": "2020-03-02"})
    desk.run("a/tom", out="a-out", turns=6, **desk.model)
    with pytest.raises(LoomError, match="nothing published"):
        desk.run("b/tom", write_only=True)
    desk.run("b/tom", out="b-out", turns=8, **desk.model | {"model": "larger"})

    for side in "ab":
        desk.run(f"{side}/tom", write_only=True)
        assert desk.sample() == desk.sample(f"{side}-out")
        desk.run(f"{side}/tom")
        assert desk.calls == 0


def test_two_people_who_swap_places_keep_their_work(desk):
    for path, name in (("one", "Tom Hale"), ("two", "Edda Marsh")):
        desk.create(path, 1, name=name)
        desk.run(path, out=name, **desk.model)
    for old, new in (("one", "spare"), ("two", "one"), ("spare", "two")):
        desk.move(old, new)
    for path, name in (("two", "Tom Hale"), ("one", "Edda Marsh")):
        desk.run(path, write_only=True)
        assert desk.sample()["conversation"] == desk.sample(name)["conversation"]
        desk.run(path)
        assert desk.calls == 0


@pytest.mark.parametrize("names_no_persona", [False, True], ids=["today", "first release"])
@pytest.mark.parametrize("newcomer_runs_first", [False, True])
def test_a_renamed_story_is_found_with_another_in_its_old_place(desk, newcomer_runs_first, names_no_persona):
    desk.create("tom")
    desk.run("tom", **desk.model)
    if names_no_persona:
        [flags], store = remembered_stories(desk.home), desk.home.story_store("tom")
        store.path("flags", flags.key).unlink()
        store.put("flags", "current", flags.model_copy(update={"persona": ""}))
    desk.move("tom", "tomas")
    desk.create("tom", name="Ann Bell")
    if newcomer_runs_first:
        desk.run("tom", **desk.model)
    desk.run("tomas")
    assert desk.calls == 0 and desk.read("dataset.json")["written_by_model"]


def test_a_stranger_takes_nothing_from_a_deleted_story(desk):
    desk.create("tom")
    desk.run("tom", turns=6, **desk.model)
    shutil.rmtree(desk.folder / "tom")
    desk.create("ann", name="Ann Vale")
    assert desk.open("ann").story.earlier.as_flags() == []


def test_a_broken_bible_does_not_stop_writing_what_was_published(desk):
    desk.create("tom", 1)
    desk.run("tom", **desk.model)
    (desk.folder / "tom/story.yaml").write_text("events: [", encoding="utf-8")
    desk.run("tom", write_only=True, out="again")
    assert desk.sample("again") == desk.sample()
