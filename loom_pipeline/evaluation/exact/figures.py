"""Answers that are a date, or a number that had to be worked out."""

import re
from datetime import date, timedelta
from itertools import accumulate
from math import isclose

from loom_pipeline.evaluation.exact.case import Case
from loom_pipeline.evaluation.exact.choosing import GOLD, OUTDATED, RIVAL, choose, unless_disowned
from loom_pipeline.evaluation.exact.prediction import ANY_DAY, Mention, Span, Stance
from loom_pipeline.evaluation.exact.reading import ABSTAINED, HEDGED, OTHER, RIGHT, STALE, Reading
from loom_pipeline.evaluation.exact.values import read_value
from loom_pipeline.languages.date_mention import DateMention

_YEAR = re.compile(r"\d{4}|[零〇一二三四五六七八九]{4}")
_RELATIVE = Reading("undecided", "it gives the date by way of another")


def read_date(case: Case) -> Reading:
    wanted = _day_range(case, case.gold)
    is_plan = case.question.type == "plan"
    if wanted is None:
        return _read_cancelled(case) if is_plan else read_value(case)
    prediction = case.prediction
    if is_plan and _cancellations(case):
        return OTHER
    if prediction.text.rstrip(".") == f"{wanted[0]:%Y-%m}" and (wanted[1] - wanted[0]).days > 7:
        return RIGHT
    dates = _answer_dates(case, wanted[0])
    outdated = [found for value in case.question.superseded if (found := _day_range(case, value))]
    spans: dict[str, list[Span]] = {GOLD: [], OUTDATED: [], RIVAL: []}
    for each in dates:
        is_old = any(_lies_in(each, days) for days in outdated)
        label = GOLD if _lies_in(each, wanted) else OUTDATED if is_old else RIVAL
        spans[label].append((each.start, each.end))
    mentions = prediction.mentions(spans)
    if not mentions:
        return ABSTAINED if prediction.abstentions else Reading("wrong", "it gives no date")
    if relative := _counted_from(case, dates[0]):
        if len(dates) == 1:
            return _read_relative(case, relative, dates[0], wanted)
        mentions = mentions[1:]
    if not is_plan:
        # "She ordered them in May, and they were installed in June": the question's own words decide.
        asked = case.asked_words - case.speakers
        on_topic = [
            each
            for each, since in zip(mentions, [0, *(each.end for each in mentions)], strict=False)
            if case.words_of(prediction.before(each.start, since)) & asked
        ]
        if on_topic and case.words_of(prediction.before(mentions[0].start)) - case.asked_words:
            mentions = mentions[mentions.index(on_topic[0]) :]
    reading = choose(prediction, mentions, is_about_past=not is_plan)
    if reading.right and not _YEAR.search(prediction.text):
        return Reading("undecided", "it gives no year")
    return reading


def read_number(case: Case) -> Reading:
    """A count, a sum or a duration. The working may stand beside it."""
    prediction, answers = case.prediction, case.language.answers
    figures = _figures(case)
    if not figures:
        return ABSTAINED if prediction.abstentions else Reading("wrong", "it gives no number")
    cues, wanted = prediction.cues, answers.numbers(case.gold)
    totals = [
        each
        for each in figures
        if cues.total.search(prediction.before(each.start))
        or cues.total_after.match(prediction.after(each.end))
    ]
    in_unit = [each for each in figures if each.label != RIVAL]
    headline = ([each for each in totals if each in in_unit] or in_unit or figures)[0]
    if headline in totals and "=" in prediction.before(headline.start):
        headline = [each for each in totals if each in in_unit or each is headline][-1]
    if answers.numbers(prediction.text[headline.start : headline.end])[:1] != wanted[:1]:
        if not totals and figures[-1].label == GOLD and _adds_up(case, figures):
            return unless_disowned(prediction, figures[-1].start)
        if not totals and any(each.label == GOLD for each in figures[1:]):
            return Reading("undecided", "it holds the gold number among others")
        return ABSTAINED if prediction.abstentions[:1] == prediction.clauses[:1] else OTHER
    if headline.label != GOLD:
        return Reading("wrong", "it gives the number in another unit, or as one end of a range")
    if cues.or_before.search(prediction.text[max(0, headline.start - 30) : headline.start]) and not any(
        each.end < headline.start and prediction.text[each.end : headline.start].count(" ") > 2
        for each in figures
    ):
        return HEDGED
    near = [each for each in in_unit if abs(each.start - headline.start) < 30 and each is not headline]
    pairs = [sorted((headline, each), key=lambda one: one.start) for each in near]
    if any(cues.choice.match(prediction.text[first.end : second.start]) for first, second in pairs):
        return HEDGED
    return unless_disowned(prediction, headline.start)


def _adds_up(case: Case, figures: list[Mention]) -> bool:
    """Whether the last figure is the sum of some that stand straight before it."""
    text, numbers = case.prediction.text, case.language.answers.numbers
    total, *terms = (numbers(text[each.start : each.end])[0] for each in reversed(figures))
    return any(isclose(total, subtotal) for subtotal in accumulate(terms))


