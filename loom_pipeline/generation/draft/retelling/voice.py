"""Turns notes about someone into their own words: "Ines signs her lease" into "I signed my lease"."""

import re
from dataclasses import dataclass
from typing import Literal

from loom_pipeline.generation.draft.retelling.doubt import Doubt
from loom_pipeline.generation.draft.retelling.people import PRONOUNS, Character, Gender
from loom_pipeline.generation.draft.retelling.tagging import (
    Party,
    Word,
    join_words,
    next_word,
    split_words,
    tag_verbs,
)
from loom_pipeline.languages.en import lexicon as lex

# Subject, object, possessive, possessive standing alone, reflexive.
_FORMS = {
    "I": ("I", "me", "my", "mine", "myself"),
    "you": ("you", "you", "your", "yours", "yourself"),
    "we": ("we", "us", "our", "ours", "ourselves"),
}
_SLOTS = {"she": 0, "he": 0, "they": 0, "him": 1, "them": 1, "their": 2, "hers": 3, "theirs": 3}
_AGREEING = {
    "is": ("am", "are"), "isn't": ("am not", "aren't"), "has": ("have", "have"), "does": ("do", "do"),
    "hasn't": ("haven't", "haven't"), "doesn't": ("don't", "don't"), "was": ("was", "were"),
    "wasn't": ("wasn't", "weren't"), "are": ("am", "are"), "were": ("was", "were"),
    "aren't": ("am not", "aren't"), "weren't": ("wasn't", "weren't"),
}  # fmt: skip
_OUTINGS = lex.words("goes visits travels flies drives hikes spends celebrates eats cooks watches")
_DESCRIBING = lex.words("is was has looks seems tells gives brings offers says")
_TAKES_BARE_VERB = re.compile(r"(?:make|made|lett?|help|watch|see|saw|hear|feel|felt)(?:s|es|d|ed|ing)?$")
_TAKES_TWO_OBJECTS = re.compile(
    r"(?:giv|gave|offer|send|sent|lend|owe|cost|charg|teach|taught|bring|brought)"
)
_STILL_TRUE = re.compile(
    r"\b(?:now|these days|nowadays|any ?more|(?<!, )still(?! (?:a|the)\b)|so far)\b", re.IGNORECASE
)
_DESCRIPTION = re.compile(r"(?:It|He|She)(?: is|['’]s) an? ")
_NAMED_RELATIVE = re.compile(r"(\b(?:her|his|their|\w+['’]s) [a-z]+), ([A-Z]\w+),(?= [a-z])(?! who)")
_CONTRACTED = re.compile(r"\b(she|he|it|there|they)['’](s|re|ll|ve)\b(?= (\w+))", re.IGNORECASE)


@dataclass(frozen=True)
class Retold:
    text: str
    has_verb: bool
    # False where a pronoun may stand for someone else than it was taken for.
    is_sure: bool = True


