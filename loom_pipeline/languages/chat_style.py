"""What writing, checking and exporting a chat need to know about a language."""

import re
from typing import Protocol


class ChatStyle(Protocol):
    # Told to the screenwriter, in English: how chat in this language reads, and how a placeholder fits.
    guidance: str
    # Output tokens of an average turn's text, with the tokenizers of the supported providers.
    tokens_per_turn: int
    # What a model may call the two sides in this language, in lower case.
    user_names: frozenset[str]
    assistant_names: frozenset[str]
    # A speaker's mention of themselves, and of something of theirs, whose name is the group.
    first_person: re.Pattern[str]
    own_thing: re.Pattern[str]
    # LongMemEval's and BEAM's answers that are sentences. The last two take `{about}` and `{value}`.
    false_premise_answer: str
    unanswerable_answer: str
    lapsed_answer: str
    forgotten_answer: str
    unknown_answer: str
    preference_answer: str

    def length_of(self, tokens: int) -> str:
        """That many tokens, in the unit in which a writer of this language counts. Told in English."""

    def is_foreign(self, text: str, borrowed: str) -> bool:
        """Whether `text` is plainly in another language. Words of `borrowed`, the bible's text, are fine."""

    def cut(self, text: str, start: int, end: int) -> str:
        """`text` without the time expression at that span, and still readable."""
