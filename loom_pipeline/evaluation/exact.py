"""Whether a prediction gives a computed question's exact value. F1 would give "20 mg" half of "40 mg"."""

import re
from collections.abc import Iterable
from datetime import date

from loom_pipeline.formats.locomo_records import Sample, SampleQuestion
from loom_pipeline.languages import Language

_YEAR = re.compile(r"\d{4}")
# Any day will do: only dates that state their year are read.
_ANY_DAY = date(2000, 1, 1)


def is_exact(sample: Sample, question: SampleQuestion, prediction: str) -> bool:
    language, gold = sample.language, question.answer or ""
    if question.is_adversarial:
        return language.answers.abstains(prediction) and not gives_decoy(sample, question, prediction)
    match question.type:
        case "when":
            return _gives_date(language, prediction, gold)
        case "count":
            return language.answers.numbers(prediction)[:1] == language.answers.numbers(gold)
        case "duration":
            bare = prediction.strip(" .。").isdecimal()
            same = language.answers.numbers(prediction) == language.answers.numbers(gold)
            return language.values.contains(prediction, gold) or (bare and same)
        case "order":
            return _names_first_event(sample, question, prediction)
        case "list":
            return _gives_list(language, prediction, gold) and not gives_superseded(
                sample, question, prediction
            )
    right = _says_any(language, prediction, (gold, *question.aliases))
    return right and not gives_superseded(sample, question, prediction)


def gives_superseded(sample: Sample, question: SampleQuestion, prediction: str) -> bool:
    values = sample.language.values
    # "Porto" inside the right answer "Porto Santo" is not the old value.
    right = [
        span
        for value in (question.answer, *question.aliases)
        if value
        for span in values.spans(prediction, value)
    ]
    return any(
        not any(first <= start and end <= last for first, last in right)
        for value in question.superseded
        for start, end in values.spans(prediction, value)
    )


def gives_decoy(sample: Sample, question: SampleQuestion, prediction: str) -> bool:
    return _says_any(sample.language, prediction, [question.adversarial_answer or ""])


def _says_any(language: Language, prediction: str, values: Iterable[str]) -> bool:
    tokens = language.answers.tokens
    return any(
        language.values.contains(prediction, value) or tokens(prediction) == tokens(value) != []
        for value in values
        if value
    )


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
    """The question names two events. The prediction must use the gold one's words, and not the other's."""
    content = sample.language.words.content
    gold, given = set(content(question.answer or "")), set(content(prediction))
    named = [
        set(content(event.label or event.title))
        for event in (sample.loom.events if sample.loom else ())
        if event.id in question.events
    ]
    other = min(named, key=lambda words: len(words & gold), default=set(content(question.question)) - gold)
    return given == gold or (bool(given & (gold - other)) and not given & (other - gold))


def _gives_list(language: Language, prediction: str, gold: str) -> bool:
    members = [part.strip() for part in language.answers.list_parts(gold)]
    listed = [part.strip() for part in language.answers.list_parts(prediction) if part.strip()]
    has_all = all(_says_any(language, prediction, [member]) for member in members)
    return has_all and all(_says_any(language, part, members) for part in listed)
