"""Each mistake is reported once, with its line, its key and what to do."""

import contextlib
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loom_pipeline.errors import InputError
from loom_pipeline.story.limits import MAX_BYTES
from loom_pipeline.story.loading import load_bible, parse_bible
from tests.story.bible_texts import BIBLE, assert_one_mistake, changed, mistakes_in, read


def test_schema_graph_and_ledger_mistakes_come_together():
    text = changed("[join-club]", "[join-clb]").replace("detail", "detial").replace("Los_Angeles", "Boston")
    assert mistakes_in(text + "    facts: {key: rating, value: 900}\n") == [
        "story.yaml:5: timezone: 'America/Boston' is not a time zone. Did you mean 'America/New_York'?",
        "story.yaml:10: events[0]: Unknown key 'detial'. Did you mean 'detail'?",
        "story.yaml:14: events[1].causedBy: No event has the id 'join-clb'. Did you mean 'join-club'?",
        "story.yaml:15: events[1].facts[0].key: This is the first use of the key 'rating', so it needs an "
        "about. Add one, such as about: the monthly rent of the studio.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('"2024-09-03"', "03/09/2024", 4, ["startDate", "March or September", "YYYY-MM-DD"]),
        ('"2024-09-03"', "2023-02-29", 4, ["not a day of the calendar"]),
        ('"2024-09-03"', "3/9/24", 4, ["four-digit year"]),
        ('"2024-09-03"', "Monday 3 September 2024", 4, ["weekday"]),
        ('"2024-09-03"', "2024-09-02T22:00:00Z", 4, ["depends on the zone"]),
        ('"2024-09-03"', "0001-01-01", 4, ["out of range"]),
        ('"2024-09-03"', "9998-01-01", 12, ["dayOffset", "after the year 9998"]),
        ("America/Los_Angeles", "Lisbon", 5, ["'Europe/Lisbon'"]),
        ("America/Los_Angeles", "Europe/Berlinn", 5, ["'Europe/Berlin'"]),
        ("America/Los_Angeles", "UTC+8", 5, ["'Etc/GMT-8'"]),
        ("America/Los_Angeles", "Mars/Olympus", 5, ["IANA"]),
        ("1200", "-1", 12, ["events[1].dayOffset", "0 or more"]),
        ("1200", "1.200", 12, ["whole number"]),
        ("1200", "73051", 12, ["200 years"]),
        pytest.param("1200", "9" * 5000, 12, ["too large"], id="endless-number"),
        ("1200", "0", 14, ["earlier day"]),
        ("1200", "1200\n    day_offset: 5", 13, ["dayOffset is given twice", "line 12"]),
        ("1200", "1200\n    toldOffset: 30", 13, ["toldOffset", "write 1230"]),
        ("1200", "1200\n    photo: false", 13, ["photo", "not a caption"]),
        ("1200", "1200\n    who: partner", 13, ["no partner"]),
        ("1200", "1200\n    precision: weeks", 13, ["Did you mean 'week'?"]),
        ("[join-club]", "\n      - join-club\n      - first-win", 16, ["cannot cause itself"]),
        ("first-win", "'{win}'", 11, ["brace"]),
        ("first-win", '"first\\nwin"', 11, ["line break"]),
        ("title: Yusuf wins", "titel: Yusuf wins", 13, ["Did you mean 'title'?"]),
        ("detail", "description", 10, ["Did you mean 'detail'?"]),
        ("    title: Yusuf wins a game\n", "", 11, ["title is missing"]),
        ("Yusuf wins a game", "", 13, ["title is empty"]),
        ("Yusuf wins a game", "null", 13, ["quote it"]),
        ("Yusuf wins a game", "[a, b]", 13, ["not a list"]),
        ("Yusuf wins a game", "Yusuf says: mate", 13, ["title", "holds a colon"]),
        ("Yusuf wins a game", '"Mate" says Yusuf', 13, ["quotes"]),
        ("Yusuf wins a game", '"Mate', 13, ["quotes"]),
        ("Yusuf wins a game", "*wins* a game", 13, ["quote"]),
        ("Yusuf wins a game", "!include other.yaml", 13, ["'!include'", "tag"]),
        ("Yusuf wins a game", "!!python/name:os.getcwd x", 13, ["tag"]),
        ("Yusuf wins a game", "!<%c0%80> x", 13, ["escape"]),
        ("Yusuf wins a game", "a\0b", 13, ["title", "U+0000"]),
        ("Yusuf wins a game", '"a\\e[2J"', 13, ["title", "U+001B"]),
        ("Yusuf wins a game", "a\ud800", 13, ["surrogate"]),
        ("Yusuf wins a game", '"a\\ud800"', 13, ["title"]),
        pytest.param("Yusuf wins a game", "x" * 2001, 13, ["2,000 characters"], id="long-title"),
        ("dayOffset: 1200", "dayOffset:1200", 12, ["space after"]),
        ("dayOffset: 1200", "dayOffset：1200", 12, ["full-width"]),
        ("  name", "\tname", 2, ["tab"]),
        ("    causedBy", "   causedBy", 14, ["indentation"]),
    ],
)
def test_a_wrong_value(old, new, line, words):
    assert_one_mistake(changed(old, new), line, *words)


