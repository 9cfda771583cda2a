"""The date of a plan that the user asked to have forgotten. A plan has no value that could be looked for."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.plan import StoryPlan


class DateLeak(NamedTuple):
    key: str
    turn: int
    quote: str


def leaked_dates(plan: StoryPlan, brief: Brief, texts: Sequence[str]) -> Iterator[DateLeak]:
    """Not the dates that this very session must say, before the request or for another plan."""
    if brief.imported:
        # It was screened, and its "tomorrow" owes nothing to the day that it has been given.
        return
    own = {fact.due for fact in (*brief.facts, *brief.recalls)}
    for key in plan.ledger.timeline.forgotten:
        if plan.unspoken.reason(key, brief.index) == "forgotten":
            yield from _leaks(plan, key, _days_of(plan, key) - own, texts, brief.start.date())


def names_forgotten_date(plan: StoryPlan, texts: Sequence[str]) -> bool:
    """For a chat that has no day yet."""
    return any(
        any(_leaks(plan, key, {day}, texts, day))
        for key in plan.ledger.timeline.forgotten
        for day in _days_of(plan, key)
    )


def _days_of(plan: StoryPlan, key: str) -> set[date]:
    offsets = (entry.due_offset for entry in plan.ledger.by_key[key])
    return {plan.bible.start_date + timedelta(offset) for offset in offsets if offset is not None}


def _leaks(
    plan: StoryPlan, key: str, days: set[date], texts: Sequence[str], today: date
) -> Iterator[DateLeak]:
    """Much else happens on a day, so a date counts only if its turn or the one before names the plan."""
    if not days:
        return
    content, bible = plan.language.words.content, plan.bible
    names = content(f"{bible.speaker_name('user')} {bible.speaker_name('assistant')}")
    topic = set(content(plan.ledger.by_key[key][0].about)).difference(names)
    for position, (text, before) in enumerate(zip(texts, ("", *texts), strict=False)):
        if topic.intersection(content(f"{before}\n{text}")):
            for mention in plan.language.dates.find(text, today):
                if (
                    mention.kind == "date"
                    and mention.repeats in (None, "yearly")
                    and any(map(mention.allows, days))
                ):
                    yield DateLeak(key, position, mention.text)
