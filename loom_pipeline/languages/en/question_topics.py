"""Asking about a topic: "the place where Ines works" gives "where does Ines work"."""

import re

from loom_pipeline.languages.en.question_grammar import head_noun, invert_relative, is_plural, with_article
from loom_pipeline.languages.question_wording import Cast

_WH = r"(?:what|which|who|whom|whose|where|when|why|how)\b"
_WH_CLAUSE = re.compile(rf"(?i){_WH}|whether\b|if\b")
_IS_QUESTION = re.compile(
    rf"(?i)(?:(?:which|what|whose|how many|how much)(?: [a-z-]+){{0,3}}?|how [a-z]+|{_WH}) "
    r"(?-i:(?:is|are|was|were|does|do|did|has|have) )"
)
_PEOPLE = re.compile(
    r"(?:person|people|mentor|teacher|tutor|coach|trainer|instructor|doctor|dentist|vet|nurse|surgeon|boss"
    r"|manager|supervisor|landlord|landlady|friend|partner|neighbou?r|flatmate|roommate|housemate|colleague"
    r"|apprentice|assistant|carer|caregiver|student|pupil|client|customer|lawyer|accountant|editor|agent|advis[eo]r|judge"
    r"|sister|brother|mother|father|wife|husband|daughter|son|cousin|member|employee|physio|\w+(?:ist|ician))s?"
)
_NOT_PEOPLE = re.compile(r"(?:\w*list|wrist|waist|twist|mist|fist)s?")
_AMOUNTS = re.compile("rent|price|cost|fee|deposit|salary|wage|budget|fare|bill|loan|grant|fine|premium")
_PERIODS = {"monthly": "a month", "yearly": "a year", "annual": "a year", "weekly": "a week"}
_ASKED_BY = {"person": "who", "amount": "how much", "reason": "why"}
_ONE_OFF = re.compile("price|cost|fee")


def is_clause(about: str) -> bool:
    return bool(_WH_CLAUSE.match(about))


def is_question(text: str) -> bool:
    return bool(_IS_QUESTION.match(text))


def is_people(about: str, cast: Cast) -> bool:
    noun = head_noun(about, cast)
    is_listed = bool(_PEOPLE.fullmatch(noun)) and not _NOT_PEOPLE.fullmatch(noun)
    return is_listed or bool(re.search(rf"\b{re.escape(noun)} whom? ", about))


def direct_questions(about: str, cast: Cast, *, past: bool = False, changes: bool = False) -> list[str]:
    """Questions without a capital or a mark, so that words of time can go on either side."""
    if is_clause(about):
        return _from_clause(about[0].lower() + about[1:], cast, past)
    topic = with_article(about, cast)
    noun = head_noun(topic, cast)
    many = is_plural(noun)
    be = ("were" if many else "was") if past else ("are" if many else "is")
    if question := _from_relative(topic, noun, cast, past):
        return [question]
    if re.search(r" (?:that|where|which|who) .*\b(?:\w\w+[^e]ed|paid|bought|gave|won|took)\b", topic):
        be = be if " has " in topic or " have " in topic else "were" if many else "was"
    if match := re.fullmatch(r"the name of ((?:(?! that | who | which ).)+)", topic):
        return [f"what {be} {match[1]} called", f"what {be} {topic}"]
    if match := re.fullmatch(r"(.+)['’]s favou?rite ([a-z ]+)", topic):
        if match[2].endswith(noun):
            return [f"which {match[2]} {'did' if past else 'does'} {match[1]} like best"]
    elif (match := re.fullmatch(r"the (\w+) rent (?:of|for|on) (.+)", topic)) and match[1] in _PERIODS:
        helper = "did" if past else "do" if is_plural(head_noun(match[2], cast)) else "does"
        return [f"how much {helper} {match[2]} cost {_PERIODS[match[1]]}", f"how much {be} {topic}"]
    elif (
        not changes
        and _ONE_OFF.fullmatch(noun)
        and (match := re.fullmatch(r"the \w+ (?:of|for) (.+)", topic))
    ):
        return [f"how much did {match[1]} cost", f"how much was {topic}"]
    if is_people(topic, cast):
        return [f"who {be} {topic}"]
    return (
        [f"how much {be} {topic}", f"what {be} {topic}"]
        if _AMOUNTS.fullmatch(noun)
        else [f"what {be} {topic}"]
    )


def list_questions(about: str, cast: Cast, counted: bool) -> list[str]:
    """Questions for all of a list's members, or for their number."""
    if is_clause(about):
        about = about[0].lower() + about[1:]
        return [
            f"how many entries are on the list of {about}" if counted else f"what is the full list of {about}"
        ]
    topic = with_article(about, cast)
    noun = head_noun(topic, cast)
    if noun.endswith("list"):
        return [f"how many entries are on {topic}" if counted else f"what is on {topic}"]
    if not is_plural(noun):
        return [f"how many entries does {topic} have" if counted else f"what does {topic} consist of"]
    opening, kind = "how many" if counted else "which", rf"((?:[\w-]+ )*?{re.escape(noun)})"
    if match := re.fullmatch(rf"the {kind} (that |which |who |whom |where )?(.+)", topic):
        if inverted := invert_relative(match[3], cast, past=False):
            return [f"{'at ' if match[2] == 'where ' else ''}{opening} {match[1]} {inverted}"]
        if re.match(r"(?:in|on|at) ", match[3]) and not match[2]:
            return [f"{opening} {match[1]} are {match[3]}"]
    if match := re.fullmatch(rf"(\S+)['’]s? {kind}", topic):
        if counted:
            return [f"how many {match[2]} does {match[1]} have"]
    elif counted:
        return [f"what is the total number of {topic.removeprefix('the ')}"]
    return [f"{'who' if is_people(topic, cast) else 'what'} are {topic}"]


def _from_relative(topic: str, noun: str, cast: Cast, past: bool) -> str | None:
    match = re.fullmatch(r"the (.+?),? (that|which|where|who|whom) (.+)", topic)
    if not match or _AMOUNTS.fullmatch(noun) or not (inverted := invert_relative(match[3], cast, past)):
        return None
    kind = match[1]
    if measure := re.fullmatch(r"(amount|number) of ([a-z -]+)", kind):
        return f"{'how much' if measure[1] == 'amount' else 'how many'} {measure[2]} {inverted}"
    if not kind.endswith(noun):
        return None
    if match[2] == "where":
        return f"where {inverted}" if kind == "place" else f"in which {kind} {inverted}"
    return f"{_ASKED_BY.get(kind, f'which {kind}')} {inverted}"


def _from_clause(about: str, cast: Cast, past: bool) -> list[str]:
    words = about.split()
    takes_a_noun = words[0] in ("what", "which", "whose", "how")
    for size in range(1, min(len(words), 5) if takes_a_noun else 2):
        if inverted := invert_relative(" ".join(words[size:]), cast, past):
            return [inverted if words[0] in ("whether", "if") else f"{' '.join(words[:size])} {inverted}"]
    if words[0] == "who" and words[1:] and words[1].islower() and words[1].endswith(("s", "ed")) and not past:
        return [about]
    return [f"what {'was' if past else 'is'} known about {about}"]
