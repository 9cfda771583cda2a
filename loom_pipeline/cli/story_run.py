"""The work of `loom generate`: check, run, and say what happened."""

import json
import logging
import uuid
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from loom_pipeline.cli.garbage import collect_to_suit
from loom_pipeline.cli.planning import opened_stories, warn_of_surprises
from loom_pipeline.cli.plurals import counted
from loom_pipeline.cli.progress import showing_progress
from loom_pipeline.cli.spending import describe_spending, warn_of_cost
from loom_pipeline.errors import BudgetReached, InputError, LoomError, RunStopped
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.orchestration.instance import open_instance
from loom_pipeline.orchestration.launcher import run_merge
from loom_pipeline.orchestration.story_pool import StoryPool
from loom_pipeline.pipeline.choices import StoryFlags
from loom_pipeline.pipeline.dataset_record import read_record
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.merging import standing_merge
from loom_pipeline.pipeline.models import join_budget
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.outcome import Outcome
from loom_pipeline.pipeline.publishing import refuse_foreign_files
from loom_pipeline.pipeline.replacing import refuse_draft_over_model
from loom_pipeline.pipeline.story import Story
from loom_pipeline.pipeline.story_pipeline import StoryPipeline
from loom_pipeline.providers.choice import require_key
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.story.discovery import StorySource

log = logging.getLogger(__name__)


def run_generate(sources: Sequence[StorySource], options: RunOptions, as_json: bool) -> None:
    home = Home.locate()
    batch = uuid.uuid4().hex
    options = options.model_copy(update={"batch": batch})
    pipelines, to_write = _prepare(sources, home, options)
    collect_to_suit(to_write)
    if options.force and to_write > 1:
        log.warning("If this run stops, go on with --cascade: --force would pay for finished sessions again.")
    # A story with nothing to do gets no run and no process.
    idle = [pipeline.standing_outcome() for pipeline in pipelines]
    busy = [pipeline for pipeline, outcome in zip(pipelines, idle, strict=True) if not outcome]
    ran, spent = _run_stories(busy, to_write, batch) if busy else ([], Usage())
    outcomes = [outcome or ran.pop(0) for outcome in idle]
    merged = []
    if len(sources) > 1 and any(outcome.published for outcome in outcomes):
        standing = None if busy else standing_merge(home, options)
        merged = [
            Outcome("dataset", notices=[*standing.notices]) if standing else run_merge(sources, home, options)
        ]
        merged_names = read_record(OutputFolder(options.out_folder)).get("stories", [])
        if behind := [each.name for each in outcomes if not each.published and each.name in merged_names]:
            log.warning("The merged dataset still holds the earlier data of %s.", ", ".join(behind))
    for notice in dict.fromkeys(f"{o.name}: {notice}" for o in outcomes + merged for notice in o.notices):
        log.warning("%s", notice)
    _print_summary(outcomes, spent, options)
    if as_json:
        counts = {name: sum(getattr(o, name) for o in outcomes) for name in ("total", "written", "reused")}
        print(json.dumps({"sessions": counts, "calls": spent.calls, "cost_usd": spent.cost_usd}))
    _raise_failures(outcomes + merged)


def _run_stories(
    pipelines: Sequence[StoryPipeline], to_write: int, batch: str
) -> tuple[list[Outcome], Usage]:
    home, options = pipelines[0].home, pipelines[0].options
    # A new home gets its databases here, and not from several processes at once.
    with nullcontext() if home.exists else open_instance(home):
        budget = join_budget(home, batch, options)
    pool = StoryPool(pipelines)
    with (
        pool.started() as wait,
        showing_progress("sessions", to_write, lambda: pool.sessions_written, budget),
    ):
        outcomes = wait()
    return outcomes, budget.spent()


