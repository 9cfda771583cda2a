"""English sentences. The full stop of "Dr. Obi", "St. Mary's" or "Jan. 5" ends none."""

import re

from loom_pipeline.languages.en.words import STOP_WORDS
from loom_pipeline.languages.sentences import Sentences


def _not_after(abbreviations: str) -> str:
    return "".join(rf"(?<!\b(?i:{re.escape(each)})\.)" for each in abbreviations.split())


_NOT_AFTER_A_TITLE = _not_after("dr mr mrs ms mx prof rev vs e.g i.e approx")
# These may also close a sentence: "on Main St. It was", "vitamin D. The".
_NOT_AFTER_A_SHORT_FORM = _not_after("st mt ft rd ave jr sr inc ltd co etc a.m p.m") + r"(?<!\b[A-Z]\.)"
_OPENS_A_SENTENCE = rf"(?=\Z|\s+(?:{'|'.join(sorted(map(str.capitalize, STOP_WORDS)))})\b(?!\.))"
_NOT_BEFORE_A_NUMBER = _not_after(
    "no nr apt vol jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thurs fri sat sun"
)
_AFTER_A_FULL_STOP = (
    rf"(?<=\.){_NOT_AFTER_A_TITLE}(?:{_NOT_AFTER_A_SHORT_FORM}|{_OPENS_A_SENTENCE})"
    rf"(?:{_NOT_BEFORE_A_NUMBER}|(?! \d))"
)
# No match starts within a run of marks, which keeps the search linear.
_CLOSES = rf"(?<=[.!?…])(?<![.!?…].)(?:[.!?…]++|(?<!\.)|{_AFTER_A_FULL_STOP})[\"'”’)*_]*+(?!\S)"

# It opens with the first mark, as the search then skips straight from one mark to the next.
RULES = Sentences(re.compile(rf"[.!?…。！？\n](?:{_CLOSES}|(?<=[。！？])[。！？]*[”’）]*|(?<=\n))"))