def _figures(case: Case) -> list[Mention]:
    """Numbers that are not denied and not in a date. OUTDATED is another figure in the gold's unit."""
    prediction, answers = case.prediction, case.language.answers
    text = prediction.text
    dates = [each for each in case.language.dates.find(text, ANY_DAY) if not each.is_relative]
    asked = set(answers.numbers(case.question.question)) - set(answers.numbers(case.gold))
    [(start, end), *_] = answers.number_spans(case.gold) or [(0, 0)]
    is_count = not (case.gold[:start] + case.gold[end:]).strip()
    right = case.find_gold()
    spans: dict[str, list[Span]] = {GOLD: [], OUTDATED: [], RIVAL: []}
    in_unit: dict[str, list[Span]] = {}
    for first, last in answers.number_spans(text):
        figure = text[first:last]
        number = answers.numbers(figure)
        if any(each.start <= first < each.end for each in dates) or number[0] in asked:
            continue
        if is_count:
            is_range = re.match(r"[\-–]\d", text[last : last + 2])
            label = GOLD if number == answers.numbers(case.gold) and not is_range else OUTDATED
        elif any(one <= first < other for one, other in right):
            label = GOLD
        else:
            value = case.gold[:start] + figure + case.gold[end:]
            if figure not in in_unit:
                forms = {value, *answers.variants(value)}
                in_unit[figure] = [span for each in forms for span in case.language.values.spans(text, each)]
            has_unit = any(one <= first < other for one, other in in_unit[figure])
            label = RIVAL if not has_unit else GOLD if number == answers.numbers(case.gold) else OUTDATED
        spans[label].append((first, last))
    meant = [each for each in prediction.mentions(spans) if each.stance > Stance.DENIED]
    return [each for each in meant if each.stance > Stance.OVER or not is_count] or meant


def _day_range(case: Case, text: str) -> tuple[date, date] | None:
    dated = [each for each in case.language.dates.find(text, ANY_DAY) if _YEAR.search(each.text)]
    if len(dated) != 1 or case.prediction.cues.relative.search(text[: dated[0].start]):
        return None
    return (dated[0].first, dated[0].last) if dated[0].first and dated[0].last else None


def _answer_dates(case: Case, near: date) -> list[DateMention]:
    """Without those that only say when the chat told of it, unless there is no other."""
    prediction = case.prediction
    found = [
        each
        for each in case.language.dates.find(prediction.text, near)
        if not each.is_relative and each.repeats in (None, "yearly")
    ]
    own = [
        each
        for each in found
        if not prediction.cues.source.search(prediction.before(each.start))
        and not prediction.cues.source_after.match(prediction.after(each.end))
    ]
    return own or found


def _lies_in(mention: DateMention, days: tuple[date, date]) -> bool:
    if not (mention.first and mention.last):
        return False
    if mention.repeats and mention.first == mention.last:
        return any(mention.allows(days[0] + timedelta(step)) for step in range((days[1] - days[0]).days + 1))
    return days[0] <= mention.first <= mention.last <= days[1]


def _counted_from(case: Case, mention: DateMention) -> str | None:
    lead = case.prediction.before(mention.start)
    return lead if case.prediction.cues.relative.search(lead) else None


def _read_relative(case: Case, lead: str, anchor: DateMention, wanted: tuple[date, date]) -> Reading:
    """ "The day before 8 May 2025", as LoCoMo words its own answers."""
    shift = case.prediction.cues.day_before.search(lead)
    if not (shift and anchor.first):
        return _RELATIVE
    is_right = wanted[0] <= anchor.first - timedelta(1) <= wanted[1]
    return unless_disowned(case.prediction, anchor.start) if is_right else OTHER


def _cancellations(case: Case) -> list[Mention]:
    prediction = case.prediction
    found = [each.span() for each in prediction.cues.cancelled.finditer(prediction.text)]
    dates = [(each.start, each.end) for each in _answer_dates(case, ANY_DAY)]
    mentions = prediction.mentions({GOLD: found, RIVAL: dates})
    meant = [each for each in mentions if each.stance > Stance.REPLACED]
    # "It was cancelled, then moved to 7 May" arranges it again.
    last_set = max(
        (each.start for each in meant if each.label == RIVAL and each.stance > Stance.PLAIN), default=-1
    )
    return [each for each in meant if each.label == GOLD and each.start > last_set]


def _read_cancelled(case: Case) -> Reading:
    prediction = case.prediction
    if cancelled := _cancellations(case):
        is_doubted = prediction.cues.guess.search(prediction.before(cancelled[0].start))
        return HEDGED if is_doubted else unless_disowned(prediction, cancelled[0].start)
    if prediction.abstentions:
        return ABSTAINED
    return STALE if _answer_dates(case, ANY_DAY) else OTHER
