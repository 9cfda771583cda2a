"""What an export format declares, and the data that it is written from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from loom_pipeline.story.corpus import Corpus

# Each file's text, whole or in chunks, by its POSIX path inside the output folder.
Files = Mapping[str, str | Iterable[str]]


@dataclass(frozen=True)
class ExportData:
    """The stories of one output folder: a single story's, or all of a dataset's."""

    corpora: Sequence[Corpus]
    # Each story with its questions, as a LoCoMo sample. Most formats are derived from these.
    samples: Sequence[Mapping[str, Any]]
    notify: Callable[[str], None]


class StoryIndex(NamedTuple):
    """For a format that holds one story only: the file that lists several stories' folders."""

    file: str
    # Takes each story with the paths that the format wrote in its folder.
    write: Callable[[Sequence[tuple[Corpus, Sequence[str]]]], str]


@dataclass(frozen=True)
class ExportFormat:
    # The value of `--format`, the asset's name, and the group of files in the output folder.
    name: str
    description: str
    # The paths that do not depend on the data. A clash with a user's file is found before anything is paid.
    files: tuple[str, ...]
    write: Callable[[ExportData], Files]
    # Whether it is written without `--format`, and by a story's job.
    is_default: bool = False
    index: StoryIndex | None = None

    @property
    def merged_files(self) -> tuple[str, ...]:
        """What it writes at the top of a dataset of several stories."""
        return (self.index.file,) if self.index else self.files

    def merge(self, data: ExportData, paths: Mapping[str, Sequence[str]]) -> Files:
        """`paths` are those that this format wrote in each story's folder."""
        if self.index is None:
            return self.write(data)
        stories = [(corpus, paths[corpus.name]) for corpus in data.corpora]
        return {self.index.file: self.index.write(stories)}
