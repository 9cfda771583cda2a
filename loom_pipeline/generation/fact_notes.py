"""Each kind of fact in words: what the screenwriter must say, and what the analyzer is asked to find."""

from loom_pipeline.generation.prompt_text import quoted
from loom_pipeline.timeline.brief import Brief, BriefFact, Trigger
from loom_pipeline.timeline.plan import StoryPlan


def fact_note(plan: StoryPlan, brief: Brief, fact: BriefFact) -> str:
    """One line of the screenwriter's notes."""
    about = quoted(fact.about)
    if fact.statement == "forgotten":
        return (
            f"Say: {fact.speaker} asks the other to forget what they were told about {about} (name the "
            "topic, but give no figure, name or other detail of it; the other agrees in a few words)"
        )
    if fact.statement == "cancelled":
        return f"Say: {fact.speaker} says that {about} is cancelled (not put off; give no date, old or new)"
    if fact.statement == "done":
        return f"Say: {fact.speaker} says that {about} has taken place (no time for it but the placeholder)"
    if fact.trigger:
        return (
            f"Say: {fact.speaker} {_rule(fact, fact.trigger)} (one if-then sentence that makes both "
            "topics clear and has both exact values, in the verbs that they would really use and not this "
            'line\'s ("if I move to Leeds, I\'ll bank with Monzo"); the "then" is certain, with no maybe; '
            "never say that it has come about)"
        )
    if fact.due:
        return _plan_note(plan, brief, fact, _plan_manner(fact))
    manner = _manner(fact)
    if fact.depends_on:
        base = quoted(fact.depends_on.about)
        manner += (
            f"; it rests on {base}: in the next sentence of that turn, leave no doubt that it goes if that "
            'changes, as they would really put it ("it comes with the flat, so if I move I lose it"), '
            "without giving that one's value there or saying what would follow"
        )
    if names := dict.fromkeys(name.person.name for name in plan.ledger.people.mentioned(fact.about)):
        manner += f"; name {' and '.join(names)} in that turn"
    return f"Fact: {fact.speaker} says {quoted(fact.value)}, about {about} ({manner})"


def recall_note(plan: StoryPlan, brief: Brief, fact: BriefFact) -> str:
    manner = "only back then: look back on it in passing as how it used to be, and do not say what it is now"
    if fact.due:
        return _plan_note(plan, brief, fact, manner)
    return f"Fact: {fact.speaker} says {quoted(fact.value)}, about {quoted(fact.about)} ({manner})"


def claim(plan: StoryPlan, brief: Brief, fact: BriefFact) -> str:
    """What the analyzer must find in the chat, for a fact that is not plain."""
    about, claims = quoted(fact.about), []
    if fact.statement == "forgotten":
        claims.append(f"asks the other to forget, or no longer keep, what was said about {about}")
    if fact.statement == "cancelled":
        claims.append(f"says that {about} is cancelled, and not merely put off")
    if fact.statement == "done":
        claims.append(f"says that {about} has taken place")
    if fact.statement == "corrected":
        claims.append(
            f"says that what they said earlier about {about} was a mistake, and not that it changed"
        )
    if fact.trigger:
        claims.append(_rule(fact, fact.trigger))
    if fact.due:
        claims.append(f"gives {_day(plan, brief, fact)} as a date for which {about} is or was arranged")
    if fact.depends_on:
        claims.append(f"says that {about} rests on {quoted(fact.depends_on.about)}, and goes if that changes")
    return f"The {fact.speaker} {', and '.join(claims)}."


def giveaway(about: str, is_disputed: bool) -> str:
    """What the analyzer must not find, for a key that has to stay unspoken."""
    if is_disputed:
        return f"Someone says that {quoted(about)} has changed, or that an earlier answer to it was wrong."
    return (
        f"Someone says outright that {quoted(about)} has already changed or gone, or what it has now become. "
        'An "if" does not count, nor does a change in something else.'
    )


def _manner(fact: BriefFact) -> str:
    if fact.ended:
        return "no longer: say in that sentence that it has ended or gone"
    if fact.statement == "corrected":
        return (
            f"a correction{', of how it was back then' if fact.outdated else ''}: in one turn, first own up "
            "that what they said about this before was a mistake and never true, then give the right value "
            "in a sentence of its own. Nothing changed, and the wrong value is left out"
        )
    if fact.statement == "disputed":
        return "true: as flatly as if it had never come up, with no hint of a change, a mistake or a doubt"
    if fact.outdated:
        return "only back then: say that it used to be so, and not what came after"
    if fact.kind == "amount":
        return (
            "this one time: say it once, as what it came to on this occasion; no total or other figure for it"
        )
    if fact.kind == "list":
        return "one of them; name no others"
    return "a change; leave the old value out" if fact.replaces else "true"


def _plan_manner(fact: BriefFact) -> str:
    if fact.statement == "corrected":
        return (
            "a correction: say in that turn that the date they gave earlier was a mistake; leave that one out"
        )
    if fact.outdated:
        return "only back then: say that it was set for that date at the time, and not what came after"
    return "moved: say that it has been moved; leave the old date out" if fact.replaces else "firmly arranged"


def _plan_note(plan: StoryPlan, brief: Brief, fact: BriefFact, manner: str) -> str:
    detail = f"; also say {quoted(fact.value)}" if fact.value else ""
    return (
        f"Say: {fact.speaker} says that {quoted(fact.about)} is set for {_day(plan, brief, fact)} "
        f"({manner}{detail}; write this date exactly, with no weekday or countdown, and not in a "
        "placeholder's sentence)"
    )


def _rule(fact: BriefFact, trigger: Trigger) -> str:
    return (
        f"says that if {quoted(trigger.about)} becomes {quoted(trigger.value)}, "
        f"then {quoted(fact.about)} will be {quoted(fact.value)}"
    )


def _day(plan: StoryPlan, brief: Brief, fact: BriefFact) -> str:
    assert fact.due
    return quoted(plan.language.time.due(fact.due, brief.start.date()))
