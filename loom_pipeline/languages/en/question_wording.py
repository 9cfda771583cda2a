"""Questions in English."""

import re

from loom_pipeline.languages.en import question_topics as topics
from loom_pipeline.languages.en.lexicon import is_plural
from loom_pipeline.languages.en.question_grammar import (
    Clause,
    call,
    head_noun,
    in_sentence,
    is_noun_phrase,
    read_clause,
    with_article,
)
from loom_pipeline.languages.en.question_verbs import ing_form
from loom_pipeline.languages.question_wording import Ask, Cast, EventName, Speaker

# A question with one of these is about one moment or one member, not about how things stand.
_PINNED_IN_TIME = re.compile(
    r"(?i)\b(?:did|was|were|had|will|first|second|third|last|next|original(?:ly)?|initial(?:ly)?|before|after"
    r"|until|since|during|when|while|then|used to|previous(?:ly)?|former(?:ly)?|old|new|newest|other|another"
    r"|else|just|add(?:s|ed)?|join(?:s|ed)?|start|ever|january|february|march|april|may|june|july|august"
    r"|september|october|november|december|spring|summer|autumn|winter|\d+)\b"
)
# Those of them that still point to one value of several in a question that is in the present tense.
_PICKS_A_VALUE = re.compile(
    r"(?i)\b(?:first|second|third|last|next|original(?:ly)?|initial(?:ly)?|until|previous(?:ly)?|former(?:ly)?"
    r"|old|(?:before|(?<!look )(?<!looks )after) (?:the|s?he|they|(?-i:[A-Z]\w+)))\b"
)
_NOW = re.compile(r"(?i)\b(?:now|nowadays|current(?:ly)?|these days|today|at present|latest|still)\b")
_ASKS_FOR_A_DAY = re.compile(r"when\b|(?:on |in )?(?:what|which) (?:days?|date|week|month|year)\b")
_OPENINGS = ("as things stand now, ", "at present, ")
_OPENS_A_QUESTION = re.compile(r"(?:Wh[a-z]+|How|In|On|At|To|With|From|For|By)\b")
_ASKS_WHO = re.compile(r"(?i)(?:\w+ )?whom?\b")
_IN_ALL = re.compile(r"(?i)\b(?:total|in all|altogether|overall|so far|add(?:ed|s)? up)\b")
_PRESENT_HELPER = re.compile(r"\b(?:is|are|does|do|has|have)\b")
_IN_THE_PAST = re.compile(r"\b(?:did|was|were|has(?= .* \w))\b")
_PAST_OF = {"is": "was", "are": "were", "does": "did", "do": "did"}
_ASKS_FOR_SEVERAL = re.compile(
    r"(?i)(?:what|who|which) are\b|(?:what|which)(?: [\w-]+){0,2}? (?:[\w-]*[^\Wsui]s|people|children) "
    r"(?:does|do|has|have|is|are)\b"
)
_GENDERED = re.compile(r"(?i)\b(?:she|her|hers|herself|he|him|his|himself)\b")
_FIGURE = re.compile(r"[^\w\s]?\d[\d.,]*(?:%| [a-z][a-z ]*)?")
# Nobody is advised what these should be.
_NOT_CHOSEN = re.compile(r"\b(?:favou?rite|preferred|reason|cause|birthday|anniversary|date|age|allerg\w+)\b")
_POSSESSIVE = re.compile(r"^['’]s? ")
_POSSESSIVES = {"she": "her", "he": "his", "they": "their"}
_OWNED = re.compile(r"\b(?:her|his)(?= (?!(?:to|in|on|at|for|with|the|an?|about|from|and)\b)\w)")


