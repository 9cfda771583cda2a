"""Answers that are one value: a name, a figure or a phrase."""

import re
from collections.abc import Iterator

from loom_pipeline.evaluation.exact.case import Case
from loom_pipeline.evaluation.exact.choosing import GOLD, OUTDATED, RIVAL, choose, unless_disowned
from loom_pipeline.evaluation.exact.prediction import Mention, Span, Stance
from loom_pipeline.evaluation.exact.reading import ABSTAINED, OTHER, RIGHT, Reading

_PARAPHRASE = Reading("undecided", "it may say the gold answer in other words")


def read_value(case: Case) -> Reading:
    prediction = case.prediction
    spans = _gold_and_outdated(case)
    mentions = prediction.mentions(spans | {RIVAL: list(_rival_figures(case))})
    gold = [each for each in mentions if each.label == GOLD]
    if not gold:
        return _without_gold(case, mentions)
    reading = choose(prediction, mentions, is_about_past=case.is_about_past)
    if reading.right and all(_has_other_period(case, each) for each in gold):
        return Reading("wrong", "it gives the figure for another period")
    if reading.right and all(_runs_on(case, each) for each in gold):
        return Reading("undecided", "the gold answer is only part of the name that it gives")
    if reading.right and _answers_otherwise(case, gold[0]):
        return Reading("undecided", "it gives another answer, and the gold answer in a remark")
    return reading


def read_text(case: Case) -> Reading:
    """An author's or a model's own answer, which may be a yes or a no."""
    cues, text = case.prediction.cues, case.prediction.text
    for same, opposite in ((cues.yes, cues.no), (cues.no, cues.yes)):
        if same.match(case.gold):
            if same.match(text):
                return RIGHT
            if opposite.match(text):
                return OTHER
            if not case.find(*case.question.aliases):
                return ABSTAINED if case.prediction.abstentions else _PARAPHRASE
    reading = read_value(case)
    is_phrase = not case.language.answers.numbers(case.gold)
    return _PARAPHRASE if reading == OTHER and is_phrase else reading


def _gold_and_outdated(case: Case) -> dict[str, list[Span]]:
    text, old = case.prediction.text, case.question.superseded
    outdated = case.find(*old)
    for value in old:
        outdated += shortened_name(case, value, [case.gold, *(each for each in old if each != value)])
    # "Vargas" is a form of "Varga", unless it is another value's own spelling.
    taken = {span for value in old for span in case.language.values.spans(text, value)}
    taken -= set(case.language.values.spans(text, case.gold))
    gold = [span for span in case.find_gold() if not any(a <= span[0] and span[1] <= b for a, b in taken)]
    return {
        GOLD: gold or list(shortened_name(case, case.gold, [*old, case.question.question])),
        OUTDATED: outdated,
    }


def _answers_otherwise(case: Case, gold: Mention) -> bool:
    """ "She plays oboe and sits behind the bassoon": another phrase answers the question by itself."""
    prediction, cues = case.prediction, case.prediction.cues
    lead = cues.list_break.split(prediction.before(gold.start))[-1]
    own = case.words_of(f"{lead} {prediction.text[gold.end : gold.clause.end]}")
    asked = case.asked_words - case.speakers
    if gold.stance > Stance.PLAIN or own & asked or not own - case.speakers:
        return False
    for clause in prediction.clauses[:2]:
        phrase = cues.list_break.split(clause.text)[0]
        if clause.start <= gold.start < clause.start + len(phrase) or any(
            cue.search(phrase) for cue in (cues.past_tense, cues.reporting, cues.negation)
        ):
            continue
        words = case.language.words.split(phrase)
        *before, last = [stems for word in words if (stems := case.words_of(word))] or [set()]
        is_bare = len(words) == 1 and clause.start == 0 and clause.sentence != gold.clause.sentence
        is_predicate = before and before[-1] <= asked and not cues.naming.search(phrase)
        if last - case.asked_words and (is_bare or is_predicate):
            return True
    return False


def _without_gold(case: Case, mentions: list[Mention]) -> Reading:
    prediction = case.prediction
    known = choose(prediction, mentions, is_about_past=case.is_about_past) if mentions else OTHER
    if known.kind == "stale":
        return known
    if prediction.abstentions:
        return ABSTAINED
    if case.language.answers.numbers(case.gold):
        has_figure = set(case.language.answers.numbers(case.gold)) <= set(
            case.language.answers.numbers(prediction.text)
        )
        return _PARAPHRASE if has_figure and not mentions else OTHER
    wanted = prediction.words(case.gold) - case.asked_words or prediction.words(case.gold)
    if _is_short_for_gold(case):
        return RIGHT
    is_phrase = len(wanted) > 1 and not prediction.cues.name.search(case.gold)
    for clause in prediction.clauses if is_phrase else ():
        if wanted <= prediction.words(clause.text) and not prediction.cues.negation.search(clause.text):
            return unless_disowned(prediction, clause.start)
        if _is_most_of_gold(case, clause.text):
            return unless_disowned(prediction, clause.start)
    return _PARAPHRASE if wanted & prediction.words(prediction.text) else OTHER


