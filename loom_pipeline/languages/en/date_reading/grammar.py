"""English clauses: tense, subject, and the words that name an event."""

import re
from functools import lru_cache
from itertools import chain

from loom_pipeline.languages.clause_grammar import ClauseGrammar
from loom_pipeline.languages.en.lexicon import IRREGULAR_VERBS
from loom_pipeline.languages.en.words import RULES as WORDS

# "Put" shows no tense, and "did" and "had" name no action.
_PRESENT_OF = {
    form: verb
    for verb, forms in IRREGULAR_VERBS.items()
    for form in forms
    if form not in (verb, "did", "had")
}
_PRESENT_OF["goes"] = "go"
# Words that any sentence about any event may hold.
_LIGHT_WORDS = """
    actually ago ah already anyway back big btw definitely even eventually ever finally get go good great
    guess happen hey hi honestly last like literally little lol manage new news now officially oh ok okay one
    quite really remember right since still successfully thing today way well wow yeah yes
"""
_LIGHT = frozenset(WORDS.content(_LIGHT_WORDS))
_PAST_VERB = rf"(?:[a-z]{{2,}}(?<!e)ed|agreed|{'|'.join(form for form in _PRESENT_OF if form != 'goes')})"
_NO_PARTICIPLE = "".join(rf"(?<!\b{word} )" for word in ("m", "s", "is", "be", "are", "a", "an", "the", "my"))
_ACTION = re.compile(
    rf"\b(?:(?P<article>a|an|the|my|our|his|her|their|your|so|very) )?(?P<verb>{_PAST_VERB})\b"
    r"|(?:\b(?:am|is|are|was|were|been)|'m|'re) (?:\w+ly |just |still )?(?P<ongoing>[a-z]{2,}ing)\b"
)
# A preposition, unless it ends a verb: "she dropped by yesterday", "it fell through on 4 March".
_PREPOSITION = (
    r"(?:since|until|till|before|than|as of|(?<!looked )after|(?<!heard )from|(?<!talked )(?<!spoke )"
    r"(?<!went )to|(?<!dropped )(?<!stopped )(?<!came )(?<!popped )(?<!swung )by|(?<!ed )(?<!paid )for|"
    r"(?<!care )(?<!rid )(?<!ed )of|(?<!ed )(?<!you )about)"
)
_STILL_TO_COME = "(?:starting|due|ending|effective|ready|opening|arriving)(?: on| in)?"


def _keywords(text: str) -> list[str]:
    return list(chain.from_iterable(map(_keywords_of_word, WORDS.split(text))))


@lru_cache(maxsize=50_000)
def _keywords_of_word(word: str) -> tuple[str, ...]:
    word = re.sub(r"'(?:s|ll|ve|re|d|m)$", "", word)
    return tuple(stem for stem in WORDS.content(_PRESENT_OF.get(word, word)) if stem not in _LIGHT)


def _actions(text: str) -> set[str]:
    verbs = [match["verb"] or match["ongoing"] for match in _ACTION.finditer(text) if not match["article"]]
    return set(_keywords(" ".join(verbs)))


GRAMMAR = ClauseGrammar(
    keywords=_keywords,
    actions=_actions,
    clause_break=re.compile(
        r"[,:()]|\s-+\s|(?<=[a-z])--+|\b(?:but|so|because|although|though|while|when|whereas|which|who|then|"
        r"after|before|since|until|now that|if|and(?= \w+ (?:the|an?|my|our|it|them|in|up|out)\b)|"
        r"and(?= (?:i|we|he|she|they|you|it|my|now|then|the \w+ (?:is|was)|today|yesterday|tomorrow|last|"
        rf"next|this|on|in|{_PAST_VERB})\b))\b"
    ),
    past=re.compile(rf"\b(?:was|were|had|did|quit|{_NO_PARTICIPLE}{_PAST_VERB})\b"),
    future=re.compile(
        r"(?:\b(?:will|shall|gonna|going to|about to|plan(?:ning)? to)|'ll)\b"
        r"(?! (?:never |always |just )?(?:forget|remember|admit|tell|say|be honest|confess|recall|love|laugh|"
        r"guess|believe|know|be (?:glad|pleased|happy|proud)))|\bsee you\b|\bupcoming\b"
    ),
    unreal=re.compile(
        r"n't\b|\b(?:not|never|nearly|almost|wish|would|could|should|might|maybe|supposed|meant|wanted|hoped|"
        r"hoping|again|another|also|too|second|usually|always|every|was going to|used to)\b"
    ),
    denial=re.compile(r"(?:n't|\b(?:not|never|nearly|almost)) (?:\w+ly |even )?(\w+)"),
    pronoun=re.compile(r"\b(?:(?P<speaker>i|we)|(?P<listener>you)|(?P<other>he|she|they))\b"),
    limit_before=re.compile(rf"\b(?:{_PREPOSITION}|{_STILL_TO_COME}) (?:the )?$"),
    limit_after=re.compile(r"'s\b| onwards?\b| at the latest\b"),
    joiner=re.compile(" (?:on |in )?"),
    points_back=re.compile(
        r"\b(?:(?:that|this|it)(?: \w+ly| all)? (?:was|happened|took place|(?:must|would) have been)"
        r"|that(?:'s| is|'d have been)|did (?:that|this|it))"
        r"(?: \w+ly| all| only| just| about| around| like| way| back| on| in)* $"
    ),
    clash_before=re.compile(
        rf"\b(?:{_PREPOSITION} +\|(?:on|in|back)\b|(?:during|the|(?<!\ban )an?|my|our|your|every|"
        r"this past) +\|)"
    ),
    clash_after=re.compile(r"\| +ago\b|^(?:on|in|back) .*\|'s\b|ago\|'s\b"),
)
