"""One answer to one question, with what the sample knows of their values."""

from dataclasses import dataclass
from functools import cached_property

from loom_pipeline.evaluation.exact.prediction import Prediction, Span
from loom_pipeline.evaluation.exact.spellings import Spellings
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion
from loom_pipeline.languages import Language


@dataclass(frozen=True)
class Case:
    sample: Sample
    spellings: Spellings
    question: SampleQuestion
    # One of the question's right answers; for category 5, its decoy.
    gold: str
    prediction: Prediction

    @property
    def language(self) -> Language:
        return self.sample.language

    @property
    def is_about_past(self) -> bool:
        """Only a question about a current value faults "it used to be"."""
        if self.question.type == "as-of":
            return True
        asks_in_past = self.prediction.cues.asks_in_past.search(self.question.question)
        return bool(asks_in_past) and not self.question.superseded

    @property
    def asked_words(self) -> set[str]:
        return self.prediction.asked_words

    @cached_property
    def speakers(self) -> set[str]:
        return self.words_of(f"{self.sample.speaker_a} {self.sample.speaker_b}")

    def words_of(self, text: str) -> set[str]:
        return self.prediction.words(text)

    def find(self, *values: str) -> list[Span]:
        return self.spellings.find(self.prediction, self.spellings.known(*values))

    def find_gold(self) -> list[Span]:
        """By its own aliases alone: another key may know that value by a name that is wrong here."""
        values = filter(str.strip, [self.gold, *self.question.aliases])
        return self.spellings.find(self.prediction, values)

    def is_in_chat(self, phrase: str) -> bool:
        return any(phrase in turn.text for turn in self.sample.turns)
