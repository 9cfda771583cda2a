import pytest

from loom_pipeline.checks.event_naming import dating_turns, names_event
from loom_pipeline.checks.story_time import check_times
from loom_pipeline.story.bible import Fact, Person
from loom_pipeline.story.session import AgentTrace, RawTurn
from loom_pipeline.timeline.rendering import render_turns
from tests.timeline.plans import event, plan

# The lease is signed on Monday 3 March and the kiln bought on Tuesday 18 March. One session tells both.
DEADLINE = Fact(key="deadline", about="the deadline for the deposit", value="Friday 10 April")
EN = plan(
    [
        event(
            "lease",
            0,
            told_offset=16,
            title="Ines signs the lease on a studio",
            label="the signing of the studio lease",
            detail="It is a former bakery. She gets the keys next week.",
            facts=(DEADLINE,),
        ),
        event("kiln", 15, told_offset=16, title="Ines buys a used kiln"),
        event("fair", 90, title="Ines sells out at the craft fair"),
        event("back", 150, title="Ines is back"),
    ]
)
ZH = plan(
    [
        event("lease", 0, told_offset=16, title="林晚签下书店的租约"),
        event("cat", 15, told_offset=16, title="林晚收养了流浪猫"),
    ],
    bible={"language": "zh", "persona": Person(name="林晚")},
)


def turns_of(text, story=EN, session=0, **fields):
    raw = RawTurn(**{"speaker": "user", "text": text, **fields})
    return render_turns(story, story.briefs[session], [raw])


def check(text, story=EN, session=0, **fields):
    return check_times(story, story.briefs[session], turns_of(text, story, session, **fields))


@pytest.mark.parametrize(
    "text",
    [
        "I signed the lease yesterday!",
        "Yesterday, I finally signed the lease on the studio.",
        "We signed the studio lease on 5 March and I cried.",
        "I signed the lease with my sister on Friday.",
        "Big news: signed the lease this morning.",
        "The signing of the studio lease was in January.",
        "I'm signing the lease tomorrow.",
        "I bought the kiln {{when:kiln}} and I signed the lease last month.",
    ],
)
def test_free_text_that_misdates_an_event_is_told_to_use_the_placeholder(text):
    [finding] = check(text)
    assert (finding.code, finding.severity, finding.turn) == ("event-date", "error", 0)
    assert "{{when:lease}}" in finding.correction


@pytest.mark.parametrize(
    "text",
    [
        "I signed the lease {{when:lease}}.",
        "I signed the lease on 3 March.",
        "I signed the lease on Monday, a couple of weeks ago.",
        "I signed the lease {{when:lease}}, and yesterday I painted the studio.",
        "I signed the lease {{when:lease}}. Today I'm sweeping.",
        "Yesterday I told my mum about signing the lease.",
        "I was thinking about the studio lease today.",
        "The lease I signed arrived yesterday.",
        "I read the studio lease last night.",
        "My sister signed a lease yesterday.",
        "She signed her lease yesterday.",
        "I signed a lease in 2009, for a flat.",
        "I signed the lease on the studio until next year.",
        "I signed the lease for the studio with rent due on 1 April.",
        "I signed the lease and get the keys on Friday.",
        "I nearly signed the lease in February.",
        "The studio lease starts tomorrow.",
        "The studio lease is on my mind today.",
        "I fired the used kiln this morning.",
        "I bought clay for the kiln this morning.",
        "I signed the lease with the keys next week.",
        "I sold out at the craft fair last month.",
        "I'll never forget signing the lease {{when:lease}}.",
        "We moved in {{when:lease}}, having signed the lease.",
        "The lease I applied for came through {{when:lease}}.",
    ],
)
def test_right_dates_and_dates_of_other_things_pass(text):
    assert check(text) == []


def test_an_event_told_earlier_is_still_checked_but_a_new_plan_is_not():
    assert [finding.code for finding in check("I bought the used kiln last week.", session=1)] == [
        "event-date"
    ]
    assert check("I'll buy a used kiln next week.", session=1) == []


def test_the_listener_can_misdate_the_tellers_event():
    assert check("So you signed the lease yesterday?", speaker="assistant")
    assert not check("I signed a lease yesterday.", speaker="assistant")


@pytest.mark.parametrize(
    "text",
    [
        "I signed the lease on Friday {{when:lease}}.",
        "I signed the lease {{when:lease}}, a Friday.",
        "I signed the lease {{when:lease}} (Friday).",
        "I signed the lease yesterday {{when:lease}}.",
        "I signed the lease last month, {{when:lease}}.",
    ],
)
def test_a_second_time_beside_a_placeholder_must_agree(text):
    [finding] = check(text)
    assert finding.severity == "error"
    assert "{{when:lease}}" in finding.correction
    assert check(text.replace("Friday", "Monday").replace("yesterday ", "").replace("last", "this")) == []


@pytest.mark.parametrize(
    "text",
    [
        "I have had the studio lease since {{when:lease}}.",
        "The {{when:lease}} lease signing went well.",
        "I will sign the lease {{when:lease}}.",
        "I'm going to buy a used kiln {{when:kiln}}.",
    ],
)
def test_a_placeholder_that_reads_badly_gets_a_correction_and_dates_nothing(text):
    [finding] = check(text)
    assert (finding.code, finding.severity) == ("placeholder-wording", "warning")
    assert "{{when:" in finding.correction
    assert dating_turns(EN, "lease", turns_of(text)) == dating_turns(EN, "kiln", turns_of(text)) == []


def test_a_wrong_date_in_the_bible_does_not_fail_the_session():
    [finding] = check("The deposit is due Friday 10 April.")
    assert (finding.severity, finding.correction) == ("warning", None)
    assert "bible" in finding.message


