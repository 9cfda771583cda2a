"""A question with its gold answer and evidence."""

from typing import Literal

from loom_pipeline.story.session import Record

QuestionType = Literal[
    "list", "count", "update", "cause",
    "when", "order", "duration", "as-of",
    "inference",
    "fact", "assistant-fact", "preference",
    "unknown", "false-premise",
]  # fmt: skip

CATEGORY_NAMES = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop", 5: "adversarial"}
CATEGORY_TYPES: dict[int, tuple[QuestionType, ...]] = {
    1: ("list", "count", "update", "cause"),
    2: ("when", "order", "duration", "as-of"),
    3: ("inference",),
    4: ("fact", "assistant-fact", "preference"),
    5: ("unknown", "false-premise"),
}
MULTI_HOP, TEMPORAL, OPEN_DOMAIN, SINGLE_HOP, ADVERSARIAL = 1, 2, 3, 4, 5


class Question(Record):
    id: str
    type: QuestionType
    source: Literal["computed", "model"]
    question: str
    # An adversarial question has no answer, only the tempting wrong one.
    answer: str | None = None
    adversarial_answer: str | None = None
    # Turn ids such as "D2:1", and one exact substring of each.
    evidence: tuple[str, ...]
    quotes: tuple[str, ...]
    also_said_in: tuple[str, ...] = ()
    fact: str | None = None
    events: tuple[str, ...] = ()
    # For exact-value scoring: other right spellings, and the key's values that are wrong for this question.
    aliases: tuple[str, ...] = ()
    superseded: tuple[str, ...] = ()
    review: Literal["accepted", "corrected"] | None = None

    @property
    def category(self) -> int:
        return next(category for category, types in CATEGORY_TYPES.items() if self.type in types)
