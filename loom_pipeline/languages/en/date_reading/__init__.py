"""Dates in English text."""

import re
from datetime import date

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
from loom_pipeline.languages.en.date_reading.vocabulary import MONTH, UNIT, WEEKDAY
from loom_pipeline.languages.en.sentences import RULES as SENTENCES
from loom_pipeline.languages.folded_text import FoldedText

_CALENDAR_WORD = re.compile(
    rf"\d(?:[-/.]\d|\d{{3}}|st|nd|rd|th)|\b(?:{WEEKDAY}|{MONTH}|tgif|hump day|weekend|of the month)"
)
# Each group of forms is tried only on text that holds its cue.
_CUED_FORMS: tuple[tuple[re.Pattern[str], tuple[Form, ...]], ...] = (
    (re.compile(r"\d|year"), calendar_forms.NUMBERED_FORMS),
    (re.compile(MONTH), calendar_forms.MONTH_FORMS),
    (re.compile(r"\d|day,? the"), (calendar_forms.DAY_ALONE,)),
    (re.compile(WEEKDAY), (relative_forms.WEEKDAY_FORM,)),
    (re.compile(UNIT), relative_forms.COUNTED_FORMS),
    (re.compile("day|night|tomorrow|tmr|this|last|next|other"), relative_forms.DAY_FORMS),
)


class EnglishDates(DateReading):
    grammar = GRAMMAR
    sentences = SENTENCES
    is_one_date = staticmethod(same_time.is_one_date)
    is_same_time = staticmethod(same_time.is_same_time)
    claims = staticmethod(present.claims)
    is_excused = staticmethod(assertions.is_excused)
    is_long_ago = staticmethod(assertions.is_long_ago)

    def may_hold_fault(self, passage: FoldedText) -> bool:
        return bool(_CALENDAR_WORD.search(passage.folded))

    def scan(self, passage: FoldedText, said_on: date) -> list[DateMention]:
        forms = [form for cue, forms in _CUED_FORMS if cue.search(passage.folded) for form in forms]
        return relative_forms.with_anchors(passage, scan(forms, passage, said_on))


RULES = EnglishDates()
