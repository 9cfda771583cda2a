import pytest

from loom_pipeline.errors import ProviderError
from loom_pipeline.generation.replay import replay_session
from loom_pipeline.providers.choice import replay_choice
from loom_pipeline.providers.reply_cache import CachedModel
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.session import AgentTrace, RawTurn
from loom_pipeline.timeline.rendering import render_turns
from tests.generation.replay_story import PLAN, WRITTEN
from tests.model_server import Fault
from tests.model_server.client import ask

BRIEF = PLAN.briefs[0]


def replay(server, raw=WRITTEN, wrap=lambda model: model):
    return ask(
        server,
        lambda model: replay_session(wrap(model), PLAN, BRIEF, raw, "user-1"),
        choice=replay_choice(server.url, "agent", None),
    )


def test_the_users_turns_go_one_by_one_with_the_agents_own_history(model_server):
    model_server.script("First.", "Second.")
    turns = replay(model_server)
    assert [turn.text for turn in turns[1::2]] == ["First.", "Second."]
    assert turns[::2] == WRITTEN[::2] and all(turn.agent for turn in turns[1::2])
    first, second = model_server.requests
    said = render_turns(PLAN, BRIEF, turns)
    assert [message["content"] for message in second.messages] == [
        f"{said[0].text}\n[photo: a green kayak]",
        "First.",
        said[2].text,
    ]
    assert first.messages == second.messages[:1] and "{{" not in first.text
    assert BRIEF.start.strftime("%A, %Y-%m-%d, %H:%M") in first.system and "kayak" not in first.system
    assert first.body["user"] == second.body["user"] == "user-1"


@pytest.mark.parametrize(
    ("outcome", "text"),
    [
        ("  {{when:kayak}} <b>on 31 February</b>\n", "  {{when:kayak}} <b>on 31 February</b>\n"),
        (Fault(finish_reason="length", message={"content": "As I was say"}), "As I was say"),
        (Fault(message={"content": None, "refusal": "I cannot help."}), "I cannot help."),
    ],
)
def test_the_agents_words_are_kept_and_never_asked_again(model_server, outcome, text):
    model_server.script(outcome)
    assert render_turns(PLAN, BRIEF, replay(model_server))[1].text == text
    assert len(model_server.requests) == 2


def test_reasoning_and_tool_calls_are_captured_even_without_words(model_server):
    call = {"type": "function", "function": {"name": "remember", "arguments": "{}"}}
    model_server.script(
        Fault(message={"content": None, "reasoning_content": "Save it.", "tool_calls": [call]})
    )
    turn = replay(model_server)[1]
    assert (turn.text, turn.agent) == ("", AgentTrace(reasoning="Save it.", tool_calls=(call,)))
    assert model_server.requests[1].messages[1] == {"role": "assistant", "content": "…"}


def test_a_blank_is_retried_but_a_silent_agent_is_not_blocked(model_server):
    model_server.script(Fault(blank=True), "Here.", "", "", "")
    assert [turn.text for turn in replay(model_server)[1::2]] == ["Here.", ""]


def test_an_agent_may_open_and_hears_a_last_turn_that_it_cannot_answer(model_server):
    raw = (RawTurn(speaker="assistant", text="Hi."), WRITTEN[2])
    assert [turn.speaker for turn in replay(model_server, raw)] == ["assistant", "user"]
    assert [prompt.messages[-1]["content"] for prompt in model_server.requests] == ["…", WRITTEN[2].text]


def test_an_interrupted_replay_sends_no_finished_turn_again(model_server, tmp_path):
    def remember(model):
        return CachedModel(model, RecordStore(tmp_path))

    model_server.script("First.", Fault(status=400), "Second.")
    with pytest.raises(ProviderError):
        replay(model_server, wrap=remember)
    assert [turn.text for turn in replay(model_server, wrap=remember)[1::2]] == ["First.", "Second."]
    assert [len(prompt.messages) for prompt in model_server.requests] == [1, 3, 3]
