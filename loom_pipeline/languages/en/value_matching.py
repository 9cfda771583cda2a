"""English values: where one ends, which are everyday words, and which clauses hedge them."""

import re

from loom_pipeline.languages.en.number_words import NUMBER_WORDS, TENS
from loom_pipeline.languages.en.sentences import RULES as SENTENCES
from loom_pipeline.languages.en.words import STOP_WORDS
from loom_pipeline.languages.value_matching import Reading, Surroundings, ValueMatching, spelling_key

_TENS = "|".join(TENS)
_SCALES = "hundred|thousand|million|billion|dozen"
_NUMBER = "|".join([*NUMBER_WORDS, _SCALES])
_EVERYDAY = """
    yes yeah none nothing never always often sometimes true false ok okay fine good bad great well better
    best worse high low medium large small big little long short new old hot cold warm cool early late easy
    hard light dark heavy left right north south east west top bottom front back open closed free full empty
    single double half first second third fourth fifth last next normal positive negative done ready quiet
    red orange yellow green blue purple pink brown black white grey gray gold silver navy
    monday tuesday wednesday thursday friday saturday sunday january february march april may june july
    august september october november december spring summer autumn fall winter morning afternoon evening
    night noon midnight weekend weekday daily weekly monthly yearly minute hour day week month year time twice
    every per o clock pm home work school office online phone email text call cash card car bus train bike
    foot walk walking run running swimming reading cooking music book film tea coffee water milk wine beer
    bread rice pasta soup fish chicken cheese egg apple lemon salt dog cat bird mum mom dad mother father
    sister brother friend family kitchen garden park shop gym bed room door wood glass paper gas electric
    hope joy grace mark bill pat sunny lucky happy nice love
"""
_COMMON = STOP_WORDS | frozenset(_EVERYDAY.split()) | frozenset(_NUMBER.split("|"))

