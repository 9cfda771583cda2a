"""`answer-unsupported`: the cited turns do not give the answer."""

import re
from collections.abc import Iterator

from loom_pipeline.checks.audit.sample_index import (
    SampleIndex,
    ids_of,
    initials_of,
    quoted,
    without_list_numbers,
)
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.locomo_records import SampleQuestion, SampleTurn
from loom_pipeline.story.question import OPEN_DOMAIN, SINGLE_HOP

_CODE = "answer-unsupported"
_SAID_WORD_FOR_WORD = ("fact", "assistant-fact", "preference", "update", "as-of")
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+|\d+")
_FIGURE_AND_WORD = re.compile(r"(?<![\d.])(\d{1,6}(?:\.\d{1,3})?) ?([a-z]+|\w)")
_NEARBY_TURNS = 3
_MOST_OF_THE_ANSWER = 0.6
_LONGEST_VALUE = 4


def check_quotes(index: SampleIndex, question: SampleQuestion) -> Iterator[Finding]:
    if question.quotes and len(question.quotes) != len(question.raw_evidence):
        message = f"There are {len(question.quotes)} quotes for {len(question.raw_evidence)} cited turns."
        yield index.finding("structure", "error", message, question)
        return
    for dia_id, quote in zip(question.raw_evidence, question.quotes, strict=False):
        turn = index.sample.turns_by_id.get(dia_id)
        if turn and (not quote.strip() or quote not in turn.text_and_caption):
            message = f"The quote {quoted(quote)} is not in {dia_id}."
            yield index.finding(_CODE, "error", message, question, turn)


def check_support(index: SampleIndex, question: SampleQuestion) -> Iterator[Finding]:
    evidence = index.sample.evidence_turns(question)
    answer = question.answer
    if not (answer and evidence) or question.category == OPEN_DOMAIN:
        return
    if question.source == "computed" and not question.review:
        if question.type in _SAID_WORD_FOR_WORD and not _is_said_exactly(index, question, answer, evidence):
            message = f"The answer {quoted(answer)} is not said in {ids_of(evidence)}."
            yield index.finding(_CODE, "error", message, question, evidence[0])
        if question.type != "list" or index.sample.loom:
            return
    problem = _unsaid_title(index, f"{question.question} {answer}")
    if not problem and not _is_worked_out(index, question):
        problem = (
            _unsaid_name(index, question, answer)
            or _unsaid_number(index, question, answer, evidence)
            or _unsaid_answer(index, question, answer, evidence)
        )
        if problem and _is_said_exactly(index, question, answer, evidence):
            return
    if problem:
        yield index.finding(_CODE, "warning", problem, question, evidence[0])


def _is_said_exactly(
    index: SampleIndex, question: SampleQuestion, answer: str, evidence: list[SampleTurn]
) -> bool:
    contains, spellings = index.language.values.contains, (answer, *question.aliases)
    return any(contains(turn.text_and_caption, spelling) for turn in evidence for spelling in spellings)


def _is_worked_out(index: SampleIndex, question: SampleQuestion) -> bool:
    cues, text = index.cues, question.question
    kinds = (cues.asks_when, cues.asks_interval, cues.asks_earlier)
    if cues.asks_yes_or_no.match(text) or any(kind.search(text) for kind in kinds):
        return True
    is_sum = (
        len(question.evidence) > 1 and cues.asks_amount.search(text) and _NUMBER.search(question.answer or "")
    )
    return question.category != SINGLE_HOP and bool(is_sum or cues.asks_count.search(text))


def _unsaid_title(index: SampleIndex, text: str) -> str | None:
    for title in index.cues.title.findall(text):
        if index.names.find(title):  # An event's description, which the chat words otherwise.
            continue
        words = index.topic(title)
        turns = index.turns_about(words)
        if words and not any(index.share_in(words, index.words_of([turn])) > 0.5 for turn in turns):
            return f"The title {quoted(title)} is said nowhere in the conversation."
    return None


