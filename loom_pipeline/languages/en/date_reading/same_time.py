"""When two English expressions are put as one time: "Monday, 3 March", "yesterday was Monday"."""

import re

from loom_pipeline.languages.date_mention import DateMention
from loom_pipeline.languages.en.date_reading.assertions import (
    ADJECTIVES,
    ADVERBS,
    CLAUSE_OPENS,
    CLOSES,
    is_asserted,
)
from loom_pipeline.languages.en.date_reading.vocabulary import MONTH, WEEKDAY
from loom_pipeline.languages.folded_text import FoldedText

_NAMELY = (
    r"(?:(?:which|that|it)(?: is| was|'s| will be| would be|'ll be| makes it| falls on| fell on)|"
    r"so|i\.?e\.?,?|aka|meaning|being|namely)"
)
_BESIDE = re.compile(r"\.? ?(?:[,:/|-] ?|,? ?\( ?)?(?:on )?")
_APPOSITION = re.compile(
    rf"\.? ?(?P<mark>[,:(-]|--|, ?\()? ?(?P<namely>{_NAMELY} )?{ADVERBS}(?P<word>on |in |back in |"
    r"back on )?(?P<a>an? |the )?"
)
_COPULA = re.compile(
    rf"(?:'?s date(?: is|:)|,? (?:the date|the day|it)(?: is| was|'s)|'?s|[,)]? {ADVERBS}(?:is|was|being|"
    r"will be|would be|is going to be|is gonna be|marks|falls on|fell on|lands on|landed on|will fall on)|"
    rf"'ll be) {ADVERBS}(?:on |in )?(?:(?:an?|another) {ADJECTIVES})?"
)
_LIST_GOES_ON = re.compile(
    r" and (?:most|all|half|part) of|,? ?(?:and |or |,|/|&|-|to |through )(?:on |maybe |then |next |"
    rf"this )?(?:{WEEKDAY}|tomorrow|today|{MONTH} \d|\d\d? {MONTH})|,? or\b"
)
# A second choice, and no second name for the first: "tomorrow, Wednesday at the latest".
_FALLBACK = re.compile(
    r",? (?:at (?:the )?(?:very )?(?:latest|earliest|outside|most|worst|best|a push|a pinch)|tops|latest|"
    r"otherwise|if (?:not|need|that|i|we|you)|worst case)\b"
)
_OPENING_PHRASE = re.compile(r"(?:according to|going by|as per) (?:my|the|our) [a-z]+ ")
_CHANGED = re.compile(
    r"\b(?:not|n't|instead of|rather than|from|between|either|since|until|till|by|for|about|than|before|"
    r"after|to) $"
)


def is_one_date(passage: FoldedText, left: DateMention, right: DateMention) -> bool:
    gap = passage.between(left.end, right.start)
    if not _BESIDE.fullmatch(gap) or (gap.startswith(".") and left.text.lower().endswith("day")):
        return False
    if left.kind != "date":
        # In "Monday to Friday, 3 March", the date is not the Friday's.
        return not re.search(rf"{WEEKDAY} ?(?:-|to|through|and|or) ?$", passage.before(left.start))
    after = passage.after(right.end)
    if gap.startswith(".") or _LIST_GOES_ON.match(after) or after.startswith("'"):
        return False
    return gap == " " or "(" in gap or bool(CLOSES.match(after)) or _opens_clause(passage, left)


def is_same_time(passage: FoldedText, left: DateMention, right: DateMention) -> bool:
    gap, after = passage.between(left.end, right.start), passage.after(right.end)
    if left.kind == right.kind == "weekday" or after.startswith("'") or _LIST_GOES_ON.match(after):
        return False
    if re.match("-[a-z]", after):
        return False  # An adjective: "yesterday's Monday-style meeting".
    if _COPULA.fullmatch(gap):
        # In "according to my calendar today is", the opening words are no clause of their own.
        is_subject = _opens_clause(passage, left) or _OPENING_PHRASE.fullmatch(passage.lead(left.start))
        is_meant = bool(is_subject) and is_asserted(passage, left.start, right.end)
        # "Tomorrow it's Friday's turn", "last week was March madness", "today was Monday all over again".
        closes = CLOSES.match(after) or (right.kind == "weekday" and re.match(r" (?:i|we|you)\b", after))
        is_figure = re.match(r" (?:all over|kind of|vibes?|energy)", after) or (
            (right.kind == "period" or gap.startswith(("'s", "s")) or "it" in gap) and not closes
        )
        return is_meant and not is_figure and not (left.is_relative and _is_named_from_today(left, right))
    if gap == " like " and left.kind == "weekday" and right.text.lower() == "today":
        return bool(re.search(rf"\ban? {ADJECTIVES}$", passage.before(left.start)) and CLOSES.match(after))
    apposition = _APPOSITION.fullmatch(gap)
    if not apposition or gap.startswith(".") or passage.is_quoted(left.start):
        return False
    if apposition["namely"]:
        is_reason = apposition["namely"].startswith(("so", "it")) and not CLOSES.match(after)
        return (
            not is_reason
            and not _is_named_from_today(left, right)
            and is_asserted(passage, left.end, right.end)
        )
    before = passage.before(left.start)
    if gap == " " and re.search(rf"\bit(?:'?s| is| was| will be|'ll be) {ADVERBS}(?:an? )?$", before):
        return right.kind == "day" and is_asserted(passage, left.start, right.end)
    return _is_apposition(passage, left, right, apposition)


def _is_apposition(passage: FoldedText, left: DateMention, right: DateMention, gap: re.Match[str]) -> bool:
    before, after = passage.before(left.start), passage.after(right.end)
    if _is_named_from_today(left, right) or (left.kind == right.kind and left.kind != "period"):
        return False
    if gap["mark"] and _FALLBACK.match(after):
        return False
    if left.kind == right.kind and left.is_relative == right.is_relative:
        return False
    if gap["mark"] and "(" in gap["mark"]:
        return after.startswith((")", ","))
    is_gloss = (left.kind, right.kind) == ("day", "date") or (right.kind == "weekday" and gap["a"] == "a ")
    if _CHANGED.search(before) and not is_gloss:
        return False
    if not gap["mark"]:
        # "I booked Friday yesterday" has two times; "on Friday two days ago" has one.
        if not is_asserted(passage, left.start, right.end):
            return False
        if gap["word"]:
            return left.is_relative and left.kind != "weekday"
        opens = re.fullmatch(rf"(?:an? |another )?{ADJECTIVES}", passage.lead(left.start))
        return left.kind == "day" or (right.kind == "day" and (before.endswith("on ") or bool(opens)))
    if gap["mark"] in (":", "-") and "period" in (left.kind, right.kind):
        return False
    closes = CLOSES.match(after) or re.match(r" (?:i think )?(?:it|that) was ?(?:$|[^\w '])", after)
    return bool(closes) or (bool(gap["word"]) and _opens_clause(passage, left))


def _is_named_from_today(left: DateMention, right: DateMention) -> bool:
    """Two such days side by side are a list or a figure of speech: "today, tomorrow", "tomorrow is today"."""
    both_days = left.kind == right.kind == "day"
    return both_days and (left.weekday is None) == (right.weekday is None)


def _opens_clause(passage: FoldedText, mention: DateMention) -> bool:
    lead = passage.lead(mention.start)
    return bool(CLAUSE_OPENS.search(lead.removesuffix("on ")[-40:]))
