"""English words that say what day it is now: "it's only Tuesday", "happy Friday"."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from loom_pipeline.languages.date_mention import DateMention, bare_weekday
from loom_pipeline.languages.date_spans import Span, day_span, month_span
from loom_pipeline.languages.en.date_reading.assertions import (
    ADJECTIVES,
    ADVERBS,
    CLAUSE_OPENS,
    CLOSES,
    is_asserted,
)
from loom_pipeline.languages.en.date_reading.vocabulary import COUNT, FULL_WEEKDAY, number
from loom_pipeline.languages.folded_text import FoldedText, fold

_IT_IS = re.compile(
    rf"(?:\bit(?:'?s| is)|\bit being|\bhow is it) (?P<adverbs>{ADVERBS})(?:(?:(?:such )?an?|"
    rf"another) {ADJECTIVES})?$"
)
_WE_ARE_IN = re.compile(
    rf"(?:\bwe(?:'re| are) {ADVERBS}(?:in|into|halfway through)|\b(?:current|today's) (?:year|month|"
    r"day) is|\bthe (?:date|day) today is) $"
)
_MEANS_NOW = re.compile(
    r"\b(?:since|because|as|glad|god|goodness|believe|given|considering|now that|least|forgot|reali[sz]ed|"
    r"yay|ugh)(?: that)?,? $"
)
_SAYS_NOW = re.compile(r",? (?:already|again|now|right now|here|after all)\b")
# After one of these, "it's Friday now" gives a new arrangement.
_REARRANGED = re.compile(
    r"\b(?:moved(?! (?:in|house|here|out)\b)|rescheduled|postponed|changed|switched|swapped|shifted|delayed|"
    r"(?:pushed|put|brought) (?:\w+ )?(?:back|forward|off)|(?:used|supposed|meant|going) to be|originally)\b"
    rf"|\b(?<!yesterday )was (?:on )?{FULL_WEEKDAY}"
)
# With one of these near, a bare "it's Friday" tells when that thing is.
_SCHEDULED = re.compile(
    r"\b(?:when|what (?:day|date|month|year)|which (?:day|one)|appointment|meeting|party|deadline|exam|"
    r"test|interview|wedding|birthday|anniversary|flight|class|lesson|concert|gig|show|game|match|race|"
    r"dinner|lunch|trip|surgery|launch|opening|event|date|due|booked|scheduled|rescheduled|moved|"
    r"postponed|confirmed|changed|favou?rite|day off|best|worst|busiest|session|ceremony|funeral|delivery|"
    r"visit|hearing|recital|dentist|checked|name|called|as for|regarding|re:|coming up|not|no|nope|sorry|"
    r"settled|decided)\b"
)
_GREETS = re.compile(
    r"(?:(?:^|[^\w ] ?|\b(?:and|and a|and a very|hi|hey|hello|oh|also|well|anyway|morning) )(?:happy|"
    r"merry|good)|\b(?:hope|hoping|trust) (?:that )?(?:you(?:'re| are)|ur|everyone(?:'s|"
    r" is)) (?:all )?(?:having|enjoying) (?:an?|your|this)|\b(?:greetings|hello|hi) (?:on|from) (?:an?|this)|"
    r"\bare you (?:having an?|enjoying your)|\bwelcome to|\bhere (?:i am|we are)(?: on(?: an?)?|,)|"
    r"\b(?:i'm|i am) (?:writing|typing|sending) this on an?|\b(?:sorry|"
    rf"apologies) (?:to|for) [\w ]{{1,30}} on an?) {ADJECTIVES}$|\bthis (?=\w){ADJECTIVES}(?<!this )$"
)
_WHAT_A = re.compile(rf"what an? {ADJECTIVES}")
_SIGH = re.compile(r"(?:(?:ugh|ah|yay|wow|oh|well|gosh|omg|phew|and|but|so|anyway),? )*")
_CHEER = re.compile(
    rf"{_SIGH.pattern}(?:(?:\| (?:again|already|at last)|finally,? \|)(?:[!.,].*)?|another \|, another.*)"
)
_HOW_IS_YOUR = re.compile(r"\bhow(?:'?s| is) (?:your|ur|this) $")
_YOUR = re.compile(r"\b(?:your|ur|my) $")
_IS_GOING = re.compile(r"(?:'s| is| has been)? (?:going(?! to)|treating|off to a|been\b|so far)")
_FAREWELL = re.compile(
    r"\b(?:have an?|wishing you an?|enjoy (?P<rest>the rest of )?(?:your|this)|"
    rf"have an? \w+ (?P<also>rest of) (?:your|the)) {ADJECTIVES}$"
)
_FIXED_CLAIM = re.compile(
    r"\b(?P<friday>tgif)\b(?!'s| (?:is|was|restaurant|party|drinks|mug|shirt|menu))|"
    rf"\bhappy (?P<wednesday>hump day)\b|\b(?:happy|it(?:'?s| is) {ADVERBS}the) (?P<weekend>weekend)"
    r"(?= ?(?:$|[^\w ']|(?:and|so|now|already|at last|i|we|you)\b))"
)
_COUNTDOWN = re.compile(
    rf"(?:it(?:'s| is| has)(?: been)? |there(?:'s| are) )?{ADVERBS}(?P<count>{COUNT}) (?:more )?days "
    r"(?:left |to go )?(?P<way>until|till|since) $"
)
_DAYS_AWAY = re.compile(rf" is {ADVERBS}(?P<count>{COUNT}) days (?P<way>away)\b(?! from)")
_END_OF_MONTH = re.compile(
    rf"\b(?:it|today)(?:'s| is) {ADVERBS}the (?P<end>first|1st|last)(?: day)? of the month\b"
)


def claims(
    passage: FoldedText, mentions: Sequence[DateMention], said_on: date, previous: str
) -> Iterator[tuple[DateMention, Span]]:
    for mention in mentions:
        names_calendar = mention.kind in ("weekday", "date") or (
            mention.kind == "period" and not mention.is_relative
        )
        true_on = _claimed_days(passage, mention, said_on, previous) if names_calendar else None
        if true_on and is_asserted(passage, mention.start, mention.end, may_ask=True):
            yield mention, true_on
    yield from _countdowns(passage, mentions, said_on)
    yield from _ends_of_month(passage, said_on)
    for match in _FIXED_CLAIM.finditer(passage.folded):
        if not is_asserted(passage, *match.span()):
            continue
        if match["friday"] and re.search(
            r"\b(?:at|to|the|a|our|of|say|says|saying) $", passage.before(match.start())
        ):
            continue
        mention = bare_weekday(4 if match["friday"] else 2 if match["wednesday"] else 5, said_on, 1)
        # The weekend runs from Friday evening: Saturday is then at most a day away.
        true_on = day_span(said_on).widened(1, 1) if match["weekend"] else day_span(said_on)
        yield mention.placed(passage, *match.span()), true_on


def _countdowns(
    passage: FoldedText, mentions: Sequence[DateMention], said_on: date
) -> Iterator[tuple[DateMention, Span]]:
    """ "Only three days until the 24th". A day off is no fault: people count with or without either end."""
    for mention in (each for each in mentions if each.kind in ("weekday", "date")):
        lead, after = passage.lead(mention.start), passage.after(mention.end)
        if CLOSES.match(after) and (match := _COUNTDOWN.search(lead[-80:])):
            opening, start, end = lead[: -len(match[0])], mention.start - len(match[0]), mention.end
        elif match := _DAYS_AWAY.match(after):
            opening, start, end = lead, mention.start, mention.end + len(match[0])
        else:
            continue
        # After anything but a sigh, it may be a length of time, or count from another day.
        if _SIGH.fullmatch(opening) and is_asserted(passage, start, end):
            shift = number(match["count"]) * (-1 if match["way"] == "since" else 1)
            if date.min.toordinal() < said_on.toordinal() + shift < date.max.toordinal():
                yield mention.placed(passage, start, end), day_span(said_on, shift).widened(1, 1)


def _ends_of_month(passage: FoldedText, said_on: date) -> Iterator[tuple[DateMention, Span]]:
    for match in _END_OF_MONTH.finditer(passage.folded):
        # A bare "it's the first of the month" may say when the rent is due.
        is_today = match[0].startswith("today") or passage.after(match.end()).startswith(" today")
        if is_today and is_asserted(passage, *match.span()):
            month = month_span(said_on.year, said_on.month)
            day = month.last if match["end"] == "last" else month.first
            yield DateMention("date", (day_span(day),)).placed(passage, *match.span()), day_span(said_on)


def _claimed_days(passage: FoldedText, mention: DateMention, said_on: date, previous: str) -> Span | None:
    lead, after = passage.lead(mention.start)[-80:], passage.after(mention.end)
    today = day_span(said_on)
    if it_is := _IT_IS.search(lead):
        return today if _is_about_now(passage, mention, it_is, previous) else None
    if _WE_ARE_IN.search(lead):
        return today if CLOSES.match(after) else None
    if mention.kind == "period":
        # "Happy 2026" is said on both sides of the new year.
        return (
            today.widened(0, 14)
            if lead.endswith("happy ") and _GREETS.search(lead) and CLOSES.match(after)
            else None
        )
    if re.match(r" (?:eve|in advance|for\b|tomorrow|off\b|next|this(?! is)|last)", after):
        return None
    if (_YOUR.search(lead) or lead.endswith(("hope ", "how's ", "how is "))) and _IS_GOING.match(after):
        return today
    if _HOW_IS_YOUR.search(lead):
        return today if CLOSES.match(after) else None
    if after.startswith("'"):
        return None
    if _GREETS.search(lead):
        return today
    is_exclaimed = _WHAT_A.fullmatch(lead) and re.match(r"$|[!.,]| (?:it|this) is\b| so far\b", after)
    if is_exclaimed or _CHEER.fullmatch(f"{lead}|{passage.rest(mention.end)[:12]}"):
        # "What a Monday!" may look back on it the day after.
        return today.widened(1 if is_exclaimed else 0, 0)
    if (
        (farewell := _FAREWELL.search(lead))
        and CLOSES.match(after)
        # A wish for an outing may look any way ahead.
        and not after.startswith(" at ")
        and CLAUSE_OPENS.search(lead[: farewell.start()].removesuffix("hope you "))
    ):
        # One may wish someone a good Sunday on the Friday.
        ahead = 0 if farewell["rest"] or farewell["also"] else 2 if mention.weekday in (5, 6) else 1
        return today.widened(0, ahead)
    return None


def _is_about_now(passage: FoldedText, mention: DateMention, it_is: re.Match[str], previous: str) -> bool:
    """Whether the "it" of "it's Friday" is the day itself, and not some appointment."""
    after, lead = passage.after(mention.end), it_is.string[: it_is.start()]
    is_now = (
        "now" in it_is["adverbs"] or lead.endswith("now ") or re.match(r",? (?:now|again|after all)", after)
    )
    if is_now and _REARRANGED.search(f"{fold(previous[-160:])} {passage.before(mention.start, 160)}"):
        return False
    is_marked = re.search("only|already|finally|still|officially|somehow|currently|barely", it_is["adverbs"])
    if _MEANS_NOW.search(lead) or is_marked or _SAYS_NOW.match(after):
        return bool(CLOSES.match(after) or re.match(r" (?:i|we|you|let's|the|my)\b", after))
    if not CLOSES.match(after) or re.match(r",? (?:at(?! last)|when|then|from|not|the \d)\b", after):
        return False
    if mention.repeats and re.match(r", (?:my|our|the|who)\b[\w ]{0,20},", after):
        return False  # A person: "it's April, my sister, who..."
    context = passage.before(mention.start, 160)
    if len(context) < 60 and "?" in previous[-200:]:
        context = f"{fold(previous[-160:])} {context}"
    if _SCHEDULED.search(context) or re.search(r"\? it(?:'?s| is) (?:an? )?$", context):
        return False
    # A month or a date is more often the answer to something, unless the speaker goes on from it.
    return (
        mention.weekday is not None
        or bool(re.match(r",? (?:and|so|but|which|i|we|you)\b", after))
        or not lead.strip()
    )
