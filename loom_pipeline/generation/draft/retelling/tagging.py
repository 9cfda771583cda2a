"""Finds the finite verbs of a sentence and their subjects, by rule. Where unsure, it marks nothing."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from loom_pipeline.languages.en import lexicon as lex

Form = Literal["singular", "plural", "auxiliary", "past"]
Party = Literal["speaker", "listener"]

_OPENS_CLAUSE = lex.SUBORDINATORS | {";", ":"}
_MAY_OPEN_CLAUSE = lex.COORDINATORS | lex.LOOSE_LINKS | {",", "—", "–"}
_TOKEN = re.compile(
    r"""(\s*)("[^"]*"|“[^”]*”|(?<!\w)['‘](?=\w)[^'’]{2,80}['’](?!\w)|\d[\d.,:]*\d\b"""
    r"""|[^\W_]+(?:[-'’.][^\W_]+)*(?:(?<=s)['’](?!\w))?|\S)"""
)


@dataclass
class Word:
    space: str
    text: str
    # Set on a name or pronoun that stands for one of the two people in the chat.
    party: Party | None = None
    # Set on a finite verb, with the position of its subject's last word.
    form: Form | None = None
    subject: int | None = None

    @property
    def low(self) -> str:
        return self.text.lower().replace("’", "'")

    @property
    def is_word(self) -> bool:
        return self.text[:1].isalnum()

    @property
    def is_possessive(self) -> bool:
        return self.low.endswith(("'s", "s'")) and self.low[:-2] not in lex.FUNCTION_WORDS


def split_words(sentence: str) -> list[Word]:
    """A quotation stays one word, so that nothing inside it is changed."""
    return [Word(space, text) for space, text in _TOKEN.findall(sentence)]


def join_words(words: list[Word]) -> str:
    return "".join(word.space + word.text for word in words if word.text).strip()


def tag_verbs(words: list[Word]) -> None:
    _Tagger(words).run()


def next_word(words: list[Word], position: int) -> Word:
    """The next word that is no adverb; an empty one at the end."""
    for later in range(position + 1, len(words)):
        # In "both of them" it is a pronoun.
        if not lex.is_adverb(words[later].low) or [w.low for w in words[later + 1 : later + 2]] == ["of"]:
            return words[later]
    return Word("", "")