def test_a_real_agent_only_gets_warnings():
    [finding] = check("Happy Sunday!", speaker="assistant", agent=AgentTrace())
    assert (finding.code, finding.severity, finding.correction) == ("dialogue-date", "warning", None)


@pytest.mark.parametrize(
    ("event_id", "text", "is_named"),
    [
        ("kiln", "I bought a kiln!", True),
        ("kiln", "Got myself a used kiln.", True),
        ("lease", "I put my name on the lease for that old bakery.", True),
        ("fair", "Everything sold at the fair.", True),
        ("back", "Well, I am back.", True),
        ("lease", "Ines Duarte did it at last.", False),
        ("lease", "The studio is cold.", False),
        ("fair", "That's fair.", False),
        ("back", "Hello.", False),
    ],
)
def test_an_event_is_named_by_its_words_in_any_tense(event_id, text, is_named):
    assert names_event(EN, event_id, text) is is_named


@pytest.mark.parametrize(
    ("text", "is_dated"),
    [
        ("{{when:lease}}, I signed the lease.", True),
        ("I signed the lease! That was {{when:lease}}.", True),
        ("I got the keys to the old bakery {{when:lease}}. The lease is signed!", True),
        ("I signed the lease {{when:lease}} and bought a used kiln {{when:kiln}}.", True),
        ("I took the plunge {{when:lease}} and signed the lease.", True),
        ("I can't believe I signed the lease {{when:lease}}!", True),
        ("It happened {{when:lease}}.", False),
        ("I signed the lease, and I bought a used kiln {{when:lease}}.", False),
        ("I signed the lease. My sister visited {{when:lease}}.", False),
        ("I signed the lease, and my sister visited {{when:lease}}.", False),
        ("I signed the lease. I bought a used kiln too. That was {{when:lease}}.", False),
        ("I signed the lease two days before {{when:lease}}.", False),
        ("I didn't sign the lease {{when:lease}}.", False),
    ],
)
def test_a_turn_dates_an_event_only_if_the_phrase_is_that_events(text, is_dated):
    assert dating_turns(EN, "lease", turns_of(text)) == ([0] if is_dated else [])


def test_only_the_teller_dates_an_event():
    assert (
        dating_turns(EN, "lease", turns_of("You signed the lease {{when:lease}}.", speaker="assistant")) == []
    )


@pytest.mark.parametrize(
    ("text", "codes", "is_dated"),
    [
        ("我{{when:lease}}把书店的租约签了。", [], True),
        ("租约是{{when:lease}}签下的，明天我要去打扫。", [], True),
        ("{{when:lease}}，我终于签了书店租约。", [], True),
        ("我昨天签下了书店的租约。", ["event-date"], False),
        ("我3月3日签下了书店的租约。", [], False),
        ("我昨天梦见签下书店的租约。", [], False),
        ("我今天在书店看租约。", [], False),
        ("我{{when:lease}}周五签下了租约。", ["dialogue-date"], True),
        ("我打算{{when:lease}}签下书店的租约。", ["placeholder-wording"], False),
        ("书店的租约签下了，我{{when:lease}}收养了流浪猫。", [], False),
    ],
)
def test_chinese_sessions_get_the_same_checks(text, codes, is_dated):
    assert [finding.code for finding in check(text, ZH)] == codes
    assert bool(dating_turns(ZH, "lease", turns_of(text, ZH))) is is_dated


def check_chat(story, *texts, edition=2):
    brief = story.briefs[0]
    raw = [RawTurn(speaker=brief.speaker_of(n), text=text) for n, text in enumerate(texts)]
    findings = check_times(story, brief, render_turns(story, brief, raw), [edition] * len(raw))
    return [(finding.code, finding.severity) for finding in findings]


@pytest.mark.parametrize(
    ("story", "texts"),
    [
        (EN, ["I bought a kiln. That was three weeks ago."]),
        (EN, ["I bought a kiln. That’s three weeks ago now."]),
        (EN, ["I bought a kiln. I did it three weeks ago."]),
        (EN, ["I bought a used kiln! It all happened last month, actually."]),
        (EN, ["I bought the kiln {{when:kiln}}. Wow. Three weeks ago."]),
        (EN, ["We were bored, so I bought a kiln. This was back in January."]),
        (EN, ["I bought a kiln.", "Oh! When was that?", "Three weeks ago."]),
        (ZH, ["我收养了流浪猫。那是三周前的事了。"]),
    ],
)
def test_a_time_that_points_back_dates_the_event_before_it(story, texts):
    assert check_chat(story, *texts) == [("event-date", "error")]
    assert check_chat(story, *texts, edition=1) == [("event-date", "warning")]


@pytest.mark.parametrize(
    "texts",
    [
        ["I bought a kiln. That was yesterday."],
        ["I bought a kiln {{when:kiln}}. That's today sorted."],
        ["I bought a kiln. My old one cracked. That was three weeks ago."],
        ["I bought a kiln.", "Was that last month?"],
        ["I bought a kiln. I hate doing my tax return. I did it three weeks ago."],
        ["I bought a kiln.", "When will you?", "Next week."],
        ["I bought a kiln {{when:kiln}}. What a day today."],
        ["I bought a kiln {{when:kiln}}.", "How are you today"],
        ["I bought a kiln {{when:kiln}}. It's Wednesday already."],
        ["I bought a kiln {{when:kiln}}. Last month was really good."],
        ["I bought a kiln {{when:kiln}}. I was here last week."],
    ],
)
def test_a_time_of_something_else_is_left_alone(texts):
    assert check_chat(EN, *texts) == []
