"""How English answers give a value, set it aside, or give none."""

import re

from loom_pipeline.languages.answer_cues import AnswerCues, cue
from loom_pipeline.languages.en.lexicon import IRREGULAR_VERBS

_NOT = r"(?:\b(?:not|never|no|cannot|neither|nor|nothing|none|nobody|nowhere|without|unable)\b|n't\b)"
_SUBJECT = r"(?:i|we|you|he|she|they|it|that|there|this|the|her|his|their|your|now|then|later)\b"
_SMALL = r"(?:\s+(?:an?|the|her|his|their|your|my|at|in|on|of|old|earlier|previous|about))*\W*\Z"
_TELL = (
    r"(?:mention|sa(?:y|id)|stat(?:e|ed|es)\b|specif|t(?:ell|old)|nam(?:e|ed)\b|discuss|indicat|record"
    r"|disclos"
    r"|confirm|reveal|shar(?:e|ed)\b|establish|address|refer|talk|c[oa]mes? up|br(?:ing|ought)s? up"
    r"|note[ds]?\b)"
)
_KNOW = (
    r"(?:know|sure|certain|clear|determin|find|found|see\b|recall|remember|answer|availab|provid"
    r"|giv(?:e|en)\b"
    r"|includ|contain|appear|cover|stored|saved|retain|access|help with|identif|infer|show|on file)"
)
_KNOWLEDGE = (
    r"(?:information|info|record|mention|evidence|details?|data|memory|memories|indication|idea|way to)"
)
# The rest of a value's own phrase, then perhaps a comment on it.
_THEN = r"[^,;.()—]{0,25}?(?:\W+(?:which|that|but (?:that|this|it|she|he|they|you))\b)?\W*"
_PAST_FORMS = "|".join(forms[0] for verb, forms in IRREGULAR_VERBS.items() if forms[0] != verb)
_ENDED = (
    r"(?:stopped|ended|lapsed|quit|g[ai]ven? (?:\w+ )?up|cancel+ed|sold|left|came off|got rid|out of date"
    r"|outdated|moved (?:out|away)|resigned|retired|stepped down|expired"
    r"|ran out|closed|finished|is over|gone|alone)"
)
_NOT_CURRENT = r"(?:now |long |already )?(?:outdated|out[ -]of[ -]date|obsolete|stale|superseded|old news)\b"
_NO_ADJECTIVE = "".join(
    rf"(?<!\b{word} )" for word in ("is", "are", "the", "a", "an", "her", "his", "their", "your")
)
_TITLE = r"(?:Dr|Mr|Mrs|Ms|Miss|Prof|Professor|Doctor|Sir)"


def _period(unit: str, adjective: str) -> re.Pattern[str]:
    return cue(rf"(?:\b(?:an?|per|each|every)[ -]|/ ?)(?:{unit})\b|\b(?:{adjective})\b|\b(?:{unit})[ -]rate")


