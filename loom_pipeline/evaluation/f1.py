"""The LoCoMo authors' score for one question."""

from collections import Counter
from statistics import fmean

from loom_pipeline.formats.locomo_records import SampleQuestion
from loom_pipeline.languages.answer_reading import AnswerReading
from loom_pipeline.story.question import MULTI_HOP, OPEN_DOMAIN


def locomo_f1(question: SampleQuestion, prediction: str, reading: AnswerReading) -> float:
    if question.is_adversarial:
        return float(reading.abstains(prediction))
    gold = question.answer or ""
    if question.category == MULTI_HOP:
        guesses = [reading.tokens(part) for part in reading.list_parts(prediction)]
        golds = [reading.tokens(part) for part in reading.list_parts(gold)]
        return fmean(max(_token_f1(guess, part) for guess in guesses) for part in golds)
    if question.category == OPEN_DOMAIN:
        gold = reading.before_explanation(gold)
    return _token_f1(reading.tokens(prediction), reading.tokens(gold))


def _token_f1(guess: list[str], gold: list[str]) -> float:
    shared = (Counter(guess) & Counter(gold)).total()
    return 2 * shared / (len(guess) + len(gold)) if shared else 0.0
