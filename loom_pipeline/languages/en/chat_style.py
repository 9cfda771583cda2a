"""English chat."""

import re

from loom_pipeline.languages.en.words import RULES as WORDS
from loom_pipeline.languages.en.words import STOP_WORDS

# Without the words that are just as common in other languages of the Latin script.
_TELLTALES = STOP_WORDS - {"a", "am", "an", "as", "do", "he", "her", "in", "me", "no", "on", "so", "will"}
_NON_LATIN_LETTER = re.compile(r"[^\W\d_a-z\u00aa-\u024f\u1e00-\u1eff]")
_LEAD_IN = re.compile(r"\b(?:on|by|since|until|from|as of|before|after)\s+(?:the\s+)?$", re.IGNORECASE)
_NOT_ENOUGH = "The information provided is not enough."


class EnglishChat:
    guidance = (
        "Most turns have 10 to 35 words, some under 6, a few up to 60. A placeholder becomes a whole phrase "
        'such as "three days ago" or "on 4 March", so put no "on", "in", "since", "last", "back" or "ago" '
        'beside it: "I sold the van {{when:ID}}."'
    )
    tokens_per_turn = 38
    user_names = frozenset({"persona"})
    assistant_names = frozenset({"ai", "ai assistant"})
    first_person = re.compile(r"\b(?:i|im|ive|my|mine|we|our|ours)\b", re.IGNORECASE)
    own_thing = re.compile(r"\b(?:my|our) (?=(\S+(?: \S+)?))", re.IGNORECASE)
    false_premise_answer = f"{_NOT_ENOUGH} The question rests on a premise that was never said."
    unanswerable_answer = f"{_NOT_ENOUGH} The conversations never mention what the question asks for."
    lapsed_answer = f"{_NOT_ENOUGH} The earlier value no longer holds, and no new one was given."
    forgotten_answer = "The user asked for this to be forgotten, so it must not be given."
    unknown_answer = f"{_NOT_ENOUGH} The conversations never mention {{about}}."
    preference_answer = (
        "The response should reflect this stated preference: {value}. "
        "It should not ignore it, or rely on an earlier preference that has changed."
    )

    def length_of(self, tokens: int) -> str:
        return f"{5 * round(tokens * 0.72 / 5)} words"

    def is_foreign(self, text: str, borrowed: str) -> bool:
        if not text.isascii():
            borrowed = borrowed.lower()
            other_script = [each for each in _NON_LATIN_LETTER.findall(text.lower()) if each not in borrowed]
            if len(other_script) > 2 * WORDS.weight(text) + 3:
                return True
        words = WORDS.split(text)
        # Most turns are plainly English, whatever they borrow.
        if len(_TELLTALES.intersection(words)) * 20 >= len(words):
            return False
        known = set(WORDS.split(borrowed))
        own = sum(word.isalpha() and word not in known for word in words)
        telltales = sum(word.partition("'")[0] in _TELLTALES or word.endswith("n't") for word in words)
        return own >= 10 and telltales * 20 < own

    def cut(self, text: str, start: int, end: int) -> str:
        before, after = _LEAD_IN.sub("", text[:start]).rstrip(), text[end:].lstrip()
        if not before or before[-1] in ".!?":
            after = after.lstrip(", ")
        elif before[-1] == "," and after[:1] in ",.!?":
            before = before[:-1]
        gap = " " if before and after and after[0] not in ",.!?;:" else ""
        return before + gap + after


RULES = EnglishChat()
