"""Match a reviewer's edits to a turn.

Texts are compared with their time phrases turned back into placeholders. So an edit outlives a move of an
event that the turn mentions, and the turn then gives the new date.
"""

from collections.abc import Sequence

from loom_pipeline.review.entries import TurnEdit
from loom_pipeline.story.session import RawTurn, TimeMention, Turn
from loom_pipeline.timeline.placeholders import placeholder_ids, unrender


def edit_turn(raw: RawTurn, rendered: Turn, edits: Sequence[TurnEdit]) -> RawTurn:
    """The last edit holds that was made to this text, or to the result of an earlier edit that held."""
    known = {_as_raw(rendered.text, rendered.times, rendered)}
    for edit in edits:
        mentions = _mentions_seen(edit, rendered)
        text = _as_raw(edit.text, mentions, rendered)
        if _as_raw(edit.was, mentions, rendered) in known and not _rewords_moved_time(text, edit, rendered):
            known.add(text)
            raw = raw.model_copy(update={"text": text})
    return raw


def shows_edit(turn: Turn, edit: TurnEdit) -> bool:
    """Whether a published turn reads as this edit left it."""
    edited = _as_raw(edit.text, _mentions_seen(edit, turn), turn)
    return edit.text == turn.text or edited == _as_raw(turn.text, turn.times, turn)


def _as_raw(text: str, mentions: Sequence[TimeMention], turn: Turn) -> str:
    return text if turn.agent else unrender(text, mentions)


def _mentions_seen(edit: TurnEdit, turn: Turn) -> Sequence[TimeMention]:
    if edit.was == turn.text or not edit.times:
        return turn.times
    mentions, position = [], 0
    for time in edit.times:
        start = max(edit.was.find(time.phrase, position), position)
        mentions.append(TimeMention(event_id=time.event, phrase=time.phrase, start=start))
        position = start + len(time.phrase)
    return mentions


def _rewords_moved_time(raw_text: str, edit: TurnEdit, rendered: Turn) -> bool:
    """The reviewer may have put the old date in their own words, which code cannot keep true."""
    now = {time.event_id: time.phrase.casefold() for time in rendered.times}
    kept = placeholder_ids(raw_text)
    return any(
        time.event not in kept and now.get(time.event) != time.phrase.casefold() for time in edit.times
    )
