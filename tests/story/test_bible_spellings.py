"""Files as people type and save them give the clean result."""

import codecs
import json
from datetime import date

import pytest
import yaml

from loom_pipeline.errors import InputError
from loom_pipeline.story.loading import load_bible, parse_bible
from loom_pipeline.story.parsing import yaml_tree
from tests.story.bible_texts import BIBLE, changed, read


def test_a_clean_bible_is_read():
    loaded = parse_bible(BIBLE)
    assert (loaded.text, loaded.warnings) == (BIBLE, ())
    assert (loaded.bible.start_date, loaded.bible.timezone) == (date(2024, 9, 3), "America/Los_Angeles")
    assert [(e.id, e.day_offset, e.caused_by) for e in loaded.bible.events] == [
        ("join-club", 0, ()),
        ("first-win", 1200, ("join-club",)),
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_marked_encodings_and_line_ends(tmp_path, encoding, line_end):
    text = changed("Yusuf Demir", "Yusuf Çelik 棋")
    path = tmp_path / "story.yaml"
    path.write_bytes(("\ufeff" + text.replace("\n", line_end)).encode(encoding))
    loaded = load_bible(path)
    assert (loaded.text, loaded.bible.persona.name) == (text, "Yusuf Çelik 棋")


def test_another_encoding_is_told_to_be_saved_as_utf8(tmp_path):
    path = tmp_path / "story.yaml"
    path.write_bytes(codecs.encode(changed("Demir", "Çelik"), "cp1252"))
    with pytest.raises(InputError, match=r"story.yaml:2: .* as UTF-8"):
        load_bible(path)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *[("dayOffset", key) for key in ("day_offset", "day-offset", "Day Offset", "DAYOFFSET")],
        *[
            ("1200", number)
            for number in ('"1200"', "01200", "1,200", "1_200", "1200.0", "１２００", "1200 days")
        ],
        *[
            ('"2024-09-03"', day)
            for day in (
                *("2024-09-03", "2024/9/3", "20240903", "2024年9月3日", "“2024-09-03”", "03-SEP-2024"),
                *("3 September 2024", "Sept. 3rd, 2024", "Tue, the 3rd of Sep 2024", "Tuesday 03/09/2024"),
                *("2024-09-03T00:00:00.000Z", "2024-09-03 09:30"),
            )
        ],
        ("America/Los_Angeles", "america/los angeles"),
        *[("[join-club]", ids) for ids in ("join-club", "[join-club, join-club, ~]", "join-club, join-club")],
        ("Yusuf Demir", '" Yusuf\u00a0 Demir\u200b "'),
        ("  name: ", "\u00a0\u00a0name:\u00a0"),
        ("title: Yusuf wins a game", "title: |\n      Yusuf wins\n      a game"),
        ("dayOffset: 0", "dayOffset: !!int 0\n    label:\n    photo: ''\n    who: Persona\n    facts: []"),
        ("events:", "partner:\nsettings: {}\nunknowns: null\nlanguage: EN\n\t\nevents:\n  -"),
        (BIBLE, f"%YAML 1.2\n---\n{BIBLE}...\n---\n"),
        (BIBLE, f"```yaml\n{BIBLE}```\n"),
        (BIBLE, f"{BIBLE}\x1a"),
    ],
)
def test_a_loose_spelling_gives_the_clean_bible(old, new):
    assert read(changed(old, new)) == read(BIBLE)


@pytest.mark.parametrize("typed", ["25/12/2024", "12/25/2024", "25.12.2024"])
def test_a_numeric_date_with_one_reading(typed):
    assert read(changed('"2024-09-03"', typed)).start_date == date(2024, 12, 25)


@pytest.mark.parametrize(
    "typed", ["no", "007", "7:30", "12.50", "1e3", "0x1F", "2024-13-45", "None", "=", "棋 社"]
)
def test_ids_and_values_stay_as_typed(typed):
    text = (
        BIBLE.replace("join-club", typed)
        + f"    facts:\n      key: k\n      about: x\n      value: {typed}\n"
    )
    first, second = read(text).events
    assert (first.id, second.caused_by, second.facts[0].value) == (typed, (typed,), typed)


@pytest.mark.parametrize(
    ("typed", "code"), [("zh-CN", "zh"), ("zh_Hans", "zh"), ("Chinese", "zh"), ("en-GB", "en")]
)
def test_language_tags(typed, code):
    assert read(f"{BIBLE}language: {typed}\n").language == code


def test_own_keys_win_over_merged_ones_and_earlier_merges_over_later():
    text = changed("  - id: join-club", "  - &first\n    id: join-club")
    text += "  - {<<: [{title: Again}, *first], id: again, day_offset: 9}\n"
    event = read(text).events[2]
    assert (event.id, event.day_offset, event.title, event.detail) == (
        "again",
        9,
        "Again",
        "He loses to a child.",
    )


def test_json_with_an_escaped_emoji():
    data = yaml.safe_load(changed("Demir", "😀"))
    assert read(json.dumps(data, indent="\t")).persona.name == "Yusuf 😀"


def test_markup_and_line_breaks_in_a_detail_are_kept():
    text = changed("He loses to a child.", "|\n      {{when:first-win}} </b>\n      ---\n      ## Turn 3")
    assert read(text).events[0].detail == "{{when:first-win}} </b>\n---\n## Turn 3"


@pytest.mark.parametrize(
    ("addition", "cause"),
    [
        ("label: board #12", "# starts a comment"),
        ("label: &more games", "anchor"),
        ("facts: {key: k, about: x, value: y, aliases: [1,200 euros]}", "comma"),
    ],
)
def test_text_that_yaml_cuts_short_is_a_warning(addition, cause):
    (warning,) = parse_bible(f"{BIBLE}    {addition}\n").warnings
    assert warning.startswith("story.yaml:15: ")
    assert cause in warning


def test_the_parser_without_libyaml_agrees(monkeypatch):
    text = f"{BIBLE}    photo: ~\n    label: 'null'\n"
    expected = read(text)
    monkeypatch.setattr(yaml_tree, "_LOADER", yaml.BaseLoader)
    assert read(text) == expected
    assert (expected.events[1].photo, expected.events[1].label) == (None, "null")
