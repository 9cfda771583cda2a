"""The shape of a session: its turns, its placeholders, its events and its photos."""

from collections.abc import Iterator, Sequence

from loom_pipeline.checks.degeneracy import check_degeneracy
from loom_pipeline.checks.event_naming import dating_turns, names_event
from loom_pipeline.checks.finding import Finding, Severity, severity_for
from loom_pipeline.story.session import RawTurn, Turn
from loom_pipeline.timeline.brief import Brief, BriefEvent
from loom_pipeline.timeline.placeholders import (
    bare_placeholders,
    inert,
    may_hold_markup,
    placeholder_ids,
    stray_markup,
    when,
)
from loom_pipeline.timeline.plan import StoryPlan

_MOST_MISSING_TURNS = 2


def check_structure(
    plan: StoryPlan, brief: Brief, raw: Sequence[RawTurn], turns: Sequence[Turn], says_its_facts: bool
) -> list[Finding]:
    """`turns` is `raw`, rendered and with its values marked."""
    return [
        *_check_length(brief, len(raw), says_its_facts),
        *_check_turns(brief, raw),
        *_check_placeholders(plan, brief, raw),
        *_check_events(plan, brief, turns),
        *_check_photos(brief, raw),
        *check_degeneracy(plan, brief, turns),
    ]


def _check_length(brief: Brief, count: int, says_its_facts: bool) -> Iterator[Finding]:
    """A chat that ends a little early, with everything said, is not worth paying for again."""
    if count == brief.turn_count:
        return
    message = f"The session has {count} turns instead of {brief.turn_count}."
    if says_its_facts and max(brief.turn_count - _MOST_MISSING_TURNS, 2) <= count < brief.turn_count:
        yield _finding("turn-short", "warning", f"{message} It says all its facts, so it is kept.", None)
    else:
        yield _finding("turn-count", "error", message, f"{message} Write exactly {brief.turn_count}.")


def _check_turns(brief: Brief, raw: Sequence[RawTurn]) -> Iterator[Finding]:
    for position, turn in enumerate(raw):
        expected = brief.speaker_of(position)
        if turn.speaker != expected:
            message = f"Turn {position + 1} is the {turn.speaker}'s, but it must be the {expected}'s."
            remedy = f"The {brief.opener} opens, and the speakers alternate."
            yield _finding("turn-order", "error", message, f"{message} {remedy}", position)
            # One slip puts every later turn out of step.
            break
    for position, turn in enumerate(raw):
        if not any(letter.isprintable() and letter not in " \u3164\u2800" for letter in turn.text):
            message = f"Turn {position + 1} is blank."
            yield _finding("turn-blank", "error", message, f"{message} Every turn needs text.", position)


def _check_placeholders(plan: StoryPlan, brief: Brief, raw: Sequence[RawTurn]) -> Iterator[Finding]:
    allowed = ", ".join(when(event.id) for event in brief.foreground)
    remedy = f"The only placeholders are {allowed}." if allowed else "This chat has no placeholders."
    notes = brief.story_text()
    for position, turn in enumerate(raw):
        if turn.agent or not may_hold_markup(turn.text):
            continue
        name = f"Turn {position + 1}"
        for markup in dict.fromkeys(stray_markup(turn.text)):
            message = f"{name} has a malformed placeholder: {markup[:60]!r}."
            yield _finding("placeholder-malformed", "error", message, f"{message} {remedy}", position)
        for markup in dict.fromkeys(bare_placeholders(turn.text, plan.events, notes)):
            message = f"{name} has a placeholder without its braces or its id: {markup[:60]!r}."
            severity = severity_for(turn.edition)
            yield _finding("placeholder-malformed", severity, message, f"{message} {remedy}", position)
        for event_id in dict.fromkeys(placeholder_ids(turn.text)):
            # The same words for an unknown id and a future one, so that a lucky guess learns nothing.
            correction = f"{name} uses {when(event_id)}, which does not exist. {remedy}"
            slot = plan.calendar.told_in.get(event_id)
            if slot is None:
                message = f"{name} has a placeholder for {event_id!r}, which is no event of the bible."
                yield _finding("placeholder-unknown", "error", message, correction, position)
            elif slot.index > brief.index:
                message = f"{name} has a placeholder for {event_id!r}, which is only told in a later session."
                yield _finding("placeholder-future", "error", message, correction, position)
            elif brief.is_filler:
                message = f"{name} dates the event {event_id!r}, which a filler session must not do."
                yield _finding("placeholder-in-filler", "error", message, correction, position)


