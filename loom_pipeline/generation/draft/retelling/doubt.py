"""Spots a "his" or "her" that two people could own. Such a sentence is better left out than guessed."""

from loom_pipeline.generation.draft.retelling.people import PRONOUNS, Gender
from loom_pipeline.generation.draft.retelling.tagging import Party, Word
from loom_pipeline.languages.en import lexicon as lex


class Doubt:
    """Reads one event's sentences in order, once their pronouns are resolved."""

    def __init__(self, gender: Gender | None, owner: Party) -> None:
        self._gender = gender
        self._owner = owner
        self._alike = lex.WOMEN if gender == "she" else lex.MEN if gender == "he" else frozenset()
        self._has_rival = False

    def is_clear(self, words: list[Word]) -> bool:
        is_clear = True
        # Whether the owner is the last person to act in this sentence, if anyone has.
        is_nearest: bool | None = None
        is_object = False
        for position, word in enumerate(words):
            is_pronoun = PRONOUNS.get(word.low) == self._gender != "they"
            if is_pronoun and not word.party:
                # "Tom helps him and takes his coat".
                is_clear &= not is_object
            elif is_pronoun and _owns_something(words, position):
                is_far = is_nearest is None and self._has_rival and any(w.form for w in words[:position])
                is_clear &= word.party != self._owner or not (is_far or is_nearest is False)
            elif word.party == self._owner:
                is_nearest = True
                is_object = is_object or word.low in ("him", "her")
            elif self._is_rival(words, position):
                self._has_rival = True
                # "He makes the boy turn out his pockets".
                is_nearest = False if _acts(words, position) else is_nearest
            elif word.low in ("she", "he"):
                is_nearest = True
        return is_clear

    def _is_rival(self, words: list[Word], position: int) -> bool:
        """Someone, not a place, who may take the owner's pronouns."""
        word, before = words[position], words[position - 1].low if position else ""
        if word.low in self._alike:
            # In "Ines takes her mother to her studio", the first "her" has settled whose it is.
            return before not in lex.POSSESSIVES
        is_name = word.text.istitle() and word.text.isalpha() and not word.party
        is_known = lex.classes(word.low) or word.low in lex.FUNCTION_WORDS
        is_place = before in ("in", "at", "to", "from", "near", "the", "a")
        return is_name and position > 0 and not is_known and not is_place


def _acts(words: list[Word], position: int) -> bool:
    after = words[position + 1].low if position + 1 < len(words) else ""
    is_verb = lex.is_base_verb(after) or (after.endswith("ing") and "VERB" in lex.classes(after))
    return is_verb and after not in lex.FUNCTION_WORDS


def _owns_something(words: list[Word], position: int) -> bool:
    after = words[position + 1] if position + 1 < len(words) else Word("", "")
    is_noun_next = after.is_word and after.low not in lex.FUNCTION_WORDS - {"first"} and not after.form
    return words[position].low in ("his", "her") and is_noun_next
