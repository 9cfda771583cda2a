"""English answers, normalised exactly as the LoCoMo authors' scorer does."""

import re
import string
from functools import lru_cache

from nltk.stem import PorterStemmer

from loom_pipeline.languages.en.answer_cues import CUES
from loom_pipeline.languages.en.lexicon import IRREGULAR_VERBS
from loom_pipeline.languages.en.number_words import NUMBER, read_number
from loom_pipeline.languages.en.other_spellings import other_spellings

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_DROPPED_WORDS = re.compile(r"\b(?:a|an|the|and)\b")
_PRESENT_OF = {form: verb for verb, forms in IRREGULAR_VERBS.items() for form in forms}
_stem = lru_cache(maxsize=50_000)(PorterStemmer().stem)


class EnglishAnswers:
    abstention = "Not mentioned"
    cues = CUES

    def tokens(self, answer: str) -> list[str]:
        words = _DROPPED_WORDS.sub(" ", answer.lower().translate(_NO_PUNCTUATION)).split()
        return [_stem(word) for word in words]

    def list_parts(self, answer: str) -> list[str]:
        return answer.split(",")

    def before_explanation(self, answer: str) -> str:
        return answer.partition(";")[0]

    def abstains(self, answer: str) -> bool:
        return "not mentioned" in answer.lower() or "no information available" in answer.lower()

    def numbers(self, answer: str) -> list[float]:
        return [read_number(each) for each in NUMBER.findall(answer.lower())]

    def number_spans(self, answer: str) -> list[tuple[int, int]]:
        return [found.span() for found in NUMBER.finditer(answer)]

    def without_numbers(self, answer: str) -> str:
        return NUMBER.sub(" ", answer.lower())

    def variants(self, value: str) -> list[str]:
        return other_spellings(value)

    def without_tense(self, text: str) -> str:
        return re.sub(r"\b[a-z]+\b", lambda word: _PRESENT_OF.get(word[0], word[0]), text)

    def as_sentence(self, answer: str) -> str:
        return f"Going by the conversation, the answer is: {answer}."

    def vague(self, topic: str) -> str:
        return f"They did talk about that at some point; it had to do with {topic}."


RULES = EnglishAnswers()
