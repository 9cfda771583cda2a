"""The call that marks a finished session. It never learns what the brief asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.generation.marks import Marks, MarksReader, marks_schema
from loom_pipeline.generation.prompt_text import clip, one_line, quoted, within, without_times
from loom_pipeline.providers.protocol import ChatModel, Message, Request
from loom_pipeline.providers.structured import ask_json
from loom_pipeline.story.session import Analysis, Turn, ValueMention
from loom_pipeline.templates import render_prompt
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.plan import StoryPlan

_TOPICS_TOKENS = 200
_ABOUT_TOKENS = 40
_MOST_TOPICS = 20


class _Asked(NamedTuple):
    """What the reply refers to by number."""

    values: list[tuple[int, ValueMention]]
    # Each key, with what it is about.
    topics: dict[str, str]


async def analyze_session(
    model: ChatModel, plan: StoryPlan, checker: SessionChecker, brief: Brief, turns: Sequence[Turn]
) -> Analysis:
    texts = [without_times(turn, plan.language) for turn in turns]
    asked = _Asked(_values(turns), _topics(checker, brief, " ".join(texts)))
    reader = MarksReader(plan.language, brief, turns, asked.values, list(asked.topics))
    request = _request(plan, turns, texts, asked)
    return reader.read(await ask_json(model, request, Marks, reader.corrections))


def most_observations(turn_count: int) -> int:
    return min(2 + turn_count // 4, 16)


def _values(turns: Sequence[Turn]) -> list[tuple[int, ValueMention]]:
    """A label covers every mention of one value in one turn."""
    found = {(n, m.key, m.value.casefold()): (n, m) for n, turn in enumerate(turns) for m in turn.values}
    return list(found.values())


def _topics(checker: SessionChecker, brief: Brief, chat: str) -> dict[str, str]:
    """Those that the chat comes near, from the whole story; then those that the writer had to avoid."""
    topics = [*checker.topics.touched_by(chat, _MOST_TOPICS), *brief.unknowns, *brief.closed_lists]
    abouts = {t.key: clip(one_line(t.about), _ABOUT_TOKENS) for t in (*topics, *brief.known_topics)}
    fitting = set(within(abouts.values(), _TOPICS_TOKENS)[:_MOST_TOPICS])
    return {key: abouts[key] for key in sorted(abouts) if abouts[key] in fitting}


def _request(plan: StoryPlan, turns: Sequence[Turn], texts: list[str], asked: _Asked) -> Request:
    observations = most_observations(len(turns))
    system = render_prompt(
        "loom_pipeline.generation",
        "analyzer_system.jinja",
        language=plan.language.name,
        user=quoted(plan.bible.speaker_name("user")),
        assistant=quoted(plan.bible.partner.name) if plan.bible.partner else "an AI",
    )
    session = render_prompt(
        "loom_pipeline.generation",
        "analyzer_session.jinja",
        topics=asked.topics.values(),
        turns=[
            {"speaker": t.speaker, "text": one_line(f"{text} [photo: {t.caption}]" if t.caption else text)}
            for t, text in zip(turns, texts, strict=True)
        ],
        values=[
            {"turn": n + 1, "quote": quoted(m.quote), "about": one_line(plan.ledger.by_key[m.key][0].about)}
            for n, m in asked.values
        ],
        most_observations=observations,
    )
    return Request(
        purpose="analysis",
        system=system,
        messages=(Message("user", session),),
        max_tokens=400 + 70 * observations + 22 * len(asked.values),
        schema=marks_schema(observations, len(asked.values), len(asked.topics)),
        temperature=0.0,
    )
