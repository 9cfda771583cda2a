"""Asking about a topic: "the place where Ines works" gives "where does Ines work"."""

import re
from functools import lru_cache

from loom_pipeline.languages.en.lexicon import is_plural, past_of
from loom_pipeline.languages.en.question_grammar import (
    DETERMINERS,
    head_noun,
    invert_relative,
    read_clause,
    split_relative,
    with_article,
)
from loom_pipeline.languages.en.question_verbs import (
    VERBS,
    base_of_past,
    base_of_present,
    ing_form,
)
from loom_pipeline.languages.question_wording import Cast

_WH = r"(?:what|which|who|whom|whose|where|when|why|how)\b"
_WH_CLAUSE = re.compile(rf"(?i){_WH}|whether\b|if\b")
_IS_QUESTION = re.compile(
    rf"(?i)(?:(?:which|what|whose|how many|how much)(?: [a-z-]+){{0,3}}?|how [a-z]+|{_WH}) "
    r"(?-i:(?:is|are|was|were|does|do|did|has|have) )"
)
# In "what Ines is allergic to", a subject stands before the verb.
_HAS_A_SUBJECT = re.compile(
    r"\S+ (?:(?!(?:is|are|was|were|does|do|did|has|have) )\S+ )*?"
    r"(?:[A-Z]\S*|the|an?|her|his|their|she|he|they) "
)
_PEOPLE = re.compile(
    r"(?:person|people|mentor|teacher|tutor|coach|trainer|instructor|doctor|dentist|vet|nurse|surgeon|boss"
    r"|manager|supervisor|landlord|landlady|friend|partner|neighbou?r|flatmate|roommate|housemate|colleague"
    r"|apprentice|assistant|carer|caregiver|student|pupil|client|customer|lawyer|accountant|editor|agent|advis[eo]r|judge"
    r"|sister|brother|mother|father|wife|husband|daughter|son|cousin|member|employee|physio"
    r"|child|children|kid|guest|staff|man|woman|gp|\w+(?:ist|ician))s?"
)
_NOT_PEOPLE = re.compile(r"(?:\w*(?<!a)(?<!cyc)(?<!sty)list|wrist|waist|twist|mist|fist)s?")
_TOOLS = re.compile(
    r"\b(?:password|package|e?mail|voice|cleaning|raising) (?:manager|client|assistant|agent)"
)
_GROUPS = re.compile("team|band|crew|choir|club|committee|family|household")
# "Which" would ask for a choice among a few.
_ASKED_BY_WHAT = re.compile(
    "time|day|date|year|month|week|age|hours|minutes|advice|distance|weight|name|colou?r|size|speed|score"
)
_AMOUNTS = re.compile("rent|price|cost|fee|deposit|salary|wage|budget|fare|bill|loan|grant|fine|premium")
_PERIODS = {"monthly": "a month", "yearly": "a year", "annual": "a year", "weekly": "a week"}
_ASKED_BY = {"person": "who", "amount": "how much", "money": "how much money", "reason": "why"}
_STATES = frozenset({"prefer", "like", "love", "enjoy", "own", "have", "want", "need", "owe", "weigh"})
# Its preposition is left unsaid: "the city Ines was born".
_WANTS_A_PLACE = re.compile(r"\b(?:born|raised|grew up|live[sd]?|work(?:s|ed)?|stud(?:ies|ied))$")
_ONE_OFF = re.compile("price|cost|fee")


def is_clause(about: str) -> bool:
    return bool(_WH_CLAUSE.match(about))


def is_question(text: str) -> bool:
    return bool(_IS_QUESTION.match(text))


def is_whole_question(about: str) -> bool:
    """Whether a topic is a question already, and not a clause such as "what Ines is allergic to"."""
    match = _IS_QUESTION.match(about)
    return bool(match and not _HAS_A_SUBJECT.match(match[0]))


def is_simple(about: str, cast: Cast) -> bool:
    """Whether a verb can follow it without seeming to belong to a clause inside it."""
    if is_clause(about) or re.search(r"\b(?:that|which|who|whom|where|when)\b|\w\wed (?:by|for|to)\b", about):
        return False
    return not split_relative(with_article(about, cast), cast)


def is_people(about: str, cast: Cast) -> bool:
    noun = head_noun(about, cast)
    is_listed = bool(_PEOPLE.fullmatch(noun)) and not (_NOT_PEOPLE.fullmatch(noun) or _TOOLS.search(about))
    return is_listed or noun in _role_nouns(cast) or bool(re.search(rf"\b{re.escape(noun)} whom? ", about))


@lru_cache(maxsize=8)
def _role_nouns(cast: Cast) -> frozenset[str]:
    """By the noun, so that a trap about another secretary is worded like the question about this one."""
    return frozenset(head_noun(about, cast) for about in cast.roles if not is_clause(about)) - {"name"}


