"""How much a session must say. Too much reads like a recital, and makes its questions easy."""

from loom_pipeline.timeline.brief import Brief


def turns_needed(brief: Brief) -> int:
    """Half of the turns are one speaker's, and each of that speaker's facts and dates wants two."""
    tellers = [event.teller for event in brief.foreground]
    speakers = tellers + [fact.speaker for event in brief.foreground for fact in event.facts]
    return 4 * max(speakers.count("user"), speakers.count("assistant"))