class Voice:
    """Retells the sentences of one event, in order: each may settle who the next one's pronouns mean."""

    def __init__(self, speaker: Character, listener: Character, owner: Party = "speaker") -> None:
        self._people: dict[Party, Character] = {"speaker": speaker, "listener": listener}
        self._owner = owner
        # Who a pronoun stands for: a party, or None for a third person.
        self._referents: dict[Gender, Party | None] = {}
        for party in sorted(self._people, key=lambda party: party == owner):
            if gender := self._people[party].gender:
                self._referents[gender] = party if party == owner or gender != "they" else None
        self._rivals: set[Gender] = set()
        self._they: str | None = None
        # A third person of unknown gender has become the subject, and may be either pronoun.
        self._has_stranger = False
        self._doubt = Doubt(self._people[owner].gender, owner)
        self._are_alike = speaker.gender == listener.gender
        self._is_other_named = False
        # Whom a bare "they" would add to the owner: the other of the two, or a third person.
        self._company: Literal["other", "third"] | None = None

    def retell(self, sentence: str, past: bool = True) -> Retold:
        words = self._mark_names(split_words(self._without_asides(_CONTRACTED.sub(_uncontract, sentence))))
        tag_verbs(words)
        persons, is_sure = self._resolve(words)
        is_sure &= self._doubt.is_clear(words)
        verbs = [word for word in words if word.form]
        # A writer who mixes tenses means the present ones.
        past = past and not _STILL_TRUE.search(sentence) and not _opens_in_the_past(words)
        past = past and not (_DESCRIPTION.match(sentence) and 0 not in persons)
        subjects = {word.subject for word in verbs}
        pairs = {position for position in persons if _is_paired(words, position, subjects)}
        for word, following in zip(words, [*(word.low for word in words[1:]), ""], strict=False):
            if not word.form:
                continue
            subject = word.subject or 0
            person = None if words[subject].is_possessive else persons.get(subject)
            word.text = _conjugate(word, "we" if subject in pairs else person, past, following)
        slots = {position: _slot(words, position, position in subjects | pairs) for position in persons}
        for position, person in persons.items():
            form = _FORMS[person][slots[position]]
            words[position].text = form.capitalize() if position == 0 else form
        for position in sorted(pairs):
            _put_speaker_last(words, position)
        return Retold(join_words(words), bool(verbs), is_sure)

    def _without_asides(self, sentence: str) -> str:
        """Nobody says "I, exhausted, slept", and the commas of "her son, Tom, and" hide the subject."""
        sentence = _NAMED_RELATIVE.sub(r"\1 \2", sentence)
        name, aside, rest = [*sentence.split(", ", 2), "", ""][:3]
        is_aside = rest and name in self._people[self._owner].names and not aside.startswith("who")
        return (
            f"{aside[0].upper()}{aside[1:]}, {name} {rest}" if is_aside and aside[:1].islower() else sentence
        )

    def _mark_names(self, words: list[Word]) -> list[Word]:
        names = [
            (party, [word.text for word in split_words(name)])
            for party, person in self._people.items()
            for name in person.names
        ]
        names.sort(key=lambda named: -len(named[1]))
        position = 0
        while position < len(words):
            for party, parts in names:
                found = words[position : position + len(parts)]
                if _spells(found, parts) and not _is_longer_name(words, position, position + len(parts)):
                    text = "Name's" if found[-1].is_possessive else "Name"
                    words[position : position + len(parts)] = [Word(found[0].space, text, party)]
                    break
            position += 1
        return words

    def _resolve(self, words: list[Word]) -> tuple[dict[int, str], bool]:
        """The person ("I", "you" or "we") of each word that stands for someone in the chat."""
        persons: dict[int, str] = {}
        is_sure = True
        subjects = {word.subject for word in words if word.form}
        first_subject = min((subject for subject in subjects if subject is not None), default=None)
        subject_party: Party | None = None
        for position, word in enumerate(words):
            gender = PRONOUNS.get(word.low)
            if word.party:
                persons[position] = "I" if word.party == "speaker" else "you"
                self._note_party(word, word.party, position in subjects)
                if _is_paired(words, position, subjects) and (word.party == "speaker" or not self._they):
                    self._they = "we" if word.party == "speaker" else "you"
            elif word.low == "with" and subject_party == "speaker" and _names_company(words, position):
                self._they = "we"
            elif gender == "they" and (self._they or self._referents.get("they") is None):
                if position == first_subject and self._company and not self._they:
                    self._they = "we" if self._company == "other" else None
                    # "They put her on hold" is plainly about other people.
                    is_sure &= bool(self._they) or _acts_on_someone(words, position)
                # A plural object is as likely meant: "we bought tiles and laid them".
                if self._they and (word.low != "them" or _is_of_two(words, position)):
                    persons[position] = self._they
            elif gender:
                is_either = self._are_alike and gender == self._people[self._owner].gender
                is_sure &= not (is_either and self._is_other_named)
                party = self._referent(gender, words, position)
                is_object = _slot(words, position, position in subjects) == 1
                if is_object and self._is_acted_on(gender, subject_party, subjects):
                    party = self._owner
                if word.low.endswith("self") and first_subject is not None and first_subject < position:
                    party = subject_party
                if party and not (is_object and party == subject_party and _is_direct(words, position)):
                    word.party = party
                    persons[position] = "I" if party == "speaker" else "you"
                    describes = next_word(words, position).low in _DESCRIBING
                    is_sure &= not (position == first_subject and gender in self._rivals and describes)
            else:
                self._note_other(words, position, position == first_subject, position in subjects)
            is_other_who = word.low == "who" and not any(w.party for w in words[:position][-2:])
            if position in subjects and (word.low not in lex.RELATIVES or is_other_who):
                subject_party = None if word.is_possessive else word.party
        return persons, is_sure

    def _note_party(self, word: Word, party: Party, is_subject: bool) -> None:
        own = self._people[party].gender
        # In "Ana lends Bea her car", the pronoun stays with the subject.
        is_contested = own in self._rivals or self._are_alike
        if own and not word.is_possessive and (is_subject or not is_contested):
            self._referents[own] = party
        if party != self._owner:
            self._is_other_named = True
            self._company = self._company if word.is_possessive else "other"

    def _is_acted_on(self, gender: Gender, subject: Party | None, subjects: set[int | None]) -> bool:
        """In "Tom helps him", with no other man about, "him" is the owner of the notes."""
        is_owners = gender == self._people[self._owner].gender and gender not in self._rivals
        return is_owners and self._has_stranger and subject is None and bool(subjects)

    def _referent(self, gender: Gender, words: list[Word], position: int) -> Party | None:
        if gender not in self._referents and self._people[self._owner].gender is None:
            self._referents[gender] = None if gender in self._rivals else self._owner
        own = self._people[self._owner].gender
        used = {PRONOUNS.get(word.low) for word in words} - {own, "they", None}
        if self._has_stranger and own and used:
            self._referents[own], self._has_stranger = self._owner, False
        party = self._referents.get(gender)
        # Had the subject stayed the same, "Arne asks, and she says" would need no pronoun.
        is_new_subject = [word.low for word in words[max(0, position - 2) : position]] == [",", "and"]
        if is_new_subject and gender == self._people[self._owner].gender and gender not in self._rivals:
            party = party or self._owner
        # "She tells Ines" is never Ines.
        if _SLOTS.get(words[position].low) == 0 and any(w.party == party for w in words[position + 1 :]):
            self._referents[gender] = party = None
        return party

    def _note_other(self, words: list[Word], position: int, is_main: bool, is_subject: bool) -> None:
        word = words[position]
        gender: Gender | None = "she" if word.low in lex.WOMEN else "he" if word.low in lex.MEN else None
        is_name = word.text[0].isupper() and word.text.isalpha() and not lex.classes(word.low)
        if gender:
            self._rivals.add(gender)
        if gender or (is_name and word.low not in lex.FUNCTION_WORDS):
            self._company = "third"
        if lex.is_plural(word.low) and not word.form and not is_name and word.low not in lex.FUNCTION_WORDS:
            self._referents["they"] = self._company = None
            self._they = None if is_subject else self._they
        # Someone else who is the subject takes the pronoun, unless they act on one of the two.
        if is_main and (gender or (is_name and word.low not in lex.FUNCTION_WORDS)):
            acts_on_party = any(w.party and not w.is_possessive for w in words[position:])
            says_pronoun = next_word(words, position + 1).low in ("her", "him")
            if not says_pronoun and (gender or not acts_on_party) and not self._they:
                for each in (gender,) if gender else ("she", "he"):
                    self._referents[each] = None
                self._has_stranger = not gender


