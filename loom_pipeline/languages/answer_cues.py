"""The small words by which an answer gives a value, sets it aside, or gives none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

Cue = re.Pattern[str]


def cue(pattern: str) -> Cue:
    return re.compile(pattern, re.IGNORECASE)


@dataclass(frozen=True)
class AnswerCues:
    clause_break: Cue
    # What may stand between two members of a list, and between two candidates.
    joins: Cue
    choice: Cue
    or_before: Cue
    or_after: Cue
    # What stands between a value and the one that came before it: "karate after quitting judo".
    follows: Cue
    # What parts a list's members, what ends the list, and what only comments on a member.
    list_break: Cue
    list_end: Cue
    aside: Cue

    # Searched in the words of a value's clause that come before it...
    denied: Cue
    inability: Cue
    # Before a figure, it makes that a limit or a part of a larger one.
    bound: Cue
    replaced: Cue
    over: Cue
    past_tense: Cue
    present: Cue
    changed: Cue
    later: Cue
    now: Cue
    total: Cue
    source: Cue
    relative: Cue
    day_before: Cue
    # ...and matched at the start of what follows it.
    denied_after: Cue
    replaced_after: Cue
    over_after: Cue
    past_after: Cue
    now_after: Cue
    total_after: Cue
    source_after: Cue
    # Its first group tells the half of the day.
    half_day: Cue

    # Searched in a clause.
    no_information: Cue
    not_in_so_many_words: Cue
    negation: Cue
    correction: Cue
    rejection: Cue
    guess: Cue
    reporting: Cue
    other_party: Cue
    ended: Cue
    not_ended: Cue
    new_value: Cue
    cancelled: Cue
    changed_since: Cue
    offer: Cue
    reason: Cue
    contrast: Cue
    remark: Cue
    comes_first: Cue
    bare_answer: Cue
    # A phrase that only introduces someone or something: "her sister is Ana", "her friend Ana".
    naming: Cue
    dateline: Cue
    yes: Cue
    no: Cue
    # Searched in the whole answer.
    conclusion: Cue
    undecided: Cue
    newest_first: Cue
    later_first: Cue
    # Searched in the question.
    asks_in_past: Cue
    asks_what_is_avoided: Cue
    # Question words of which none can stand for another.
    interrogative: Cue
    order_words: str
    # A question's "I" is an answer's "you", and the other way round.
    persons: tuple[Cue, Cue]

    # A proper name, and words that tell nothing by themselves.
    name: Cue
    padding: Cue
    # What a price or a dose is counted by, for each period.
    periods: Mapping[str, Cue]
