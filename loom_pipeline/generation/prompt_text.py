"""Fitting a bible's or a model's text into a prompt."""

import json
from collections.abc import Iterable

from loom_pipeline.languages import Language
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.story.bible import Person
from loom_pipeline.story.session import Turn
from loom_pipeline.timeline.placeholders import inert


def one_line(text: str) -> str:
    """On a single line, so that it cannot pass for a part of the prompt, and with no live placeholder."""
    return inert(" ".join(text.split()))


def quoted(text: str) -> str:
    return json.dumps(one_line(text), ensure_ascii=False)


def introduce(person: Person, summary: str) -> str:
    pronouns = f" ({person.pronouns})" if person.pronouns else ""
    return one_line(f"{person.name}{pronouns}. {summary}")


def clip(text: str, tokens: int) -> str:
    if estimate_tokens(text) <= tokens:
        return text
    text = text[: tokens * 4]
    while (size := estimate_tokens(text)) > tokens:
        text = text[: len(text) * tokens // size]
    return drop_broken_word(text) + "…"


def drop_broken_word(text: str) -> str:
    """Go back to the last space, unless it is far off, as in a language that uses none."""
    space = text.rfind(" ")
    return (text[:space] if space > 0 and space >= len(text) - 15 else text).rstrip(" ,;:，、")


def within(texts: Iterable[str], tokens: int) -> list[str]:
    """The leading texts that fit, each once. Reads no further than the first that does not."""
    kept: list[str] = []
    for text in texts:
        if text in kept:
            continue
        tokens -= estimate_tokens(text) + 1
        if tokens < 0:
            break
        kept.append(text)
    return kept


def without_times(turn: Turn, language: Language) -> str:
    """A turn without its rendered time phrases: they are true on one day only, and models copy them."""
    text = turn.text
    for time in sorted(turn.times, key=lambda time: -time.start):
        text = language.chat.cut(text, time.start, time.start + len(time.phrase))
    return text
