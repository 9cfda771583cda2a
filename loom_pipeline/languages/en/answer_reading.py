"""English answers, normalised exactly as the LoCoMo authors' scorer does."""

import re
import string
from functools import lru_cache

from nltk.stem import PorterStemmer

from loom_pipeline.languages.en.answer_cues import CUES
from loom_pipeline.languages.en.lexicon import IRREGULAR_VERBS
from loom_pipeline.languages.en.number_words import BELOW_TWENTY, NUMBER_WORDS, TENS
from loom_pipeline.languages.en.other_spellings import DIGITS, other_spellings

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_DROPPED_WORDS = re.compile(r"\b(?:a|an|the|and)\b")
_BELOW_100 = f"(?:(?:{'|'.join(TENS)})[- ](?:{'|'.join(BELOW_TWENTY[1:10])})|{'|'.join(NUMBER_WORDS)})\\b"
_BELOW_1000 = rf"(?:(?:{_BELOW_100}|a) hundred\b(?:(?: and)? {_BELOW_100})?|{_BELOW_100})"
_IN_WORDS = rf"(?:{_BELOW_1000}|a) thousand\b(?:(?:,| and)? {_BELOW_1000})?|{_BELOW_1000}"
_UNIT_FOLLOWS = r"(?=(?:[kcm]?m|[km]?g|m?l|h|min)\b)"
_NUMBER = re.compile(
    rf"\b(?:{DIGITS}(?:\b|{_UNIT_FOLLOWS})|a dozen\b|(?:{_IN_WORDS})(?: and a half)?\b)", re.IGNORECASE
)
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
        return [_read_number(each) for each in _NUMBER.findall(answer.lower())]

    def number_spans(self, answer: str) -> list[tuple[int, int]]:
        return [found.span() for found in _NUMBER.finditer(answer)]

    def without_numbers(self, answer: str) -> str:
        return _NUMBER.sub(" ", answer.lower())

    def variants(self, value: str) -> list[str]:
        return other_spellings(value)

    def without_tense(self, text: str) -> str:
        return re.sub(r"\b[a-z]+\b", lambda word: _PRESENT_OF.get(word[0], word[0]), text)

    def as_sentence(self, answer: str) -> str:
        return f"Going by the conversation, the answer is: {answer}."

    def vague(self, topic: str) -> str:
        return f"They did talk about that at some point; it had to do with {topic}."


def _read_number(text: str) -> float:
    if text[0].isdecimal():
        return float(text.replace(",", ""))
    if text == "a dozen":
        return 12
    thousands = rest = 0
    for word in re.findall("[a-z]+", text):
        if word == "thousand":
            thousands, rest = 1000 * (rest or 1), 0
        else:
            rest = 100 * (rest or 1) if word == "hundred" else rest + NUMBER_WORDS.get(word, 0)
    return thousands + rest + 0.5 * text.endswith("half")


RULES = EnglishAnswers()