class EnglishQuestionWording:
    cancelled: tuple[str, ...] = ("cancelled", "canceled", "called off")
    yes_or_no: tuple[str, ...] = ("yes", "no")
    first_person: tuple[str, ...] = ("i", "me", "my", "mine", "i'm", "i've", "i'd", "we", "us", "our")

    def ask(self, ask: Ask, about: str, cast: Cast, date: str = "") -> list[str]:
        about = _trim(about) if ask == "value" else _timeless(about)
        ask = "current" if ask == "standing" else ask
        if ask == "history":
            return _history(about, cast)
        if ask == "total":
            return _total(about, date, cast)
        if ask == "plan":
            return _plan(about, cast)
        if ask == "last-change":
            return _finish([f"{_what(about, cast)} did {with_article(about, cast)} most recently change to"])
        if topics.is_whole_question(about) and (reworded := self.reword(ask, about, date)):
            return reworded
        if ask in ("members", "count"):
            return _finish(_in_time(ask, topics.list_questions(about, cast, counted=ask == "count"), date))
        cores = topics.direct_questions(about, cast, past=ask == "as-of", changes=ask != "value")
        questions = _in_time(ask, cores, date)
        if ask == "as-of" and cores == topics.direct_questions(about, cast, changes=True):
            # "On 4 May, what did Ines pay" would ask about a payment made on that day.
            questions = [question for question in questions if not question.startswith("on ")]
        return _finish(questions)

    def reword(self, ask: Ask, question: str, date: str = "") -> list[str]:
        question = " ".join(question.split())
        core = _trim(question)
        if ask in ("history", "total", "plan"):
            # On an amount or a plan, it may be about one occurrence, or about the value and not the date.
            is_total = ask == "total" and not date and _IN_ALL.search(core)
            return (
                _finish([core]) if is_total or (ask == "plan" and _ASKS_FOR_A_DAY.match(core.lower())) else []
            )
        if ask == "value":
            return [question] if question.endswith((".", "?")) else _finish([core])
        if ask == "standing" and not self.reword("current", question):
            if "?" in core or _PICKS_A_VALUE.search(core) or not topics.is_in_the_present(core):
                return []
            core = core[0].lower() + core[1:] if _OPENS_A_QUESTION.match(core) else core
            return _finish([core] if _NOW.search(core) else [opening + core for opening in _OPENINGS])
        ask = "current" if ask == "standing" else ask
        helper = _PRESENT_HELPER.search(core)
        if not helper or not topics.is_question(core) or _PINNED_IN_TIME.search(core) or "?" in core:
            return []
        core = core[0].lower() + core[1:]
        if ask == "count" and not core.startswith("how many"):
            return []
        if ask == "members" and not _ASKS_FOR_SEVERAL.match(core):
            return []
        if _NOW.search(core):
            return [] if ask == "as-of" else _finish([core])
        if ask == "as-of":
            if helper[0] not in _PAST_OF:
                return []
            core = f"{core[: helper.start()]}{_PAST_OF[helper[0]]}{core[helper.end() :]}"
        return _finish(_in_time(ask, [core], date))

    def asks_who(self, question: str) -> bool:
        return bool(_ASKS_WHO.match(question))

    def given_by(self, speaker: Speaker, about: str, value: str, cast: Cast) -> list[str]:
        topic, name = with_article(_trim(about), cast), call(speaker)
        if self.names(topic, speaker) or not topics.is_simple(about, cast):
            return []
        if _FIGURE.fullmatch(value):
            return _finish([f"what figure did {name} give for {topic}"])
        if _NOT_CHOSEN.search(topic):
            return []
        return _finish([f"{_what(about, cast)} did {name} suggest as {topic}"])

    def changed_after(self, about: str, event: EventName, cast: Cast) -> list[str]:
        since = _since(event, cast)
        cores = topics.new_value_questions(_timeless(about), cast)
        if topics.is_simple(about, cast):
            return _finish([f"{core} after {since}" for core in cores])
        return _finish([f"after {since}, {core}" for core in cores])

    def can_end(self, about: str, cast: Cast) -> bool:
        cores = topics.direct_questions(_timeless(about), cast, changes=True)
        return not any(_IN_THE_PAST.search(core) for core in cores)

    def stale_premise(self, about: str, old_value: str, cast: Cast) -> list[str]:
        topic = _topic(about, cast)
        be = "are" if is_plural(head_noun(topic, cast)) else "is"
        premise = f"{topic} {be} {old_value}" if topics.is_simple(about, cast) else f"{old_value} is {topic}"
        return _finish(
            [
                f"since {premise}, what should go on a form that asks for this today",
                f"given that {premise}, what should a friend who asks about it today be told",
            ]
        )

    def year(self, year: int) -> str:
        return str(year)

    def conflict(self, one: str, other: str) -> str:
        return f"The chat gives both {one} and {other}, and they conflict"

    def role(self, about: str, cast: Cast) -> str | None:
        about = _trim(about).removeprefix("the name of ")
        if not topics.is_clause(about):
            return with_article(about, cast)
        if named := re.fullmatch(r"[Ww]ho ((?:the |\S+['’]s ).+) is", about):
            return named[1]
        is_who = about.lower().startswith("who ") and not topics.is_whole_question(about)
        return f"the person who {about[4:]}" if is_who else None

    def role_through(self, about: str, name: tuple[int, int], role: str, cast: Cast) -> str:
        before, after = about[: name[0]], about[name[1] :]
        if (owned := _POSSESSIVE.match(after)) and not before and not _is_short(role, cast):
            return f"the {after[owned.end() :]} of {role}"
        return before + role + _POSSESSIVE.sub("'s ", after)

    def ask_through(self, question: str, name: tuple[int, int], role: str, cast: Cast) -> str:
        before, after = question[: name[0]], _POSSESSIVE.sub("'s ", question[name[1] :])
        if before and _is_short(role, cast):
            return before + role + after
        return f"Think of {role}. {before}{'that' if before else 'That'} person{after}"

    def kind_asked(self, about: str, cast: Cast, value: str = "") -> str:
        kind = topics.kind_asked(_trim(about), cast)
        has_a_number = bool(re.search(r"\d", value))
        if re.search(r"[€$£¥]|\d (?:euros?|pounds?|dollars?)\b", value):
            return "money"
        if kind == "money" and value and not has_a_number:
            return "thing"
        return "number" if kind == "thing" and has_a_number and _FIGURE.fullmatch(value) else kind

    def when(self, event: EventName, precision: str, cast: Cast) -> list[str]:
        exactly = {"day": "on what date", "week": "in which week", "month": "in which month"}[precision]
        # A bare "when" would not say that a week or a month is all that is wanted.
        openings = [exactly, "when"] if precision == "day" else [exactly]
        if clause := _clause(event, cast):
            return _finish([f"{opening} {clause.inverted()}" for opening in openings])
        if not (noun := _plain_noun(event, cast)):
            return [
                f'{opening.capitalize()} did this happen: "{_trim(event.title)}"?' for opening in openings
            ]
        return _finish([f"{opening} {frame}" for opening in openings for frame in _happened(noun, cast)])

    def order(self, one: EventName, other: EventName, cast: Cast) -> list[str]:
        first, second = _clause(one, cast), _clause(other, cast)
        if first and second and first.subject == second.subject and "be" not in (first.verb, second.verb):
            choice = f"{first.predicate()} or {second.predicate()}"
            return _finish(
                [f"which did {first.subject} do {soon}: {choice}" for soon in ("first", "earlier")]
            )
        a, b = _noun(one, cast), _noun(other, cast)
        frames = ("which came first", "which happened earlier", "which took place first")
        of_nouns = [] if first or second else [f"of {a} and {b}, which was earlier"]
        return _finish([*(f"{frame}: {a} or {b}" for frame in frames), *of_nouns])

    def duration(self, earlier: EventName, later: EventName, cast: Cast) -> list[str]:
        first, second = _clause(earlier, cast), _clause(later, cast)
        a, b = _noun(earlier, cast), _noun(later, cast)
        since = _since(earlier, cast)
        if second:
            since = first.predicate(ing_form) if first and first.subject == second.subject else since
            return _finish([f"how many days after {since} {second.inverted()}"])
        return _finish(
            [
                f"how many days passed between {a} and {b}",
                f"how many days after {since} {_happened(b, cast)[-1]}",
                f"how many days went by from {a} until {b}",
            ]
        )

    def names(self, text: str, speaker: Speaker) -> bool:
        return bool(_name_pattern(speaker).search(text))

    def swap(self, text: str, speaker: Speaker, other: Speaker) -> str | None:
        if not self.names(text, speaker) or self.names(text, other):
            return None
        if _GENDERED.search(text):
            possessive = _POSSESSIVES.get((other.pronouns or "").split("/")[0].strip().lower())
            if not possessive or _GENDERED.search(_OWNED.sub("", text)):
                return None
            text = _OWNED.sub(possessive, text)
        text = re.sub(rf"({_name_pattern(speaker).pattern})['’](?= )", r"\1's", text)
        return _name_pattern(speaker).sub(lambda _: call(other), text)


