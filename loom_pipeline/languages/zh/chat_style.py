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
    # The prompts are in English, so a model may use their words too.
    user_names = frozenset({"用户", "persona"})
    assistant_names = frozenset({"助手", "ai助手", "ai", "ai assistant"})
    first_person = re.compile("[我咱]")
    own_thing = re.compile(r"[我咱]们?[的家](\w{1,5})")
    false_premise_answer = "提供的信息不足。这个问题的前提在对话中从未出现过。"
    unanswerable_answer = "提供的信息不足。对话中从未提到所问的内容。"
    lapsed_answer = "提供的信息不足。先前的情况已经不再成立，对话中也没有说新的情况。"
    forgotten_answer = "用户已要求忘记这件事，因此不应给出。"
    unknown_answer = "提供的信息不足。对话中从未提到{about}。"
    preference_answer = "回答应体现对话中说过的这一偏好：{value}。不应忽略它，也不应依据已经改变的旧偏好。"

    def length_of(self, tokens: int) -> str:
        return f"{5 * round(tokens / 0.7 / 5)} characters"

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
