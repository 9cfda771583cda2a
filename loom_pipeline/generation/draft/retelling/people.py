"""Who a bible's names and pronouns stand for."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from loom_pipeline.languages.en import lexicon as lex

Gender = Literal["she", "he", "they"]

PRONOUNS: dict[str, Gender] = {
    **dict.fromkeys(("she", "her", "hers", "herself"), "she"),
    **dict.fromkeys(("he", "him", "his", "himself"), "he"),
    **dict.fromkeys(("they", "them", "their", "theirs", "themselves", "themself"), "they"),
}
_RELATION = re.compile(r"(?:Her|His|\S+['’]s) ((?:[\w-]+ ){0,2}[\w-]+)(?:[,.;:]|$| who\b| and\b)")
_HONORIFICS = lex.words("dr mr mrs ms mx miss prof professor sir dame captain rev the")


@dataclass(frozen=True)
class Character:
    # Every way in which notes may name them, the longest first.
    names: tuple[str, ...]
    first_name: str
    gender: Gender | None = None


def describe(
    name: str, pronouns: str | None, summary: str, notes: Iterable[str], beside: Gender | None = None
) -> Character:
    """`notes` are texts about them, which give their pronouns away where the bible does not state them.

    `beside` is the gender of someone to whom the summary may relate them, as in "His younger sister".
    """
    nicknames = re.findall(r"""[("“]([^\W\d]+)[)"”]""", name)
    parts = re.sub(r"""[("“].*?[)"”]""", " ", name).split() or [name]
    titles = [part for part in parts[:-1] if part.lower().rstrip(".") in _HONORIFICS]
    given = [part for part in parts if part not in titles]
    first = given[0].rstrip(",:")
    names = {name, " ".join(parts), " ".join(given), first, *nicknames}
    names |= {f"{title} {given[-1]}" for title in titles} | {f"{first} {given[-1]}"}
    ordered = tuple(sorted(names, key=lambda each: (-len(each), each)))
    stated = PRONOUNS.get(re.split("[^a-z]", (pronouns or "").lower().lstrip("( "))[0])
    gender = stated or _gender_in_summary(summary, beside) or _gender_in_notes(notes, first)
    return Character(ordered, (*nicknames, first)[0], gender)


def _gender_in_summary(summary: str, beside: Gender | None) -> Gender | None:
    relation = _RELATION.match(summary) if beside else None
    for word in relation[1].lower().split() if relation else ():
        if word in lex.WOMEN | lex.MEN:
            return "she" if word in lex.WOMEN else "he"
    for word in re.findall("[a-z]+", summary.lower()):
        gender = PRONOUNS.get(word)
        # The first pronoun comes before anyone else can have been brought up.
        if gender in ("she", "he") and (gender != beside or word == gender):
            return gender
    return None


def _gender_in_notes(notes: Iterable[str], name: str) -> Gender | None:
    votes: Counter[Gender] = Counter()
    for note in notes:
        found = re.findall("[a-z]+", note.lower())
        first = next((place for place, word in enumerate(found) if word in PRONOUNS), None)
        is_about_them = note.lower().startswith(f"{name.lower()} ")
        if is_about_them and first is not None and not (lex.WOMEN | lex.MEN) & {*found[:first]}:
            # "Sara quits her job" is surer than "Sara meets Tom. He is late".
            weight = 1 if PRONOUNS[found[first]] == "they" else 4 if found[first] in lex.POSSESSIVES else 2
            votes[PRONOUNS[found[first]]] += weight
    return votes.most_common(1)[0][0] if votes else None