_SUBJECT = r"(?:i|we|you|he|she|they|it|that|there|this)\b"
_CLAUSE_BREAK = re.compile(
    r"[,:](?!\d)|[;()—]|\s[-–]+\s|\b(?=(?:but|because|although|though|whereas|which|until)\b)"
    rf"|\b(?=(?:and|so|since|when|while|after|before|now that) (?:now "
    rf"|then )?(?:{_SUBJECT}|my\b|the\b|our\b))"
)
_OWN_CLAUSE = re.compile(
    rf"\b(?:{_SUBJECT}|(?:is|are|was|were|has|have|had|costs?|comes?|came|went|got|says?|said|but|just|only"
    r"|called|named|instead)\b)|'s\b"
)
# Phrases that look like a hedge and leave the statement standing.
_HARMLESS = re.compile(
    r"\b(?:(?:still )?(?:can't|cannot|couldn't|can not|won't"
    r"|wouldn't|'ll never|will never|never|don't|didn't)"
    r" (?:quite |even )?(?:believe|get over|guess|forget|get enough of"
    r"|stop \w+ing|wait|resist|help|regret|mind"
    r"|be happier|go wrong with|beat|reali[sz]e)|not (?:only|just|bad|to mention|gonna lie|going to lie)"
    r"|no (?:wonder|doubt|joke|kidding|surprise|less than)|believe it or not|nothing (?:beats|but|like)"
    r"|(?:would you|can you) believe|did i (?:tell you|mention|say)|(?:did|do) you know|guess what"
    r"|if (?:you ask me|you can believe \w+|you must know|i'm honest|that helps|you're curious|i were you"
    r"|that matters)|as (?:i |we )?(?:expected|planned|hoped|feared)|without (?:warning|notice)"
    r"|in no time|oh no|(?:my|our|a) dream(?= (?!is|was|of|would)\w)"
    r"|(?:i'd|i would|i'll|i will|i should|i must|i have to|i wanted to|i want to) "
    r"(?:definitely |really |also |still |always )?"
    r"(?:recommend|suggest|say|admit|mention|add|tell you|rather|go (?:with|for)|start with|try|use|pick)"
    r"(?<!ll try)(?<!ll use)(?<!ll pick)(?<!ll add)(?<!ll go with)(?<!ll go for)(?<!ll start with)"
    r"(?<!to try)(?<!to use)(?<!to pick)(?<!to add)(?<!to go with)(?<!to go for)(?<!should try)"
    r"|you(?:'ll| will| could| should| might| may|'d)(?: want to| like| need)?"
    r"|(?:in|of|since|last|this|until|by|early|late|\d) may|may \d+"
    r"|(?:my|the|a|our|new) (?:\w+ )?plan(?! is| was))\b"
    r"|'ll never guess"
)
_PLAN = re.compile(
    r"\b(?:might|may|maybe|perhaps|possibly|probably|could|would|should|will|shall|gonna|about to|if|unless"
    r"|whether|suppose|supposed(?:ly)?|hop(?:e|es|ed|ing|efully)|wish(?:es|ed)?|plan(?:s|ned|ning)?"
    r"|intend(?:s|ed|ing)?|consider(?:s|ed|ing)?|tempted|think(?:s|ing)?|thought|guess|reckon|imagine"
    r"|wonder(?:s|ed|ing)?|want(?:s|ed)?|expect(?:s|ed|ing)?|aim(?:s|ing)? (?:to|for)|assum(?:e|ed|ing)"
    r"|going to (?!the\b|a\b|my\b|$)|due to (?:go|be|start|rise)|toying|debating|leaning|looking into"
    r"|dream(?:s|t|ed|ing)?|unsure|doubt|rumou?r|allegedly|likely|someday|one day|(?:almost|nearly) \w+ed"
    r"|threaten(?:s|ed|ing)?|pretend(?:s|ed|ing)?|let's say|apparently|i (?:hear|heard|read) (?:that|the|it)"
    r"|(?:was|were) (?:afraid|worried|meant to)|feared"
    r"|(?:a|some|every) chance (?:that|the|it|of|i|we|he|she|they)"
    r"|potentially|presumably|(?:seems?|appears?) to|undecided|yet to|fingers crossed|word is"
    r"|hint(?:s|ed|ing)|weighing up|talk(?:s|ed|ing)? (?:about|of) \w+ing|i believe (?:it|that|the)"
    r"|propos(?:e[sd]?|ing)(?= $)"
    r"|either|(?:almost|nearly) (?:took|bought|went|got|chose)|next (?:week|month|year))\b|'ll\b"
    r"|'d (?:like|love|be|have|get|take|need|pay|go|move|buy|want|try)\b|\bgoing to \w+ $"
)
_DENIAL = re.compile(
    r"n't\b|\b(?:not|never|no|nor|neither|cannot|without|dont|didnt|isnt|wasnt|instead of|rather than"
    r"|decided against|turned down|ruled out|refused?|denied|declined|rejected)\b"
)
# A bound is not the value. "I handed over" sets none.
_BOUND = re.compile(
    r"(?:\b(?:(?<!no )(?:less|more|fewer|higher|lower) than|nowhere near|far from|hardly|almost|nearly"
    r"|at (?:least|most)|anything but|(?:is|was|are|were|costs?|pay|paid|well|just|way|bit) "
    r"(?:over|under|above|below))|'s (?:over|under|above|below)|between \W?\d[\d.,]* and) $"
)
_LIE = re.compile(r"\bi (?:lied|was (?:wrong|lying|joking)) (?:when|about)\b")
_TAKEN_BACK = re.compile(
    r"^\W*(?:(?:and|but|actually|wait|no|sorry|oh|hang on)\W+)*(?:scratch that|forget that|ignore that"
    r"|(?:that's|that is) (?:wrong|not (?:right|true))|i (?:take that back|misspoke|got that wrong)"
    r"|(?:i|we) (?:said no|refused|turned (?:it|that|him|her|them) down))\b"
)
_ENDING = re.compile(
    r"\b(?:stop(?:ped)?|quit|g[ai]ven? up|c[oa]me off|done with|got rid of|dropped(?! to))\b"
)
_NO_LONGER = re.compile(r"\b(?:no longer|no more(?! than))\b")
_ANY_MORE = re.compile(r"\b(?:any ?more|any longer)\b")
_EARLIER = re.compile(
    r"(?<!'m )(?<!am )(?<!get )(?<!got )(?<!getting )\bused to\b|\b(?:formerly|back then)\b"
    r"|\b(?:up|down) from $"
)
_CHANGED_FROM = re.compile(
    r"\b(?:went|gone|rose|risen|fell|fallen|jumped|(?:in|de)creased|changed|switched|moved(?: away)?) from $"
)
_CONDITION = re.compile(r"^\W*(?:(?:and|but|so|only|even|what) )?(?:if|unless|assuming|suppose|provided)\b")
_DOUBT_ALONE = re.compile(
    r"^\W*(?:(?:and|but|or|so|though|well) )?(?:maybe|perhaps"
    r"|probably|possibly|hopefully|in theory|supposedly"
    r"|i (?:think|guess|hope|suppose|reckon|believe)|(?:just |only )?(?:kidding|joking)"
    r"|i forget|i can't remember|not really|or not|i wish|or so i \w+"
    r"|(?:i'm )?not (?:sure|certain)(?: yet)?|(?:it's|that's"
    r"|nothing is|nothing's) (?:not )?(?:decided|confirmed"
    r"|final|settled) yet|(?:i )?haven't decided(?: yet)?|we'll see)\W*$"
)
_DENIAL_AFTER = re.compile(
    r"^\W*(?:\w+ ){0,2}?(?:(?:is|was|are|were)(?:n't| not| never)(?! (?:bad|cheap|much|a lot|too|easy|exactly"
    r"|nothing|small|that|so|even))|(?:is|was) (?:wrong|a mistake|off the table)|fell through|never happened"
    r"|didn't (?:happen|work out))\b"
)
_PLAN_AFTER = re.compile(
    r"^\W*(?:\w+ ){0,2}?(?:might|may|could|would|is (?:an|one|just an) (?:option|idea)|is a possibility"
    r"|is the plan)\b|\b(?:if|unless|maybe|perhaps|someday|hopefully)\b|^\W*or \W?\d"
)
_QUESTION_OPENING = re.compile(
    r"^\W*(?:(?:and|but|so|or) )?(?:(?:is|are|was|were|do|does|did|can|could|should|would|will|have|has|am)"
    rf"(?:n't)? (?:{_SUBJECT}|the\b|my\b|your\b|$)|(?:what|how) about\b)"
)
_ASKING_CLAUSE = re.compile(
    r"\W*(?:(?:and|but|so|or) )?(?:is|are|was|were|do|does"
    r"|did|can|could|should|would|will|have|has|am|what|how"
    r"|why|where|who|which|any|isn't|doesn't|don't|you know|remember|thoughts)\b"
)
_TAG_QUESTION = re.compile(r"\W*(?:\w+n't|is|was|are|do|did) (?:it|you|they|he|she|i)\W*$")
_DISLIKE = re.compile(r"\b(?:hate|dislike|avoid|allerg|least|refus|intoleran|reject|declin)")


