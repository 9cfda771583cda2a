"""Read a bible."""

from dataclasses import dataclass
from pathlib import Path

import yaml
from pydantic import ValidationError

from loom_pipeline.errors import InputError
from loom_pipeline.story.bible import Bible


@dataclass(frozen=True)
class LoadedBible:
    bible: Bible
    text: str
    warnings: tuple[str, ...]


def load_bible(path: Path) -> LoadedBible:
    return parse_bible(path.read_text(encoding="utf-8-sig"), str(path))


def parse_bible(text: str, source: str = "story.yaml") -> LoadedBible:
    try:
        return LoadedBible(Bible.model_validate(yaml.load(text, yaml.BaseLoader)), text, ())
    except (yaml.YAMLError, ValidationError) as error:
        raise InputError(f"{source}: {error}") from error
