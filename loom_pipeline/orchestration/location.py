"""Loom's Dagster definitions: an asset group and a job for each story, the dataset, and the schedule."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import dagster as dg

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.orchestration.assets.group import RESOURCE, StoryGroup
from loom_pipeline.orchestration.assets.planning import planning_assets
from loom_pipeline.orchestration.assets.questions import question_asset
from loom_pipeline.orchestration.assets.sessions import session_assets
from loom_pipeline.orchestration.assets.writers import dataset_asset, writer_assets
from loom_pipeline.orchestration.cluster import choose_executor
from loom_pipeline.orchestration.instance import open_instance
from loom_pipeline.orchestration.jobs import story_job
from loom_pipeline.orchestration.off_peak import off_peak_schedule
from loom_pipeline.orchestration.run_locks import fail_killed_runs, killed_markers
from loom_pipeline.orchestration.runtime import runtime_resource
from loom_pipeline.pipeline.choices import StoryFlags
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.models import Clock, wall_clock
from loom_pipeline.pipeline.outcome import Observer
from loom_pipeline.pipeline.story import open_story, remembered_stories
from loom_pipeline.pipeline.story_pipeline import StoryPipeline
from loom_pipeline.story.discovery import StorySource, find_stories


def load_definitions(clock: Clock = wall_clock, cron: str = "*/5 * * * *") -> dg.Definitions:
    home = Home.locate()
    executor = choose_executor(home)
    if killed_markers(home):
        with open_instance(home) as instance:
            fail_killed_runs(home, instance)
    groups = [_load_group(source, home) for source in find_stories(story_paths(home))]
    jobs = [story_job(group) for group in groups]
    schedules = [off_peak_schedule(groups, home, clock, cron)] if groups else []
    return dg.Definitions.merge(
        asset_definitions(groups, home, clock),
        dg.Definitions(jobs=jobs, schedules=schedules, executor=executor),
    )


def asset_definitions(
    groups: Sequence[StoryGroup],
    home: Home,
    clock: Clock = wall_clock,
    observer: Observer | None = None,
    opened: Sequence[StoryPipeline] = (),
) -> dg.Definitions:
    assets = [
        asset
        for group in groups
        for asset in (
            *planning_assets(group),
            *session_assets(group),
            question_asset(group),
            *writer_assets(group),
        )
    ]
    return dg.Definitions(
        assets=[*assets, dataset_asset([*groups, *_other_stories(groups, home)])],
        resources={RESOURCE: runtime_resource(home, clock, observer, opened)},
    )


def story_paths(home: Home, named: Sequence[Path] = ()) -> list[Path]:
    """The named paths, else those of LOOM_STORIES, else ./stories and all others that the home has run."""
    listed = [Path(path) for path in os.environ.get("LOOM_STORIES", "").split(os.pathsep) if path]
    if chosen := named or listed:
        find_stories(chosen)
        return [path.expanduser().absolute() for path in chosen]
    paths: list[Path] = []
    names: set[str] = set()
    for path in (Path("stories").absolute(), *(Path(flags.bible_path) for flags in remembered_stories(home))):
        # A remembered story may have been moved or deleted since.
        with suppress(InputError):
            found = {source.name.casefold() for source in find_stories([path])}
            if names.isdisjoint(found):
                paths.append(path)
                names |= found
    return paths


def _other_stories(groups: Sequence[StoryGroup], home: Home) -> list[StoryGroup]:
    """A command's `dataset` needs the inputs that the UI's has, or the UI would show it stale."""
    known = {group.prefix for group in groups}
    with suppress(InputError):
        others = [StoryGroup(source) for source in find_stories(story_paths(home))]
        return [group for group in others if group.prefix not in known]
    return []


def _load_group(source: StorySource, home: Home) -> StoryGroup:
    """A broken story still gets its group, which shows the error and leaves the others working."""
    try:
        return StoryGroup.of(open_story(source, home, StoryFlags()))
    except LoomError as error:
        return StoryGroup(source, problem=str(error))
