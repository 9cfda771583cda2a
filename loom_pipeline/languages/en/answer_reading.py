"""English answers, normalised exactly as the LoCoMo authors' scorer does."""

import re
import string
from functools import lru_cache

from nltk.stem import PorterStemmer

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_DROPPED_WORDS = re.compile(r"\b(?:a|an|the|and)\b")
_NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_NUMBER = re.compile(rf"\b(?:\d{{1,3}}(?:,\d{{3}}){{1,3}}|\d{{1,12}}|{'|'.join(_NUMBER_WORDS)})\b")
_ASIDES = re.compile(r"(?i)\b(?:currently|at present|right now|these days)\b")
_DENIAL = re.compile(r"(?i)(?:\bnot|n['’]t|\bno longer|\binstead of|\brather than)(?: the| an?)? *\Z")
_EARLIER = re.compile(
    r"(?i)\b(?:from|was|were|previously|formerly|used to be|replacing)(?: at| in| the| an?)* *\Z"
)
_stem = lru_cache(maxsize=50_000)(PorterStemmer().stem)


class EnglishAnswers:
    abstention = "Not mentioned"

    def tokens(self, answer: str) -> list[str]:
        words = _DROPPED_WORDS.sub(" ", answer.lower().translate(_NO_PUNCTUATION)).split()
        return [_stem(word) for word in words]

    def list_parts(self, answer: str) -> list[str]:
        return answer.split(",")

    def items(self, answer: str) -> list[str]:
        return re.split(r"[,;/&\n]|\b(?:and|or|plus)\b", _ASIDES.sub("", answer))

    def offers_choice(self, answer: str) -> bool:
        return bool(re.search(r"(?i)\bor\b", answer))

    def denies_next(self, text_before: str) -> bool:
        return bool(_DENIAL.search(text_before))

    def outdates_next(self, text_before: str) -> bool:
        return bool(_EARLIER.search(text_before))

    def names_later_first(self, answer: str) -> bool:
        return bool(re.search(r"(?i)\w.*\b(?:after|later than)\b.*\w", answer))

    def before_explanation(self, answer: str) -> str:
        return answer.partition(";")[0]

    def abstains(self, answer: str) -> bool:
        return "not mentioned" in answer.lower() or "no information available" in answer.lower()

    def numbers(self, answer: str) -> list[int]:
        found = _NUMBER.findall(answer.lower())
        return [_NUMBER_WORDS.index(each) if each.isalpha() else int(each.replace(",", "")) for each in found]

    def as_sentence(self, answer: str) -> str:
        return f"Going by the conversation, the answer is: {answer}."

    def vague(self, topic: str) -> str:
        return f"They did talk about that at some point; it had to do with {topic}."


RULES = EnglishAnswers()