def _opens_in_the_past(words: list[Word]) -> bool:
    """The verb of "Ana, who sold it, says" is "says"."""
    verbs = [position for position, word in enumerate(words) if word.form]
    is_aside = len(verbs) > 1 and any(word.low in ("who", "whom", "which") for word in words[: verbs[0]])
    return bool(verbs) and words[verbs[is_aside]].form == "past"


def _spells(found: list[Word], parts: list[str]) -> bool:
    if len(found) != len(parts) or not parts:
        return False
    texts = [word.text for word in found]
    if found[-1].is_possessive:
        texts[-1] = re.sub("['’]s?$", "", texts[-1])
    if parts[0] == "the":
        texts = [text.lower() for text in texts]
    return texts == parts or (
        " ".join(texts).lower() == " ".join(parts).lower() and not lex.classes(found[0].low)
    )


def _is_longer_name(words: list[Word], start: int, end: int) -> bool:
    """Ines Ferreira and Aunt Ines are other people."""
    if (
        start
        and words[start - 1].low in ("named", "called", "aunt", "uncle", "saint", "st", "in", "of")
        and (
            words[start - 1].low not in ("in", "of") or words[start].low in ("april", "may", "june", "august")
        )
    ):
        return words[start - 1].low != "called"
    following = words[end] if end < len(words) else None
    if not following or words[end - 1].is_possessive:
        return False
    return following.text[0].isupper() and following.text != "I" and words[start].low != "the"


def _names_company(words: list[Word], position: int) -> bool:
    """Whether "with" is followed by people, so that a later "they" may take in the speaker."""
    company = lex.WOMEN | lex.MEN | {"parents", "friend", "friends", "family", "partner", "kids", "children"}
    went = any(word.low in _OUTINGS for word in words[:position])
    return went and any(word.low in company for word in words[position + 1 : position + 4])


def _acts_on_someone(words: list[Word], subject: int) -> bool:
    later = range(subject + 1, len(words))
    return any(words[place].low in ("him", "her") and _slot(words, place, False) == 1 for place in later)


