"""Chinese has no spaces: characters stand for words, and pairs of characters carry meaning."""

import re
import unicodedata

_HAN = "\u3400-\u4dbf\u4e00-\u9fff"
_CHARACTER = re.compile(f"[{_HAN}]")
_UNIT = re.compile(f"[{_HAN}]|[a-z0-9]+")
_RUN = re.compile(f"[{_HAN}]+|[a-z0-9]+")
_FUNCTION_WORDS = re.compile(
    "什么|怎么|多少|哪些|时候|我们|你们|他们|[的了着吗呢吧啊呀我你他她它是在和把被就也都很这那哪]"
)


class ChineseWords:
    def split(self, text: str) -> list[str]:
        return _UNIT.findall(_fold(text))

    def content(self, text: str) -> list[str]:
        units: list[str] = []
        for run in _RUN.findall(_FUNCTION_WORDS.sub(" ", _fold(text))):
            if run.isascii() or len(run) == 1:
                units.append(run)
            else:
                units.extend(run[start : start + 2] for start in range(len(run) - 1))
        return units

    def search_terms(self, text: str) -> list[str]:
        return self.content(text)

    def weight(self, text: str) -> int:
        return len(_CHARACTER.findall(text))


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


RULES = ChineseWords()