def _is_most_of_gold(case: Case, clause: str) -> bool:
    """ "Herring nets" for "old herring nets", with no other word that could stand for the missing one."""
    wanted, said = case.words_of(case.gold), case.words_of(clause) - case.asked_words
    is_most = said < wanted and len(said) >= max(2, len(wanted) - 1)
    is_shared = any(said <= case.words_of(old) for old in case.question.superseded)
    return is_most and not is_shared and not case.prediction.cues.negation.search(clause)


def _is_short_for_gold(case: Case) -> bool:
    """ "Sesame" for "sesame seeds", or "a vet" for "veterinarian", as the answer's one word of its own."""
    prediction, split = case.prediction, case.language.words.split
    own = [word for word in split(prediction.text) if case.words_of(word) - case.asked_words]
    gold = " ".join(word for word in split(case.gold) if case.words_of(word))
    if (
        len(own) != 1
        or prediction.cues.negation.search(prediction.text)
        or case.language.values.is_common(own[0])
    ):
        return False
    is_ambiguous = any(own[0] in other.lower() for other in case.question.superseded)
    is_cut = gold.startswith(f"{own[0]} ") and gold.count(" ") == 1 and len(own[0]) >= 5
    is_clipped = gold.startswith(own[0]) and gold.isalpha() and len(gold) >= 3 * len(own[0]) >= 9
    return (is_cut or is_clipped) and not is_ambiguous and not prediction.cues.name.search(case.gold)


def shortened_name(case: Case, value: str, others: list[str]) -> Iterator[Span]:
    """ "Hollin Bank" for "Hollin Bank allotments", or a first or last name, if no other has those words."""
    text, name, values = case.prediction.text, case.prediction.cues.name, case.language.values
    names = list(name.finditer(value))
    if not names or case.language.answers.numbers(value):
        return
    for first, last, shortest in ((0, -1, 3), (0, 0, 4), (-1, -1, 5)):
        core = value[names[first].start() : names[last].end()]
        if len(core) < shortest or core.endswith("'s") or values.is_common(core):
            continue
        if not any(values.contains(other, core) for other in others):
            for start, end in values.spans(text, core):
                runs_on = text[end : end + 1] == " " and name.match(text, end + 1)
                leading = name.findall(" ".join(case.prediction.before(start).split()[-1:]))
                is_anothers = first and case.words_of(" ".join(leading)) - case.asked_words
                if not (runs_on or is_anothers) and (first != last or name.match(text, start)):
                    yield start, end


def _rival_figures(case: Case) -> Iterator[Span]:
    """Other figures in the gold's unit, such as an invented price."""
    answers, text = case.language.answers, case.prediction.text
    if len(spans := answers.number_spans(case.gold)) != 1:
        return
    (start, end), known = (
        spans[0],
        answers.numbers("; ".join([case.gold, case.question.question, *case.question.superseded])),
    )
    if not (case.gold[:start] + case.gold[end:]).strip():
        return
    for figure in {text[first:last] for first, last in answers.number_spans(text)}:
        if answers.numbers(figure)[0] not in known:
            value = case.gold[:start] + figure + case.gold[end:]
            for variant in {value, *answers.variants(value)}:
                yield from case.language.values.spans(text, variant)


def _has_other_period(case: Case, mention: Mention) -> bool:
    """ "550 pounds an hour" is no day rate."""
    if not case.language.answers.numbers(case.gold):
        return False
    prediction = case.prediction
    beside = prediction.text[mention.start : min(mention.clause.end, mention.end + 24)]

    def periods(text: str) -> set[str]:
        return {name for name, cue in prediction.cues.periods.items() if cue.search(text)}

    given = periods(beside) or periods(prediction.before(mention.start))
    meant = periods(f"{case.gold}; {case.question.question}") or periods("; ".join(case.question.quotes))
    return bool(given and meant and not given & meant)


def _runs_on(case: Case, mention: Mention) -> bool:
    """ "Porto Santo" is not "Porto", but a surname that the chat gives is no other person."""
    text, name = case.prediction.text, case.prediction.cues.name
    longer = text[mention.end : mention.end + 1] == " " and name.match(text, mention.end + 1)
    if not longer or not name.match(re.split(r"\s", text[mention.start : mention.end])[-1]):
        return False
    return (
        not case.is_in_chat(text[mention.start : longer.end()])
        and not case.words_of(longer[0]) <= case.asked_words
    )
