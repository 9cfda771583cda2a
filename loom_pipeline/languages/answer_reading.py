"""How a language's answers are taken apart for scoring."""

from typing import Protocol

from loom_pipeline.languages.answer_cues import AnswerCues


class AnswerReading(Protocol):
    # What a reader is told to say when the conversation holds no answer.
    abstention: str
    cues: AnswerCues

    def tokens(self, answer: str) -> list[str]:
        """The units that F1 and ROUGE count."""

    def list_parts(self, answer: str) -> list[str]: ...

    def before_explanation(self, answer: str) -> str:
        """An inference's gold answer, without the reason that may follow it."""

    def abstains(self, answer: str) -> bool:
        """By the LoCoMo authors' fixed phrases, for F1. `exact` reads any wording."""

    def numbers(self, answer: str) -> list[float]:
        """The numbers in it, in digits or in words."""

    def number_spans(self, answer: str) -> list[tuple[int, int]]: ...

    def without_numbers(self, answer: str) -> str: ...

    def variants(self, value: str) -> list[str]:
        """Ways to write a value that need no alias, such as "£65" for "65 pounds"."""

    def without_tense(self, text: str) -> str:
        """With "meet" for "met", which no stemmer finds."""

    def as_sentence(self, answer: str) -> str:
        """A right answer as a wordy system might give it, for testing a judge."""

    def vague(self, topic: str) -> str:
        """An answer that stays on the topic and says nothing, for testing a judge."""
