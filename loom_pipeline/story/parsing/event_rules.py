"""Rules on the people, the events' days, and everything that refers to an event."""

import re
from datetime import date

from loom_pipeline.languages.value_matching import spelling_key
from loom_pipeline.story.limits import LAST_YEAR
from loom_pipeline.story.parsing.mistakes import Mistakes, Suggester, quote
from loom_pipeline.story.parsing.parts import Part

# 20250331-2310 as in the original Loom, or 2025-03-31-2310 as in Previously.
_SLICE_ID = re.compile(r"[0-9]{8}-[0-9]{4}|[0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9]{4}")


def check_events(bible: Part, mistakes: Mistakes) -> None:
    _check_people(bible, mistakes)
    _check_other_people(bible, mistakes)
    events = _EventIndex(bible.parts("events"), mistakes)
    for event in bible.parts("events"):
        _check_days(event, bible.get("start_date"), mistakes)
        _check_causes(event, events, mistakes)
    for question in bible.parts("questions"):
        for event_id in events.read_references(question, "events"):
            if event_id not in events.by_id:
                advice = events.suggester.hint(event_id, "Use the id of an event in this bible.")
                mistakes.add(
                    question.place("events", event_id), f"No event has the id {quote(event_id)}. {advice}"
                )
    if direction := bible.get("direction"):
        _check_direction(direction, events, mistakes)


class _EventIndex:
    def __init__(self, events: list[Part], mistakes: Mistakes) -> None:
        self.by_id: dict[str, Part] = {}
        for event in events:
            if event.get("id") and (first := self.by_id.setdefault(event.get("id"), event)) is not event:
                mistakes.add(
                    event.place("id"),
                    f"The id {quote(event.get('id'))} is already used on line {first.place('id').line}. "
                    "Give each event its own.",
                )
        self.suggester = Suggester(self.by_id)

    def read_references(self, part: Part, name: str) -> list[str]:
        """Also mends `causedBy: a, b`, a list typed without its brackets, where a and b are both events."""
        references: list[str] = []
        for typed in part.get(name) or ():
            pieces = re.split(r" ?[,;，、] ?", typed)
            is_list = typed not in self.by_id and all(piece in self.by_id for piece in pieces)
            references += pieces if is_list else [typed]
        if references:
            part.values[name] = references = list(dict.fromkeys(references))
        return references


def _check_people(bible: Part, mistakes: Mistakes) -> None:
    persona, partner = bible.get("persona"), bible.get("partner")
    name = partner and partner.get("name")
    if name and persona and name.casefold() == (persona.get("name") or "").casefold():
        mistakes.add(
            partner.place("name"),
            f"The persona is also named {quote(name)}. Give the two people different names.",
        )
    if not bible.has("partner"):
        for event in bible.parts("events"):
            if event.get("who") == "partner":
                mistakes.add(
                    event.place("who"),
                    "The story has no partner. Add partner: {name: ...} at the top level, or remove who.",
                )


def _check_other_people(bible: Part, mistakes: Mistakes) -> None:
    owners: dict[tuple[str, ...], Part] = {}
    others = bible.parts("people")
    for person in [*filter(None, (bible.get("persona"), bible.get("partner"))), *others]:
        for field, name in [
            ("name", person.get("name")),
            *(("aliases", a) for a in person.get("aliases") or ()),
        ]:
            first = owners.setdefault(spelling_key(name), person) if name else person
            if first is not person and person.path.startswith("people"):
                mistakes.add(
                    person.place(field, name),
                    f"{quote(name)} already names the person on line {first.place('name').line}. "
                    "Give each person names of their own, and list only others under people.",
                )


def _check_days(event: Part, start: date | None, mistakes: Mistakes) -> None:
    day, told = event.get("day_offset"), event.get("told_offset")
    if day is not None and told is not None and told < day:
        mistakes.add(
            event.place("told_offset"),
            f"The event is told on day {told}, before it happens on day {day}. "
            f"toldOffset also counts from startDate: for {told} days later, write {day + told}.",
        )
    dues = [(fact, "due_offset") for fact in event.parts("facts")]
    for part, name in [(event, "day_offset"), (event, "told_offset"), *dues]:
        if start and (part.get(name) or 0) > (date(LAST_YEAR, 12, 31) - start).days:
            mistakes.add(
                part.place(name),
                f"Day {part.get(name)} falls after the year {LAST_YEAR}. Choose an earlier startDate.",
            )


def _check_causes(event: Part, events: _EventIndex, mistakes: Mistakes) -> None:
    day = event.get("day_offset")
    for cause_id in events.read_references(event, "caused_by"):
        place, cause = event.place("caused_by", cause_id), events.by_id.get(cause_id)
        if cause is None:
            advice = events.suggester.hint(cause_id, "Use the id of an earlier event.")
            mistakes.add(place, f"No event has the id {quote(cause_id)}. {advice}")
        elif cause is event:
            mistakes.add(place, f"{quote(cause_id)} cannot cause itself. Use the id of an earlier event.")
        elif day is not None and cause.get("day_offset") is not None and cause.get("day_offset") >= day:
            mistakes.add(
                place,
                f"A cause must be on an earlier day, but {quote(cause_id)} is on day "
                f"{cause.get('day_offset')} and this event on day {day}. Change a day or the cause.",
            )


def _check_direction(direction: Part, events: _EventIndex, mistakes: Mistakes) -> None:
    references = [
        (reference, entry.place("refs", reference))
        for entry in direction.parts("portrait")
        for reference in events.read_references(entry, "refs")
    ]
    references += [
        (entry.get("proposed"), entry.place("proposed")) for entry in direction.parts("hypotheses")
    ]
    for reference, place in references:
        if reference and reference not in events.by_id and not _SLICE_ID.fullmatch(reference):
            advice = events.suggester.hint(
                reference, "Use an event's id, or a slice id such as 20250331-2310."
            )
            mistakes.add(place, f"{quote(reference)} is neither an event id nor a slice id. {advice}")