def _in_time(ask: Ask, cores: list[str], date: str) -> list[str]:
    return [f"{before}{core}{after}" for core in cores for before, after in _time_frames(ask, core, date)]


def _time_frames(ask: Ask, core: str, date: str) -> list[tuple[str, str]]:
    if ask == "value":
        return [("", "")]
    if ask == "as-of":
        frames = [(f"as of {date}, ", ""), (f"as things stood on {date}, ", "")]
        return frames if _ASKS_FOR_A_DAY.match(core) else [(f"on {date}, ", ""), *frames]
    openings = [(opening, "") for opening in _OPENINGS]
    helper = re.search(r"\b(?:is|are|does|do|did|was|were|has|have)\b(?= )", core)
    if helper and helper[0] == "did" and ask == "current":
        return [("", " most recently")]
    if helper and helper[0] in ("has", "have") and ask != "current":
        # "So far" would take in the members that have left.
        return [("as of now, ", "")]
    # "Now" sits badly at the end of "which fair has she entered".
    if _IN_THE_PAST.search(core):
        return openings
    return [("", " now"), ("", " these days"), *openings]


def _happened(noun: str, cast: Cast) -> list[str]:
    """ "The start of the course" and "Ines's decision" do not take place: they are."""
    head = head_noun(noun, cast)
    was = f"{'were' if is_plural(head) else 'was'} {noun}"
    is_abstract = f"{head} of " in noun or re.search(r"['’]s? ", noun.partition(head)[0])
    return [was] if is_abstract else [was, f"did {noun} take place", f"did {noun} happen"]