def _prepare(
    sources: Sequence[StorySource], home: Home, options: RunOptions
) -> tuple[list[StoryPipeline], int]:
    """Refuse all that can be refused before any money is spent. Counts the sessions to write."""
    if options.write_only:
        if options.story_flags() != StoryFlags() or options.slice is not None:
            log.warning("--write-only uses the published data as it is, and ignores story and model flags.")
        refuse_foreign_files(sources, options)
        return [StoryPipeline(source, home, options) for source in sources], 0
    with opened_stories(sources, home, options) as pipelines:
        forecasts = [pipeline.forecast(in_full=False) for pipeline in pipelines]
    for pipeline in pipelines:
        pipeline.refuse_draft_over_model()
    if all(pipeline.story.choices.provider.is_draft for pipeline in pipelines):
        refuse_draft_over_model(options.out_folder, options)
    for forecast in forecasts:
        require_key(forecast.story.choices.provider)
        _warn_of_paying_again(forecast.story, home, options)
    warn_of_surprises(forecasts)
    refuse_foreign_files(sources, options)
    warn_of_cost(sum(forecast.cost_usd for forecast in forecasts), options.spending_cap())
    return pipelines, sum(len(f.to_write) for f in forecasts)


def _warn_of_paying_again(story: Story, home: Home, options: RunOptions) -> None:
    """With another Dagster home, the output folder is all that shows that a model wrote this story."""
    folder = options.folder_of(story.name)
    record = read_record(OutputFolder(folder))
    if story.earlier.provider or record.get("story") != story.name or not record.get("written_by_model"):
        return
    if not story.choices.provider.is_draft:
        log.warning(
            "A model wrote %s in %s, but the Dagster home %s does not know it, so every session is written "
            "anew. To reuse them, set DAGSTER_HOME.",
            story.name,
            folder,
            home.path,
        )


def _print_summary(outcomes: Sequence[Outcome], spent: Usage, options: RunOptions) -> None:
    # A story that failed before its sessions were counted has only its error to show.
    for outcome in (each for each in outcomes if each.total):
        sessions = counted(outcome.total, "session")
        sources = f"{outcome.written} written, {outcome.reused - outcome.imported} reused"
        sources += f", {outcome.imported} imported" if outcome.imported else ""
        line = f"{outcome.name}: {sessions} ({sources})"
        if published := outcome.published:
            writer = published.model or "the draft writer (no model)"
            line += f", {counted(published.questions, 'question')}, by {writer}"
            if published.sessions < outcome.total:
                line += f"; partial, with {published.sessions} of the sessions"
            if published.warnings:
                line += f"; {counted(published.warnings, 'warning')}, shown by `loom dev`"
        print(line)
    if spent.calls:
        print(describe_spending(spent))
    if published_names := [outcome.name for outcome in outcomes if outcome.published]:
        _say_what_was_written(options, [] if options.is_one_story else published_names)


def _say_what_was_written(options: RunOptions, story_folders: Sequence[str]) -> None:
    root = options.out_folder
    editions = OutputFolder(root).editions()
    folder = OutputFolder(root, editions.get("record", ""))
    entries = {path.split("/")[0] + "/" * ("/" in path) for path in folder.current_files()}
    entries |= {f"{name}/" for name in story_folders}
    shown = root.relative_to(Path.cwd()) if root.is_relative_to(Path.cwd()) else root
    print(f"Wrote {shown}/: {', '.join(sorted(entries, key=str.lower))}")
    if older := [name for name, edition in editions.items() if edition != editions.get("record")]:
        log.warning(
            "The %s files in %s are from an earlier run. --write-only --format all brings them up to date.",
            " and ".join(older),
            shown,
        )


def _raise_failures(outcomes: Sequence[Outcome]) -> None:
    errors = [outcome.error for outcome in outcomes if outcome.error]
    # Each story gives the cost of its own next call, and one such message is enough.
    stops = [error for error in errors if isinstance(error, BudgetReached)]
    messages = [str(error) for error in errors if error not in stops[1:]]
    for kind in (RunStopped, InputError, LoomError):
        if any(isinstance(error, kind) for error in errors):
            raise kind("\n".join(dict.fromkeys(messages)))
