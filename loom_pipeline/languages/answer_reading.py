"""How a language's answers are taken apart for scoring."""

from typing import Protocol


class AnswerReading(Protocol):
    # What a reader is told to say when the conversation holds no answer.
    abstention: str

    def tokens(self, answer: str) -> list[str]:
        """The units that F1 and ROUGE count."""

    def list_parts(self, answer: str) -> list[str]: ...

    def items(self, answer: str) -> list[str]:
        """Like `list_parts`, but however a list is written, and without words such as "currently"."""

    def offers_choice(self, answer: str) -> bool:
        """Whether it names alternatives, as in "57 or 58"."""

    def denies_next(self, text_before: str) -> bool: ...

    def outdates_next(self, text_before: str) -> bool:
        """Whether the value that follows is given as an earlier one."""

    def names_later_first(self, answer: str) -> bool:
        """As "the flood came after the repair" does."""

    def before_explanation(self, answer: str) -> str:
        """An inference's gold answer, without the reason that may follow it."""

    def abstains(self, answer: str) -> bool: ...

    def numbers(self, answer: str) -> list[float]:
        """The numbers in it, in digits or in words."""

    def without_numbers(self, answer: str) -> str: ...

    def variants(self, value: str) -> list[str]:
        """Ways to write a value that need no alias, such as "£65" for "65 pounds"."""

    def as_sentence(self, answer: str) -> str:
        """A right answer as a wordy system might give it, for testing a judge."""

    def vague(self, topic: str) -> str:
        """An answer that stays on the topic and says nothing, for testing a judge."""
