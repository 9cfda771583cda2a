import pytest

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.generation.model_writer import ModelWriter
from loom_pipeline.story.bible import Unknown
from loom_pipeline.story.session import Observation, RawTurn
from tests.generation.model_stories import editing, studio
from tests.model_server.client import ask
from tests.timeline.plans import event, plan

TOLD = "I signed the lease on a studio {{when:sign-lease}}. The rent is 640 euros."


def analyze(server, text=TOLD, story=None):
    story = story or studio(turns=2)
    checker, brief = SessionChecker(story), story.briefs[0]
    raw = (RawTurn(speaker="user", text=text), RawTurn(speaker="assistant", text="Check the wiring first."))
    turns = checker.read(brief, raw)
    return ask(server, lambda model: ModelWriter(model, story, checker).analyze(brief, turns))


def test_it_sees_the_chat_and_neither_the_brief_nor_a_time_phrase(model_server):
    analyze(model_server)
    analyze(model_server, story=studio(turns=2, start="2025-08-20", seed=7))
    first, moved = model_server.requests
    assert "I signed the lease on a studio. The rent is 640 euros." in first.user_text
    assert "bakery" not in first.text
    assert "715" not in first.text
    assert first.text == moved.text


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        (TOLD, "asserted"),
        ("The rent might be 640 euros.", "planned"),
        ("The rent is not 640 euros.", "denied"),
        ("Is the rent 640 euros?", "asked"),
        ("The rent is no longer 640 euros.", "ended"),
        ("My friend's rent is 640 euros.", "unrelated"),
    ],
)
def test_a_value_is_labelled_as_it_is_meant(model_server, text, stance):
    labels = analyze(model_server, text).labels
    assert [(each.turn, each.key, each.value, each.stance) for each in labels] == [
        (0, "rent", "640 euros", stance)
    ]


def test_a_settled_unknown_is_reported_even_if_the_brief_had_no_room_for_it(model_server):
    unknowns = [Unknown(key=f"other-{n}", about=f"the name of customer {n}") for n in range(100)]
    unknowns.append(Unknown(key="deposit", about="the deposit on Ines's studio"))
    story = plan([event("walk", 0)], bible={"unknowns": unknowns}, turns=2)
    assert "deposit" not in [topic.key for topic in story.briefs[0].unknowns]
    assert analyze(model_server, "The studio deposit was 900 euros.", story).unplanned == ("deposit",)
    assert analyze(model_server, "I dread the studio deposit.", story).unplanned == ()


def test_an_untidy_reply_is_put_right_without_a_re_ask(model_server):
    untidy = {
        "focus": "Ines signed a lease on 3 March. She is pleased.",
        "summary": "Yesterday, Ines signed the lease " + "and talked about it " * 8,
        "tags": ["#Lease", "lease", 7],
        "open_loops": ["Call the electrician by next week", ""],
        "decisions": None,
        "tone": "Elated",
        "observations": [
            {"turn": 1, "speaker": "Ines", "text": "Ines rents\na studio."},
            {"turn": 2, "speaker": "user", "text": "Not said by the user."},
            {"turn": 0, "speaker": "assistant", "text": "Before the start."},
            {"turn": 3, "speaker": "user", "text": "Past the end."},
            {"turn": 1, "speaker": "user", "text": "Ines signed two days ago."},
            "no object",
        ],
        "labels": [{"value": 1, "stance": "Asserted"}, {"value": 0, "stance": "denied"}],
        "unplanned": [0, 99],
    }
    model_server.intercept = editing(lambda data: data.update(untidy))
    analysis = analyze(model_server)
    assert len(model_server.requests) == 1
    assert analysis.focus == "Ines signed a lease."
    assert analysis.summary.startswith("Ines signed the lease and")
    assert len(analysis.summary) <= 100
    assert analysis.tags == ("lease", "signed")
    assert (analysis.open_loops, analysis.decisions) == (("Call the electrician",), ())
    assert analysis.observations == (Observation(speaker="user", text="Ines rents a studio.", turn=0),)
    assert [label.stance for label in analysis.labels] == ["asserted"]
    assert (analysis.tone, analysis.unplanned) == ("neutral", ())


def test_one_missing_label_stays_missing_and_none_at_all_is_asked_again(model_server):
    model_server.intercept = editing(lambda data: data["labels"].pop())
    assert len(analyze(model_server, f"{TOLD} Not 715 euros.").labels) == 1
    assert len(model_server.requests) == 1
    model_server.intercept = editing(lambda data: data["labels"].clear())
    assert len(analyze(model_server).labels) == 1
    assert len(model_server.requests) == 3


def test_a_server_that_enforces_the_schema_cannot_loop_in_a_list_or_a_text(model_server):
    def unbounded(node):
        if node["type"] == "object":
            return [each for field in node["properties"].values() for each in unbounded(field)]
        if node["type"] == "array":
            return unbounded(node["items"]) if "maxItems" in node else [node]
        return [node] if node == {"type": "string"} else []

    analyze(model_server)
    schema = model_server.requests[0].body["response_format"]["json_schema"]["schema"]
    assert unbounded(schema) == []
    assert schema["properties"]["labels"]["maxItems"] == 1
