"""Replay: a real agent answers the user's turns, and its replies become the assistant's."""

from collections.abc import Sequence

from loom_pipeline.languages import get_language
from loom_pipeline.providers.protocol import ChatModel, Message, Request
from loom_pipeline.story.session import AgentTrace, RawTurn, Turn
from loom_pipeline.templates import render_prompt
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.plan import StoryPlan
from loom_pipeline.timeline.rendering import render_turns

# Room for some reasoning, and for a chat message.
REPLY_TOKENS = 1024
# Many servers refuse an empty message, or a chat that does not begin with the user's.
SILENCE = "…"


async def replay_session(
    agent: ChatModel, plan: StoryPlan, brief: Brief, raw: Sequence[RawTurn], user_id: str
) -> tuple[RawTurn, ...]:
    """The agent learns of the story's events only from the user's turns."""
    system = render_prompt(
        "loom_pipeline.generation",
        "replay.jinja",
        persona=brief.persona,
        partner=brief.partner,
        language=get_language(brief.language).name,
        start=brief.start,
        timezone=plan.bible.timezone,
    )
    history: list[Message] = []
    replayed: list[RawTurn] = []

    async def agents_turn() -> RawTurn:
        if not history:
            history.append(Message("user", SILENCE))
        request = Request("replay", system, tuple(history), REPLY_TOKENS, user=user_id, verbatim=True)
        reply = await agent.complete(request)
        history.append(Message("assistant", reply.text if reply.text.strip() else SILENCE))
        trace = AgentTrace(reasoning=reply.reasoning, tool_calls=reply.tool_calls)
        return RawTurn(speaker="assistant", text=reply.text, agent=trace)

    for written, rendered in zip(raw, render_turns(plan, brief, raw), strict=True):
        if written.speaker == "user":
            history.append(Message("user", _as_sent(rendered)))
            replayed.append(written)
        else:
            replayed.append(await agents_turn())
    if history and history[-1].role == "user":
        # The session has no room for this reply, but the agent must hear all that it may be asked about.
        await agents_turn()
    return tuple(replayed)


def _as_sent(turn: Turn) -> str:
    return f"{turn.text}\n[photo: {turn.caption}]" if turn.caption else turn.text
