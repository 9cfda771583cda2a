"""The stories that Dagster shows, each as one asset group. One story's problem never hides another."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import dagster as dg

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.pipeline.choices import StoryFlags
from loom_pipeline.pipeline.freshness import SESSION_STAGES
from loom_pipeline.pipeline.home import Home, dagster_prefix
from loom_pipeline.pipeline.origin import remembered_stories
from loom_pipeline.pipeline.story import Story, open_story
from loom_pipeline.storage import without_surrogates
from loom_pipeline.story.discovery import BIBLE_NAMES, StorySource, find_stories

DATASET = dg.AssetKey("dataset")


@dataclass(frozen=True)
class StoryGroup:
    """A story as it was when the definitions loaded. All else is read when a run starts."""

    source: StorySource
    session_count: int = 1
    has_replay: bool = False
    # Why there is no one bible to read, and what is wrong with the one there is.
    search_problem: str | None = None
    bible_problem: str | None = None

    @classmethod
    def of(cls, story: Story) -> "StoryGroup":
        return cls(story.source, len(story.plan.calendar.slots), story.choices.replay is not None)

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def prefix(self) -> str:
        return dagster_prefix(self.name)

    def key(self, stage: str) -> dg.AssetKey:
        return asset_key(self.name, stage)

    def opened(self, home: Home) -> "StoryGroup":
        """With its partitions, or with the mistakes of its bible."""
        if self.search_problem:
            return self
        try:
            return StoryGroup.of(open_story(self.source, home, StoryFlags()))
        except LoomError as error:
            return replace(self, bible_problem=str(error))


def asset_key(story_name: str, stage: str) -> dg.AssetKey:
    return dg.AssetKey([dagster_prefix(story_name), stage])


def session_stages(has_replay: bool) -> list[str]:
    return [stage for stage in SESSION_STAGES if has_replay or stage != "replay"]


def listed_paths() -> list[Path]:
    return [Path(path) for path in os.environ.get("LOOM_STORIES", "").split(os.pathsep) if path]


def find_groups(home: Home) -> list[StoryGroup]:
    """The stories of LOOM_STORIES, else those in ./stories and all others that the home has run."""
    listed = listed_paths()
    paths = listed or [path for path in [Path("stories")] if _holds_bible(path) or _story_folders(path)]
    groups: dict[str, StoryGroup] = {}
    for group in _search(paths):
        first = groups.setdefault(group.name.casefold(), group)
        if first is not group and not first.search_problem:
            # The same story twice is no problem, but two of one name are.
            groups[group.name.casefold()] = _with_clash(first, group)
    if not listed:
        for group in _search(_remembered_paths(home)):
            groups.setdefault(group.name.casefold(), group)
    return list(groups.values())


def gone_stories(home: Home, groups: Sequence[StoryGroup]) -> list[str]:
    """Those that the home has run, and that have been renamed or deleted since."""
    shown = {group.name for group in groups}
    others = [flags for flags in remembered_stories(home) if flags.name not in shown]
    return [flags.name for flags in others if not os.path.exists(flags.bible_path)]  # noqa: PTH110


def _search(paths: Sequence[Path]) -> Iterator[StoryGroup]:
    for path in (each.expanduser().absolute() for each in paths):
        try:
            yield from [StoryGroup(source) for source in find_stories([path])]
        except InputError as error:
            if not _holds_bible(path) and (folders := _story_folders(path)):
                yield from _search(folders)
            else:
                folder = path.parent if path.name.lower() in BIBLE_NAMES else path
                source = StorySource(without_surrogates(folder.name), folder / BIBLE_NAMES[0], folder)
                yield StoryGroup(source, search_problem=without_surrogates(str(error)))


def _with_clash(first: StoryGroup, second: StoryGroup) -> StoryGroup:
    try:
        find_stories([first.source.bible_path, second.source.bible_path])
    except InputError as error:
        return replace(first, search_problem=str(error))
    return first


def _remembered_paths(home: Home) -> list[Path]:
    """A story that was moved or deleted since is left out."""
    bibles = [Path(flags.bible_path) for flags in remembered_stories(home)]
    paths = [bible.parent if bible.name.lower() in BIBLE_NAMES else bible for bible in bibles]
    return [path for path in paths if os.path.isfile(path) or _holds_bible(path)]  # noqa: PTH113


def _holds_bible(folder: Path) -> bool:
    return any(child.name.lower() in BIBLE_NAMES for child in _children(folder))


def _story_folders(folder: Path) -> list[Path]:
    return [child for child in _children(folder) if not child.name.startswith(".") and _holds_bible(child)]


def _children(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
