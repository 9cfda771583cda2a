"""The user's card after each slice, and their profile.

A card knows only what had been said by then, and drops a value once it is corrected, forgotten or lapsed.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from loom_pipeline.formats.authorship import describe_authorship
from loom_pipeline.formats.previously.slices import Slice
from loom_pipeline.formats.previously.text import bullet, clip, front_matter, one_line, plain
from loom_pipeline.formats.withdrawn_values import withdrawn_values
from loom_pipeline.languages import Language, get_language
from loom_pipeline.story.bible import Person
from loom_pipeline.story.corpus import Corpus

# With their fields, these keep every section and the whole card within the kernel's caps.
MAX_TEXT = 240
PARAGRAPH_SENTENCES = 6
PAST_BULLETS = 8
NOW_BULLETS = 5
NOW_DAYS = 7

_PARENTHESIS = re.compile(r"[(（]([^)）]*)[)）]?")


class _Note(NamedTuple):
    text: str
    slice_: Slice
    # Before it was clipped, which may cut a value in two.
    whole: str


def build_cards(corpus: Corpus, slices: Sequence[Slice]) -> Iterator[str]:
    """There is no Horizon: its entries need a deadline, and no open loop has one that code knows."""
    language = get_language(corpus.bible.language)
    identity = _identity(corpus.bible.persona, language)
    observations: deque[_Note] = deque(maxlen=PARAGRAPH_SENTENCES)
    history: deque[_Note] = deque(maxlen=PAST_BULLETS + NOW_BULLETS)
    current: deque[_Note] = deque(maxlen=NOW_BULLETS)
    for slice_, withdrawn in zip(slices, withdrawn_values(corpus), strict=True):
        # Small talk would soon crowd out the story, so it only ever counts as current.
        if not slice_.session.is_filler:
            for each in slice_.session.analysis.observations:
                text = _sentence(each.text, language)
                if each.speaker == "user" and all(text != note.text for note in observations):
                    observations.append(_Note(text, slice_, each.text))
            history += _notes(slice_, slice_.decisions[:1], language)
        current += _notes(slice_, slice_.open_loops[:2], language)
        for notes in (observations, history, current):
            for note in [note for note in notes if withdrawn.are_in(note.whole)]:
                notes.remove(note)
        now = [note for note in reversed(current) if _age(note, slice_) < NOW_DAYS]
        shown = {(note.text, note.slice_.id) for note in now}
        past = (note for note in reversed(history) if (note.text, note.slice_.id) not in shown)
        sections = {
            "Identity": [identity],
            "Past": [
                bullet(" ".join(note.text for note in observations)).lstrip("-_# "),
                "\n".join(_line(note) for note in islice(past, PAST_BULLETS)),
            ],
            "Now": ["\n".join(f"{_line(note)} | since: {note.slice_.date}" for note in now)],
        }
        blocks = [
            "# Previously On",
            f"_Active slice: {slice_.id} | Format: user card v2 | Updated: {slice_.end}_",
        ]
        for title, parts in sections.items():
            if any(parts):
                blocks += [f"## {title}", *filter(None, parts)]
        yield "\n\n".join(blocks) + "\n"


def profile_file(corpus: Corpus) -> str:
    bible = corpus.bible
    persona, partner = bible.persona, bible.partner
    fields = {
        "name": one_line(persona.name),
        "timezone": bible.timezone,
        "locale": bible.language,
        "address_as": _address(persona),
    }
    if persona.pronouns:
        fields["pronouns"] = one_line(persona.pronouns)
    paragraphs = [persona.summary]
    if partner:
        paragraphs.append(f"The agent's side of each conversation is {partner.name}. {partner.summary}")
    paragraphs.append(describe_authorship(corpus))
    if corpus.is_partial:
        paragraphs.append(f"It is partial: {len(corpus.sessions)} of {corpus.planned_sessions} sessions.")
    return front_matter(fields) + "\n" + "\n\n".join(filter(None, map(plain, paragraphs))) + "\n"


def _identity(persona: Person, language: Language) -> str:
    fields = {
        "Name": _name(persona),
        "Address them as": _address(persona),
        "Pronouns": persona.pronouns or "",
        "Alias": ", ".join(_PARENTHESIS.findall(persona.name)),
    }
    return "\n".join(
        f"- {key}: {clip(bullet(value), MAX_TEXT, language)}" for key, value in fields.items() if value
    )


def _name(persona: Person) -> str:
    """The kernel cuts a name at a parenthesis, which would lose the surname of "Ines (Nês) Duarte"."""
    return one_line(_PARENTHESIS.sub(" ", persona.name)) or one_line(re.sub("[()（）]", " ", persona.name))


def _address(persona: Person) -> str:
    name = _name(persona)
    first = name.partition(" ")[0]
    return name if first.endswith(".") or first in ("Dr", "Mr", "Mrs", "Ms", "Prof") else first.rstrip(",")


def _notes(slice_: Slice, texts: Sequence[str], language: Language) -> list[_Note]:
    """Those texts, then the slice's summary."""
    analysis = slice_.session.analysis
    wholes = {text: text for text in texts} | {
        slice_.summary or slice_.focus: analysis.summary or analysis.focus
    }
    return [
        _Note(clip(bullet(text), MAX_TEXT, language), slice_, whole) for text, whole in wholes.items() if text
    ]


def _sentence(text: str, language: Language) -> str:
    text = clip(one_line(text), MAX_TEXT, language)
    return text + "." if text[-1:].isascii() and text[-1:].isalnum() else text


def _line(note: _Note) -> str:
    return f"- {note.text} — refs: [{note.slice_.path}]"


def _age(note: _Note, today: Slice) -> int:
    return (date.fromisoformat(today.date) - date.fromisoformat(note.slice_.date)).days
