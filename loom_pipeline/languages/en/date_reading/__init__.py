"""Dates in English text."""

import re
from datetime import date
from functools import lru_cache

from loom_pipeline.languages.date_mention import DateMention, Form, scan
from loom_pipeline.languages.date_reading import DateReading
from loom_pipeline.languages.en.date_reading import (
    assertions,
    calendar_forms,
    present,
    relative_forms,
    same_time,
)
from loom_pipeline.languages.en.date_reading.grammar import GRAMMAR
from loom_pipeline.languages.en.date_reading.vocabulary import MONTH, ORDINAL, SEASON, UNIT, WEEKDAY
from loom_pipeline.languages.en.sentences import RULES as SENTENCES
from loom_pipeline.languages.folded_text import FoldedText

_CALENDAR_WORD = rf"\d(?:[-/.]\d|\d{{3}}|st|nd|rd|th)|\b(?:{WEEKDAY}|{MONTH}|tgif|weekend)"
# Each group of forms is tried only on text whose words hold all of its cues.
_CUED_FORMS: tuple[tuple[set[str], tuple[Form, ...]], ...] = (
    ({r"\d[-/.]\d"}, calendar_forms.DIGIT_FORMS),
    ({r"\d{4}"}, (calendar_forms.YEAR_ALONE,)),
    ({SEASON}, (calendar_forms.SEASON_FORM,)),
    ({MONTH}, calendar_forms.MONTH_FORMS),
    ({r"\d|day,?\*the", ORDINAL}, (calendar_forms.DAY_ALONE,)),
    ({WEEKDAY}, (relative_forms.WEEKDAY_FORM,)),
    ({rf"{UNIT}s?\b", r"\b(?:ago|back|now)\b"}, (relative_forms.AGO,)),
    ({rf"{UNIT}s?\b"}, (relative_forms.FROM_NOW,)),
    ({"day|night|tomorrow|tmr|this|last"}, (relative_forms.NAMED_DAY,)),
    ({r"\b(?:this|last|next|other)\b"}, relative_forms.PERIOD_FORMS),
)
_CUES = [re.compile(cue) for cue in {_CALENDAR_WORD}.union(*(cues for cues, _ in _CUED_FORMS))]


class EnglishDates(DateReading):
    grammar = GRAMMAR
    sentences = SENTENCES
    is_one_date = staticmethod(same_time.is_one_date)
    is_same_time = staticmethod(same_time.is_same_time)
    claims = staticmethod(present.claims)
    is_excused = staticmethod(assertions.is_excused)
    is_long_ago = staticmethod(assertions.is_long_ago)

    def may_hold_fault(self, folded: str) -> bool:
        return _CALENDAR_WORD in _cues_of(folded) or "hump day" in folded or "of the month" in folded

    def scan(self, passage: FoldedText, said_on: date) -> list[DateMention]:
        if not (held := _cues_of(passage.folded)):
            return []
        forms = [form for cues, forms in _CUED_FORMS if cues <= held for form in forms]
        return relative_forms.with_anchors(passage, scan(forms, passage, said_on))


@lru_cache(maxsize=16)
def _cues_of(folded: str) -> frozenset[str]:
    # One cue is two words. Folded text has no asterisk of its own.
    words = folded.replace("day the", "day*the").replace("day, the", "day,*the").split()
    return frozenset().union(*filter(None, map(_cues_in, words)))


# These patterns are slow over a whole text, and the same words come again and again.
@lru_cache(maxsize=50_000)
def _cues_in(word: str) -> tuple[str, ...]:
    return tuple(cue.pattern for cue in _CUES if cue.search(word))


RULES = EnglishDates()
