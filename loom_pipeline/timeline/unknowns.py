"""When a brief may first name each unknown. "The judge at the honey show" gives away a coming show."""

from collections import defaultdict

from loom_pipeline.languages import get_language
from loom_pipeline.story.bible import Bible, Event
from loom_pipeline.timeline.brief import Topic
from loom_pipeline.timeline.calendar import Calendar


def unknowns_by_session(bible: Bible, calendar: Calendar) -> dict[int, list[Topic]]:
    """Each unknown, under the index of the session from which it names nothing that is still to be told.

    That is the first session by which the story has used all of the unknown's words that it ever uses, or
    an earlier one, after the first, that is itself about most of them:
    there a model is likeliest to invent the answer.
    """
    if not bible.unknowns:
        return {}
    language = get_language(bible.language)
    content = language.words.content
    people = " ".join(f"{p.name} {p.name}'s {p.summary}" for p in (bible.persona, bible.partner) if p)
    from_the_start = set(content(f"{people} {language.audit.framing}"))
    sessions_with: dict[str, set[int]] = defaultdict(set)
    for event in bible.events:
        for word in content(_text_of(event)):
            sessions_with[word].add(calendar.told_in[event.id].index)
    released: dict[int, list[Topic]] = defaultdict(list)
    for unknown in reversed(bible.unknowns):
        words = set(content(unknown.about)) - from_the_start
        uses = [sessions_with[word] for word in words if word in sessions_with]
        all_told = max(map(min, uses), default=0)
        earlier = sorted({index for used in uses for index in used if 0 < index < all_told})
        about_it = (index for index in earlier if 2 * sum(index in used for used in uses) > len(uses))
        released[next(about_it, all_told)].append(Topic(unknown.key, unknown.about))
    return released


def _text_of(event: Event) -> str:
    facts = (text for fact in event.facts for text in (fact.about or "", fact.value))
    return " ".join([event.title, event.detail, *facts])