def _is_of_two(words: list[Word], position: int) -> bool:
    before = [word.low for word in words[:position][-2:]]
    return before in (["neither", "of"], ["both", "of"], ["two", "of"])


def _is_paired(words: list[Word], position: int, subjects: set[int | None]) -> bool:
    """Whether it is one half of a subject such as "Ines and her father"."""
    if words[position].is_possessive or words[position].low in PRONOUNS.keys() - {"she", "he"}:
        return False
    if position in subjects:
        is_first_clause = not any(word.form for word in words[:position])
        return position > 1 and words[position - 1].low == "and" and is_first_clause
    if position + 1 >= len(words) or words[position + 1].low != "and":
        return False
    starts_clause = position == 0 or words[position - 1].low in lex.SUBORDINATORS | {",", "that"}
    return starts_clause and any(end in subjects for end in range(position + 2, position + 7))


def _put_speaker_last(words: list[Word], position: int) -> None:
    if (
        words[position].text != "I"
        or words[position + 1 : position + 2] == []
        or words[position + 1].low != "and"
    ):
        return
    end = next(word.subject or 0 for word in words[position:] if word.form)
    others = join_words(words[position + 2 : end + 1])
    words[position].text = f"{others[0].upper() + others[1:] if position == 0 else others} and I"
    for word in words[position + 1 : end + 1]:
        word.text = ""


def _is_direct(words: list[Word], position: int) -> bool:
    """ "She hugs her" means someone else; "she takes it with her" does not."""
    return bool(words[position - 1].form) or words[position - 1].low in ("to", "at", "for")


def _slot(words: list[Word], position: int, is_subject: bool) -> int:
    word = words[position]
    after = words[position + 1] if position + 1 < len(words) else Word("", "")
    if word.is_possessive or word.low == "his":
        stands_alone = after.text in ("", ".", ",", ";", "!") or after.low in (
            "and",
            "but",
            "is",
            "was",
            "to",
        )
        return 3 if stands_alone else 2
    if word.low.endswith(("self", "selves")):
        return 4
    if word.low == "her":
        return 1 if _is_object_her(words, position, after) else 2
    if word.low in _SLOTS:
        return _SLOTS[word.low]
    # A name that opens a sentence is its subject, even if no verb was found.
    return 0 if is_subject or position == 0 else 1


def _is_object_her(words: list[Word], position: int, after: Word) -> bool:
    before = words[position - 1] if position else Word("", "")
    beyond = words[position + 2] if position + 2 < len(words) else Word("", "")
    is_noun_beyond = beyond.is_word and beyond.low not in lex.FUNCTION_WORDS
    if after.low in ("first", "only", "then", "past", "once", "all", "daily", "nightly", "weekly", "monthly"):
        return not is_noun_beyond and after.low != "first"
    if after.low == "own":
        return False
    if after.low in ("back", "home"):
        return not is_noun_beyond and bool(
            re.match("(?:call|driv|walk|tak|took|send|sent|pa[iy])", before.low)
        )
    if not after.is_word:
        return (len(after.text) < 3 and after.text not in "€$£") or not after.text
    if after.low in lex.FUNCTION_WORDS or after.form or (lex.is_adverb(after.low) and not is_noun_beyond):
        return True
    is_own_action = before.subject is not None and words[before.subject].party is not None
    if _TAKES_BARE_VERB.match(before.low) and lex.is_base_verb(after.low) and not is_own_action:
        return True
    if _TAKES_TWO_OBJECTS.match(before.low) and not is_own_action:
        return beyond.low not in lex.DETERMINERS and beyond.low != "to"
    kinds = lex.classes(after.low)
    return (
        bool(kinds)
        and "NOUN" not in kinds
        and not is_noun_beyond
        and not after.low.endswith("ing")
        and (beyond.text != ",")
    )


def _conjugate(verb: Word, person: str | None, past: bool, following: str) -> str:
    low = verb.low
    if past and verb.form != "past":
        lemma = lex.guess_lemma(low) if verb.form == "singular" else low
        low = lex.AUXILIARIES.get(low) or lex.past_of(lemma, following)
    elif person and verb.form == "singular":
        return lex.guess_lemma(low)
    if person and low in _AGREEING:
        low = _AGREEING[low][person != "I"]
    return verb.text if low == verb.low else low


def _uncontract(match: re.Match[str]) -> str:
    has = match[3] in ("been", "got", "had", "never", "already")
    verb = {"s": "has" if has else "is", "re": "are", "ll": "will", "ve": "have"}[match[2].lower()]
    return f"{match[1]} {verb}"