CUES = AnswerCues(
    clause_break=cue(
        r"[,:](?!\d)|[;()—\n]|\s[-–]+\s|\b(?=(?:but|because|although|though|whereas|which|however|while"
        r"|only that)\b)"
        rf"|\b(?=(?:and|so|since|when|after|before|as|until) {_SUBJECT})"
    ),
    joins=cue(r"\A\W*(?:(?:and|or|nor|plus|as well as|and also)\W+)?(?:(?:an?|the)\s+)?\Z"),
    choice=cue(r"\A[^.;]{0,20}?(?:\bor\b|/)(?:\W+(?:maybe|perhaps|possibly|else|an?|the|on|in))*\W*\Z"),
    or_before=cue(r"\b(?:or|between \S+(?: \w+)? and)(?: (?:maybe|perhaps|possibly|an?|the|on|in))*\W*\Z"),
    or_after=cue(r"\W*or\b(?! so\b| thereabouts)"),
    follows=cue(r"\A[^.;]{0,20}?\b(?:after(?! that| which)|following)(?: \w+ing)?(?: \w+)?\W*\Z"),
    list_break=cue(r"[,;/&\n→]|->|\b(?:and|or|plus|then|as well as)\b"),
    list_end=cue(r"\A[^-•\n\0]+\n(?=[-•])|[.!?](?:\s|\Z)|:\s|\n\n|\b(?:but|because|although|though|so)\b"),
    aside=cue(r"\([^()]*\)|(?<=\0)(?::| [-–—]) [^\n\0]*"),
    denied=cue(
        r"\b(?:not(?! only)|never|no longer|nobody|no one|instead of|rather than|mistaken\w*|wrongly"
        r"|incorrectly|erroneous\w*)\b|n't\b|\w no \Z"
    ),
    inability=cue(r"\b(?:can't|cannot|mustn't|doesn't|don't|won't) (?:eat|have|take|stand|tolerate|touch)\b"),
    bound=cue(
        r"(?:\b(?:(?:more|less|fewer) than|under|at least|at most|almost|nearly)"
        r"|\d (?:years?|hours?|feet|foot|stone)(?: and)?)\W*\Z"
    ),
    replaced=cue(
        r"\b(?:(?:up|down|changed?|mov\w+|switch\w*|went|gone|rose|risen|fell|\w+creased|raised|reduced|over"
        r"|corrected|updated|rescheduled|postponed|pushed|back|away|it"
        r"|\w+ed)(?<!order\w\w)(?<!graduated) from"
        rf"|replac(?:ed|ing|es)|supersed\w+|succeed\w+|left|leaving|dropped|quit|sold){_SMALL}"
        r"|\b(?:previous(?:ly)?|former(?:ly)?|original(?:ly)?(?!\w* from)|initial(?:ly)?|earlier|at first"
        r"|before (?:that|then)"
        r"|prior|first (?:said|thought|planned|set|booked|scheduled|gave|told|mentioned))\b"
    ),
    over=cue(
        r"\b(?:used to|had been|had had|once(?! a)|last[ -](?:known|mentioned|stated|recorded)|old|stopped"
        r"|g[ai]ven? up|came off|at one point|at the time)\b"
    ),
    past_tense=cue(rf"{_NO_ADJECTIVE}(?<!'s )(?<!'re )\b(?:was|were|had|cost|\w\w+ed|{_PAST_FORMS})\b"),
    present=cue(r"\b(?:is|are|has|have|also|still)\b|'s\b"),
    # "Commutes to" is no change, so a verb in the present tense does not count.
    changed=cue(rf"(?:(?<!\w\w\ws )\bto|\bby|\bbecame|\bbecoming){_SMALL}"),
    later=cue(
        r"\b(?:then|later|since|subsequently|afterwards?|eventually|finally|still|so (?:s?he|they|you))\b"
        r"|→|->"
    ),
    now=cue(r"\b(?:now|current(?:ly)?|latest|most recent(?:ly)?|these days|at present|today|new|actually)\b"),
    total=cue(
        r"(?:\b(?:total\w*|sum|altogether|in all|(?:adds?|comes?|came) (?:up )?to|making)\b\D*|=\W*)\Z"
    ),
    source=cue(
        r"\b(?:(?:as of|dated)|(?:said|mentioned|told|reported|wrote|noted|stated|shared|announced|confirmed)"
        r"(?: (?:it|this|that|so|me|you|the assistant|\W\w[\w ]*\W))?(?: (?:on|in))"
        r"|(?:conversation|chat|session|message|note|entry|excerpt|memory|update)s?(?: \d+)?(?: (?:on"
        r"|of|from|in))?)"
        r"(?: the)?\W*\Z"
    ),
    relative=cue(r"\b(?:before|after|prior to|following|preceding|until|between|by)(?: the)?\W*\Z"),
    day_before=cue(r"(?:\bthe|\ba|\bone|\A) ?(?:day|night|evening) (?:before|prior to)(?: the)?\W*\Z"),
    denied_after=cue(
        _THEN + r"(?:(?:was|is|were|turned out to be) (?:\w+ )?(?:a mistake|an error|a slip|a mix-up|wrong"
        r"|incorrect|mistaken|corrected)|by mistake|in error|(?:later )?corrected (?:it|that|this|\w+self))\b"
        r"|[^.;]{0,20}\bbut\b[^.;]*\binstead\b(?! of)"
    ),
    replaced_after=cue(
        r"[^,;.()—]{0,20}?\b(?:previously|formerly|originally|initially|earlier|at first"
        r"|before(?=\W*(?:that|\Z|[.,;)])))\b"
        rf"|{_THEN}(?:was|has been|were) (?:the (?:old|previous|earlier|former|original)|(?:her|his"
        r"|their|your) "
        r"(?:old|previous|earlier|former)|(?:\w+ )?(?:replaced|superseded))\b"
    ),
    over_after=cue(
        r"[^,;.()—]{0,25}?\W*\b(?:until|any ?more|back then|in the past|at the time|at (?:her|his|their|your"
        r"|the) (?:old|previous|former))\b"
        rf"|{_THEN}(?:(?:has|have|had|was|is|since|later|then|'s) )*(?:no longer|stopped|ended|lapsed"
        r"|dropped|moved out|gone|had to go|ran out|expired"
        r"|g[ai]ven? (?:it|that) up|quit|tied to|depend\w+ (?:on|upon)|linked to|(?:only )?applied)\b"
        rf"|(?: \w+|\W+which)? (?:is|are|was|were)(?: {_NOT_CURRENT}|(?: not|n't) (?:current|up to date)\b)"
        rf"| ?\({_NOT_CURRENT}\)"
    ),
    past_after=cue(r" (?:was|were|used to)\b"),
    half_day=cue(r"(?<=\d) ?([ap])\.?m\b"),
    now_after=cue(
        r"[^,;.()—]{0,20}?\b(?:now|currently|these days|at present|at the moment)\b"
        r"| (?:left|remaining)\W*(?:after|\Z)"
    ),
    total_after=cue(
        r"[^\d,;.()—\n]{0,20}?\b(?:in total|total\b(?!\W*(?:\w+ )?\W?\d)|altogether|in all|overall)"
    ),
    source_after=cue(
        r"\W*(?:conversation|chat|session|message|(?:she|he|they|you) (?:said|mentioned|wrote|told))\b"
    ),
    no_information=cue(
        rf"{_NOT}(?: [\w'-]+){{0,4}}? (?:{_TELL}|{_KNOW}|{_KNOWLEDGE}\b)"
        r"|\b(?:un(?:known|clear|specified|stated|certain|answerable|available|sure|confirmed|determined)|n/a"
        r"|insufficient|forg[eo]t\w*|delet\w+|removed?|eras\w+|wiped|purged|withdrawn from|silent on)\b"
        r"|\b(?:don't|do not"
        r"|no longer) have (?:that|this|it|any)"
        rf"|{_NOT} (?:\w+ )?(?:in|from|part of) (?:the|our|my|your|these|any)\b"
    ),
    not_in_so_many_words=cue(
        r"\b(?:explicit|direct|outright|exact|specific|precise|in so many|restat|again)"
    ),
    negation=cue(rf"{_NOT}|\b(?:other way a?round|rather than)"),
    correction=cue(r"\b(?:actually|in fact|it was \w+(?: \w+)? (?:who|that)|the one who|confus\w+)\b"),
    rejection=cue(
        r"\b(?:premise|mix(?:ing|ed)?[ -]up|confusing|that(?:'s| is) (?:incorrect|wrong|mistaken))\b"
    ),
    guess=cue(
        r"\b(?:probabl[ey]|likely|presumabl[ey]|perhaps|maybe|possibly|guess\w*|assum(?:e|ing|ption)"
        r"|I (?:think|believe"
        r"|suspect)|I(?:'d| would) (?:say|go|bet)"
        r"|(?:must|might|may|could|would|should) (?:still |well )?(?:be"
        r"|have been)|seems?"
        r"|suggests|(?<=s )suggest|implie[sd]|still|usually|typically)\b"
    ),
    reporting=cue(rf"\b(?:{_TELL}|know|describ|ask|question|assumes|found|only)"),
    other_party=cue(r"\b(?:(?:her|him|your|them)sel(?:f|ves)|own|I|me|you|user|assistant|AI)\b"),
    ended=cue(rf"\b{_ENDED}\b"),
    not_ended=cue(rf"(?:n't|\b(?:not|never))(?: been| yet| since)? (?:{_ENDED}|changed)\b"),
    new_value=cue(r"\W*(?:(?:and|but) )?(?:she|he|it|they|you)(?:'s|'re| is| are) now (?!(?:in|at|with)\b)"),
    cancelled=cue(
        r"(?<!\bbe )(?<!\bif )(?<!\bfree )(?<!\bunless )"
        r"\b(?:cancel+(?:ed|ation(?! (?:fee|polic)))|called (?:it )?off|is off|it's off|scrapped"
        r"|pulled out|dropped out|withdrew)\b"
        r"|\b(?:had to|seems to|appears to|is to|would) be cancel+ed"
        r"|(?:\bnot|n't|no longer) (?:be )?(?:going ahead|happening|happen|go ahead|tak(?:e|ing) place"
        r"|scheduled|planned|on\W*\Z)"
    ),
    changed_since=cue(r"\b(?:chang|differ|outdated|out of date|mov|new|lapsed|void)"),
    offer=cue(
        r"\b(?:if you|let me know|would you|could you|can you|do you|feel free|you (?:could|can|may"
        r"|might)|happy to|want me to|shall I)\b"
    ),
    remark=cue(
        r"\b(?:she|he|they|you|I|it|which|that|who|all|both|each|with|for|since|from|in|at|as|after"
        r"|before|when|back"
        r"|again|now|is|are|was|were|has|have|not)\b|\A\W*(?:\w+ed|\w+ly)\b"
    ),
    reason=cue(r"\W*(?:because|since|due to|so that)\b"),
    contrast=cue(r"\W*(?:but|while|whereas)\b(?!.*\b(?:also|too|as well|later|then|now)\b)"),
    comes_first=cue(r"\b(?:first|earlier|before)\b"),
    bare_answer=cue(
        r"\W*(?:(?:but|however|though|so|and)\W+)?(?:(?:it|that|the answer)(?: is|'s| was)\b"
        r"|(?=but \w+\W*\Z))"
    ),
    naming=cue(
        r"(?:\b(?:is|are|called|named)|(?:\b(?:her|his|their|your|the)(?: \w+)?|'s) \w+)"
        r"(?: an?| the)? [\w'-]+\W*\Z"
    ),
    dateline=cue(r"\W*(?:(?:but|and|though)\W+)?(?:on|in|as of|since|from|after|by|back in)\b"),
    yes=cue(r"\A\W*(?:(?:most )?(?:likely|probably) )?(?:yes|yeah|yep|true|correct)\b"),
    no=cue(
        r"\A\W*(?:(?:most )?(?:likely|probably) )?(?:no(?=\s*(?:[^\w\s]|\Z))|nope|not\W*\Z|false|unlikely)"
    ),
    conclusion=cue(
        r"(?:^|[.!?] )(?:final |short |the )?(?:answer|conclusion|bottom line):|\n(?:final )?answer:"
    ),
    undecided=cue(
        r"\b(?:conflict\w*|contradict\w*|inconsisten\w+|either|(?:unclear|not sure|not clear|can't tell"
        r"|cannot tell) (?:which|whether))\b"
    ),
    newest_first=cue(
        r"\b(?:before (?:that|then)|prior to|preceded|(?:newest|latest|most recent) (?:first|to))\b"
    ),
    later_first=cue(r"\w.*\b(?:after(?! that| which)|later than|followed(?! by))\b.*\w"),
    asks_in_past=cue(r"\b(?:did|was|were|had)\b"),
    asks_what_is_avoided=cue(r"\b(?:allerg|intoleran|avoid|dislike|hate|not\b)|n't\b"),
    interrogative=cue(r"\b(?:where|when|why|who|how much)\b"),
    order_words="came happened first earlier",
    persons=(cue(r"\b(?:I|me|my|myself)\b"), cue(r"\byou(?:r|rself)?\b")),
    name=re.compile(rf"\b(?!{_TITLE}\b|I\b)[A-ZÀ-Þ][\w'-]*"),
    padding=cue(
        rf"\b(?:{_TITLE}|answers?|conversations?|chats?|history|context|excerpts?|memor(?:y|ies)"
        r"|records?|notes?|logs?"
        r"|based|according|going|provided|given|available|information|sorry|unfortunately|however"
        r"|though|although"
        r"|well|ok|okay|sure|yes|hmm|currently|current|present|right|days|still|actually|called|named"
        r"|known|following"
        r"|probably|likely|maybe|perhaps|possibly|presumably|think|believe|guess|say|seems?|best|must"
        r"|might|may"
        r"|one|around|approximately|roughly|respectively|finally|recently|first|last|later|next|plus|total)\b"
    ),
    periods={
        "hour": _period("hour|hr|h", "hourly"),
        "day": _period("day|night", "daily|nightly"),
        "week": _period("week|wk", "weekly"),
        "fortnight": _period("fortnight", "fortnightly"),
        "month": _period("month|mo", "monthly|pcm"),
        "quarter": _period("quarter", "quarterly"),
        "year": _period("year|yr|annum", "yearly|annual(?:ly)?"),
    },
)