def _unsaid_name(index: SampleIndex, question: SampleQuestion, answer: str) -> str | None:
    # A country may rightly be inferred from a city.
    if index.cues.name is None or index.cues.asks_place.search(question.question):
        return None
    for match in index.cues.name.finditer(answer):
        before = answer[: match.start()].rstrip()
        # Any word has a capital at the start of a sentence.
        if not before or before[-1] in ".;:":
            continue
        words = index.topic(match[0]) - index.words(question.question)
        if words and not any(map(index.is_said, words)) and not _may_be_abbreviated(index, match[0]):
            return f"{quoted(match[0])} is in the answer, and is said nowhere in the conversation."
    return None


def _may_be_abbreviated(index: SampleIndex, name: str) -> bool:
    """An answer may have "NYC" for the chat's "New York", or "Los Angeles" for its "LA"."""
    if name.isupper():
        return any(name[:end] in index.initials for end in range(2, len(name) + 1))
    return " " in name and index.is_said(initials_of(name).lower())


def _unsaid_number(
    index: SampleIndex, question: SampleQuestion, answer: str, evidence: list[SampleTurn]
) -> str | None:
    if len(index.words(answer)) > _LONGEST_VALUE:
        return None
    said = _numbers(index, " ".join([question.question, *(turn.text_and_caption for turn in evidence)]))
    given = {number.replace(",", "") for number in _NUMBER.findall(without_list_numbers(answer))}
    if (
        given - said
        and not (_numbers(index, answer) - given) & said
        and said - _numbers(index, question.question)
    ):
        return f"The answer is {quoted(answer)}, but {ids_of(evidence)} has no {min(given - said)}."
    return None


def _unsaid_answer(
    index: SampleIndex, question: SampleQuestion, answer: str, evidence: list[SampleTurn]
) -> str | None:
    words = index.topic(answer) - index.words(question.question)
    cited = index.words_of(evidence) | _numbers(index, " ".join(turn.text for turn in evidence))
    if not words or index.names.find(answer) or any(index.has_form_of(word, cited) for word in words):
        return None
    names = index.cues.name.findall(answer) if index.cues.name else []
    if _numbers(index, answer) & cited or any(_may_be_abbreviated(index, name) for name in names):
        return None
    lacks = f"No word of the answer {quoted(answer)} is in {ids_of(evidence)}"
    near = index.around(evidence, _NEARBY_TURNS)
    saying = (
        turn
        for turn in (*near, *index.turns_about(words))
        if index.share_in(words, index.words_of([turn])) >= _MOST_OF_THE_ANSWER
    )
    source = next(saying, None)
    if source is None:
        # A long answer may be a paraphrase, and one drawn from several turns a summary.
        is_value = len(words) <= _LONGEST_VALUE and (
            question.category == SINGLE_HOP or not any(map(index.is_said, words))
        )
        place = index.cues.asks_region if question.category == SINGLE_HOP else index.cues.asks_place
        is_inferred = place.search(question.question)
        if (is_value and not is_inferred) or question.quotes:
            return f"{lacks}, and no other turn says it."
    # "Yes, that one" is fair evidence, and so is a paraphrase; a turn on another subject isn't.
    elif question.quotes or not index.topic(question.question) & cited:
        return f"{lacks}. It is said in {source.dia_id}."
    return None


def _numbers(index: SampleIndex, text: str) -> frozenset[str]:
    spelled = (index.cues.number_words.get(word) for word in index.language.words.split(text))
    digits = (number.replace(",", "") for number in _NUMBER.findall(text))
    scaled = (
        round(float(figure) * factor)
        for figure, word in _FIGURE_AND_WORD.findall(text.lower())
        if (factor := index.cues.scale_words.get(word))
    )
    return frozenset((*digits, *(str(number) for number in (*spelled, *scaled) if number is not None)))