def _history(about: str, cast: Cast) -> list[str]:
    topic = _topic(about, cast)
    what = "who" if _ASKS_WHO.match(topic) and topics.is_clause(topic) else _what(about, cast)
    if not topics.is_simple(about, cast):
        return _finish([f"as for {topic}, {what} was it at first, and then after each change"])
    have = "have" if is_plural(head_noun(topic, cast)) else "has"
    return _finish(
        [
            f"{what} {have} {topic} been over time, from first to last",
            f"in order from the earliest, {what} {have} {topic} been",
        ]
    )


def _total(about: str, period: str, cast: Cast) -> list[str]:
    topic = _topic(about, cast)
    when = f"in {period}" if period else "over all the conversations"
    if topics.is_clause(topic):
        asked = topics.direct_questions(topic, cast, past=True)[0]
        is_turned = " did " in asked
        return _finish([f"{when}, {asked} in all" if is_turned else f"{when}, what is the total for {topic}"])
    return _finish([f"{when}, what is the total for {topic}", f"{when}, what did {topic} add up to"])


def _plan(about: str, cast: Cast) -> list[str]:
    topic = _topic(about, cast)
    is_a_day = _ASKS_FOR_A_DAY.match(topic) or head_noun(topic, cast) in ("date", "day")
    asked = topic if is_a_day else f"the date of {topic}"
    return _finish([f"what is {asked}", f"going by the latest news, what is {asked}"])


def _topic(about: str, cast: Cast) -> str:
    """Any `about`, as it can stand inside a sentence."""
    about = _timeless(about)
    if topics.is_whole_question(about):
        return f'the answer to "{about}?"'
    return about[0].lower() + about[1:] if topics.is_clause(about) else with_article(about, cast)


def _is_short(role: str, cast: Cast) -> bool:
    """Whether it ends in its head noun, so that "'s" or a verb can follow it."""
    return topics.is_simple(role, cast) and role.lower().endswith(head_noun(role, cast))


def _what(about: str, cast: Cast) -> str:
    return "who" if topics.is_people(about, cast) else "what"


def _clause(event: EventName, cast: Cast) -> Clause | None:
    return read_clause(_trim(event.title), cast) if event.label is None else None


def _plain_noun(event: EventName, cast: Cast) -> str | None:
    if event.label is not None:
        return with_article(_trim(event.label), cast)
    title = _trim(event.title)
    return in_sentence(title, cast) if is_noun_phrase(title, cast) else None


def _noun(event: EventName, cast: Cast) -> str:
    if clause := _clause(event, cast):
        return clause.as_noun()
    return _plain_noun(event, cast) or f'"{_trim(event.title)}"'


def _since(event: EventName, cast: Cast) -> str:
    clause = _clause(event, cast)
    return clause.in_past() if clause else _noun(event, cast)


def _timeless(about: str) -> str:
    """The question gives its own time, which "Ines's current weight" would contradict."""
    return re.sub(r"\bcurrent (?!accounts?\b|affairs\b)(?=\w)|\bcurrently ", "", _trim(about))


def _name_pattern(speaker: Speaker) -> re.Pattern[str]:
    if not speaker.is_person:
        return re.compile(r"\b(?:[Tt]he )?(?:AI )?[Aa]ssistant\b")
    return re.compile(rf"(?<!\w)(?:{re.escape(speaker.name)}|{re.escape(call(speaker))})(?!\w)")


def _trim(text: str) -> str:
    return " ".join(text.split()).rstrip(".?! ") or text


def _finish(questions: list[str]) -> list[str]:
    return [f"{question[:1].upper()}{question[1:]}?" for question in questions]


RULES = EnglishQuestionWording()
