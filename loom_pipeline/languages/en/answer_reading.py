"""English answers, normalised exactly as the LoCoMo authors' scorer does."""

import re
import string
from functools import lru_cache

from nltk.stem import PorterStemmer

from loom_pipeline.languages.en.answer_cues import CUES
from loom_pipeline.languages.en.number_words import BELOW_TWENTY, NUMBER_WORDS, TENS

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_DROPPED_WORDS = re.compile(r"\b(?:a|an|the|and)\b")
DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_COMPOUND = f"(?:{'|'.join(TENS)})[- ](?:{'|'.join(BELOW_TWENTY[1:10])})"
_NUMBER = re.compile(rf"\b(?:{DIGITS}|{_COMPOUND}|{'|'.join(NUMBER_WORDS)})\b", re.IGNORECASE)
_AMOUNTS = (
    ("{} pounds", "£{}", "{} GBP", "GBP {}", "{} quid"),
    ("{} dollars", "${}", "{} USD", "USD {}"),
    ("{} euros", "€{}", "{}€", "{} euro", "{} EUR", "EUR {}"),
    ("{} kilos", "{} kg", "{} kilograms"),
    ("{} kilometres", "{} km", "{} kilometers"),
    ("{} minutes", "{} min", "{} mins"),
    ("{} percent", "{} per cent", "{}%"),
)
# A capital marks an article that is part of a name.
_ARTICLE = re.compile(r"\A(?:an?|the) ")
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
        for number in re.findall(DIGITS, value)[:1]:
            for forms in _AMOUNTS:
                if value in (written := [form.format(number) for form in forms]):
                    return written
        return [_ARTICLE.sub("", value)]

    def as_sentence(self, answer: str) -> str:
        return f"Going by the conversation, the answer is: {answer}."

    def vague(self, topic: str) -> str:
        return f"They did talk about that at some point; it had to do with {topic}."


def _read_number(text: str) -> float:
    if text[0].isdecimal():
        return float(text.replace(",", ""))
    return sum(NUMBER_WORDS[word] for word in re.split("[- ]", text))


RULES = EnglishAnswers()
