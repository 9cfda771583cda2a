"""Says a fact as people do: "the car I drive" and "a Fiat" become "I drive a Fiat".

Each rule takes a topic already in the speaker's voice, and gives nothing where it is not sure.
"""

import re
from dataclasses import dataclass
from typing import Literal

from loom_pipeline.generation.draft.retelling.notes import is_plural_phrase
from loom_pipeline.languages.en import lexicon as lex

Tense = Literal["present", "perfect", "past"]

_PEOPLE = "|".join(sorted(lex.WOMEN | lex.MEN | {"crew", "boss", "partner", "doctor", "landlord"}))
_RELATIVE = re.compile(
    r"(?:the (?P<head>[a-z-]+(?: [a-z-]+){0,2}?) )?(?P<where>where )?"
    rf"(?P<subject>I|we|my (?:{_PEOPLE})|(?:[A-Z][a-z]+ )?[A-Z][a-z]+(?= \w+ me\b))"
    r" (?P<auxiliary>(?:am|are|is|have|has) (?=\w+(?:ing|ed|n)\b))?"
    r"(?P<verb>[a-z]+)(?P<rest>(?: .+)?)"
)
# Such a head is not the verb's object ("the day I swim"), or the value means nothing without it.
_KEPT_HEADS = lex.words(
    "number day date time year month week hour age way reason place town city country street speed rate "
    "size distance length colour color kind type level grade floor name most least last first only"
)
_VAGUE_VERBS = lex.words("be have hold do make keep get like want need")
_REGIONS = lex.words("town city village country county state region district neighbourhood neighborhood")
_VENUES = lex.words("place school college university gym shop store club hospital clinic pool cafe café")
_STREET = re.compile(r"\D+ (?:Street|Road|Lane|Avenue|Drive|Terrace|Way|Row)")
_BUILDING = re.compile(r"\d.*|.* (?:Apartments|Court|House|Hall|Lodge|Towers?|Farm|Home|Manor)")
_MEASURES = lex.words("price cost fee rent score mark grade colour color")


@dataclass(frozen=True)
class PlainFact:
    """`subject`, then `verb`, then the value, then `rest`. An adverb may go before the verb."""

    subject: str
    verb: str
    rest: str = ""
    tense: Tense = "present"


def plain_fact(topic: str, value: str) -> PlainFact | None:
    if named := re.fullmatch(r"the name of ((?:my|our|the) .+)", topic):
        return PlainFact(f"{named[1]} {'are' if is_plural_phrase(named[1]) else 'is'}", "called")
    match = _RELATIVE.fullmatch(topic)
    if not match or not (match["head"] or match["where"]):
        return None
    verb, rest, auxiliary = match["verb"], match["rest"], match["auxiliary"] or ""
    lemma = lex.present_lemma(verb) or verb
    is_present = lex.is_base_verb(lemma) and not auxiliary.startswith("ha")
    if verb in lex.FUNCTION_WORDS or verb in lex.AUXILIARIES or verb in lex.PAST_AUXILIARIES:
        return None
    if not (auxiliary or is_present or lex.is_past(verb)):
        return None
    tense: Tense = (
        "perfect" if auxiliary.startswith("ha") else "present" if auxiliary or is_present else "past"
    )
    subject = re.sub("^I have$", "I've", re.sub("^I am$", "I'm", f"{match['subject']} {auxiliary}".strip()))
    head = (match["head"] or "place").split()
    if match["where"]:
        link = _place_link(head[-1], lemma, value, has_object=bool(rest))
        return PlainFact(subject, f"{verb}{rest} {link}", "", tense) if link else None
    if {word.removesuffix("s") for word in head} & _KEPT_HEADS or lemma in _VAGUE_VERBS:
        return None
    return _with_gap(subject, verb, rest.split(), tense)


def is_measure(topic: str) -> bool:
    """ "the price", "my score": read once, and told in the past."""
    return topic.split()[-1] in ("price", "cost", "score", "mark")


def without_owner(topic: str) -> tuple[str, str] | None:
    """ "the price of my first colony" as "the price", and the words left out."""
    match = re.fullmatch(r"((?:the|my) (?:[a-z-]+ )?([a-z]+)) (?:of|for|in) (?:my|our|the) (.+)", topic)
    return (match[1], match[3]) if match and match[2] in _MEASURES else None


def _with_gap(subject: str, verb: str, rest: list[str], tense: Tense) -> PlainFact | None:
    """The value goes where the topic's head was taken from: after the verb, or after a stranded word."""
    if rest and rest[-1] in lex.PREPOSITIONS:
        return PlainFact(subject, " ".join([verb, *rest]), "", tense)
    if rest[:1] == ["me"]:
        verb, rest = f"{verb} me", rest[1:]
    if rest and (rest[0] not in ("at", "in", "on", "for", "into", "from") or len(rest) < 2):
        return None
    # In "the firm I work for in Cork", the gap is between the two prepositions.
    if rest and rest[1] in lex.PREPOSITIONS:
        return PlainFact(subject, f"{verb} {rest[0]}", " " + " ".join(rest[1:]), tense)
    return PlainFact(subject, verb, "".join(f" {word}" for word in rest), tense)


def _place_link(head: str, verb: str, value: str, has_object: bool) -> str | None:
    if value.split()[0].lower() in lex.PREPOSITIONS or verb in ("go", "went", "move", "moved", "travel"):
        return None
    if head in _REGIONS:
        return "in"
    if head not in _VENUES:
        return None
    if _STREET.fullmatch(value):
        return "on"
    if verb == "live":
        return "at" if _BUILDING.fullmatch(value) else "in"
    # A bare name may be a town as well as a venue.
    return "at" if head != "place" or has_object or " " in value else None
