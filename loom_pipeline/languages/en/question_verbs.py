"""Enough of English verbs to turn a title's sentence into a question."""

import re

from loom_pipeline.languages.en.lexicon import IRREGULAR_VERBS

_REGULAR = """
    accept add admit adopt agree announce apologise apologize apply approve argue arrive ask attend bake
    book borrow call cancel celebrate change clean clear climb close collapse collect complete confirm cook
    crack crash decide decline deliver destroy diagnose die discover donate drop earn end enrol enroll enter
    escape expire fail file fill finish fire fit fix flood graduate help hire host injure inspect install
    interview introduce invite join land launch learn like live love lower marry miss move name offer open
    order organise organize own paint pass perform pick plan plant play prefer prescribe present promise
    promote propose publish raise reach receive recommend recover refuse register reject relocate remove
    renew rent reopen repair replace report rescue resign retire return save ship show sign sow sprain start
    stay stop study submit suggest swap switch travel try turn use visit volunteer walk want watch work
    advise charge coach foster handle look manage mention need owe quote score share supply train treat weigh
"""
_BASE_OF_PAST = {forms[0]: base for base, forms in IRREGULAR_VERBS.items()}
VERBS = frozenset(_BASE_OF_PAST.values()) | frozenset(_REGULAR.split())
_STRESSED_AT_THE_END = re.compile(
    r"(?:begin|mit|babysit|fer|cur|forget|regret|upset|ncel|avel|enrol|qui[tpz])$"
)
_PARTICIPLE = re.compile(
    r"(?!(?:green|chicken|kitchen|garden|open|own|brown|\w*(?:teen|seven|eleven)|ten)$)\w+(?:ed|en|wn)"
    r"|run|done|gone|swum|sung|begun|drunk|worn|torn|sworn|(?:be|over)?come"
)
_ONE_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")


def base_of_present(word: str) -> str | None:
    """ "carries" gives "carry". None unless the word is shaped like a verb after "she"."""
    if word in ("has", "quizzes"):
        return "have" if word == "has" else "quiz"
    if not re.fullmatch(r"[a-z-]{3,}s", word) or word.endswith(("ss", "us")):
        return None
    if word[:-1] in VERBS or re.fullmatch(r"(?:un|re)?[dltv]ies|aches|.*eezes", word):
        return word[:-1]
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[:-2] if re.search(r"(?:ss|sh|ch|x|zz|tz|[^o]o|focus)es$", word) else word[:-1]


def base_of_past(word: str) -> str | None:
    """None unless it is the past of a known verb: spelling alone cannot tell "hoped" from "hopped"."""
    if word in _BASE_OF_PAST:
        return _BASE_OF_PAST[word]
    if not word.endswith("ed"):
        return None
    stems = (word[:-1], word[:-2], word[:-3] if word[-3:-2] == word[-4:-3] else "", f"{word[:-3]}y")
    return next((stem for stem in stems if stem in VERBS), None)


def is_participle(word: str) -> bool:
    return bool(base_of_past(word) or _PARTICIPLE.fullmatch(word))


def ing_form(base: str) -> str:
    if base.endswith("ic"):
        return f"{base}king"
    if base.endswith("ie"):
        return f"{base[:-2]}ying"
    if base.endswith("e") and base != "be" and not base.endswith(("ee", "ye", "oe")):
        return f"{base[:-1]}ing"
    last_part = base.rpartition("-")[2]
    stressed = _STRESSED_AT_THE_END.search(base) and not base.endswith(("offer", "suffer", "limit", "vomit"))
    return f"{base}{base[-1]}ing" if stressed or _ONE_SHORT_SYLLABLE.fullmatch(last_part) else f"{base}ing"
