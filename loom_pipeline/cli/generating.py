"""The work of `loom generate`: check, run, and say what happened."""

import json
import logging
import uuid
from collections.abc import Sequence
from pathlib import Path

from loom_pipeline.cli.planning import forecast_stories
from loom_pipeline.cli.progress import showing_progress
from loom_pipeline.cli.spending import describe_spending, warn_of_cost
from loom_pipeline.errors import BudgetReached, InputError, LoomError, RunStopped
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.orchestration.assets.group import StoryGroup
from loom_pipeline.orchestration.home import Home
from loom_pipeline.orchestration.instance import open_instance
from loom_pipeline.orchestration.launcher import run_merge
from loom_pipeline.orchestration.options import RunOptions
from loom_pipeline.orchestration.outcome import Outcome
from loom_pipeline.orchestration.publishing import refuse_foreign_files
from loom_pipeline.orchestration.runtime import join_budget
from loom_pipeline.orchestration.story_pool import StoryPool
from loom_pipeline.providers.choice import require_key
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.story.discovery import StorySource

log = logging.getLogger(__name__)


def run_generate(sources: Sequence[StorySource], options: RunOptions, as_json: bool) -> None:
    home = Home.locate()
    groups, to_write = _prepare(sources, home, options)
    batch = uuid.uuid4().hex
    options = options.model_copy(update={"batch": batch})
    with open_instance(home):
        budget = join_budget(home, batch, options)
    pool = StoryPool(groups, home, options)
    try:
        with (
            pool.started() as wait,
            showing_progress("sessions", to_write, lambda: pool.sessions_written, budget),
        ):
            outcomes = wait()
        merged = []
        if len(groups) > 1 and any(outcome.published for outcome in outcomes):
            merged = [run_merge(groups, home, options)]
    except KeyboardInterrupt:
        log.warning("Interrupted. Finished sessions are kept; run the same command to go on.")
        raise
    spent = budget.spent()
    for notice in dict.fromkeys(f"{o.name}: {notice}" for o in outcomes + merged for notice in o.notices):
        log.warning("%s", notice)
    _print_summary(outcomes, spent, options)
    if as_json:
        counts = {name: sum(getattr(o, name) for o in outcomes) for name in ("total", "written", "reused")}
        print(json.dumps({"sessions": counts, "calls": spent.calls, "cost_usd": spent.cost_usd}))
    _raise_failures(outcomes + merged, spent, options)


def _prepare(sources: Sequence[StorySource], home: Home, options: RunOptions) -> tuple[list[StoryGroup], int]:
    """Refuse all that can be refused before any money is spent. Counts the sessions to write."""
    if options.write_only:
        refuse_foreign_files(sources, options)
        return [StoryGroup(source) for source in sources], 0
    forecasts = forecast_stories(sources, home, options, in_full=False)
    for forecast in forecasts:
        require_key(forecast.story.choices.provider)
    refuse_foreign_files(sources, options)
    warn_of_cost(sum(forecast.cost_usd for forecast in forecasts), options.spending_cap())
    return [StoryGroup.of(f.story) for f in forecasts], sum(len(f.to_write) for f in forecasts)


def _print_summary(outcomes: Sequence[Outcome], spent: Usage, options: RunOptions) -> None:
    for outcome in outcomes:
        line = (
            f"{outcome.name}: {outcome.total} sessions ({outcome.written} written, {outcome.reused} reused)"
        )
        if published := outcome.published:
            line += (
                f", {published.questions} questions, by {published.model or 'the draft writer (no model)'}"
            )
            if published.sessions < outcome.total:
                line += f"; partial, with {published.sessions} of the sessions"
            if published.warnings:
                line += f"; {published.warnings} warnings, shown by `loom dev`"
        print(line)
    if spent.calls:
        print(describe_spending(spent))
    if published_names := [outcome.name for outcome in outcomes if outcome.published]:
        root = options.out_folder
        entries = {path.split("/")[0] + "/" * ("/" in path) for path in OutputFolder(root).files()}
        entries |= set() if options.is_one_story else {f"{name}/" for name in published_names}
        shown = root.relative_to(Path.cwd()) if root.is_relative_to(Path.cwd()) else root
        print(f"Wrote {shown}/: {', '.join(sorted(entries, key=str.lower))}")


def _raise_failures(outcomes: Sequence[Outcome], spent: Usage, options: RunOptions) -> None:
    errors = [outcome.error for outcome in outcomes if outcome.error]
    messages = [str(error) for error in errors if not isinstance(error, BudgetReached)]
    if len(messages) < len(errors):
        messages.append(
            f"Stopped at --max-cost ${options.spending_cap():g}, with ${spent.cost_usd:.4f} spent: the next "
            "call might have passed it. All that was paid for is kept. To go on, run the command again"
            f"{' without --force' if options.force else ''}, or raise --max-cost."
        )
    for kind in (RunStopped, InputError, LoomError):
        if any(isinstance(error, kind) for error in errors):
            raise kind("\n".join(dict.fromkeys(messages)))
