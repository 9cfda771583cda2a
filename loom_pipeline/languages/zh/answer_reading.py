"""Chinese answers, scored by character. A number or a Latin word counts as one."""

import re
import unicodedata

from loom_pipeline.languages.en.answer_reading import RULES as ENGLISH
from loom_pipeline.languages.en.number_words import DIGITS as ARABIC_NUMBER
from loom_pipeline.languages.zh.answer_cues import CUES
from loom_pipeline.languages.zh.words import RULES as WORDS

_ABSTENTION = re.compile("未提及|未提到|没有?提[到及过]|没有相关信息|无相关信息")
_DIGITS = {"零": 0, "两": 2} | {digit: value for value, digit in enumerate("一二三四五六七八九", start=1)}
_UNITS = {"十": 10, "百": 100, "千": 1000}
# 一共 and 一直 are no numbers.
_NUMBER = re.compile(rf"{ARABIC_NUMBER}|[{''.join(_DIGITS | _UNITS)}]+(?![共直起些样定])")
_CLASSIFIER = re.compile("^一[把个只本台辆件条家](?=..)")
_SAME_UNITS = ("元块", "楼层")


class ChineseAnswers:
    abstention = "未提及"
    cues = CUES

    def tokens(self, answer: str) -> list[str]:
        return WORDS.split(answer)

    def list_parts(self, answer: str) -> list[str]:
        return re.split("[,，、]", answer)

    def before_explanation(self, answer: str) -> str:
        return re.split("[;；]", answer)[0]

    def abstains(self, answer: str) -> bool:
        return bool(_ABSTENTION.search(answer)) or ENGLISH.abstains(answer)

    def numbers(self, answer: str) -> list[float]:
        found = _NUMBER.findall(unicodedata.normalize("NFKC", answer))
        return [ENGLISH.numbers(each)[0] if each[0].isdecimal() else _read_numeral(each) for each in found]

    def number_spans(self, answer: str) -> list[tuple[int, int]]:
        return [found.span() for found in _NUMBER.finditer(answer)]

    def without_numbers(self, answer: str) -> str:
        return _NUMBER.sub(" ", unicodedata.normalize("NFKC", answer))

    def variants(self, value: str) -> list[str]:
        same = [units for units in _SAME_UNITS if value[-1:] in units and _NUMBER.fullmatch(value[:-1])]
        signed = [f"¥{value[:-1]}"] if _SAME_UNITS[0] in same else []
        return [*signed, *(value[:-1] + unit for units in same for unit in units), _CLASSIFIER.sub("", value)]

    def without_tense(self, text: str) -> str:
        return text

    def as_sentence(self, answer: str) -> str:
        return f"根据对话，答案是：{answer}。"

    def vague(self, topic: str) -> str:
        return f"他们确实聊过这件事，好像跟{topic}有关。"


def _read_numeral(numeral: str) -> int:
    total = digit = 0
    for character in numeral:
        if character in _UNITS:
            total, digit = total + (digit or 1) * _UNITS[character], 0
        else:
            digit = _DIGITS[character]
    return total + digit


RULES = ChineseAnswers()