class EnglishValues(ValueMatching):
    sentences = SENTENCES

    def is_common(self, value: str) -> bool:
        words = [word for word in spelling_key(value) if word.isalpha()]
        if not words:
            return not any(sign in value for sign in "€$£¥") and sum(map(str.isdigit, value)) < 5
        if len(value.strip()) <= 2:
            return True
        content = [word for word in words if word not in STOP_WORDS]
        everyday = all(word in _COMMON or word.removesuffix("s") in _COMMON for word in content)
        return everyday and len(content) <= 2

    def is_whole(self, text: str, start: int, end: int) -> bool:
        # The grade A is neither the article nor an A+.
        if end - start == 1 and re.match(r"a \w|[A-Za-z][+\-](?!\w)", text[start : end + 2]):
            return False
        return super().is_whole(text, start, end)

    def _runs_on(self, before: str, found: str, after: str) -> bool:
        if found[0].isalpha() and re.search(r"[^\W\d]-$|\b[odl]'$|\w'$(?<=n')", before):
            return True
        if found[-1].isalpha() and re.match(r"-(?!based|style|wise)[^\W\d]|'(?!s\b|ll\b|d\b)[a-z]", after):
            return True
        if re.match(rf"(?:{_NUMBER})\b", found) and re.search(
            rf"\b(?:{_TENS}|(?:{_SCALES})(?: and)?|point) $", before
        ):
            return True
        if re.match(rf"(?:{_SCALES})\b", found) and re.search(rf"(?:\b(?:{_NUMBER})|\d) $", before):
            return True
        if re.search(rf"\b(?:{_TENS}|{_SCALES})$", found) and re.match(rf"(?: and)? (?:{_NUMBER})\b", after):
            return True
        ends_in_number = re.search(rf"(?:\b(?:{_NUMBER})|\d)$", found)
        return bool(ends_in_number and re.match(rf" (?:{_SCALES}|and a half)\b", after))

    def _read(self, around: Surroundings, about: str) -> Reading:
        sentence, rest, mark, next_sentence = around
        earlier = _CLAUSE_BREAK.split(_HARMLESS.sub(" ", sentence))
        later = _CLAUSE_BREAK.split(_HARMLESS.sub(" ", rest))
        lead, tail = _governing_words(earlier, later[0]), later[0]
        is_rhetorical = bool(re.search(r"you believe|did i (?:tell|mention)|did you know", sentence))
        if _QUESTION_OPENING.match(lead) and not (is_rhetorical or (mark and "?" not in mark)):
            return "asked"
        if "?" in mark and not is_rhetorical and not _question_comes_later(later):
            return "asked"
        if not _PLAN.search(about) and (
            _PLAN.search(lead)
            or _PLAN_AFTER.search(tail)
            or any(_CONDITION.match(clause) for clause in (*earlier, *later[1:2]))
            or any(_DOUBT_ALONE.match(clause) for clause in (*earlier[-2:-1], *later[1:], next_sentence))
        ):
            return "planned"
        if (
            _BOUND.search(lead)
            or _LIE.search(sentence)
            or any(map(_TAKEN_BACK.match, (*later[1:], next_sentence)))
        ):
            return "denied"
        if _NO_LONGER.search(lead) or re.match(r"\W*(?:is|are) no longer", tail):
            return "ended"
        if any(re.match(r"\W*but not any ?more\W*$", clause) for clause in (*later[1:], next_sentence)):
            return "ended"
        if _DENIAL.search(lead) or _DENIAL_AFTER.match(tail):
            if _ANY_MORE.search(tail):
                return "ended"
            if not (_DENIAL.search(about) or _DISLIKE.search(about)):
                return "denied"
        if (ending := _ENDING.search(lead)) and not _ENDING.search(about):
            between = lead[ending.end() :]
            if len(between.split()) <= 3 and not re.search(r"\b(?:and|for|to|at|in|by|with)\b", between):
                return "ended"
        is_left = _CHANGED_FROM.search(lead) and not re.search(r"\bfrom\b", about)
        return "past" if is_left or _EARLIER.search(lead) or re.search(r"\bback then\b", tail) else "asserted"


def _governing_words(clauses: list[str], tail: str) -> str:
    """The value's clause. A list item has no verb, so the clause before it governs it too."""
    lead = clauses[-1]
    if re.match(r"\W*(?:is|are|was|were|it is)\b", tail):
        return lead
    for clause in reversed(clauses[:-1]):
        if _OWN_CLAUSE.search(lead) or re.fullmatch(r"\W*(?:oh )?(?:no|nope)\W*", clause):
            break
        lead = f"{clause} {lead}"
    return lead


def _question_comes_later(clauses: list[str]) -> bool:
    """Whether the question mark belongs to a later clause that asks something of its own."""
    return any(_ASKING_CLAUSE.match(clause) and not _TAG_QUESTION.match(clause) for clause in clauses[1:])


RULES = EnglishValues()
