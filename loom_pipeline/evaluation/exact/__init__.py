"""Whether an answer, as a product words it, gives the gold value. F1 would give "20 mg" half of "40 mg"."""

from collections.abc import Callable, Mapping
from functools import partial

from loom_pipeline.evaluation.exact.case import Case
from loom_pipeline.evaluation.exact.figures import read_date, read_number
from loom_pipeline.evaluation.exact.prediction import Prediction
from loom_pipeline.evaluation.exact.reading import ABSTAINED, RIGHT, Reading
from loom_pipeline.evaluation.exact.several import (
    read_conflict,
    read_first_event,
    read_members,
    read_sequence,
)
from loom_pipeline.evaluation.exact.spellings import Spellings
from loom_pipeline.evaluation.exact.unanswerable import read_unanswerable
from loom_pipeline.evaluation.exact.values import read_text, read_value
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion
from loom_pipeline.story.question import TEMPORAL, AnswerShape, type_info

__all__ = ["ExactScorer", "Reading"]

# In characters. Past this an answer is a dump of memories, which would hold every value.
LONGEST_ANSWER = 4000

READERS: Mapping[AnswerShape, Callable[[Case], Reading]] = {
    "value": read_value,
    "members": read_members,
    "sequence": read_sequence,
    "conflict": read_conflict,
    "count": read_number,
    "amount": read_number,
    "days": read_number,
    "date": read_date,
    "event": read_first_event,
    "text": read_text,
    "none": read_unanswerable,
}


class ExactScorer:
    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._spellings = Spellings(sample)

    def read(self, question: SampleQuestion, answer: str) -> Reading:
        prediction = Prediction(answer, self._sample.language, question.question)
        if not any(map(str.isalnum, prediction.text)):
            return Reading("wrong" if question.is_adversarial else ABSTAINED.kind, "it is empty")
        if len(prediction.text) > LONGEST_ANSWER:
            return Reading("undecided", f"it is longer than {LONGEST_ANSWER:,} characters")
        if question.is_adversarial:
            decoy = question.adversarial_answer or question.answer or ""
            return read_unanswerable(Case(self._sample, self._spellings, question, decoy, prediction))
        reading = self._read_answerable(question, prediction)
        *working, conclusion = prediction.cues.conclusion.split(prediction.text)
        if working and any(map(str.isalnum, conclusion)):
            concluded = self._read_answerable(
                question, Prediction(conclusion, prediction.language, question.question)
            )
            return concluded if concluded.kind in ("right", "stale") else reading
        return reading

    def _read_answerable(self, question: SampleQuestion, prediction: Prediction) -> Reading:
        is_same = partial(self._spellings.is_same, prediction.text)
        if any(map(is_same, question.answers)) and not any(map(is_same, question.superseded)):
            return RIGHT
        reader = READERS[_shape(question)]
        readings = [
            reader(Case(self._sample, self._spellings, question, gold, prediction))
            for gold in question.answers
        ]
        no_gold = Reading("undecided", "the question has no gold answer")
        return max(readings, key=lambda each: (each.right, not each.decided), default=no_gold)


def _shape(question: SampleQuestion) -> AnswerShape:
    if info := type_info(question.type):
        return info.shape
    return "date" if question.category == TEMPORAL else "text"
