"""How much a session must say. Too much reads like a recital, and makes its questions easy."""

from loom_pipeline.hashing import seeded_random
from loom_pipeline.timeline.brief import Brief

_MOST_TURNS = 200


def turns_needed(brief: Brief) -> int:
    """Half of the turns are one speaker's, and each of that speaker's facts and dates wants two."""
    speakers = [event.teller for event in brief.foreground]
    speakers += [fact.speaker for fact in (*brief.facts, *brief.recalls)]
    return 4 * max(speakers.count("user"), speakers.count("assistant"))


def uneven_length(brief: Brief, spread: float) -> int:
    """Within that share of the brief's own length, unless its facts need more. Both speak equally often."""
    share = 1 + spread * seeded_random(brief.seed, brief.key, "length").uniform(-1, 1)
    return min(max(2 * round(brief.turn_count * share / 2), turns_needed(brief)), _MOST_TURNS)