def _check_events(plan: StoryPlan, brief: Brief, turns: Sequence[Turn]) -> Iterator[Finding]:
    absent = [event for event in brief.foreground if not _is_discussed(plan, event, turns)]
    off_topic = len(absent) == len(brief.foreground) and not any(turn.agent for turn in turns)
    for event in brief.foreground:
        if dating_turns(plan, event.id, turns):
            continue
        title = f'"{inert(event.title)}"'
        remedy = (
            f"The {event.teller} must put {when(event.id)} in a sentence that names the event "
            f"with the key words of its title, {title}."
        )
        placed = [n for n, turn in enumerate(turns) if any(time.event_id == event.id for time in turn.times)]
        if event in absent:
            # Matching by words can miss a paraphrase, so only a chat about none of its events fails.
            message = f"The event {event.id!r} is never discussed."
            yield _finding("event-undiscussed", "error" if off_topic else "warning", message, remedy)
        elif not placed:
            message = f"No turn says when {event.id!r} happened, so nothing is asked about its date."
            yield _finding("placeholder-missing", "warning", message, remedy)
        else:
            message = (
                f"Turn {placed[0] + 1} gives the time of {event.id!r}, but not as its teller naming that "
                "event, so nothing is asked about its date."
            )
            # No re-ask can make a chat use the words of a title that is in another language.
            correction = remedy if plan.language.words.weight(event.title) else None
            yield _finding("placeholder-unnamed", "warning", message, correction, placed[0])


def _is_discussed(plan: StoryPlan, event: BriefEvent, turns: Sequence[Turn]) -> bool:
    values = {(fact.key, fact.value) for fact in event.facts}
    for turn in turns:
        if (
            any(time.event_id == event.id for time in turn.times)
            or any((mention.key, mention.value) in values for mention in turn.values)
            or names_event(plan, event.id, turn.text)
        ):
            return True
    words = plan.language.words
    names = words.content(f"{plan.bible.speaker_name('user')} {plan.bible.speaker_name('assistant')}")
    wanted = set(words.content(f"{event.title} {event.detail}")) - set(names)
    said = {word for turn in turns for word in words.content(turn.text)}
    return len(wanted & said) >= min(2, len(wanted))


def _check_photos(brief: Brief, raw: Sequence[RawTurn]) -> Iterator[Finding]:
    tellers = {event.id: event.teller for event in brief.foreground if event.photo}
    shared: set[str] = set()
    for position, turn in enumerate(raw):
        if turn.photo_of is None:
            continue
        if turn.photo_of not in tellers:
            fault = f"shares a photo of {turn.photo_of!r}, but this session has no such photo"
        elif turn.speaker != tellers[turn.photo_of]:
            fault = f"shares the photo of {turn.photo_of!r}, which is the {tellers[turn.photo_of]}'s to share"
        elif turn.photo_of in shared:
            fault = f"shares the photo of {turn.photo_of!r} a second time"
        else:
            shared.add(turn.photo_of)
            continue
        message = f"Turn {position + 1} {fault}."
        yield _finding("photo-wrong", "error", message, f'{message} Set its "photo" to null.', position)
    for event_id, teller in tellers.items():
        if event_id not in shared:
            # A turn holds one photo, and a short session may have none left.
            has_room = any(turn.speaker == teller and not turn.photo_of and not turn.agent for turn in raw)
            remedy = f'The {teller} must share a photo, in a turn whose "photo" is "{event_id}".'
            message = f"The photo of {event_id!r} is never shared."
            yield _finding("photo-missing", "warning", message, remedy if has_room else None)


def _finding(
    code: str, severity: Severity, message: str, correction: str | None, turn: int | None = None
) -> Finding:
    return Finding(code=code, severity=severity, message=message, correction=correction, turn=turn)
