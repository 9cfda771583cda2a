"""English cues for the audit."""

import re

from loom_pipeline.languages.audit_cues import AuditCues
from loom_pipeline.languages.calendar_names import MONTHS, WEEKDAYS
from loom_pipeline.languages.en.number_words import NUMBER_WORDS

_WEEKDAY, _MONTH = "|".join(WEEKDAYS), "|".join(month[:3] for month in MONTHS)
_WORD_FAMILIES = """
    France French, Spain Spanish, Netherlands Holland Dutch, Wales Welsh, Denmark Danish, Poland Polish,
    Ireland Irish, Finland Finnish, Switzerland Swiss, Philippines Filipino, Britain British UK,
    Norway Norwegian, Scotland Scottish, Thailand Thai, Peru Peruvian, America American USA,
    anger angry, pride proud, heat hot, length long, depth deep, width wide, wisdom wise,
    death dead die, gratitude grateful thankful, tooth teeth dental
"""


def _words(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


RULES = AuditCues(
    first_person=_words("i|my|me|mine|we|our"),
    second_person=_words("(?<!thank )(?<!mind )you(?! (?:ask|know|see|were wondering))|your|yours"),
    advice=_words(
        r"recommend\w*|suggest\w*|advi[cs]e\w*|tip|pick|vote|try|would|should|could|think|say|i['’]d"
    ),
    gives_advice=_words(r"recommend\w*|suggest\w*|advi[cs]e\w*|tips?"),
    assistant=_words("(?:ai )?assistant|chatbot|bot|ai|agent"),
    user=_words("the user"),
    joins_names=re.compile(r"(?:['’]s)?,? (?:and|or|&) (?:the )?"),
    before_source=re.compile(
        r"\b(?:according to|by|did|(?:get|got|receive|hear|learn)\w* from) (?:the )?$", re.IGNORECASE
    ),
    after_source=re.compile(r" (?:sa(?:id|ys?)|told|tells?|mention|recommend|suggest|advise|gave|gives?)"),
    before_listener=re.compile(r"\b(?:was|is|to|for) (?:the )?$"),
    asks_when=re.compile(
        r"^\W*when\b(?![^,]*, (?:what|who|where|how|which))|, when\b|\bwhen\W*$"
        r"|\b(?:what|which)(?: was the| is the)? (?:date|day|week|month|year)\b",
        re.IGNORECASE,
    ),
    asks_place=_words(r"(?:what|which) (?:\w+ )?(?:countr(?:y|ies)|states?|cit(?:y|ies)|continents?)"),
    asks_region=_words(r"(?:what|which) (?:\w+ )?(?:country|state|continent)"),
    asks_amount=_words("how (?:much|many|old)|costs?|price|fee|salary"),
    naming=_words("named?|call(?:s|ed)?"),
    asks_count=_words("how (?:many|long|often|old)|number of"),
    asks_interval=_words(
        r"after how (?:many (?:days|weeks|months|years)|long)"
        r"|how (?:many (?:days|weeks|months|years)|long|much time)\b.*\b(?:between|after|before|apart|from"
        r"|pass(?:ed)?|elapsed?|separated?|until|take)"
    ),
    asked_unit=_words("how many (?P<unit>day|week|month|year)s"),
    asks_earlier=_words(
        r"(?:came|happened|took place|which was|which did .{1,60} do) (?:first|earlier|sooner)"
    ),
    asks_yes_or_no=re.compile(r"\W*(?:is|are|was|were|do|does|did|has|have|had|would|will|can)\b", re.I),
    asks_what_was_said=_words(r"sa(?:y|id)|tell|told|mention\w*|shar\w+|show\w*|discuss\w*|talk\w*|plan\w*"),
    framing="""
        kind type sort much many long often name called say said tell told mention according current currently
        recently give get got make made take took use pay paid put go went know exactly one thing amount cost
        like best favorite favourite prefer
    """,
    date_is_bound=re.compile(
        r"\b(?:as of|as at|by|before|after|since|until|till|prior to|between|from|up to|around|towards?)"
        r"(?: the)?(?: \w+ of)?(?: on| in)? $",
        re.IGNORECASE,
    ),
    abstains=_words(
        r"not (?:mentioned|stated|specified|said|known|answerable)|no information|unknown|unanswerable|n/a"
    ),
    title=re.compile(r"[\"“]([^\"“”]{3,80})[\"”]"),
    name=re.compile(r"\b[A-Z][A-Za-z]{2,}(?: [A-Z][A-Za-z]+)*\b"),
    word_families=tuple(_WORD_FAMILIES.split(",")),
    number_words=NUMBER_WORDS,
    scale_words={"k": 1_000, "grand": 1_000, "thousand": 1_000, "m": 1_000_000, "million": 1_000_000},
    duration=re.compile(
        rf"\b(?P<count>\d{{1,6}}|{'|'.join(NUMBER_WORDS)})[ -]"
        r"(?P<unit>day|weekend|week|wk|month|year|yr)s?\b",
        re.IGNORECASE,
    ),
    unit_days={"day": 1, "week": 7, "wk": 7, "weekend": 7, "month": 30.44, "year": 365.25, "yr": 365.25},
    approximate=_words(
        r"about|around|approx\w*|nearly|almost|roughly|few|some\w*|between|since|before|after|prior|ago|or"
    ),
    vague_time=_words(
        r"ago|recently|lately|earlier|other day|a while|(?:last|next|past|this) (?:\w+ )?"
        r"(?:week|weekend|month|year|spring|summer|autumn|fall|winter)s?"
        r"|for (?:\w+ ){1,3}(?:day|week|month|year)s?|(?:day|week|month|year)s? (?:later|back|now)"
    ),
    season=_words(
        r"(?:spring|summer|autumn|winter)(?:time)?|(?:the|this|last|next|in|by|until) fall"
        r"|fall (?:break|term)"
        r"|semester|holidays|christmas|easter|thanksgiving|halloween|new year['’]?s?|ramadan|eid|diwali"
    ),
    looks_like_time=re.compile(
        # In the middle of a sentence, only a name has these with a capital.
        r"(?<=\w )(?:Today|Tomorrow|Tonight|Yesterday)\b"
        rf"|(?<=[a-z] )(?!Happy|Next|Last|This|On)[A-Z][a-z]+ (?:{_WEEKDAY})\b"
        rf"|(?<=[a-z] )(?:{_WEEKDAY})(?: (?!{_MONTH})[A-Z][a-z]+)+"
        r"|\b(?:novel|book|film|movie|song|album|series|called|titled),? \d[\d/.-]{2,9}\d\b"
    ),
)
