"""Of the right and the wrong values in an answer, which does it give?"""

from collections.abc import Sequence
from itertools import pairwise

from loom_pipeline.evaluation.exact.prediction import Mention, Prediction, Stance
from loom_pipeline.evaluation.exact.reading import ABSTAINED, HEDGED, OTHER, RIGHT, STALE, Reading

GOLD, OUTDATED, RIVAL = "gold", "outdated", "rival"

_BOTH = Reading("undecided", "it holds the gold answer and another, and does not say which it means")
_WITHDRAWN = Reading("wrong", "it names the gold answer only as denied or past")


def choose(prediction: Prediction, mentions: Sequence[Mention], *, is_about_past: bool) -> Reading:
    """`mentions` holds at least one. A question about a past day is rightly answered in the past tense."""
    meant = [each for each in mentions if each.stance > Stance.DENIED and not _is_doubted(prediction, each)]
    if any(each.label == GOLD and _is_one_of_several(prediction, each, mentions) for each in meant):
        return HEDGED
    given = _at_past_day(meant) if is_about_past else _at_present(prediction, meant)
    labels = {each.label for each in given}
    if not labels:
        if prediction.abstentions:
            return ABSTAINED
        if any(each.label == GOLD for each in mentions):
            return _WITHDRAWN
        return STALE if any(each.label == OUTDATED for each in meant) else OTHER
    if GOLD not in labels:
        return STALE if OUTDATED in labels else OTHER
    if len(labels) > 1:
        return HEDGED if any(prediction.are_joined(*pair) for pair in pairwise(given)) else _BOTH
    if len({each.label for each in meant}) > 1 and _leaves_it_open(prediction, given[0]):
        return HEDGED
    return unless_disowned(prediction, given[0].start)


def unless_disowned(prediction: Prediction, position: int) -> Reading:
    """ "Not mentioned, but it is X" is no answer. "She never says so outright, but it is X" is one."""
    cues = prediction.cues
    for clause in prediction.abstentions[:1]:
        is_opening = clause == prediction.clauses[0] and clause.end <= position
        is_excused = cues.not_in_so_many_words.search(clause.text) or prediction.is_about_something_else(
            clause
        )
        if is_opening and not is_excused:
            return Reading("undecided", "it says that it does not know, and then gives the gold answer")
    return RIGHT


def _at_present(prediction: Prediction, meant: Sequence[Mention]) -> list[Mention]:
    current = [each for each in meant if each.stance >= Stance.PAST_TENSE]
    # The first sentence that gives a value is the answer, and the rest its history, unless that says "now".
    stated = [each for each in current if each.stance >= Stance.PLAIN]
    if stated and not (stated[0].stance == Stance.CHANGED and stated[-1].stance >= Stance.CHANGED):
        first = stated[0].clause.sentence
        current = [each for each in stated if each.clause.sentence == first or each.stance == Stance.NOW]
        if stated[0].stance == Stance.PLAIN and _has_aside(prediction, current):
            current = [each for each in current if each is stated[0] or each.stance == Stance.NOW]
    top = max((each.stance for each in current), default=None)
    best = [each for each in current if each.stance == top]
    is_concluded = bool(best and prediction.cues.later.search(prediction.before(best[-1].start)))
    return best[-1:] if top == Stance.CHANGED or is_concluded else best


def _has_aside(prediction: Prediction, mentions: Sequence[Mention]) -> bool:
    """Whether the later values only explain the first: in brackets, or in a clause not about now."""
    first, *others = mentions
    if not others or prediction.are_joined(first, others[0]):
        return False
    if "(" in prediction.text[first.end : others[0].start]:
        return True
    return all(
        each.stance == Stance.PLAIN
        and each.clause != first.clause
        and not prediction.cues.present.search(each.clause.text)
        for each in others
    )


def _at_past_day(meant: Sequence[Mention]) -> list[Mention]:
    """The first value, passing over those that it places before or after that day."""
    on_the_day = [each for each in meant if each.stance not in (Stance.REPLACED, Stance.NOW)]
    return (on_the_day or list(meant))[:1]


def _is_doubted(prediction: Prediction, mention: Mention) -> bool:
    """As in "it is unclear whether she takes X"."""
    return bool(prediction.cues.no_information.search(prediction.before(mention.start)))


def _is_one_of_several(prediction: Prediction, gold: Mention, mentions: Sequence[Mention]) -> bool:
    """ "X or Y", where Y is not X again in other words."""
    cues = prediction.cues
    for first, second in pairwise(mentions):
        if gold in (first, second) and cues.choice.match(prediction.text[first.end : second.start]):
            return first.label != second.label
    return bool(
        cues.or_after.match(prediction.after(gold.end))
        or cues.or_before.search(prediction.before(gold.start))
    )


def _leaves_it_open(prediction: Prediction, given: Mention) -> bool:
    return given.stance < Stance.NOW and bool(prediction.cues.undecided.search(prediction.text))
