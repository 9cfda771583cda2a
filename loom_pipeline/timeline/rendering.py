"""Turning raw turns into finished ones: timestamps, time phrases and captions."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import accumulate

from loom_pipeline.hashing import seeded_random
from loom_pipeline.story.bible import Event
from loom_pipeline.story.session import RawTurn, TimeMention, Turn
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.local_days import SESSION_MINUTES
from loom_pipeline.timeline.placeholders import Placeholder, split
from loom_pipeline.timeline.plan import StoryPlan

LONGEST_SESSION_SECONDS = (SESSION_MINUTES - 1) * 60


def render_turns(plan: StoryPlan, brief: Brief, raw: Sequence[RawTurn]) -> tuple[Turn, ...]:
    """A placeholder for an event that is unknown, or not yet told, stays as typed: the gates report it."""
    turns = []
    for turn, at in zip(raw, _turn_times(brief, len(raw)), strict=False):
        text, times = (turn.text, ()) if turn.agent else _render_text(plan, brief, turn)
        pictured = _told_event(plan, brief, turn.photo_of) if turn.photo_of else None
        caption = pictured.photo if pictured else None
        turns.append(
            Turn(speaker=turn.speaker, text=text, at=at, caption=caption, times=times, agent=turn.agent)
        )
    return tuple(turns)


def _turn_times(brief: Brief, count: int) -> list[datetime]:
    """Times owe nothing to the text, so that an edit or a real agent's reply moves none."""
    draw = seeded_random(brief.seed, brief.key, "turn times")
    gaps = []
    for turn in range(1, max(count, brief.turn_count)):
        is_machine = brief.partner is None and brief.speaker_of(turn) == "assistant"
        gaps.append(draw.randint(5, 20) if is_machine else round(draw.triangular(15, 170, 40)))
    length = sum(gaps)
    if length <= LONGEST_SESSION_SECONDS:
        offsets = [timedelta(seconds=seconds) for seconds in accumulate(gaps, initial=0)]
    else:
        # Every gap keeps one tick, and the rest of the time is shared out in proportion.
        tick = timedelta(seconds=1) if len(gaps) < LONGEST_SESSION_SECONDS else timedelta(milliseconds=1)
        spare = timedelta(seconds=LONGEST_SESSION_SECONDS) // tick - len(gaps)
        offsets = [
            tick * (n + sofar * spare // length) for n, sofar in enumerate(accumulate(gaps, initial=0))
        ]
    return [brief.start + offset for offset in offsets]


def _render_text(plan: StoryPlan, brief: Brief, raw: RawTurn) -> tuple[str, tuple[TimeMention, ...]]:
    wording = plan.language.time
    done, pending = "", ""
    mentions: list[TimeMention] = []
    to_mend_after = None
    for piece in split(raw.text):
        if not isinstance(piece, Placeholder):
            pending += wording.mend_after(to_mend_after, piece) if to_mend_after else piece
            to_mend_after = None
        elif event := _told_event(plan, brief, piece.event_id):
            phrase = _phrase(plan, brief, event, raw.edition)
            if piece.case is None:
                pending, to_mend_after = wording.mend_before(pending, phrase), phrase
            done += pending
            if piece.case == "upper" or (piece.case is None and wording.starts_sentence(done)):
                phrase = phrase[0].upper() + phrase[1:]
            mentions.append(TimeMention(event_id=event.id, phrase=phrase, start=len(done)))
            done, pending = done + phrase, ""
        else:
            pending += piece.source
    return done + pending, tuple(mentions)


def _phrase(plan: StoryPlan, brief: Brief, event: Event, edition: int) -> str:
    """Stored sessions of the first edition keep their phrases, however stiff."""
    moment = plan.calendar.event_dates[event.id], event.precision, brief.start.date()
    draw = seeded_random(brief.seed, brief.key, event.id, "phrase")
    phrase = draw.choice(plan.language.time.phrases(*moment))
    if edition == 1:
        return phrase
    spoken = plan.language.time.spoken_phrases(*moment)
    return phrase if phrase in spoken else draw.choice(spoken)


def _told_event(plan: StoryPlan, brief: Brief, event_id: str) -> Event | None:
    slot = plan.calendar.told_in.get(event_id)
    return plan.events[event_id] if slot and slot.start <= brief.start else None
