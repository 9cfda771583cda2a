from tests.plain_story import plain_bible, write_story


def test_a_long_story_is_summarized_with_its_size(loom):
    write_story(loom.folder / "life", plain_bible(30))
    command = ("plan", "--story", "life", "--filler", 500)
    (story,) = loom(*command, "--json").json["stories"]
    shown = loom(*command, "--slice", 77).out
    assert len(story["sessions"]) == 530 and len(shown.splitlines()) < 12
    assert "530 sessions (500 of filler)" in shown and f"about {story['tokens']:,} tokens" in shown
    assert "0-529" in shown and "\n77 " in shown


def test_the_size_of_a_written_story_is_counted_in_its_text(loom):
    write_story(loom.folder / "life", plain_bible(2))
    loom("generate", "--story", "life")
    chat = loom.read("out/locomo.json")[0]["conversation"]
    characters = sum(len(turn["text"]) for name in ("session_1", "session_2") for turn in chat[name])
    assert abs(loom("plan", "--story", "life", "--json").json["stories"][0]["tokens"] - characters / 4) < 10
