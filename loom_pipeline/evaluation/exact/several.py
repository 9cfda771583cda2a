"""Answers of several parts: a list, values in order, two that conflict, or the first of two events."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from loom_pipeline.checks.values import list_members
from loom_pipeline.evaluation.exact.case import Case
from loom_pipeline.evaluation.exact.choosing import OUTDATED, unless_disowned
from loom_pipeline.evaluation.exact.prediction import ANY_DAY, Mention, Stance
from loom_pipeline.evaluation.exact.reading import ABSTAINED, HEDGED, OTHER, RIGHT, STALE, Reading
from loom_pipeline.evaluation.exact.values import shortened_name

_INCOMPLETE = Reading("wrong", "it leaves out part of the gold answer")
_EXTRA = Reading("wrong", "it adds something to the gold answer")
# The longest phrase that is taken for a list's member, and not for a remark, in words that carry meaning.
_MEMBER_WORDS = 3


def read_members(case: Case) -> Reading:
    parts = _parts(case)
    # A piece of a title would pass for a member of its own.
    mentions = _find_parts(case, parts, in_full=True)
    lowest = Stance.REPLACED if case.is_about_past else Stance.PAST_TENSE
    given = [each for each in mentions if each.stance >= lowest]
    if any(each.label == OUTDATED and _is_listed(case, each, given) for each in given):
        return STALE
    if not {part[0] for part in parts} <= {each.label for each in given}:
        return _short_of(case, given)
    # "Two passed, but Mango failed"
    last = given[-1].clause
    own = case.words_of(last.text) - case.asked_words - case.words_of(" ".join(part[0] for part in parts))
    if last != given[0].clause and own and case.prediction.cues.contrast.match(last.text):
        return Reading("undecided", "it sets a member apart from the others")
    return _EXTRA if _has_other_member(case, mentions) else unless_disowned(case.prediction, given[0].start)


def read_sequence(case: Case) -> Reading:
    parts = _parts(case)
    mentions = _find_parts(case, parts)
    given = [each for each in mentions if each.stance > Stance.DENIED]
    for position, (first, second) in enumerate(pairwise(given.copy())):
        if case.prediction.cues.follows.match(case.prediction.text[first.end : second.start]):
            given.insert(position, given.pop(position + 1))
    wanted, said = [part[0] for part in parts], [label for label, _ in groupby(each.label for each in given)]
    if not set(wanted) <= set(said):
        return _short_of(case, given)
    if OUTDATED in said:
        return Reading("stale", "it lists a value that was a mistake")
    if _has_other_member(case, mentions):
        return _EXTRA
    is_backwards = any(each.stance == Stance.REPLACED for each in given[1:]) or bool(
        case.prediction.cues.newest_first.search(case.prediction.text)
    )
    # The current value may be given first, and a summary may follow the list.
    opens_with_now = given[0].stance == Stance.NOW
    by_sentence = [
        [label for label, _ in groupby(each.label for each in some)]
        for _, some in groupby(given, key=lambda each: each.clause.sentence)
    ]
    orders = [
        said,
        *by_sentence[:1],
        *by_sentence[-1:],
        *([said[1:], [*said[1:], said[0]]] if opens_with_now else []),
    ]
    if wanted in orders or said == wanted * 2 or (is_backwards and said[::-1] == wanted):
        return unless_disowned(case.prediction, given[0].start)
    return Reading("wrong", "it gives the values in another order")


def read_conflict(case: Case) -> Reading:
    parts = _parts(case)
    mentions = _find_parts(case, parts)
    # "It is unclear whether it was Porto or Braga" gives both, and "Braga, not Porto" settles it.
    given = [
        each for each in mentions if each.stance > Stance.DENIED or each.clause in case.prediction.abstentions
    ]
    if {part[0] for part in parts} <= {each.label for each in given}:
        return RIGHT
    # A unit is often said once for both.
    numbers, text = case.language.answers.numbers, case.prediction.text
    figures = [numbers(part[0]) for part in parts]
    is_settled = any(each not in given for each in mentions) or case.prediction.cues.denied.search(text)
    has_both = figures[0] != figures[-1] and all(
        len(each) == 1 and each[0] in numbers(text) for each in figures
    )
    if has_both and not is_settled and not case.language.dates.find(text, ANY_DAY):
        return RIGHT
    return Reading("wrong", "it gives one of two values that conflict") if given else _short_of(case, given)


def read_first_event(case: Case) -> Reading:
    """Of the two events in the question, the answer must put the gold one first."""
    sample, prediction, content = case.sample, case.prediction, case.language.words.content
    if prediction.abstentions[:1] == prediction.clauses[:1]:
        return ABSTAINED
    gold = set(content(case.gold))
    named = [
        set(content(event.label or event.title))
        for event in (sample.loom.events if sample.loom else ())
        if event.id in case.question.events
    ]
    asked = set(content(case.question.question)) - gold - set(content(case.prediction.cues.order_words))
    other = min(named, key=lambda words: len(words & gold), default=asked)
    # A sentence about either event may start with a speaker's name.
    speakers = set(content(f"{sample.speaker_a} {sample.speaker_b}"))
    telling = gold ^ other
    if gold - other - speakers and other - gold - speakers:
        telling -= speakers
    for _, clauses in groupby(prediction.clauses, key=lambda clause: clause.sentence):
        first, *rest = clauses
        sentence = prediction.text[first.start : (rest or [first])[-1].end]
        places = [word in gold for word in content(sentence) if word in telling]
        if not places:
            continue
        if len(set(places)) == 2 and prediction.cues.undecided.search(sentence):
            return HEDGED
        opening = next(each for each in (first, *rest) if telling & set(content(each.text)))
        is_turned = bool(prediction.cues.later_first.search(opening.text)) or (
            len(set(places)) == 2
            and bool(prediction.cues.later_first.search(sentence.partition(";")[0]))
            and not prediction.cues.comes_first.search(opening.text)
        )
        return RIGHT if places[0] != is_turned else OTHER
    return Reading("undecided", "it names neither event in the question's words")


def _parts(case: Case) -> list[tuple[str, ...]]:
    """Each with its spellings. A reviewer's correction leaves only the answer's text."""
    return list(case.question.parts) or [(member,) for member in list_members(case.gold)]


def _find_parts(case: Case, parts: Sequence[tuple[str, ...]], *, in_full: bool = False) -> list[Mention]:
    spans = {part[0]: case.find(*part) for part in parts}
    for value, found in spans.items():
        if not (found or in_full):
            others = [*(spans.keys() - {value}), *case.question.superseded, case.question.question]
            spans[value] = list(shortened_name(case, value, others))
    return case.prediction.mentions(spans | {OUTDATED: case.find(*case.question.superseded)})


def _is_listed(case: Case, mention: Mention, given: Sequence[Mention]) -> bool:
    """As a member, and not in a remark such as "(the mint died)"."""
    prediction, clause = case.prediction, mention.clause
    if mention.stance <= Stance.PAST_TENSE:
        return False
    own = case.words_of(prediction.text[mention.start : mention.end]) | case.asked_words
    is_with_members = any(each.clause == clause and each.label != OUTDATED for each in given)
    return (
        is_with_members
        or not case.words_of(clause.text) - own
        or bool(prediction.cues.present.search(clause.text))
    )


def _short_of(case: Case, given: Sequence[Mention]) -> Reading:
    if given:
        return _INCOMPLETE
    return ABSTAINED if case.prediction.abstentions else OTHER


def _has_other_member(case: Case, mentions: Sequence[Mention]) -> bool:
    """A short phrase that stands in the list like a member, and is none."""
    prediction, cues = case.prediction, case.prediction.cues
    text = list(prediction.text)
    for mention in mentions:
        text[mention.start : mention.end] = "\0" * (mention.end - mention.start)
    for found in case.language.dates.find(prediction.text, ANY_DAY):
        if "\0" not in text[found.start : found.end]:
            text[found.start : found.end] = " " * len(found.text)
    plain = cues.aside.sub(lambda found: "\0" * ("\0" in found[0]), "".join(text))
    for run in cues.list_end.split(plain):
        items = cues.list_break.split(run)
        first = next((position for position, item in enumerate(items) if "\0" in item), None)
        if first is None:
            continue
        # In "she plays piano, cello", the list starts after the question's own words.
        asked = [
            word.end() for word in re.finditer(r"\w+", items[0]) if case.words_of(word[0]) & case.asked_words
        ]
        if first and asked:
            items[0] = items[0][asked[-1] :]
        for position, item in enumerate(items):
            novel = case.words_of(item) - case.asked_words
            is_remark = cues.remark.search(item) or (position < first and len(novel) > 1 and len(items) == 2)
            if "\0" not in item and 0 < len(novel) <= _MEMBER_WORDS and not is_remark:
                return True
    return False
