"""What kind of news an event is, from its words."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from loom_pipeline.generation.draft.phrasebook import read_phrases

# "plain" also covers mixed and unrecognised news, so its phrases never cheer.
Mood = Literal["grave", "bad", "good", "plain"]


@dataclass(frozen=True)
class News:
    mood: Mood
    theme: str | None

    @property
    def is_heavy(self) -> bool:
        return self.mood in ("grave", "bad")


def read_news(title: str, detail: str = "") -> News:
    title, detail = (_signs("harmless").sub(" ", text.lower().replace("’", "'")) for text in (title, detail))
    mood = _mood(title, detail)
    themes = read_phrases("themes").items()
    fitting = (name for name, theme in themes if mood in theme["moods"] and re.search(theme["title"], title))
    return News(mood, next(fitting, None))


def _mood(title: str, detail: str) -> Mood:
    if _signs("grave").search(title):
        return "grave"
    is_good = bool(_signs("good").search(title))
    if _signs("relief").search(title) and not _signs("thwarted").search(title):
        return "good"
    if _signs("bad").search(title) or (is_good and _signs("thwarted").search(title)):
        return "plain" if is_good and not _signs("thwarted").search(title) else "bad"
    if _signs("bereaved").search(detail):
        return "plain" if is_good else "grave"
    is_shadowed = _signs("grave").search(detail) or _signs("distress").search(detail)
    return "good" if is_good and not is_shadowed else "plain"


@cache
def _signs(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(read_phrases('moods')[name])})\b")
