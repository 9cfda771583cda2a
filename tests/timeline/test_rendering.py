import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loom_pipeline.languages import get_language
from loom_pipeline.story.session import AgentTrace, RawTurn
from loom_pipeline.timeline.placeholders import escape, inert, placeholder_ids, stray_markup, unrender, when
from loom_pipeline.timeline.rendering import render_turns
from tests.timeline.plans import event, plan

EVENTS = [event("lease", 0, photo="a key"), event("kiln", 40), event("fair", 80, photo="a stall")]
STORY = plan(EVENTS)
PIECES = [
    "{",
    "}",
    "{{",
    "}}",
    "{{(}}",
    "when:",
    "lease",
    "{{when:lease}}",
    "|upper",
    " on ",
    " ago",
    ". ",
    "\n",
]
hostile_text = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def render(text, story=STORY, **fields):
    return render_turns(story, story.briefs[1], [RawTurn(speaker="user", text=text, **fields)])[0]


def test_each_mention_points_at_its_phrase():
    turn = render("{{when:lease}} I signed. The kiln came {{ When: kiln }}... {{when:kiln}}! {{when:kiln}}.")
    assert [mention.event_id for mention in turn.times] == ["lease", "kiln", "kiln", "kiln"]
    assert all(turn.text.startswith(mention.phrase, mention.start) for mention in turn.times)
    assert [mention.phrase[0].isupper() for mention in turn.times] == [True, False, False, True]


def test_phrases_vary_by_seed_and_not_by_filler_or_wording():
    assert len({render("So {{when:lease}}", plan(EVENTS, seed=seed)).text for seed in range(20)}) == 3
    padded = plan(EVENTS, filler=9, turns=30)
    brief = padded.briefs[padded.calendar.told_in["kiln"].index]
    [turn] = render_turns(padded, brief, [RawTurn(speaker="user", text="Well, it was {{when:lease}}")])
    assert turn.times[0].phrase == render("So {{when:lease}}").times[0].phrase


def test_unknown_and_future_events_stay_as_typed():
    turn = render("On {{when:fair}} or {{when:nothing}}", photo_of="fair")
    assert (turn.text, turn.times, turn.caption) == ("On {{when:fair}} or {{when:nothing}}", (), None)
    assert render("Look", photo_of="lease").caption == "a key"


def test_an_agents_words_are_untouched():
    text = " on {{when:lease}} {{(}} "
    assert render(text, agent=AgentTrace()).text == text


def test_rendering_mends_around_a_placeholder():
    turn = render("On {{when:lease}} I signed, back in {{when:lease}} ago.")
    phrase = turn.times[1].phrase
    assert turn.text == f"{phrase[0].upper()}{phrase[1:]} I signed, back {phrase}."


@pytest.mark.parametrize(
    ("before", "phrase", "mended"),
    [
        ("I signed it on ", "on 4 March", "I signed it "),
        ("I signed it on ", "yesterday", "I signed it "),
        ("I signed it on the ", "on 4 March", "I signed it "),
        ("It was in the week of ", "last week", "It was "),
        ("It was last ", "last week", "It was "),
        ("It was back in ", "in March", "It was back "),
        ("It was back in ", "back in March", "It was "),
        ("It was way back in ", "three days ago", "It was "),
        ("It was back ", "back in March", "It was "),
        ("I got the results back on ", "yesterday", "I got the results back "),
        ("I got the results back ", "yesterday", None),
        ("We moved in ", "yesterday", None),
        ("We moved in ", "in March", "We moved "),
        ("I handed my notice in ", "on 4 March", None),
        ("I switched the kiln on ", "last week", None),
        ("The thing I was working on ", "last week", None),
        ("It came at last ", "yesterday", None),
        ("I went to Lisbon ", "yesterday", None),
        ("We had the check-in ", "yesterday", None),
        ("I have been here since ", "on 4 March", None),
    ],
)
def test_english_mending(before, phrase, mended):
    assert get_language("en").time.mend_before(before, phrase) == (mended or before)


@pytest.mark.parametrize(
    ("phrase", "after", "mended"),
    [
        ("三天前", "之前签的", "签的"),
        ("三天前", "前往上海", "前往上海"),
        ("昨天", " 签的", "签的"),
        ("5月5号那周", "那周签的", "签的"),
        ("上周", "一起去的", "的时候一起去的"),
    ],
)
def test_chinese_mending(phrase, after, mended):
    assert get_language("zh").time.mend_after(phrase, after) == mended


@seeded
@given(hostile_text, hostile_text)
def test_escaped_text_renders_back_exactly(first, second):
    raw = escape(first) + escape(second)
    assert (render(raw).text, placeholder_ids(raw), stray_markup(raw)) == (first + second, [], [])


@seeded
@given(hostile_text)
def test_inert_text_can_be_copied_safely(text):
    assert (placeholder_ids(inert(text)), stray_markup(inert(text))) == ([], [])
    assert inert(text).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("event_id", ["签约", "a b", "a}}b", "x|upper", "100%", "%7B", "2025"])
def test_any_event_id_has_a_placeholder(event_id):
    assert placeholder_ids(f"So {when(event_id)}.") == [event_id]


@pytest.mark.parametrize("text", ["{when:a}", "{{when a}}", "{{when:a}", "{{date}}", "[when:a]", "when:a}}"])
def test_malformed_placeholders_are_stray(text):
    assert stray_markup(f"It was {text} I think") != []


def test_ordinary_braces_are_not_stray():
    assert stray_markup('Say when: {"a": {"b": 1}} and {braces} {{when:a}}') == []


@seeded
@given(hostile_text, hostile_text, st.booleans())
def test_an_edit_renders_exactly_and_keeps_its_surviving_mention(before, after, capital):
    mentions = render("It was {{when:lease}}.").times
    phrase = mentions[0].phrase
    edited = f"{before} {phrase[0].upper() if capital else phrase[0]}{phrase[1:]} {after}"
    turn = render(unrender(edited, mentions))
    assert (turn.text, [mention.event_id for mention in turn.times]) == (edited, ["lease"])


def test_an_edited_phrase_is_no_longer_a_mention():
    turn = render("It was {{when:lease}}.")
    for edited in ("It was ages ago.", turn.text.replace(".", " 2019.")):
        assert unrender(edited, turn.times) == edited
