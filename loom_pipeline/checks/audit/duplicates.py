"""`question-duplicate`: one question asked twice in a sample."""

from collections.abc import Hashable, Iterator

from loom_pipeline.checks.audit.sample_index import SampleIndex, quoted
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.locomo_records import SampleQuestion
from loom_pipeline.languages.value_matching import spelling_key

_PUNCTUATION = frozenset(".,;:!?。、()")


def check_duplicates(index: SampleIndex) -> Iterator[Finding]:
    firsts: dict[Hashable, SampleQuestion] = {}
    for question in index.sample.questions:
        wording = _wording(question.question)
        first = firsts.setdefault((wording, question.asked_at), question)
        if wording and first is not question:
            message = f"This repeats question {first.index}{_conflict(first, question)}."
            yield index.finding("question-duplicate", "error", message, question)


def _wording(text: str) -> tuple[str, ...]:
    return tuple(token for token in spelling_key(text) if token not in _PUNCTUATION)


def _conflict(first: SampleQuestion, second: SampleQuestion) -> str:
    if first.is_adversarial != second.is_adversarial:
        return ", once as answerable and once as not"
    if first.answer and second.answer and _wording(first.answer) != _wording(second.answer):
        return f", which has another answer: {quoted(first.answer)}"
    return ""