def is_in_the_present(question: str) -> bool:
    """By its first verb, which in "who waters the plants" is no helper."""
    words = re.findall(r"[\w'’-]+", question.lower())
    if not words or re.fullmatch(rf"{_WH}['’]s", words[0]):
        return bool(words)
    for place, word in enumerate(words):
        if word in ("is", "are", "does", "do", "has", "have", "can"):
            return True
        if (
            word in ("did", "was", "were", "had", "will", "would")
            or base_of_past(word)
            or word.endswith("ed")
        ):
            return False
        if (place == 1 and words[0] == "who" and base_of_present(word)) or (
            place > 1 and base_of_present(word) in VERBS and not any(map(base_of_past, words[place:]))
        ):
            return True
    return False


def kind_asked(about: str, cast: Cast) -> str:
    """By the word that opens its question, else by its noun where that names a kind, as "colour" does."""
    question, noun = direct_questions(about, cast)[0], head_noun(with_article(about, cast), cast)
    question = about.lower() if is_whole_question(about) else question
    if _AMOUNTS.fullmatch(noun) or question.startswith("how much"):
        return "money"
    if question.startswith("how ") or noun == "number":
        return "number"
    openings = {"who": "person", "where": "place", "in": "place", "when": "date", "why": "reason"}
    return openings.get(question.split()[0]) or (noun if _ASKED_BY_WHAT.fullmatch(noun) else "thing")


def direct_questions(about: str, cast: Cast, *, past: bool = False, changes: bool = False) -> list[str]:
    """Questions without a capital or a mark, so that words of time can go on either side."""
    return list(_direct_questions(about, cast, past, changes))


@lru_cache(maxsize=4096)
def _direct_questions(about: str, cast: Cast, past: bool, changes: bool) -> list[str]:
    if is_clause(about):
        return _from_clause(about[0].lower() + about[1:], cast, past)
    topic = with_article(about, cast)
    noun = head_noun(topic, cast)
    many = is_plural(noun)
    be = ("were" if many else "was") if past else ("are" if many else "is")
    if question := _from_relative(topic, cast, past):
        return [question]
    if re.search(r" (?:that|where|which|who) .*\b(?:\w\w+[^e]ed|paid|bought|gave|won|took)\b", topic):
        be = be if " has " in topic or " have " in topic else "were" if many else "was"
    if (match := re.fullmatch(r"the name of (.+)", topic)) and is_simple(topic, cast):
        return [f"what {be} {match[1]} called"]
    if match := re.fullmatch(r"the size of (.+)", topic):
        be = be if not is_plural(head_noun(match[1], cast)) else "were" if past else "are"
        return [f"how big {be} {match[1]}"]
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
        return [f"how much did {match[1]} cost"]
    if is_people(topic, cast):
        return [f"who {be} {topic}"]
    return (
        [f"how much {be} {topic}", f"what {be} {topic}"]
        if _AMOUNTS.fullmatch(noun) and noun not in ("price", "cost")
        else [f"what {be} {topic}"]
    )


def list_questions(about: str, cast: Cast, counted: bool) -> list[str]:
    """Questions for all of a list's members, or for their number."""
    topic = _as_members(about[0].lower() + about[1:], cast) if is_clause(about) else with_article(about, cast)
    if is_clause(topic):
        return [
            f"how many entries are on the list of {topic}" if counted else f"what is the full list of {topic}"
        ]
    if counted:
        topic = with_article(topic.removeprefix("the names of "), cast)
    noun = head_noun(topic, cast)
    if noun.endswith("list"):
        return [f"how many entries are on {topic}" if counted else f"what is on {topic}"]
    if _GROUPS.fullmatch(noun):
        return [f"how many members does {topic} have" if counted else f"who is in {topic}"]
    many = is_plural(noun) or noun in ("fish", "staff", "series", "species")
    if counted and not many:
        return [f"how many items make up {topic}"]
    opening = "how many" if counted else "which" if many else "what"
    kind = rf"((?:[\w-]+ )*?{re.escape(noun)}(?: of (?!(?:the|an?|her|his|their) )[a-z-]+)?)"
    if match := re.fullmatch(rf"the {kind} (that |which |who |whom |where )?(.+)", topic):
        if inverted := invert_relative(match[3], cast, past=False):
            return [f"{'at ' if match[2] == 'where ' else ''}{opening} {match[1]} {inverted}"]
        if match[2] in ("that ", "which ", "who ") and _opens_with_verb(match[3], cast):
            return [f"{opening} {match[1]} {match[3]}"]
        if many and re.match(r"(?:in|on|at|[a-z]+ing) ", match[3]) and not match[2]:
            return [f"{opening} {match[1]} are {match[3]}"]
    if not many:
        return [f"what does {topic} consist of"]
    if not counted:
        return [f"{'who' if is_people(topic, cast) else 'what'} are {topic}"]
    if match := re.fullmatch(rf"(\S+)['’]s? {kind}", topic):
        return [f"how many {match[2]} does {match[1]} have"]
    return [f"what is the total number of {topic.removeprefix('the ')}"]


