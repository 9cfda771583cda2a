"""Load a bible, or report every mistake in it."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from loom_pipeline.decoding import decode_text
from loom_pipeline.errors import InputError
from loom_pipeline.story.bible import Bible
from loom_pipeline.story.limits import MAX_BYTES, MAX_MEGABYTES
from loom_pipeline.story.parsing.event_rules import check_events
from loom_pipeline.story.parsing.fact_rules import check_facts
from loom_pipeline.story.parsing.mistakes import Mistakes, Place
from loom_pipeline.story.parsing.parts import read_part
from loom_pipeline.story.parsing.yaml_tree import Pairs, read_yaml


class LoadedBible(NamedTuple):
    bible: Bible
    # The source as typed, with LF line ends and no byte-order mark.
    text: str
    warnings: tuple[str, ...]


def load_bible(path: Path) -> LoadedBible:
    try:
        # Opening a pipe or a device could wait forever.
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a regular file. A bible is a YAML file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Check the path and its permissions."
        ) from error
    _refuse_oversize(len(data), str(path))
    return parse_bible(decode_text(data, str(path)), str(path))


@lru_cache(maxsize=16)
def parse_bible(text: str, source: str = "story.yaml") -> LoadedBible:
    """`source` names the text in messages."""
    _refuse_oversize(len(text), source)
    # Old Windows tools end a file with Ctrl-Z, and a second conversion to CRLF doubles each CR.
    text = re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff").removesuffix("\x1a"))
    mistakes = Mistakes(source)
    root = read_yaml(text, mistakes)
    if not isinstance(root, Pairs):
        mistakes.stop(
            Place(root.line if root else 1),
            f"{'This is not a bible' if root else 'The file is empty'}. A bible has the keys persona, "
            "startDate, timezone and events; `loom new` writes one to start from.",
        )
    bible = read_part(root, Bible, "", mistakes)
    check_events(bible, mistakes)
    check_facts(bible, mistakes)
    mistakes.raise_if_any()
    return LoadedBible(Bible.model_validate(bible.plain()), text, mistakes.warnings())


def _refuse_oversize(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{source} is over the limit of {MAX_MEGABYTES} MB for a bible. Split the story.")