class _Tagger:
    def __init__(self, words: list[Word]) -> None:
        self._words = words
        # Whether the words so far promise a verb: surely, perhaps (after "and" or "as"), or not.
        self._awaited: Literal["surely", "perhaps", "no"] = "surely"
        self._verbs: list[Word] = []
        self._clause_start = 0

    def run(self) -> None:
        previous: int | None = None
        for position, word in enumerate(self._words):
            if previous is not None and word.is_word and not word.text[0].isupper():
                self._tag(position, previous)
            if word.form:
                word.subject = self._antecedent(word.subject or 0)
                self._verbs.append(word)
                self._awaited = "perhaps" if self._lemma(word) in lex.REPORTING else "no"
                self._clause_start = position + 1
            elif word.low in _OPENS_CLAUSE or (
                word.low == "that" and next_word(self._words, position).low in lex.DETERMINERS
            ):
                self._awaited, self._clause_start = "surely", position + 1
            elif word.low in _MAY_OPEN_CLAUSE and self._awaited != "surely":
                self._awaited, self._clause_start = "perhaps", position + 1
            if not lex.is_adverb(word.low):
                previous = position

    def _antecedent(self, subject: int) -> int:
        """In "Ines, who works", the verb agrees with Ines."""
        is_aside = subject > 1 and [word.low for word in self._words[subject - 1 : subject + 1]] == [
            ",",
            "who",
        ]
        return subject - 2 if is_aside and self._words[subject - 2].party and not self._verbs else subject

    def _tag(self, position: int, previous: int) -> None:
        word, before = self._words[position], self._words[previous]
        if before.low in lex.PREPOSITIONS - lex.PARTICLES or before.low in lex.DETERMINERS - {"this"}:
            return
        if before.is_possessive or (before.form and word.low not in lex.AUXILIARIES):
            return
        if before.low in lex.COORDINATORS or before.low == ",":
            self._tag_coordinated(position, previous)
        elif form := self._form_after_subject(position, previous):
            word.form, word.subject = form, previous

    def _form_after_subject(self, position: int, previous: int) -> Form | None:
        low, before = self._words[position].low, self._words[previous]
        after = next_word(self._words, position)
        if low in lex.AUXILIARIES:
            is_noun = low in ("can", "will") and (after.low == "of" or not lex.is_base_verb(after.low))
            return None if is_noun and before.low not in lex.FUNCTION_WORDS else "auxiliary"
        if low in lex.PAST_AUXILIARIES:
            return "past"
        if low in lex.FUNCTION_WORDS - {"like"}:
            return None
        is_object = bool(self._verbs) and self._awaited == "no"
        is_pronoun = before.low in ("he", "she", "i", "we", "they", "who", "which")
        is_person = before.party is not None and not is_object
        is_sure = is_pronoun or is_person or (before.low in lex.SINGULAR_SUBJECTS | {"you"} and not is_object)
        is_plural = self._is_plural_subject(previous)
        if low.endswith("s") and not low.endswith(("ss", "'s")) and is_sure and not lex.is_base_verb(low):
            return "singular" if lex.present_lemma(low) or is_pronoun or is_person else None
        if lex.present_lemma(low):
            return "singular" if self._is_verb_after_noun(position, previous) else None
        if lex.is_base_verb(low) and (is_plural or before.low in lex.RELATIVES) and after.low != "of":
            if before.low in lex.RELATIVES:
                return "plural" if previous and lex.is_plural(self._words[previous - 1].low) else None
            if is_sure or (self._awaited == "surely" and low != "like"):
                return "plural"
            is_own_clause = self._words[self._clause_start].low in lex.POSSESSIVES | {"the"}
            if self._awaited == "perhaps" and is_own_clause and after.text in ("", "."):
                return "plural"
            if self._awaited == "perhaps" and (lex.is_only_verb(low) or low in lex.MOSTLY_VERBS - {"like"}):
                return "plural"
        if lex.is_past(low) and (
            is_sure or (self._awaited == "surely" and self._could_end_subject(previous))
        ):
            return "past" if is_sure or not self._has_verb_ahead(position) else None
        return None

    def _is_verb_after_noun(self, position: int, previous: int) -> bool:
        word, before, after = self._words[position], self._words[previous], next_word(self._words, position)
        if lex.is_only_verb(word.low):
            # The word lists miss some nouns: "Ines reads the job adverts" has had its verb.
            has_its_verb = self._awaited == "no" and len(self._verbs) == 1 and self._verbs[0].subject == 0
            return not (has_its_verb and before.text.islower() and not after.is_word)
        if not self._could_end_subject(previous):
            return False
        takes_object = after.low in lex.DETERMINERS | lex.OBJECTS and after.low not in (
            "every",
            "each",
            "all",
        )
        is_likely = lex.present_lemma(word.low) in lex.MOSTLY_VERBS
        # "The plants bought by neighbours".
        if not is_likely and lex.is_past(after.low) and next_word(self._words, position + 1).low == "by":
            return False
        follows_name = before.low == "that" or before.text[0].isupper()
        if follows_name and after.low != "of" and (is_likely or takes_object or before.low == "that"):
            return self._awaited != "no" or is_likely
        # "The studio lights flicker": the real verb comes next.
        if after.low in lex.AUXILIARIES or after.low in lex.PAST_AUXILIARIES or after.low == "of":
            return False
        if self._awaited == "surely":
            if takes_object or is_likely:
                return True
            beyond = next_word(self._words, position + 1)
            ends = not beyond.is_word or beyond.low in lex.FUNCTION_WORDS
            is_verb_next = lex.is_base_verb(after.low) and ends and not lex.is_plural(before.low)
            return not (is_verb_next and after.low not in ("open", "clean", "dry", "loose", "free"))
        if self._awaited == "perhaps" and previous > self._clause_start:
            return takes_object or after.low in lex.PARTICLES or (is_likely and after.is_word)
        return self._awaited == "perhaps" and takes_object

    def _tag_coordinated(self, position: int, previous: int) -> None:
        """A verb after "and" or a comma shares the subject of an earlier one."""
        word, link = self._words[position], self._words[previous]
        after = self._words[position + 1] if position + 1 < len(self._words) else Word("", "")
        low = word.low
        if not self._verbs or (link.low == "," and self._closes_opening_aside(previous)):
            opening = self._words.index(next(w for w in self._words if w.low == link.low))
            is_verb = low in lex.AUXILIARIES or lex.present_lemma(low) in lex.MOSTLY_VERBS
            if link.low == "," and 0 < opening < previous and (is_verb or lex.present_lemma(low)):
                word.form, word.subject = "auxiliary" if low in lex.AUXILIARIES else "singular", opening - 1
            return
        lemma = lex.present_lemma(low)
        form: Form
        if low in lex.AUXILIARIES:
            form = "auxiliary"
        elif low in lex.PAST_AUXILIARIES:
            form = "past"
        elif lemma or lex.is_base_verb(low):
            form = "singular" if lemma else "plural"
            if not self._is_coordinated_verb(lemma or low, position, previous, after):
                return
        else:
            return
        partners = [verb for verb in self._verbs if self._agrees(verb, word, form)]
        if partners:
            # After a comma, the sentence has come back to its main subject.
            is_resumed = self._words[previous - 1].low == "," and partners[0] is self._verbs[0]
            is_relative = self._words[partners[-1].subject or 0].low in lex.RELATIVES | {"it"}
            partner = partners[0] if is_resumed or is_relative else partners[-1]
            word.form, word.subject = form, partner.subject

    def _closes_opening_aside(self, comma: int) -> bool:
        """In "Ana, who sold it, says", the main verb is still to come."""
        commas = [place for place, word in enumerate(self._words[:comma]) if word.low == ","]
        if len(commas) != 1 or any(word.form for word in self._words[: commas[0]]):
            return False
        return self._words[commas[0] + 1].low in ("who", "whom", "which")

    def _is_coordinated_verb(self, lemma: str, position: int, previous: int, after: Word) -> bool:
        word, link, last = self._words[position], self._words[previous], self._words[previous - 1]
        if word.low == lemma:
            since = self._words[self._words.index(self._verbs[-1]) : previous]
            if any(w.low == "to" and lex.is_base_verb(n.low) for w, n in pairwise(since)):
                return False
        if lex.is_only_verb(word.low) or position - previous > 1:
            return True
        if after.low == "of":
            return False
        if after.low in lex.DETERMINERS | lex.OBJECTS | lex.NUMBERS | lex.PARTICLES or after.party:
            return True
        if after.text[:1].isupper() or after.text[:1].isdigit() or link.low in ("but", "then"):
            return True
        if lemma in ("vow", "plan", "promise", "offer") and next_word(self._words, position).low == "to":
            return True
        if link.low == ",":
            return lemma in lex.MOSTLY_VERBS and after.is_word and after.low not in lex.COORDINATORS
        if lemma in lex.MOSTLY_VERBS or last.form or last.low in lex.OBJECTS | lex.PARTICLES:
            return True
        is_noun_next = after.is_word and after.low not in lex.FUNCTION_WORDS
        return after.is_word and (is_noun_next or last.low == ",") and not lex.is_plural(last.low)

    def _agrees(self, verb: Word, word: Word, form: Form) -> bool:
        if form == "past" or word.low in ("can", "will", "cannot", "can't", "won't", "must"):
            return True
        is_plural = form == "plural" or word.low in ("are", "aren't", "don't", "haven't")
        if form == "auxiliary" or (verb.form == "auxiliary" and form == "singular"):
            return self._is_plural_subject(verb.subject or 0) == is_plural
        return (verb.form == "plural") == is_plural and verb.form != "past"

    def _is_plural_subject(self, position: int) -> bool:
        word = self._words[position]
        if word.low in lex.PLURAL_SUBJECTS:
            return True
        phrase = self._words[self._clause_start : position]
        opens_with_name = bool(phrase) and (phrase[0].party or phrase[0].text[0].isupper())
        if opens_with_name and any(each.low == "and" for each in phrase[1:3]):
            return True
        is_name = word.party or (word.text[0].isupper() and not lex.classes(word.low))
        return not is_name and word.low not in lex.FUNCTION_WORDS and lex.is_plural(word.low)

    def _could_end_subject(self, position: int) -> bool:
        word = self._words[position]
        if word.low in lex.SINGULAR_SUBJECTS or word.low in ("that", "what", "one"):
            return True
        if word.low in lex.FUNCTION_WORDS | lex.NUMBERS or word.low.isdigit() or not word.is_word:
            return False
        kinds = lex.classes(word.low)
        if word.low in ("first", "new", "last", "second", "old", "final", "little"):
            return False
        if position and self._words[position - 1].low in lex.DETERMINERS and set(kinds) == {"VERB"}:
            return lex.is_base_verb(word.low)
        return not kinds or "NOUN" in kinds or (position > 0 and word.text[0].isupper())

    def _has_verb_ahead(self, position: int) -> bool:
        """In "a dog named Rex arrives", "named" is no past tense."""
        for word in self._words[position + 1 : position + 7]:
            if word.low in lex.SUBORDINATORS | lex.LOOSE_LINKS | lex.RELATIVES | lex.COORDINATORS | {","}:
                return False
            if word.low in lex.AUXILIARIES or lex.present_lemma(word.low) in lex.MOSTLY_VERBS:
                return True
            if lex.present_lemma(word.low) and lex.is_only_verb(word.low):
                return True
        return False

    def _lemma(self, word: Word) -> str:
        return lex.guess_lemma(word.low) if word.form == "singular" else word.low
