"""Chinese chat."""

import re

from loom_pipeline.languages.zh.words import RULES as WORDS

_OTHER_WORD = re.compile(r"[^\W\d_\u3400-\u4dbf\u4e00-\u9fff]+")
_LEAD_IN = re.compile(r"(?<![现存正实关由对终])[于在]$")


class ChineseChat:
    guidance = (
        "Write as people type on WeChat: short clauses, particles, full-width punctuation, nothing that "
        "sounds translated. Most turns have 15 to 55 characters, some under 8, a few up to 90. A placeholder "
        "becomes a whole phrase such as 三天前 or 3月4日, so it goes before the verb, with no 从, 前 or 那天 "
        "beside it: 我{{when:ID}}把旧车卖了。 Never 昨天, 上周 or 前几天 for an event."
    )
    tokens_per_turn = 46

    def is_foreign(self, text: str, borrowed: str) -> bool:
        borrowed = borrowed.lower()
        others = sum(word not in borrowed for word in _OTHER_WORD.findall(text.lower()))
        return others >= 3 and others > WORDS.weight(text)

    def cut(self, text: str, start: int, end: int) -> str:
        before, after = _LEAD_IN.sub("", text[:start]), text[end:]
        if not before or before[-1] in "，。！？":
            after = after.lstrip("，")
        return before + after


RULES = ChineseChat()
