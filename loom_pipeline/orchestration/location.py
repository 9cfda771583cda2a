"""Loom's Dagster definitions: an asset group and a job for each story, the dataset, and the schedule."""

import os
from collections.abc import Sequence

import dagster as dg

from loom_pipeline.formats.exports import FORMATS
from loom_pipeline.orchestration.assets.planning import bible_asset, calendar_asset
from loom_pipeline.orchestration.assets.questions import question_asset
from loom_pipeline.orchestration.assets.sessions import corpus_asset, mark_unwritten, session_assets
from loom_pipeline.orchestration.assets.writers import card_asset, dataset_asset, format_asset
from loom_pipeline.orchestration.cluster import choose_executor
from loom_pipeline.orchestration.groups import StoryGroup, find_groups
from loom_pipeline.orchestration.instance import open_instance
from loom_pipeline.orchestration.jobs import story_job
from loom_pipeline.orchestration.off_peak import off_peak_schedule
from loom_pipeline.orchestration.resource import RESOURCE, Command, loom_resource
from loom_pipeline.orchestration.run_locks import fail_killed_runs, killed_markers
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.models import Clock, wall_clock
from loom_pipeline.pipeline.options import RunOptions

# `loom dev` starts Dagster elsewhere, and names here the folder that relative paths start from.
WORKING_FOLDER_VARIABLE = "LOOM_WORKING_FOLDER"


def load_definitions(clock: Clock = wall_clock, cron: str = "*/5 * * * *") -> dg.Definitions:
    if folder := os.environ.get(WORKING_FOLDER_VARIABLE):
        os.chdir(folder)
    home = Home.locate()
    executor = choose_executor(home)
    groups = [group.opened(home) for group in find_groups(home)]
    _prepare_home(home, groups)
    jobs = [story_job(group, RunOptions()) for group in groups]
    schedules = [off_peak_schedule(groups, home, clock, cron)] if groups else []
    return dg.Definitions.merge(
        asset_definitions(groups, groups, home, clock),
        dg.Definitions(jobs=jobs, schedules=schedules, executor=executor),
    )


def asset_definitions(
    groups: Sequence[StoryGroup],
    merged: Sequence[StoryGroup],
    home: Home,
    clock: Clock = wall_clock,
    command: Command | None = None,
) -> dg.Definitions:
    """The assets of `groups`, and a `dataset` whose inputs are the `merged` stories."""
    assets = [asset for group in groups for asset in _story_assets(group)]
    return dg.Definitions(
        assets=[*assets, dataset_asset(merged)],
        resources={RESOURCE: loom_resource(merged, home, clock, command)},
    )


def _story_assets(group: StoryGroup) -> list[dg.AssetsDefinition]:
    return [
        bible_asset(group),
        calendar_asset(group),
        session_assets(group),
        corpus_asset(group),
        question_asset(group),
        *(format_asset(group, name) for name in FORMATS),
        card_asset(group),
    ]


def _prepare_home(home: Home, groups: Sequence[StoryGroup]) -> None:
    """Every run loads the definitions, so this opens the instance only if there may be something to do."""
    unwritten = [group for group in groups if not (home.story_store(group.name).folder / "gated").exists()]
    if home.exists and (unwritten or killed_markers(home)):
        with open_instance(home) as instance:
            fail_killed_runs(home, instance)
            mark_unwritten(instance, unwritten)
