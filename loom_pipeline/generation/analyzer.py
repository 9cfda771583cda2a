"""The call that marks a finished session. It never learns which answers the brief hoped for."""

from collections.abc import Sequence
from typing import NamedTuple

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.generation.fact_notes import claim, giveaway
from loom_pipeline.generation.forgetting import without_forgotten
from loom_pipeline.generation.marks import Claim, Marks, MarksReader, marks_schema
from loom_pipeline.generation.prompt_text import clip, one_line, quoted, within, without_times
from loom_pipeline.hashing import digest
from loom_pipeline.providers.protocol import ChatModel, Message, Request
from loom_pipeline.providers.structured import ask_json
from loom_pipeline.story.session import Analysis, Turn, ValueMention
from loom_pipeline.templates import render_prompt
from loom_pipeline.timeline.brief import Brief, Topic
from loom_pipeline.timeline.plan import StoryPlan

_TOPICS_TOKENS = 200
_ABOUT_TOKENS = 40
_MOST_TOPICS = 20
_MOST_GIVEAWAYS = 8


class _Asked(NamedTuple):
    """What the reply refers to by number."""

    values: list[tuple[int, ValueMention]]
    # Each key, with what it is about.
    topics: dict[str, str]
    claims: list[Claim]


async def analyze_session(
    model: ChatModel, plan: StoryPlan, checker: SessionChecker, brief: Brief, turns: Sequence[Turn]
) -> Analysis:
    texts = [without_times(turn, plan.language) for turn in turns]
    # A long chat touches many topics. Those that it was asked to imitate are the likeliest to be spoilt.
    imitated = brief.filler.near_misses if brief.filler else ()
    touched = [Topic(miss.key, miss.about) for miss in imitated if miss.kind != "event"]
    touched += checker.topics.touched_by(" ".join(texts), _MOST_TOPICS)
    asked = _Asked(_values(turns), _topics(brief, touched), _claims(plan, brief, touched))
    reader = MarksReader(plan.language, brief, turns, asked.values, list(asked.topics), asked.claims)
    request = _request(plan, turns, texts, asked)
    analysis = reader.read(await ask_json(model, request, Marks, reader.corrections))
    return without_forgotten(plan, checker.values, brief, analysis)


def most_observations(turn_count: int) -> int:
    return min(2 + turn_count // 4, 16)


def _values(turns: Sequence[Turn]) -> list[tuple[int, ValueMention]]:
    """A label covers every mention of one value in one turn."""
    found = {(n, m.key, m.value.casefold()): (n, m) for n, turn in enumerate(turns) for m in turn.values}
    return list(found.values())


def _topics(brief: Brief, touched: Sequence[Topic]) -> dict[str, str]:
    """Those that the chat comes near, from the whole story; then those that the writer had to avoid."""
    topics = [*touched, *brief.unknowns, *brief.closed_lists, *brief.known_topics]
    # What these facts say is no numbered value, and would be reported as an invention.
    stated = {fact.key for fact in (*brief.facts, *brief.recalls) if fact.due or not fact.value}
    abouts = {t.key: clip(one_line(t.about), _ABOUT_TOKENS) for t in topics if t.key not in stated}
    fitting = set(within(abouts.values(), _TOPICS_TOKENS)[:_MOST_TOPICS])
    return {key: abouts[key] for key in sorted(abouts) if abouts[key] in fitting}


def _claims(plan: StoryPlan, brief: Brief, touched: Sequence[Topic]) -> list[Claim]:
    """What must be said and what must not, in one list whose order does not tell them apart."""
    claims = [
        Claim(claim(plan, brief, fact), fact=number)
        for number, fact in enumerate(brief.facts)
        if not fact.is_plain
    ]
    own = [Topic(fact.key, fact.about) for fact in brief.facts]
    # A key that is recalled here is rightly spoken of as changed.
    recalled = {fact.key for fact in brief.recalls}
    giveaways = {
        topic.key: giveaway(clip(one_line(topic.about), _ABOUT_TOKENS), is_disputed=reason == "disputed")
        for topic in (*own, *touched, *brief.unspoken)
        if (reason := plan.unspoken.reason(topic.key, brief.index)) in ("implied", "disputed")
        and topic.key not in recalled
    }
    claims += [Claim(text, settles=key) for key, text in list(giveaways.items())[:_MOST_GIVEAWAYS]]
    return sorted(claims, key=lambda each: digest(each.text))


def _request(plan: StoryPlan, turns: Sequence[Turn], texts: list[str], asked: _Asked) -> Request:
    observations = most_observations(len(turns))
    system = render_prompt(
        "loom_pipeline.generation",
        "analyzer_system.jinja",
        language=plan.language.name,
        user=quoted(plan.bible.speaker_name("user")),
        assistant=quoted(plan.bible.partner.name) if plan.bible.partner else "an AI",
        has_claims=bool(asked.claims),
        has_people=any(plan.ledger.people.named(mention.value) for _, mention in asked.values),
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
        claims=[each.text for each in asked.claims],
        most_observations=observations,
    )
    return Request(
        purpose="analysis",
        system=system,
        messages=(Message("user", session),),
        max_tokens=400 + 70 * observations + 22 * (len(asked.values) + len(asked.claims)),
        schema=marks_schema(observations, len(asked.values), len(asked.topics), len(asked.claims)),
        temperature=0.0,
    )