@pytest.mark.parametrize(
    ("addition", "words"),
    [
        ("  - {id: first-win, dayOffset: 3, title: x}", ["already used on line 11"]),
        ("  - {id: x, dayOffset: 3, title: a, b}", ["comma"]),
        ("  - Yusuf resigns", ["events[2]", "must hold keys"]),
        ("  - &loop [*loop]", ["alias"]),
        ("partner: {name: yusuf demir}", ["partner.name", "different names"]),
        ("language: fr", ["'fr'", "en (English)", "zh"]),
        ("language: zh-TW", ["Simplified"]),
        ("turns: 12", ["under settings"]),
        ("settings: {turns: 1}", ["settings.turns", "2 or more"]),
        ("apiKey: secret", ["never names a provider"]),
        ("--- {persona: x}", ["second YAML document"]),
        ("direction: {portrait: {section: Triggers, text: x, refs: join-club}}", ["'Triggers & rhythms'?"]),
        ("direction: {portrait: {section: Patterns & loops, text: x, refs: []}}", ["refs is empty"]),
        ("direction: {hypotheses: {proposed: first-wn, guess: x, falsifyIf: y}}", ["'first-win'?"]),
        (
            "direction: {hypotheses: [" + "{proposed: first-win, guess: x, falsifyIf: y}," * 11 + "]}",
            ["of 10"],
        ),
    ],
)
def test_a_wrong_addition(addition, words):
    assert_one_mistake(f"{BIBLE}{addition}\n", 15, *words)


def test_direction_takes_event_ids_and_both_forms_of_slice_id():
    entry = "{section: values and boundaries, text: x, refs: [join-club, 20250331-2310, 2025-03-31-2310]}"
    (portrait,) = read(f"{BIBLE}direction: {{portrait: [{entry}]}}").direction.portrait
    assert portrait.section == "Values & boundaries"
    assert portrait.refs == ("join-club", "20250331-2310", "2025-03-31-2310")


@pytest.mark.parametrize(("text", "words"), [("", "empty"), ("# soon\n", "empty"), ("- a\n", "not a bible")])
def test_a_file_that_is_no_bible(text, words):
    assert_one_mistake(text, 1, words)


def test_unreadable_and_oversize_files(tmp_path):
    path = tmp_path / "story.yaml"
    with pytest.raises(InputError, match="Cannot read"):
        load_bible(path)
    with pytest.raises(InputError, match="not a regular file"):
        load_bible(tmp_path)
    path.write_bytes(b"#" * (MAX_BYTES + 1))
    with pytest.raises(InputError, match="20 MB"):
        load_bible(path)


def _alias_bomb(shape):
    levels = [f"a{n}: &a{n} " + shape.replace("_", f"*a{n - 1}, " * 9) for n in range(1, 30)]
    return "a0: &a0 {x: y}\n" + "\n".join(levels)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param("events: " + "[" * 500_000, "20 levels", id="brackets"),
        pytest.param("- " * 500_000, "20 levels", id="dashes"),
        pytest.param(_alias_bomb("[_]"), "aliases", id="aliases"),
        pytest.param(_alias_bomb("{<<: [_]}"), "aliases", id="merges"),
        pytest.param("events:\n" + "- x\n" * 500_000, "50,000 events", id="entries"),
        pytest.param(BIBLE + "  - {id: x, dayOffset: 1, title: x}\n" * 49_999, "50,000 events", id="events"),
        pytest.param("events: " + "[" * 21 + "]" * 21, "20 levels", id="just-too-deep"),
    ],
)
def test_runaway_input_is_refused_quickly(text, limit):
    start = time.process_time()
    assert limit in mistakes_in(text)[0]
    assert time.process_time() - start < 3


def test_a_long_bible_loads_quickly_and_still_gets_suggestions():
    text = BIBLE + "".join(
        f"  - {{id: game-{n}, dayOffset: {n + 1}, title: A game, causedBy: [join-club]}}\n"
        for n in range(2000)
    )
    start = time.process_time()
    assert len(read(text).events) == 2002
    assert time.process_time() - start < 2
    assert_one_mistake(changed("[join-club]", "[gme-1100]", text), 14, "'game-1100'?")
    with pytest.raises(InputError, match="Checking stopped here"):
        parse_bible(text.replace("[join-club]", "[game]"))


RICH_BIBLE = f"""{BIBLE}\
    facts: [{{key: k, about: x, value: v, kind: list}}, {{key: k, value: v, ended: true}}]
partner: {{name: Ada}}
unknowns: [{{key: u, about: y, decoy: v}}]
direction:
  portrait: [{{section: Patterns & loops, text: t, refs: [first-win]}}]
"""
DAMAGE = st.sampled_from(
    [*"[]{}:,-&*!|>'\"#%?\\\t\n \0~0é", "", "<<: ", "\n---\n", ": ", "&a ", "*a", "\ud800"]
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.integers(0, len(RICH_BIBLE)), st.integers(0, 12), DAMAGE), min_size=1, max_size=3)
)
def test_a_damaged_bible_is_refused_cleanly_or_read_consistently(edits):
    text = RICH_BIBLE
    for start, length, insert in edits:
        text = text[:start] + insert + text[start + length :]
    with contextlib.suppress(InputError):
        events = read(text).events
        assert {cause for event in events for cause in event.caused_by} <= {event.id for event in events}
