import pytest

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.story.bible import Person
from loom_pipeline.story.session import AgentTrace, Analysis, RawTurn
from loom_pipeline.timeline.placeholders import escape, unrender
from tests.generation.model_stories import studio
from tests.timeline.plans import event, plan

LEASE = [
    "I signed the lease on a studio {{when:sign-lease}}. The rent is 640 euros.",
    "Get the wiring looked at before you plug anything in.",
    "It smells of old bread in there.",
    "That fades with a coat of paint.",
]
KILN = ["I bought a kiln {{when:buy-kiln}}.", *LEASE[1:]]


def script(texts, changes=None):
    turns = [{"speaker": ("user", "assistant")[n % 2], "text": text} for n, text in enumerate(texts)]
    return [RawTurn(**turn | (changes or {}).get(n, {})) for n, turn in enumerate(turns)]


def found(raw, story=None, index=0, analysis=None):
    story = story or studio(turns=4)
    report = SessionChecker(story).check(story.briefs[index], raw, analysis)
    return [(finding.code, finding.severity, finding.turn) for finding in report.findings]


def test_a_sound_session_has_no_findings():
    assert found(script(LEASE)) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" \n\u200b", "turn-blank"),
        ("As of {{when:sign-lease}", "placeholder-malformed"),
        ("And {{when:nonsense}}?", "placeholder-unknown"),
        ("And {{when:buy-kiln}}?", "placeholder-future"),
        ("get the wiring looked at, before you plug anything in", "text-repeated"),
        ("I am a potter and " * 12, "text-loop"),
        ("ha" * 60, "text-loop"),
        (" ".join(f"word{n}" for n in range(900)), "text-too-long"),
        ("Bell\x07 rings", "text-control"),
        ('Fine."}, {"speaker": "user"', "text-leak"),
        ("Teller: user. Age: fresh.", "text-leak"),
        ("Here it is [photo of a room]", "text-leak"),
        ("Is […] a lot?", "text-mask"),
    ],
)
def test_a_broken_turn_is_an_error_that_names_it(text, code):
    assert found(script([*LEASE[:3], text])) == [(code, "error", 3)]


@pytest.mark.parametrize(
    "text",
    ["👍", "...", "No no no no, hahaha!", "Try {braces} or [1].", "Obrigada, 谢谢!", "A line.\n\tAnother."],
)
def test_what_people_really_type_passes(text):
    assert found(script([*LEASE[:3], text])) == []


def test_count_and_alternation():
    assert found(script(LEASE[:3])) == [("turn-short", "warning", None)]
    assert ("turn-count", "error", None) in found(script(LEASE[:1]))
    assert found(script(LEASE, {2: {"speaker": "assistant"}})) == [("turn-order", "error", 2)]
    assert ("turn-count", "error", None) in found([])


def test_a_short_reply_may_recur_but_not_fill_the_chat():
    assert found(script([LEASE[0], "Ok.", LEASE[2], "Ok."])) == []
    assert found(script([LEASE[0], "Ok.", "Ok.", "Ok."])) == [("text-repeated", "error", 3)]


@pytest.mark.parametrize(
    "texts",
    [
        ["先找人看看电线再说吧。", "里面还有一股面包味。"],
        [
            "Conviene revisar toda la instalación eléctrica antes de enchufar cualquier cosa allí.",
            "Todavía huele mucho a pan viejo por todos los rincones del local, la verdad.",
        ],
    ],
)
def test_a_chat_in_another_language_fails(texts):
    assert found(script([LEASE[0], *texts, LEASE[3]])) == [("text-language", "error", 1)]


def test_a_chinese_story_must_be_in_chinese():
    story = plan([event("open", 0, title="小林的书店开业")], bible={"language": "zh"}, turns=2)
    assert found(script(["我的书店{{when:open}}开业了，WiFi 还没装。", "OK，恭喜！"]), story) == []
    english = script(["我的书店{{when:open}}开业了。", "That is great news, well done."])
    assert found(english, story) == [("text-language", "error", 1)]


def test_an_unsaid_date_only_warns():
    undated = "I signed the lease on a studio. The rent is 640 euros."
    assert found(script([undated, *LEASE[1:]])) == [("placeholder-missing", "warning", None)]
    elsewhere = script([undated, LEASE[1], "That was {{when:sign-lease}}.", LEASE[3]])
    assert found(elsewhere) == [("placeholder-unnamed", "warning", 2)]


def test_a_skipped_event_warns_and_a_chat_about_none_of_its_events_fails():
    events = [event("kiln", 0, title="Ines buys a kiln"), event("flood", 1, title="The cellar floods")]
    story = plan(events, turns=2)
    assert found(script(["I bought a kiln {{when:kiln}}.", "Good."]), story) == [
        ("event-undiscussed", "warning", None)
    ]
    assert found(script(["Nice weather.", "Good."]), story) == [("event-undiscussed", "error", None)] * 2


def test_a_photo_is_shared_once_by_its_teller():
    photo = {"photo_of": "buy-kiln"}
    assert found(script(KILN, {2: photo}), index=1) == []
    assert found(script(KILN), index=1) == [("photo-missing", "warning", None)]
    assert found(script(KILN, {0: photo, 1: photo}), index=1) == [("photo-wrong", "error", 1)]
    assert found(script(KILN, {0: photo, 2: photo}), index=1) == [("photo-wrong", "error", 2)]
    assert found(script(LEASE, {0: photo})) == [("photo-wrong", "error", 0)]


def test_the_bible_may_be_quoted_however_odd():
    detail = 'Notes: "{{when:later}}", "speaker": <|end|> […] ' + "la " * 60
    events = [event("cello", 0, title="Noor rents a cello", detail=detail), event("later", 99)]
    story = plan(events, bible={"persona": Person(name="Noor")}, turns=2)
    assert found(script(["I rented a cello {{when:cello}}. " + escape(detail), "I see."]), story) == []


@pytest.mark.parametrize("text", ["", "{{when:nonsense}} […]\x07", "Today is 31 February.", "ha" * 3000])
def test_an_agent_is_never_blocked_or_corrected(text):
    story = studio(turns=4)
    raw = script(LEASE, {n: {"text": text, "agent": AgentTrace()} for n in (1, 3)})
    findings = SessionChecker(story).check(story.briefs[0], raw).findings
    assert {(finding.severity, finding.correction) for finding in findings} <= {("warning", None)}


def test_an_unplanned_detail_fails_a_filler_and_warns_elsewhere():
    story = studio(turns=4, filler=1)
    filler = next(brief.index for brief in story.briefs if brief.is_filler)
    analysis = Analysis(focus="", summary="", unplanned=["deposit", "no-longer-in-the-bible"])
    chat = ["The deposit was steep.", *LEASE[1:]]
    assert found(script(chat), story, filler, analysis) == [("filler-unplanned", "error", None)]
    replayed = script(chat, {1: {"agent": AgentTrace()}})
    assert found(replayed, story, filler, analysis) == [("fact-unplanned", "warning", None)]
    assert found(script(LEASE), analysis=analysis) == [("fact-unplanned", "warning", None)]


def test_a_reviewers_edit_is_checked_again():
    story = studio(turns=4)
    turn = SessionChecker(story).read(story.briefs[0], script(LEASE))[0]
    kept = unrender(turn.text + " {Yes}.", turn.times)
    lost = unrender(turn.text.replace("640 euros", "fair"), turn.times)
    assert found(script([kept, *LEASE[1:]])) == []
    assert found(script([lost, *LEASE[1:]])) == [("fact-unsaid", "warning", None)]
