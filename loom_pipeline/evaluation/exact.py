"""Whether a prediction gives a computed question's exact value. F1 would give "20 mg" half of "40 mg"."""

import re
from collections.abc import Iterable
from datetime import date

from loom_pipeline.formats.locomo_records import Sample, SampleQuestion
from loom_pipeline.languages import Language

_KNOWN = "\0"
_YEAR = re.compile(r"\d{4}")
# Any day will do: only dates that state their year are read.
_ANY_DAY = date(2000, 1, 1)


def is_exact(sample: Sample, question: SampleQuestion, prediction: str) -> bool:
    language, gold = sample.language, question.answer or ""
    answers = language.answers
    if question.is_adversarial:
        return answers.abstains(prediction)
    if answers.tokens(prediction) == answers.tokens(gold) != []:
        return True
    if answers.offers_choice(prediction) and not answers.offers_choice(gold):
        return False
    match question.type:
        case "when":
            return _gives_date(language, prediction, gold)
        case "count":
            return answers.numbers(prediction)[:1] == answers.numbers(gold)
        case "order":
            return _names_first_event(sample, question, prediction)
        case "list":
            right = _gives_list(language, question, prediction)
        case _:
            right = _says_any(language, prediction, (gold, *question.aliases)) or _gives_number(
                language, prediction, gold
            )
    return right and all(
        answers.denies_next(prediction[:start]) or answers.outdates_next(prediction[:start])
        for start in _superseded_at(language, question, prediction)
    )


def gives_superseded(sample: Sample, question: SampleQuestion, prediction: str) -> bool:
    return bool(_superseded_at(sample.language, question, prediction)) and not is_exact(
        sample, question, prediction
    )


def gives_decoy(sample: Sample, question: SampleQuestion, prediction: str) -> bool:
    language, decoy = sample.language, question.adversarial_answer or ""
    gives_it = _says_any(language, prediction, [decoy]) or _gives_number(language, prediction, decoy)
    return gives_it and not language.answers.abstains(prediction)


def _superseded_at(language: Language, question: SampleQuestion, prediction: str) -> list[int]:
    spans = language.values.spans
    # "Porto" inside the right answer "Porto Santo" is not the old value.
    right = [
        span for value in (question.answer or "", *question.aliases) for span in spans(prediction, value)
    ]
    return [
        start
        for value in question.superseded
        for start, end in spans(prediction, value)
        if not any(first <= start and end <= last for first, last in right)
    ]


def _says_any(language: Language, prediction: str, values: Iterable[str]) -> bool:
    answers = language.answers
    return any(
        answers.tokens(prediction) == answers.tokens(value) != []
        or any(
            not answers.denies_next(prediction[:start])
            for start, _ in language.values.spans(prediction, value)
        )
        for value in values
    )


def _gives_number(language: Language, prediction: str, gold: str) -> bool:
    """The gold's number, in digits or words, with its unit or with none."""
    answers = language.answers
    words = {
        token for token in answers.tokens(prediction) if not (token.isalnum() and answers.numbers(token))
    }
    return answers.numbers(prediction) == answers.numbers(gold) != [] and words <= set(answers.tokens(gold))


def _gives_date(language: Language, prediction: str, gold: str) -> bool:
    """Every date in it must lie within the gold day, week or month."""
    wanted, given = (
        [found for found in language.dates.find(text, _ANY_DAY) if _YEAR.search(found.text)]
        for text in (gold, prediction)
    )
    if not (wanted and wanted[0].first and wanted[0].last):
        return language.values.contains(prediction, gold)
    first, last = wanted[0].first, wanted[0].last
    return bool(given) and all(
        each.first and each.last and first <= each.first <= each.last <= last for each in given
    )


def _names_first_event(sample: Sample, question: SampleQuestion, prediction: str) -> bool:
    """Of the two events in the question, the prediction must put the gold one first."""
    content = sample.language.words.content
    gold = set(content(question.answer or ""))
    named = [
        set(content(event.label or event.title))
        for event in (sample.loom.events if sample.loom else ())
        if event.id in question.events
    ]
    other = min(named, key=lambda words: len(words & gold), default=set(content(question.question)) - gold)
    is_gold = [word in gold for word in content(prediction) if word in gold ^ other]
    if len(set(is_gold)) < 2:
        return any(is_gold)
    return is_gold[0] != sample.language.answers.names_later_first(prediction)


def _gives_list(language: Language, question: SampleQuestion, prediction: str) -> bool:
    """Every member, and no item that is neither a member nor made of the question's own words."""
    members = [part.strip() for part in language.answers.list_parts(question.answer or "")]
    if not all(_says_any(language, prediction, [member]) for member in members):
        return False
    for value in sorted((*members, *question.superseded), key=len, reverse=True):
        for start, end in reversed(language.values.spans(prediction, value)):
            prediction = prediction[:start] + _KNOWN + prediction[end:]
    asked = set(language.words.content(question.question))
    items = language.answers.items(prediction)
    return all(_KNOWN in item or asked.issuperset(language.words.content(item)) for item in items)
