"""The request that has a model write a filler session."""

from string import ascii_uppercase

from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.checks.values import MASK
from loom_pipeline.generation.filler_topics import filler_subject, outsiders
from loom_pipeline.generation.prompt_text import clip, introduce, one_line, quoted, within
from loom_pipeline.generation.scene import describe_moment
from loom_pipeline.generation.script import JSON_TOKENS_PER_TURN, script_schema
from loom_pipeline.generation.writer import Assignment
from loom_pipeline.hashing import seeded_random
from loom_pipeline.providers.protocol import Message, Request
from loom_pipeline.story.bible import Person
from loom_pipeline.story.statement import Change
from loom_pipeline.templates import render_prompt
from loom_pipeline.timeline.brief import Brief, Filler, NearMiss
from loom_pipeline.timeline.plan import StoryPlan

_OFF_LIMITS_TOKENS = 260
_ITEM_TOKENS = 30
# Questions ask what holds now, what held before, how much in all, and when. So do the near misses.
_FIXED = ("what it is", "what it is, after first getting it wrong")
_CHANGING = (
    "what it is now, and what it was before it changed",
    "what it currently is",
    "what it is, after first getting it wrong",
    "what it is these days, and what it will be if a change that they expect comes",
)
_MANNERS = {
    "list": ("two or three of them, and one that was dropped", "which ones there are now"),
    "amount": ("how much it was, and the total so far", "how much was spent in all"),
    "plan": ("the date when it takes place, since it was moved", "when it was planned for, until cancelled"),
    "event": ("something like it happened to them, at no stated time, and they want advice",),
}


def filler_request(plan: StoryPlan, checker: SessionChecker, assignment: Assignment) -> Request:
    brief = assignment.brief
    assert brief.filler

    def masked(person: Person) -> str:
        return introduce(person, checker.values.mask(person.summary))

    system = render_prompt(
        "loom_pipeline.generation",
        "filler_system.jinja",
        mask=MASK,
        language=plan.language.name,
        persona=masked(brief.persona),
        partner=brief.partner and masked(brief.partner),
        for_replay=assignment.for_replay,
    )
    return Request(
        purpose="session",
        system=system,
        messages=(Message("user", _session_prompt(plan, checker, assignment, brief.filler)),),
        # Room for a model that runs to nearly twice the length, and for lists, which take more tokens.
        max_tokens=500 + 2 * brief.filler.tokens + JSON_TOKENS_PER_TURN * brief.turn_count,
        schema=script_schema(brief),
        temperature=0.9,
    )


def _session_prompt(plan: StoryPlan, checker: SessionChecker, assignment: Assignment, filler: Filler) -> str:
    brief, mask, length = assignment.brief, checker.values.mask, plan.language.chat.length_of
    topics = (*brief.unspoken, *brief.unknowns, *brief.closed_lists, *brief.known_topics)
    numbered = list(enumerate(filler.turns, start=1))
    long_forms = ("paste",) if assignment.for_replay else ("paste", "answer")
    usual = [turn.tokens for turn in filler.turns if turn.form == "message"] or [30]
    draw = seeded_random(brief.seed, brief.persona.name, brief.key, "initials")
    return render_prompt(
        "loom_pipeline.generation",
        "filler_session.jinja",
        off_limits=within((clip(one_line(mask(t.about)), _ITEM_TOKENS) for t in topics), _OFF_LIMITS_TOKENS),
        now=describe_moment(brief.start, plan.bible.timezone),
        today=brief.start.date().isoformat(),
        subject=filler_subject(brief, checker.values),
        paste=next((number for number, turn in numbered if turn.form == "paste"), None),
        near_misses=_near_miss_notes(plan, brief, filler, checker),
        note=one_line(mask(assignment.note or "")),
        # Left to itself, a model calls everyone Sarah or Marcus.
        initials=draw.sample([letter for letter in ascii_uppercase if letter not in "QUX"], 4),
        long_turns=[f"turn {n}, about {length(t.tokens)}" for n, t in numbered if t.form in long_forms],
        usual_length=length(sum(usual) // len(usual)),
        turn_count=brief.turn_count,
        opener=brief.opener,
        closer=brief.speaker_of(brief.turn_count - 1),
    )


def _near_miss_notes(
    plan: StoryPlan, brief: Brief, filler: Filler, checker: SessionChecker
) -> list[dict[str, str]]:
    draw = seeded_random(brief.seed, brief.key, "near miss")
    people = outsiders(brief, checker)
    return [
        {
            # Three to a person: a chat with a new acquaintance in every turn reads as a list.
            "whose": people[place // 3 % len(people)],
            "about": quoted(clip(checker.values.mask(miss.about), _ITEM_TOKENS)),
            "manner": draw.choice(_manners(plan, miss)),
        }
        for place, miss in enumerate(filler.near_misses)
    ]


def _manners(plan: StoryPlan, miss: NearMiss) -> tuple[str, ...]:
    """Nobody's birthplace changes, so a near miss changes only if the story's own value can."""
    if miss.kind in _MANNERS:
        return _MANNERS[miss.kind]
    entries = plan.ledger.by_key[miss.key]
    is_told_anew = sum(entry.change in (Change.STATED, Change.ENDED, Change.RULE) for entry in entries) > 1
    return _CHANGING if is_told_anew or any(entry.depends_on for entry in entries) else _FIXED