def _as_members(clause: str, cast: Cast) -> str:
    """ "what Ines grows" as "the things that Ines grows". A clause that cannot be read stays as it is."""
    asks, _, rest = clause.partition(" ")
    if asks == "who" and rest.startswith("is "):
        return f"the people who are {rest[3:]}"
    kind = {"what": "things that", "who": "people whom", "where": "places where"}.get(asks)
    if kind and invert_relative(rest, cast, past=False):
        return f"the {kind} {rest}"
    is_named = asks in ("what", "which") and split_relative(f"the {rest}", cast)
    return f"the {rest}" if is_named else clause


def _opens_with_verb(text: str, cast: Cast) -> bool:
    """ "stock Ines's jam" does, and "local people like" does not."""
    verb, _, rest = text.partition(" ")
    takes_object = bool(rest) and with_article(rest, cast) == rest
    return verb in VERBS or verb == "are" or (verb.islower() and takes_object and verb not in DETERMINERS)


def new_value_questions(about: str, cast: Cast) -> list[str]:
    """Questions that take a change for granted: "where did Ines start working"."""
    if match := re.fullmatch(r"(?i:where) (.+)", about):
        about = f"the place where {match[1]}"
    if is_clause(about):
        return []
    topic = with_article(about, cast)
    if is_people(topic, cast):
        return [f"who took over as {topic}"]
    if is_simple(topic, cast):
        return [f"what did {topic} change to"]
    kind, link, rest = split_relative(topic, cast) or ("", "", "")
    clause = read_clause(rest, cast, has_verb=True)
    opening = _opening(kind, link, cast)
    if (
        not opening
        or not clause
        or clause.is_past
        or clause.verb == "be"
        or clause.adverb == "never"
        # "What day did she start swimming" would ask for the day of the change.
        or re.match(r"how|why|\w+ (?:time|days?|date|week|month|year|age)\b", opening)
    ):
        return []
    begun = (
        f"come to {clause.predicate()}" if clause.verb in _STATES else f"start {clause.predicate(ing_form)}"
    )
    return [f"{opening} did {clause.subject} {begun}"]


def _from_relative(topic: str, cast: Cast, past: bool) -> str | None:
    kind, link, rest = split_relative(topic, cast) or ("", "", "")
    if not (opening := _opening(kind, link, cast)):
        return None
    verb, _, after = rest.partition(" ")
    if link in ("who", "that", "which") and after and verb.islower():
        # The thing asked for is the subject: "the person who keeps the books".
        if (base := base_of_present(verb)) in VERBS - {"have", "do"}:
            return f"{opening} {past_of(base) if past and base else verb} {after}"
        if base_of_past(verb):
            return f"{opening} {rest}"
    if not link and re.search(r"\b(?:town|city|street)$", kind) and _WANTS_A_PLACE.search(rest):
        opening = f"in {opening}"
    if kind == "time" and re.search(r"\b(?:spen[dt]|need|has|takes?|took)", rest):
        opening = "how much time"
    inverted = invert_relative(rest, cast, past)
    return inverted and f"{opening} {inverted}"


def _opening(kind: str, link: str, cast: Cast) -> str | None:
    """The words that ask for this kind of thing: "which car", "how many cats"."""
    if measure := re.fullmatch(r"(amount|number) of ([a-z -]+)", kind):
        return f"{'how much' if measure[1] == 'amount' else 'how many'} {measure[2]}"
    if kind == "day of the week":
        return f"what {kind}"
    # "The name of the vet whom Ines sees" does not ask which name she sees.
    if not kind or re.search(
        r"\b(?:the|an?|her|his|their|which)\b|['’]s\b|[A-Z][a-z]|^names? of|\b(?:from|in|at|on|to|with|for)$",
        kind,
    ):
        return None
    noun = head_noun(f"the {kind}", cast)
    if not kind.lower().endswith(noun):
        return None if link == "where" else f"what {kind}"
    if link == "where" or (kind == "place" and not link):
        return "where" if kind == "place" else f"in which {kind}"
    if noun == "way" or re.match(r"(?:first|second|third|last|next) (?:time|day)$", kind):
        return None
    is_open = _AMOUNTS.fullmatch(noun) or _ASKED_BY_WHAT.fullmatch(noun)
    return _ASKED_BY.get(kind, f"{'what' if is_open else 'which'} {kind}")


def _from_clause(about: str, cast: Cast, past: bool) -> list[str]:
    words = about.split()
    takes_a_noun = words[0] in ("what", "which", "whose", "how")
    for size in range(1, min(len(words), 5) if takes_a_noun else 2):
        if inverted := invert_relative(" ".join(words[size:]), cast, past):
            return [inverted if words[0] in ("whether", "if") else f"{' '.join(words[:size])} {inverted}"]
    # The question word is itself the subject: "who keeps the books", "what caused the leak".
    verb = words[1] if words[0] in ("who", "what") and words[1:] and words[1].islower() else ""
    base = base_of_present(verb) if words[0] == "who" or len(words) <= 3 or words[2] in DETERMINERS else None
    if base or verb.endswith("ed") or base_of_past(verb):
        words[1] = past_of(base) if past and base else verb
        return [" ".join(words)]
    return [f"what {'was' if past else 'is'} known about {about}"]
