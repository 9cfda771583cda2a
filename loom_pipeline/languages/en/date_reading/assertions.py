"""When English words assert a date, and when they only wish, ask, quote or list one."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from loom_pipeline.languages.date_mention import DateMention, bare_weekday
from loom_pipeline.languages.date_spans import Span, day_span
from loom_pipeline.languages.en.date_reading.vocabulary import FULL_WEEKDAY, MONTH, WEEKDAY
from loom_pipeline.languages.passage import Passage, fold

_ADVERBS = (
    r"(?:(?:only|already|finally|just|still|now|officially|actually|also|really|definitely|indeed|literally|"
    r"apparently|somehow|currently|obviously|barely|technically|of course|in fact) ){0,2}"
)
_ADJECTIVES = (
    r"(?:(?:such|very|really|fine|lovely|beautiful|gorgeous|great|good|nice|wonderful|fantastic|happy|quiet|"
    r"lazy|slow|busy|long|rainy|sunny|grey|gray|cold|chilly|snowy|wet|hot|warm|gloomy|dreary|bright|crisp|"
    r"relaxing|restful|productive|peaceful|typical|regular|normal|ordinary|rough|hectic|awesome|amazing|"
    r"perfect|glorious|miserable|windy|foggy|cozy|cosy|sleepy|fun|crazy|calm|blessed|splendid),? ){0,3}"
)
_NAMELY = (
    r"(?:(?:which|that|it)(?: is| was|'s| will be| would be|'ll be| makes it| falls on| fell on)|"
    r"so|i\.?e\.?,?|aka|meaning|being|namely)"
)
_BESIDE = re.compile(r"\.? ?(?:[,:/|-] ?|,? ?\( ?)?(?:on )?")
_APPOSITION = re.compile(
    rf"\.? ?(?P<mark>[,:(-]|--|, ?\()? ?(?P<namely>{_NAMELY} )?{_ADVERBS}(?P<word>on |in |back in |back on )?(?P<a>an? |the )?"
)
_COPULA = re.compile(
    rf"(?:'?s date(?: is|:)|,? (?:the date|the day|it)(?: is| was|'s)|'?s| {_ADVERBS}(?:is|was|being|will be|would be|"
    rf"is going to be|is gonna be|marks|falls on|fell on|lands on|landed on|will fall on)|'ll be) "
    rf"{_ADVERBS}(?:on |in )?(?:(?:an?|another) {_ADJECTIVES})?"
)
# What may come before the subject of a clause.
_CLAUSE_OPENS = re.compile(
    r"(?:^|[^\w ']|\b(?:and|but|so|because|cause|cuz|since|as|that|though|although|well|yes|yeah|yep|ok|okay|oh|ugh|"
    r"wow|hey|hi|lol|haha|omg|btw|anyway|also|plus|now|then|wait|god|goodness|glad|believe|know|realised|realized|"
    r"realise|realize|noticed|remember|remembered|forgot|forget|think|guess|see|mean|means|given|considering|"
    r"honestly|actually|apparently|luckily|thankfully|least|reminder|fyi|says|happy|sure|well|man|way)) ?$"
)
_CLOSES = re.compile(
    r" ?(?:$|[^\w ']|(?:and|but|so|which|when|because|at|already|again|now|then|too|though|here|right|after all|"
    r"lol|haha|btw|finally|today|tonight|isn't it|you know|everyone|everybody|folks|guys|y'all|to you)\b)"
)
_LIST_GOES_ON = re.compile(
    rf",? ?(?:and |or |,|/|&|-|to |through )(?:on |maybe |then |next |this )?(?:{WEEKDAY}|tomorrow|today|{MONTH} \d|\d\d? {MONTH})|,? or\b"
)
_UNREAL = re.compile(
    r"\b(?:wish(?:ed|ing)?(?! (?:you|everyone))|if|unless|whether|thought|thinking|thinks|pretend\w*|imagin\w+|suppose|"
    r"assum\w+|dream\w*|swear|swor[ne]|convinced|(?:feels?|felt|feeling|seems?|seemed|looks?|act\w*|it's) (?:\w+ )?like|"
    r"as though|said|told|wrote|written|texted|insist\w+|claim\w+|sings?|sang|song|lyrics?|goes|(?:let's|to|you|"
    r"i'd|people|they|we) say|when(?:ever)?|once|until|till|by the time|every time|hope(?= (?:it|to))|"
    r"in (?:the|my|this|that) (?:book|novel|story|game|film|movie|show|scene|head|mind)|not)\b"
)
_FRESH_START = re.compile(r".*(?:\bbut\b|\bturns out\b|\breali[sz]ed\b|\bremembered\b|, (?:and|so)\b| -+ )")
_ELSEWHERE = re.compile(
    r"^,? (?:already )?(?:(?:over )?there\b|somewhere|for (?:me|you|them|him|her|us)\b|where|your time|their time|"
    r"in (?!the (?:morning|afternoon|evening|office)|\d|fact)|to me\b|eve\b|junior|jr)"
)
_ASKS = re.compile(r"(?:^|, )(?:(?:so|and|wait|but|oh) )?(?:is|isn't|was|wasn't|are you sure|do you think)\b")
_RHETORICAL = re.compile(r"\b(?:believe|how is it|how come|since|did you (?:know|realise|realize))\b")
_CORRECTED = re.compile(
    r"\b(?:typo|misprint\w*|mistak\w+|by accident|accidentally|wrongly|no such|(?:n't|not|never) (?:even )?"
    r"(?:exist|a (?:real )?(?:date|day|thing))|there(?:'s| is| was) no|isn't (?:even )?(?:real|possible)|impossible|"
    r"invalid|only has|has only|joke[ds]?|joking|can't be right|fictional|made-up|wrong (?:date|day)|"
    rf"(?:but|except) (?:that|it|the \w+)(?:'s| is| was) (?:actually |really )?an? {FULL_WEEKDAY})"
)
_LONG_AGO = re.compile(
    r"\b(?:born|that year|back then|years (?:ago|back|later|earlier)|when (?:i|we|he|she) (?:was|were)|"
    r"as a (?:kid|child|teen\w*)|the year (?:i|we|he|she)|in the (?:'?\d0s|novel|book|story))\b"
)
_CHANGED = re.compile(
    r"\b(?:not|n't|instead of|rather than|from|between|either|since|until|till|by|for|about|than|before|after|to) $"
)

_IT_IS = re.compile(
    rf"(?:\bit(?:'?s| is)|\bit being|\bhow is it) (?P<adverbs>{_ADVERBS})(?:(?P<a>(?:such )?an?|another) {_ADJECTIVES})?$"
)
_WE_ARE_IN = re.compile(
    rf"(?:\bwe(?:'re| are) {_ADVERBS}(?:in|into|halfway through)|\b(?:current|today's) (?:year|month|day) is|\bthe (?:date|day) today is) $"
)
_MEANS_NOW = re.compile(
    r"\b(?:since|because|as|glad|god|goodness|believe|given|considering|now that|least|forgot|reali[sz]ed|yay|ugh)(?: that)?,? $"
)
_SAYS_NOW = re.compile(r",? (?:already|again|now|right now|here|after all)\b")
# With one of these near, a bare "it's Friday" tells when that thing is.
_SCHEDULED = re.compile(
    r"\b(?:when|what (?:day|date|month|year)|which (?:day|one)|appointment|meeting|party|deadline|exam|test|interview|"
    r"wedding|birthday|anniversary|flight|class|lesson|concert|gig|show|game|match|race|dinner|lunch|trip|"
    r"surgery|launch|opening|event|date|due|booked|scheduled|rescheduled|moved|postponed|confirmed|changed|"
    r"favou?rite|day off|best|worst|busiest|session|ceremony|funeral|delivery|visit|hearing|recital|dentist|checked|"
    r"name|called|coming up|not|no|nope|sorry|settled|decided)\b"
)
_GREETS = re.compile(
    rf"(?:(?:^|[^\w ] ?|\b(?:and|a very|hi|hey|hello|oh|also|well|anyway|morning) )(?:happy|merry|good)|"
    rf"\b(?:hope|hoping|trust) (?:that )?(?:you(?:'re| are)|ur|everyone(?:'s| is)) (?:all )?(?:having|enjoying) (?:an?|your|this)|"
    rf"\b(?:greetings|hello|hi) (?:on|from) (?:an?|this)|\bare you (?:having an?|enjoying your)|\bwelcome to) {_ADJECTIVES}$"
    rf"|\bthis (?=\w){_ADJECTIVES}(?<!this )$"
)
_HOW_IS_YOUR = re.compile(r"\bhow(?:'?s| is) (?:your|ur|this) $")
_YOUR = re.compile(r"\b(?:your|ur|my) $")
_IS_GOING = re.compile(r"(?:'s| is| has been)? (?:going(?! to)|treating|off to a|been\b|so far)")
_FAREWELL = re.compile(
    rf"\b(?:have an?|wishing you an?|enjoy (?P<rest>the rest of )?(?:your|this)|have an? \w+ (?P<also>rest of) (?:your|the)) {_ADJECTIVES}$"
)
_FIXED_CLAIM = re.compile(
    r"\b(?P<friday>tgif)\b(?!'s| (?:is|was|restaurant|party|drinks|mug|shirt|menu))|\bhappy (?P<wednesday>hump day)\b|"
    rf"\b(?:happy|it(?:'?s| is) {_ADVERBS}the) (?P<weekend>weekend)(?= ?(?:$|[^\w ']|(?:and|so|now|already|i|we|you)\b))"
)


def is_one_date(passage: Passage, left: DateMention, right: DateMention) -> bool:
    gap = passage.between(left.end, right.start)
    if not _BESIDE.fullmatch(gap) or (gap.startswith(".") and left.text.lower().endswith("day")):
        return False
    if left.kind != "date":
        # In "Monday to Friday, 3 March", the date is not the Friday's.
        return not re.search(rf"{WEEKDAY} ?(?:-|to|through|and|or) ?$", passage.before(left.start))
    after = passage.after(right.end)
    if gap.startswith(".") or _LIST_GOES_ON.match(after) or after.startswith("'"):
        return False
    return gap == " " or "(" in gap or bool(_CLOSES.match(after)) or _opens_clause(passage, left)


def is_same_time(passage: Passage, left: DateMention, right: DateMention) -> bool:
    gap, after = passage.between(left.end, right.start), passage.after(right.end)
    if left.kind == right.kind == "weekday" or after.startswith("'") or _LIST_GOES_ON.match(after):
        return False
    if _COPULA.fullmatch(gap):
        is_asserted = _opens_clause(passage, left) and _is_asserted(passage, left.start, right.end)
        # "Tomorrow it's Friday's turn", "last week was March madness", "today was Monday all over again".
        is_figure = re.match(r" (?:all over|kind of|vibes?|energy)", after) or (
            (right.kind == "period" or gap.startswith(("'s", "s")) or "it" in gap)
            and not _CLOSES.match(after)
        )
        return is_asserted and not is_figure and not (left.is_relative and _is_named_from_today(left, right))
    apposition = _APPOSITION.fullmatch(gap)
    if not apposition or gap.startswith(".") or passage.is_quoted(left.start):
        return False
    if apposition["namely"]:
        is_reason = apposition["namely"].startswith(("so", "it")) and not _CLOSES.match(after)
        return (
            not is_reason
            and not _is_named_from_today(left, right)
            and _is_asserted(passage, left.end, right.end)
        )
    before = passage.before(left.start)
    if gap == " " and re.search(rf"\bit(?:'?s| is| was| will be|'ll be) {_ADVERBS}(?:an? )?$", before):
        return right.kind == "day" and _is_asserted(passage, left.start, right.end)
    return _is_apposition(passage, left, right, apposition)


def claims(
    passage: Passage, mentions: Sequence[DateMention], said_on: date, previous: str
) -> Iterator[tuple[DateMention, Span]]:
    for mention in mentions:
        names_calendar = mention.kind in ("weekday", "date") or (
            mention.kind == "period" and not mention.is_relative
        )
        true_on = _claimed_days(passage, mention, said_on, previous) if names_calendar else None
        if true_on and _is_asserted(passage, mention.start, mention.end, may_ask=True):
            yield mention, true_on
    for match in _FIXED_CLAIM.finditer(passage.folded):
        if not _is_asserted(passage, *match.span()):
            continue
        if match["friday"] and re.search(
            r"\b(?:at|to|the|a|our|of|say|says|saying) $", passage.before(match.start())
        ):
            continue
        mention = bare_weekday(4 if match["friday"] else 2 if match["wednesday"] else 5, said_on, 1)
        # The weekend runs from Friday evening: Saturday is then at most a day away.
        true_on = day_span(said_on).widened(1, 1) if match["weekend"] else day_span(said_on)
        yield mention.placed(passage, *match.span()), true_on


def is_excused(passage: Passage, mention: DateMention) -> bool:
    lead = passage.lead(mention.start)
    return bool(
        passage.is_quoted(mention.start)
        or _CORRECTED.search(lead + passage.after(mention.start, 160))
        or re.search(r"\b(?:not|no|thought (?:it|today) was|if (?:it|today) were) (?:on )?$", lead)
    )


def is_long_ago(passage: Passage, mention: DateMention) -> bool:
    return bool(_LONG_AGO.search(passage.between(*passage.sentence(mention.start, mention.end))))


def _is_apposition(passage: Passage, left: DateMention, right: DateMention, gap: re.Match[str]) -> bool:
    before, after = passage.before(left.start), passage.after(right.end)
    if _is_named_from_today(left, right) or (left.kind == right.kind and left.kind != "period"):
        return False
    if left.kind == right.kind and left.is_relative == right.is_relative:
        return False
    if gap["mark"] and "(" in gap["mark"]:
        return after.startswith((")", ","))
    if _CHANGED.search(before) and not (right.kind == "date" and left.kind == "day"):
        return False
    if not gap["mark"]:
        # "I booked Friday yesterday" has two times; "on Friday two days ago" has one.
        if gap["word"]:
            return left.is_relative and left.kind != "weekday"
        return left.kind == "day" or (right.kind == "day" and (before.endswith("on ") or not before.strip()))
    if gap["mark"] in (":", "-") and "period" in (left.kind, right.kind):
        return False
    return bool(_CLOSES.match(after)) or (bool(gap["word"]) and _opens_clause(passage, left))


def _is_named_from_today(left: DateMention, right: DateMention) -> bool:
    """Two such days side by side are a list or a figure of speech: "today, tomorrow", "tomorrow is today"."""
    both_days = left.kind == right.kind == "day"
    return both_days and (left.weekday is None) == (right.weekday is None)


def _opens_clause(passage: Passage, mention: DateMention) -> bool:
    lead = passage.lead(mention.start)
    return bool(_CLAUSE_OPENS.search(lead.removesuffix("on ")[-40:]))


def _is_asserted(passage: Passage, start: int, end: int, may_ask: bool = False) -> bool:
    lead, rest = passage.lead(start), passage.rest(end)
    if passage.is_quoted(start) or _ELSEWHERE.match(rest) or _UNREAL.search(_FRESH_START.sub("", lead)):
        return False
    if re.search(r"\b(?:in|over) [a-z]+,? it(?:'s| is) (?:already )?$", lead):
        return False
    if not rest.endswith("?") or _RHETORICAL.search(lead):
        return True
    is_tag = re.fullmatch(r"(?: today| already)?(?:,? (?:right|isn't it|wasn't it|no|yeah|correct))?\?", rest)
    return not _ASKS.search(lead) and (not is_tag or (may_ask and bool(re.search(r"\b(?:how|you)\b", lead))))


def _claimed_days(passage: Passage, mention: DateMention, said_on: date, previous: str) -> Span | None:
    lead, after = passage.lead(mention.start)[-80:], passage.after(mention.end)
    today = day_span(said_on)
    if it_is := _IT_IS.search(lead):
        return today if _is_about_now(passage, mention, it_is, previous) else None
    if _WE_ARE_IN.search(lead):
        return today if _CLOSES.match(after) else None
    if mention.kind == "period":
        # "Happy 2026" is said on both sides of the new year.
        return (
            today.widened(0, 14)
            if lead.endswith("happy ") and _GREETS.search(lead) and _CLOSES.match(after)
            else None
        )
    if re.match(r" (?:eve|in advance|for\b|tomorrow|off\b|next|this|last)", after):
        return None
    if _YOUR.search(lead) and _IS_GOING.match(after):
        return today
    if _HOW_IS_YOUR.search(lead):
        return today if _CLOSES.match(after) else None
    if after.startswith("'"):
        return None
    if _GREETS.search(lead):
        return today
    if (
        (farewell := _FAREWELL.search(lead))
        and _CLOSES.match(after)
        and _CLAUSE_OPENS.search(lead[: farewell.start()].removesuffix("hope you "))
    ):
        # One may wish someone a good Sunday on the Friday.
        ahead = 0 if farewell["rest"] or farewell["also"] else 2 if mention.weekday in (5, 6) else 1
        return today.widened(0, ahead)
    return None


def _is_about_now(passage: Passage, mention: DateMention, it_is: re.Match[str], previous: str) -> bool:
    """Whether the "it" of "it's Friday" is the day itself, and not some appointment."""
    after, lead = passage.after(mention.end), it_is.string[: it_is.start()]
    is_marked = re.search("only|already|finally|still|officially|somehow|currently|barely", it_is["adverbs"])
    if _MEANS_NOW.search(lead) or is_marked or _SAYS_NOW.match(after):
        return bool(_CLOSES.match(after) or re.match(r" (?:i|we|you|let's|the|my)\b", after))
    if not _CLOSES.match(after) or re.match(r",? (?:at|when|then|from|not|the \d)\b", after):
        return False
    context = passage.before(mention.start, 160)
    if len(context) < 60 and "?" in previous[-200:]:
        context = f"{fold(previous[-160:])} {context}"
    if _SCHEDULED.search(context) or re.search(r"\? it(?:'?s| is) (?:an? )?$", context):
        return False
    # A month or a date is more often the answer to something, unless the speaker goes on from it.
    return (
        mention.weekday is not None
        or bool(re.match(r",? (?:and|so|but|which)\b|,", after))
        or not lead.strip()
    )
