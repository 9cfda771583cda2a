"""The Dagster home, and Loom's place inside it."""

import keyword
import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from loom_pipeline.errors import InputError
from loom_pipeline.hashing import digest
from loom_pipeline.storage import RecordStore

# Names that Dagster keeps for itself, and those of Loom's own shared assets and jobs.
_RESERVED = {
    *("context", "conf", "config", "meta", "arg_dict", "dict", "input_arg_dict", "output_arg_dict"),
    *("int", "str", "float", "bool", "input", "output", "type", "dataset", "all_stories", "off_peak"),
}


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def locate(cls) -> "Home":
        path = Path(os.environ.get("DAGSTER_HOME") or "dagster_home").expanduser().resolve()
        if path.exists() and not path.is_dir():
            raise InputError(f"The Dagster home {path} is not a folder. Set DAGSTER_HOME to a folder.")
        return cls(path)

    @property
    def exists(self) -> bool:
        return (self.path / "dagster.yaml").exists()

    def story_store(self, name: str) -> RecordStore:
        return RecordStore(self.folder("stories") / dagster_prefix(name))

    def story_stores(self) -> list[RecordStore]:
        return [RecordStore(folder) for folder in sorted(self.folder("stories").glob("*"))]

    def folder(self, purpose: str) -> Path:
        return self.path / "loom" / purpose


def dagster_prefix(name: str) -> str:
    """The story's name where Dagster allows it, else a slug and a short hash."""
    allowed = re.fullmatch(r"[A-Za-z0-9_]{1,100}", name) and "__" not in name
    if allowed and name not in _RESERVED and not keyword.iskeyword(name):
        return name
    ascii_name = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    slug = "_".join(re.findall(r"[a-z0-9]+", ascii_name.lower()))[:40].rstrip("_") or "story"
    return f"{slug}_{digest(name)[:6]}"
