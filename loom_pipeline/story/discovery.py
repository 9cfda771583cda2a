"""Find the stories that `--story` paths name, without reading their bibles."""

import os
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from loom_pipeline.errors import InputError

BIBLE_NAMES = ("story.yaml", "story.yml")


@dataclass(frozen=True)
class StorySource:
    name: str
    bible_path: Path
    review_path: Path


def find_stories(paths: Sequence[Path]) -> list[StorySource]:
    """Each path is a story folder, a bible file or a folder of stories. A story named twice counts once."""
    stories: dict[Path, StorySource] = {}
    for path in paths:
        try:
            for bible_path in _find_bibles(path):
                stories.setdefault(bible_path.resolve(), _describe(bible_path))
        except OSError as error:
            raise InputError(
                f"Cannot read {error.filename or path}: {error.strerror}. Check the path and its permissions."
            ) from error
    _refuse_shared_names(list(stories.values()))
    return list(stories.values())


def _find_bibles(path: Path) -> list[Path]:
    # Not `resolve`: a story reached through a link keeps the name that the user gave it.
    absolute = Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111
    if absolute.is_file():
        return [absolute]
    if not absolute.is_dir():
        raise InputError(_explain_missing(path, absolute))
    if own := _bible_in(absolute):
        return [own]
    children = _visible_children(absolute)
    if bibles := [bible for child in children if child.is_dir() and (bible := _bible_in(child))]:
        return bibles
    strays = [child.name for child in children if child.name.lower().endswith((".yaml", ".yml", ".yaml.txt"))]
    remedy = (
        f"To use {strays[0]}, pass --story {path / strays[0]} or rename it to story.yaml."
        if strays
        else "Pass a story's folder, or write a story with `loom new`."
    )
    raise InputError(f"There is no story.yaml in {path} or in the folders directly inside it. {remedy}")


def _bible_in(folder: Path) -> Path | None:
    found = [child for child in _visible_children(folder) if child.name.lower() in BIBLE_NAMES]
    if len(found) > 1:
        raise InputError(f"{folder} holds both {found[0].name} and {found[1].name}. Keep only one of them.")
    return found[0] if found else None


def _visible_children(folder: Path) -> list[Path]:
    return sorted(child for child in folder.iterdir() if not child.name.startswith("."))


def _describe(bible_path: Path) -> StorySource:
    if bible_path.name.lower() in BIBLE_NAMES:
        name, review_name = bible_path.parent.name or "story", "review.yaml"
    else:
        name, review_name = bible_path.stem, f"{bible_path.stem}.review.yaml"
    # The name becomes an output folder and a sample's id.
    if not name.strip(". ") or any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise InputError(
            f"{str(bible_path)!r} gives the story the name {name!r}, which is not plain text. Rename it."
        )
    # macOS may hand back decomposed accents; a story has the same name on every system.
    return StorySource(unicodedata.normalize("NFC", name), bible_path, bible_path.with_name(review_name))


def _explain_missing(path: Path, absolute: Path) -> str:
    remedy = "Pass a story folder, a bible file or a folder of stories."
    if absolute.exists():
        return f"{path} is neither a regular file nor a folder. {remedy}"
    siblings = (
        [child.name for child in _visible_children(absolute.parent)] if absolute.parent.is_dir() else []
    )
    close = [name for name in get_close_matches(absolute.name, siblings, n=2) if name != absolute.name]
    return f"{path} does not exist. " + (f"Did you mean {path.parent / close[0]}?" if close else remedy)


def _refuse_shared_names(stories: Sequence[StorySource]) -> None:
    """Names that differ only in case would share an output folder on macOS and Windows."""
    seen: dict[str, StorySource] = {}
    for story in stories:
        first = seen.setdefault(story.name.casefold(), story)
        if first is not story:
            raise InputError(
                f"Two stories are named {story.name!r}: {first.bible_path} and {story.bible_path}. "
                "Rename one; names must differ by more than letter case."
            )
