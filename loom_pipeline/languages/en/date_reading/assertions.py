"""When English words assert a date, and when they only wish, ask about or quote one."""

import re

from loom_pipeline.languages.date_mention import DateMention
from loom_pipeline.languages.en.date_reading.vocabulary import FULL_WEEKDAY
from loom_pipeline.languages.folded_text import FoldedText

ADVERBS = (
    r"(?:(?:only|already|finally|just|still|now|officially|actually|also|really|definitely|indeed|literally|"
    r"apparently|somehow|currently|obviously|barely|technically|of course|in fact) ){0,2}"
)
ADJECTIVES = (
    r"(?:(?:such|very|really|fine|lovely|beautiful|gorgeous|great|good|nice|wonderful|fantastic|happy|quiet|"
    r"lazy|slow|busy|long|rainy|sunny|grey|gray|cold|chilly|snowy|wet|hot|warm|gloomy|dreary|bright|crisp|"
    r"relaxing|restful|productive|peaceful|typical|regular|normal|ordinary|rough|hectic|awesome|amazing|"
    r"perfect|glorious|miserable|windy|foggy|cozy|cosy|sleepy|fun|crazy|calm|blessed|splendid),? ){0,3}"
)
# What may come before the subject of a clause.
CLAUSE_OPENS = re.compile(
    r"(?:^|[^\w ']|\b(?:and|but|so|because|cause|cuz|since|as|that|though|although|well|yes|yeah|yep|ok|"
    r"okay|oh|ugh|wow|hey|hi|lol|haha|omg|btw|anyway|also|plus|now|then|wait|god|goodness|glad|believe|"
    r"know|realised|realized|realise|realize|noticed|remember|remembered|forgot|forget|think|guess|see|"
    r"mean|means|given|considering|honestly|actually|apparently|luckily|thankfully|least|reminder|fyi|"
    r"says|happy|sure|with|man|way)) ?$"
)
CLOSES = re.compile(
    r" ?(?:$|[^\w ']|(?:and|but|so|which|when|because|at|already|again|now|then|too|though|here|right|"
    r"after all|lol|haha|btw|finally|today|tonight|isn't it|you know|everyone|everybody|folks|guys|y'all|"
    r"to you)\b)"
)
_UNREAL = re.compile(
    r"\b(?:wish(?:ed|ing)?(?! (?:you|everyone))|if|unless|whether|thought|thinking|thinks|pretend\w*|"
    r"imagin\w+|suppose|assum\w+|dream\w*|swear|swor[ne]|convinced|(?:feels?|felt|feeling|seems?|seemed|"
    r"looks?|act\w*|it's) (?:\w+ )?like|as though|said|says|told|wrote|written|texted|insist\w+|claim\w+|"
    r"sings?|sang|song|lyrics?|goes|(?:let's|to|you|i'd|people|they|we) say|when(?:ever)?|once|until|till|"
    r"by the time|every time|hope(?= (?:it|to))|in (?:the|my|this|that) (?:book|novel|story|game|film|"
    r"movie|show|scene|head|mind)|not)\b"
)
_FRESH_START = re.compile(r".*(?:\bbut\b|\bturns out\b|\breali[sz]ed\b|\bremembered\b|, (?:and|so)\b| -+ )")
_ELSEWHERE = re.compile(
    r"^,? (?:already )?(?:(?:over )?there\b|somewhere|for (?:me|you|them|him|her|us)\b|where|your time|"
    r"their time|in (?!the (?:morning|afternoon|evening|office)|\d|fact)|to me\b|eve\b|junior|jr)"
)
_ASKS = re.compile(r"(?:^|, )(?:(?:so|and|wait|but|oh) )?(?:is|isn't|was|wasn't|are you sure|do you think)\b")
_RHETORICAL = re.compile(r"\b(?:believe|how is it|how come|since|did you (?:know|realise|realize))\b")
_CORRECTED = re.compile(
    r"\b(?:typo|misprint\w*|mistak\w+|by accident|accidentally|wrongly|no such|(?:n't|not|never) (?:even )?"
    r"(?:exist|a (?:real )?(?:date|day|thing))|there(?:'s| is| was) no|isn't (?:even )?(?:real|possible)|"
    r"impossible|invalid|only has|has only|joke[ds]?|joking|can't be right|fictional|made-up|"
    r"wrong (?:date|day)|(?:but|except) (?:that|it|the \w+)(?:'s| is| was) (?:actually |"
    rf"really )?an? {FULL_WEEKDAY})"
)
_LONG_AGO = re.compile(
    r"\b(?:born|that year|back then|years (?:ago|back|later|earlier)|when (?:i|we|he|she) (?:was|were)|"
    r"as a (?:kid|child|teen\w*)|the year (?:i|we|he|she)|in the (?:'?\d0s|novel|book|story))\b"
)


def is_excused(passage: FoldedText, mention: DateMention) -> bool:
    lead = passage.lead(mention.start)
    return bool(
        passage.is_quoted(mention.start)
        or _CORRECTED.search(lead + passage.after(mention.start, 160))
        or re.search(r"\b(?:not|no|thought (?:it|today) was|if (?:it|today) were) (?:on )?$", lead)
    )


def is_long_ago(passage: FoldedText, mention: DateMention) -> bool:
    return bool(_LONG_AGO.search(passage.between(*passage.sentence(mention.start, mention.end))))


def is_asserted(passage: FoldedText, start: int, end: int, may_ask: bool = False) -> bool:
    lead, rest = passage.lead(start), passage.rest(end)
    if passage.is_quoted(start) or _ELSEWHERE.match(rest) or _UNREAL.search(_FRESH_START.sub("", lead)):
        return False
    if re.search(r"\b(?:in|over) (?!(?:and|but|so|now) )[a-z]+,? it(?:'s| is) (?:already )?$", lead):
        return False
    if not rest.endswith("?") or _RHETORICAL.search(lead):
        return True
    is_tag = re.fullmatch(r"(?: today| already)?(?:,? (?:right|isn't it|wasn't it|no|yeah|correct))?\?", rest)
    return not _ASKS.search(lead) and (not is_tag or (may_ask and bool(re.search(r"\b(?:how|you)\b", lead))))
