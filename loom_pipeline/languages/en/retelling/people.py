"""Who a bible's names and pronouns stand for."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from loom_pipeline.languages.en.retelling import lexicon as lex

Gender = Literal["she", "he", "they"]

PRONOUNS: dict[str, Gender] = {
    **dict.fromkeys(("she", "her", "hers", "herself"), "she"),
    **dict.fromkeys(("he", "him", "his", "himself"), "he"),
    **dict.fromkeys(("they", "them", "their", "theirs", "themselves", "themself"), "they"),
}
_HONORIFICS = lex.words("dr mr mrs ms mx miss prof professor sir dame captain rev the")


@dataclass(frozen=True)
class Character:
    # Every way in which notes may name them, the longest first.
    names: tuple[str, ...]
    first_name: str
    gender: Gender | None = None


def describe(name: str, pronouns: str | None, summary: str, notes: Iterable[str]) -> Character:
    """`notes` are texts about them, which give their pronouns away where the bible does not state them."""
    nicknames = re.findall(r"""[("“]([^\W\d]+)[)"”]""", name)
    parts = re.sub(r"""[("“].*?[)"”]""", " ", name).split() or [name]
    titles = [part for part in parts[:-1] if part.lower().rstrip(".") in _HONORIFICS]
    given = [part for part in parts if part not in titles]
    first = given[0].rstrip(",:")
    names = {name, " ".join(parts), " ".join(given), first, *nicknames}
    names |= {f"{title} {given[-1]}" for title in titles} | {f"{first} {given[-1]}"}
    ordered = tuple(sorted(names, key=lambda each: (-len(each), each)))
    return Character(ordered, (*nicknames, first)[0], _gender(pronouns, summary, notes, first))


def _gender(pronouns: str | None, summary: str, notes: Iterable[str], name: str) -> Gender | None:
    stated = re.findall("[a-z]+", (pronouns or "").lower())
    if stated and stated[0] in PRONOUNS:
        return PRONOUNS[stated[0]]
    votes: Counter[Gender] = Counter()
    for word in re.findall("[a-z]+", summary.lower()):
        if PRONOUNS.get(word) in ("she", "he"):
            # The first pronoun comes before anyone else can have been brought up.
            return PRONOUNS[word]
    for note in notes:
        found = re.findall("[a-z]+", note.lower())
        first = next((place for place, word in enumerate(found) if word in PRONOUNS), None)
        if note.startswith(f"{name} ") and first is not None and not (lex.WOMEN | lex.MEN) & {*found[:first]}:
            votes[PRONOUNS[found[first]]] += 1 if PRONOUNS[found[first]] == "they" else 2
    return votes.most_common(1)[0][0] if votes else None
