"""How a language's answers are taken apart for scoring."""

from typing import Protocol


class AnswerReading(Protocol):
    # What a reader is told to say when the conversation holds no answer.
    abstention: str

    def tokens(self, answer: str) -> list[str]:
        """The units that F1 and ROUGE count."""

    def list_parts(self, answer: str) -> list[str]: ...

    def before_explanation(self, answer: str) -> str:
        """An inference's gold answer, without the reason that may follow it."""

    def abstains(self, answer: str) -> bool: ...

    def numbers(self, answer: str) -> list[int]:
        """The whole numbers in it, in digits or in words."""

    def as_sentence(self, answer: str) -> str:
        """A right answer as a wordy system might give it, for testing a judge."""

    def vague(self, topic: str) -> str:
        """An answer that stays on the topic and says nothing, for testing a judge."""
