"""The call that writes a session, with its corrective re-asks."""

import json
import re
from collections.abc import Iterable
from itertools import zip_longest

from loom_pipeline.checks.finding import Finding, errors_in
from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.checks.values import MASK, ValueFinder
from loom_pipeline.generation.fact_notes import fact_note, recall_note
from loom_pipeline.generation.filler_request import filler_request
from loom_pipeline.generation.prompt_text import clip, introduce, one_line, quoted, within
from loom_pipeline.generation.scene import describe_age, describe_moment
from loom_pipeline.generation.script import JSON_TOKENS_PER_TURN, Script, read_script, script_schema
from loom_pipeline.generation.writer import Assignment
from loom_pipeline.hashing import seeded_random
from loom_pipeline.providers.protocol import ChatModel, Message, Request
from loom_pipeline.providers.structured import ask_json
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.story.bible import OtherPerson, Person
from loom_pipeline.story.session import RawTurn
from loom_pipeline.templates import render_prompt
from loom_pipeline.timeline.brief import Brief, BriefEvent
from loom_pipeline.timeline.placeholders import when
from loom_pipeline.timeline.plan import StoryPlan

_OFF_LIMITS_TOKENS = 170
_BACKGROUND_TOKENS = 60
_CAUSES_TOKENS = 40
_ITEM_TOKENS = 30
_PERSON_TOKENS = 60
# Left to itself, a model opens every session the same way.
_OPENINGS = (
    "straight in, mid-thought",
    "a practical question, with the reason coming later",
    "a line of small talk about the surroundings",
    "a very short first turn",
    "a small complaint or joke",
    "typing in a hurry, between two other things",
    "one long, rambling turn",
)


async def write_session(
    model: ChatModel, plan: StoryPlan, checker: SessionChecker, assignment: Assignment
) -> tuple[RawTurn, ...]:
    """The try with the fewest errors, and among those the fewest warnings."""
    tries: list[tuple[tuple[int, int], tuple[RawTurn, ...]]] = []

    def corrections(script: Script) -> list[str]:
        raw = read_script(script, assignment.brief)
        findings = checker.check(assignment.brief, raw).findings
        tries.append(((len(errors_in(findings)), len(findings)), raw))
        return _corrections(findings)

    await ask_json(model, session_request(plan, checker, assignment), Script, corrections)
    return min(reversed(tries), key=lambda each: each[0])[1]


def session_request(plan: StoryPlan, checker: SessionChecker, assignment: Assignment) -> Request:
    brief = assignment.brief
    if brief.filler:
        return filler_request(plan, checker, assignment)
    material = sum(estimate_tokens(f"{f.about} {f.value}") + 10 for f in (*brief.facts, *brief.recalls))
    material += 40 * sum(not fact.is_plain for fact in brief.facts)
    material += sum(estimate_tokens(event.title) + 40 for event in brief.foreground)
    # Room for a model that runs to nearly twice the usual length.
    per_turn = JSON_TOKENS_PER_TURN + 2 * plan.language.chat.tokens_per_turn
    return Request(
        purpose="session",
        system=_system_prompt(plan, checker, assignment),
        messages=(Message("user", _session_prompt(plan, checker, assignment)),),
        max_tokens=300 + material + per_turn * brief.turn_count,
        schema=script_schema(brief),
        temperature=0.9,
    )


def _system_prompt(plan: StoryPlan, checker: SessionChecker, assignment: Assignment) -> str:
    brief = assignment.brief

    def masked(person: Person) -> str:
        return introduce(person, checker.values.mask_unspoken(person.summary, brief))

    return render_prompt(
        "loom_pipeline.generation",
        "screenwriter_system.jinja",
        mask=MASK,
        language=plan.language.name,
        guidance=plan.language.chat.guidance,
        persona=masked(brief.persona),
        partner=brief.partner and masked(brief.partner),
        for_replay=assignment.for_replay,
    )


def _session_prompt(plan: StoryPlan, checker: SessionChecker, assignment: Assignment) -> str:
    brief, continuity, values = assignment.brief, assignment.continuity, checker.values

    def recall(texts: Iterable[str], tokens: int) -> list[str]:
        return within((clip(one_line(values.mask(text)), _ITEM_TOKENS) for text in texts), tokens)

    ranks = zip_longest(brief.unknowns, brief.closed_lists, brief.known_topics)
    causes = {cause for event in brief.foreground for cause in event.causes}
    return render_prompt(
        "loom_pipeline.generation",
        "screenwriter_session.jinja",
        off_limits=recall((topic.about for rank in ranks for topic in rank if topic), _OFF_LIMITS_TOKENS),
        summary=continuity.summary,
        previous_chat=continuity.previous_chat,
        told_since=continuity.told_since,
        background=recall((e.title for e in brief.background if e.title not in causes), _BACKGROUND_TOKENS),
        now=describe_moment(brief.start, plan.bible.timezone),
        events=[
            _event_notes(plan, values, brief, e, recall(e.causes, _CAUSES_TOKENS)) for e in brief.foreground
        ],
        unspoken=recall((topic.about for topic in brief.unspoken), _OFF_LIMITS_TOKENS),
        people=[_introduce(plan, values, each) for each in (*brief.people, *brief.background_people)],
        has_statements=any(not fact.is_plain for fact in (*brief.facts, *brief.recalls)),
        note=one_line(assignment.note or ""),
        opening=seeded_random(brief.seed, brief.key, "opening").choice(_OPENINGS),
        turn_count=brief.turn_count,
        opener=brief.opener,
        closer=brief.speaker_of(brief.turn_count - 1),
    )


def _introduce(plan: StoryPlan, values: ValueFinder, person: OtherPerson) -> str:
    """A summary is written for the whole story, so it may hold values that are not yet told."""
    summary = values.mask(person.summary, lambda mention: plan.ledger.people.named(mention.quote) is None)
    notes = [person.pronouns, f"also called {', '.join(person.aliases)}" if person.aliases else None]
    name = f"{person.name} ({'; '.join(filter(None, notes))})" if any(notes) else person.name
    return one_line(f"{name}: {clip(summary, _PERSON_TOKENS)}" if summary else name)


def _event_notes(
    plan: StoryPlan, values: ValueFinder, brief: Brief, event: BriefEvent, causes: list[str]
) -> dict[str, object]:
    return {
        "id": json.dumps(event.id, ensure_ascii=False),
        "title": quoted(values.mask_unspoken(event.title, brief)),
        "teller": event.teller,
        "age": describe_age(event.date, brief.start.date()),
        "placeholder": when(event.id),
        "detail": one_line(values.mask_unspoken(event.detail, brief)),
        "causes": causes,
        "photo": event.photo and quoted(event.photo),
        "facts": [
            *(fact_note(plan, brief, fact) for fact in event.facts),
            *(recall_note(plan, brief, fact) for fact in event.recalls),
        ],
    }


def _corrections(findings: Iterable[Finding]) -> list[str]:
    """Errors first, since a re-ask quotes only so many."""
    corrections = []
    for finding in sorted(findings, key=lambda finding: finding.severity != "error"):
        if text := finding.correction:
            needs_place = finding.turn is not None and not re.search(r"(?i)\b(?:turn|message) \d", text)
            corrections.append(f"Turn {(finding.turn or 0) + 1}: {text}" if needs_place else text)
    return list(dict.fromkeys(corrections))
