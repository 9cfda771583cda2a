"""Reading the shape of a bible's titles and topics. Whatever is in doubt is left unread, and gets quoted."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from loom_pipeline.languages.en.lexicon import MEN, WOMEN, is_plural, past_of
from loom_pipeline.languages.en.lexicon import words as _words
from loom_pipeline.languages.en.question_verbs import (
    VERBS,
    base_of_past,
    base_of_present,
    ing_form,
    is_participle,
)
from loom_pipeline.languages.en.sentences import RULES as SENTENCES
from loom_pipeline.languages.question_wording import Cast, Speaker

DETERMINERS = _words("the a an her his their its my our some this that another two three")
_PREPOSITIONS = _words(
    "of in on at for with to from by about after before during near under over into against between as per"
)
_OPENS_A_CLAUSE = _words(
    "that which who whom whose where when while because after before until if so as why how what whether"
)
_SUBJECT_PRONOUNS = _words("he she they it i we")
_OPENS_A_SUBJECT = DETERMINERS | _SUBJECT_PRONOUNS
_PARTICLES = _words("up down out off away back")
_ADVERBS = _words(
    "finally also nearly almost first then again now still just later once always sometimes never"
)
_NOT_ADVERBS = _words("family reply apply supply rally fly")
# Helpers that go before the subject as they are, each with its past.
_MODALS = {
    "can": "could", "can't": "couldn't", "will": "would", "won't": "wouldn't", "doesn't": "didn't",
    "don't": "didn't", "isn't": "wasn't", "aren't": "weren't",
    **{word: word for word in ("could", "couldn't", "would", "should", "might", "didn't", "wasn't")},
}  # fmt: skip
_NO_DO_SUPPORT = _words("cannot must may") | _MODALS.keys()
_BE = {"is": "was", "was": "was", "are": "were", "were": "were"}
_HELPED = re.compile(
    rf"(\S+(?: \S+){{0,2}}?) (has|have|{'|'.join(_MODALS)}) ((?:\w+ly |never |just |already )?([a-z]+).*)"
)
_NOT_ONE_CLAUSE = re.compile(r"[;:!?()—–]| - ")
# After one of these, "visits" is a verb. After "doctor" it may be a noun.
_RELATIVES = WOMEN | MEN | {"cousin"}


class Clause(NamedTuple):
    subject: str
    # "Finally", or nothing.
    adverb: str
    # The base form, and the word as it was written.
    verb: str
    written: str
    # What follows the verb. A further verb of the same subject stands alone, in its base form, at odd places.
    rest: tuple[str, ...]
    is_past: bool

    def predicate(self, form: Callable[[str], str] = str) -> str:
        rest = [form(part) if place % 2 else part for place, part in enumerate(self.rest)]
        return _join(self.adverb, form(self.verb), *rest)

    def as_noun(self) -> str:
        return f"{self.subject} {self.predicate(ing_form)}"

    def in_past(self) -> str:
        """ "Ines signed the lease", to follow "after"."""
        following = self.rest[0].partition(" ")[0]
        past = self.predicate(lambda verb: _BE[self.written] if verb == "be" else past_of(verb, following))
        return f"{self.subject} {past}"

    def inverted(self, past: bool = True) -> str:
        """ "did Ines sign the lease", to follow a question word."""
        past = past or self.is_past
        if self.verb == "be":
            return _join(_BE[self.written] if past else self.written, self.subject, self.adverb, *self.rest)
        helper = "did" if past else "do" if self.written == self.verb else "does"
        return f"{helper} {self.subject} {self.predicate()}"


# Many questions are about one title or topic.
@lru_cache(maxsize=4096)
def read_clause(text: str, cast: Cast, *, has_verb: bool = False) -> Clause | None:
    """One plain sentence as subject, verb and the rest. `has_verb`: it cannot be a noun phrase."""
    if _NOT_ONE_CLAUSE.search(text) or len(SENTENCES.split(text)) > 1:
        return None
    words = text.split()
    for size in range(1, min(len(words), 7)):
        subject = words[:size]
        if subject[-1].lower() in _OPENS_A_CLAUSE or subject[-1].endswith(","):
            return None
        has_adverb = _is_adverb(words[size]) and size + 1 < len(words)
        written, *rest = words[size + has_adverb :]
        is_denied = rest[:1] == ["not"] and written in ("do", "does", "did")
        # What never happens has no date.
        if written in _NO_DO_SUPPORT or is_denied or (words[size] == "never" and not has_verb):
            return None
        if verb := _verb_after(subject, written, rest, cast, has_verb):
            parts = _split_at_verbs(verb, rest)
            adverb = words[size] if has_adverb else ""
            # "Read" is past after "Ines", and present after "they".
            is_past = not _is_many(subject) if written == verb else bool(base_of_past(written))
            is_past = is_past or written in ("was", "were")
            named = in_sentence(" ".join(subject), cast)
            return Clause(named, adverb, verb, written, parts, is_past) if parts else None
    return None


def invert_relative(text: str, cast: Cast, past: bool) -> str | None:
    """ "Ines has sold" gives "has Ines sold", and "Ines likes" gives "does Ines like"."""
    if " and " in text:
        return None
    if helped := _HELPED.fullmatch(text):
        subject, helper, rest, verb = helped.groups()
        first = subject.split()[0]
        is_subject = first in DETERMINERS or _is_possessive(first) or _is_cast(first, cast)
        # In "Ines hopes Rui will buy", the helper belongs to a second clause.
        is_first_verb = not read_clause(subject, cast, has_verb=True)
        if is_subject and is_first_verb and (helper in _MODALS or is_participle(verb)):
            return f"{_MODALS.get(helper, 'had') if past else helper} {subject} {rest}"
    clause = read_clause(text, cast, has_verb=True)
    return clause.inverted(past) if clause else None


@lru_cache(maxsize=4096)
def split_relative(topic: str, cast: Cast) -> tuple[str, str, str] | None:
    """ "the car (that) Ines drives" gives "car", the relative word or nothing, and "Ines drives"."""
    if match := re.fullmatch(r"the (.+?),? (that|which|where|who|whom) (.+)", topic):
        return match[1], match[2], match[3]
    words = topic.split()
    for place in range(2, len(words) - 1) if words[:1] == ["the"] else ():
        if words[place - 1] not in DETERMINERS | _PREPOSITIONS and _opens_a_subject(words, place, cast):
            is_plain = not words[place - 1].istitle() and not words[place - 1].endswith("ed")
            return (" ".join(words[1:place]), "", " ".join(words[place:])) if is_plain else None
    return None


def is_noun_phrase(text: str, cast: Cast) -> bool:
    """Whether a title that is no plain sentence can safely stand as "the wasp raid" does."""
    words = text.split()
    if not words or re.search(r"[;:!?(),—–]|\. | - ", text):
        return False
    head = _head_phrase(words, cast)
    if words[0].lower() not in DETERMINERS and not _is_possessive(words[0]):
        return False
    follower = words[len(head) : len(head) + 1]
    no_verb = not any(word.endswith(("s", "ed")) and not _is_possessive(word) for word in head[1:])
    return no_verb and len(head) <= 4 and set(follower) <= _PREPOSITIONS and not set(words) & set(_BE)


@lru_cache(maxsize=4096)
def head_noun(phrase: str, cast: Cast) -> str:
    return _head_phrase(phrase.split() or [""], cast)[-1].lower().strip(",")


def in_sentence(text: str, cast: Cast) -> str:
    """Without the capital that only its place at the start gave it."""
    first = text.split(" ", 1)[0]
    is_plain = first.lower() in _OPENS_A_SUBJECT and first.lower() != "i" and not _is_cast(first, cast)
    return text[:1].lower() + text[1:] if is_plain else text


def with_article(phrase: str, cast: Cast) -> str:
    """ "Monthly rent" becomes "the monthly rent". Names and possessives take no article."""
    phrase = in_sentence(phrase, cast)
    words = phrase.split() or [""]
    if words[0] in DETERMINERS or any(map(_is_possessive, words[:2])) or _is_cast(words[0], cast):
        return phrase
    if len(words) == 1 and phrase.istitle():
        return phrase
    if words[0].endswith("ing") and words[1:2] and words[1] in DETERMINERS | _PREPOSITIONS - {"of"}:
        return phrase[0].lower() + phrase[1:]
    if words[0].istitle() and words[1:2] and words[1].islower() and words[1] in _PREPOSITIONS:
        phrase = phrase[0].lower() + phrase[1:]
    return f"the {phrase}"


def call(speaker: Speaker) -> str:
    """The name that a question uses: "Ines" of "Ines Duarte", but all of "Dr Amara Obi"."""
    if not speaker.is_person:
        return "the assistant"
    first = (speaker.name.split() or [speaker.name])[0]
    is_title = re.fullmatch(r"(?i)(?:the|dr|mr|mrs|ms|mx|prof|sir|rev|\w)\.?", first)
    return speaker.name if is_title else first


def _verb_after(subject: list[str], word: str, rest: list[str], cast: Cast, has_verb: bool) -> str | None:
    last = subject[-1]
    if not has_verb and last.lower() in _SUBJECT_PRONOUNS:
        return None
    if last.lower() in DETERMINERS | _PREPOSITIONS | {"and"} or _is_possessive(last):
        return None
    is_named = all(_is_cast(part, cast) or part == "and" for part in subject) or (
        has_verb and (all(map(str.istitle, subject)) or " ".join(subject) in _SUBJECT_PRONOUNS)
    )
    # A bare first word may be a name or a common noun, and only a name keeps its capital inside a question.
    is_opened = subject[0].lower() in DETERMINERS or _is_possessive(subject[0]) or _is_cast(subject[0], cast)
    takes_object = bool(rest) and (
        rest[0] in DETERMINERS or _is_possessive(rest[0]) or _is_cast(rest[0], cast)
    )
    is_a_name = len(subject) <= 2 and last.istitle() and not subject[0].islower()
    if not (is_named or is_opened or (is_a_name and takes_object)):
        return None
    if word in _BE:
        return "be"
    following = next(dropwhile(lambda each: _is_adverb(each) or each == "already", rest), "")
    if word in ("has", "have", "had") and (following == "not" or is_participle(following)):
        return None
    if word == "cost" and has_verb and not {"of", *_BE} & set(rest):
        return word
    many = _is_many(subject)
    if many and word in VERBS and rest[:1] != ["of"]:
        return word
    present = None if many else base_of_present(word)
    if is_named or (has_verb and not rest) or (last in _RELATIVES and present in VERBS):
        return present or base_of_past(word)
    takes_object = takes_object or has_verb or rest == ["in"] or bool(_PARTICLES & set(rest[:1]))
    # "The kiln repairs" and "the book recommended by Rui" are no sentences.
    if present in VERBS and (
        takes_object or re.search(r"(?:ive|die|pse|pen|pire|gin|fail|go|burst|break)$", present or "")
    ):
        return present
    return base_of_past(word) if takes_object else None


def _is_many(subject: list[str]) -> bool:
    last = subject[-1]
    return "and" in subject or last.lower() in ("they", "we", "i") or (last.islower() and is_plural(last))


def _split_at_verbs(verb: str, rest: list[str]) -> tuple[str, ...] | None:
    parts: list[str] = []
    pending: list[str] = []
    for place, word in enumerate(rest):
        before = rest[place - 1] if place else ""
        following = rest[place + 1] if place + 1 < len(rest) else ""
        if (
            word in _OPENS_A_CLAUSE
            and not following.endswith("ing")
            and word not in ("after", "before", "as")
        ):
            if "and" in rest[place:] or "but" in rest[place:]:
                return None
        elif before in ("and", "but", "then") or before.endswith(","):
            base = base_of_present(word) or base_of_past(word)
            if base and before.endswith(",") and "and" not in rest[place:]:
                return None
            if base and (following in DETERMINERS or following in ("it", "him", "them")):
                parts += [" ".join(pending), base]
                pending = []
                continue
            # In "plates and bowls" a plural follows a plural. In "cries and sulks" it follows nothing.
            if base and not (
                place > 1 and is_plural(rest[place - 2 if before == "and" else place - 1].strip(","))
            ):
                return None
            # "And her brother" is too short to be a clause.
            opens_clause = word in _SUBJECT_PRONOUNS or (word in DETERMINERS and len(rest) - place > 2)
            is_subject = word.istitle() or word.endswith(("one", "body", "thing"))
            opens_clause = opens_clause or bool(
                is_subject and (base_of_present(following) or base_of_past(following))
            )
            if base in VERBS or opens_clause or word in _BE or _is_adverb(word):
                return None
        elif word in _BE and ("and" in rest[:place] or "but" in rest[:place]):
            return None
        pending.append(word)
    return None if parts and verb == "be" else (*parts, " ".join(pending))


def _head_phrase(words: list[str], cast: Cast) -> list[str]:
    for place, word in enumerate(words[1:], 1):
        follows_noun = words[place - 1].lower() not in DETERMINERS and not _is_possessive(words[place - 1])
        is_passive = bool(base_of_past(word)) and set(words[place + 1 : place + 2]) <= _PREPOSITIONS
        is_active = word.endswith("ing") and is_plural(words[place - 1]) and place + 1 < len(words)
        opens_relative = is_passive or is_active or _opens_a_subject(words, place, cast)
        if word in _PREPOSITIONS | _OPENS_A_CLAUSE or (follows_noun and opens_relative):
            return words[:place]
    return words


def _opens_a_subject(words: list[str], place: int, cast: Cast) -> bool:
    """ "Mr Obi" does in "the sum Mr Obi owes", and "Lisbon" does not in "the new Lisbon studio"."""
    if words[place] in _OPENS_A_SUBJECT or _is_cast(re.sub("['’]s$", "", words[place]), cast):
        return True
    if not (words[place].istitle() and words[place - 1].islower()):
        return False
    following = list(dropwhile(str.istitle, words[place:]))
    if not following:
        return False
    # "The old Lisbon rents" ends in a noun.
    is_present = len(following) > 1 and base_of_present(following[0]) in VERBS and following[1] != "of"
    return is_present or following[0] in _BE or bool(base_of_past(following[0]))


@lru_cache(maxsize=4096)
def _is_cast(word: str, cast: Cast) -> bool:
    return any(word in speaker.name.split() for speaker in cast if speaker.is_person)


def _is_possessive(word: str) -> bool:
    return word.endswith(("'s", "’s", "s'", "s’"))


def _is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.islower() and word.endswith("ly") and word not in _NOT_ADVERBS)


def _join(*parts: str) -> str:
    return " ".join(part for part in parts if part)
