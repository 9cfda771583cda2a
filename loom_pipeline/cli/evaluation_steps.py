"""The work of `loom eval` and `loom score`: check what was typed, run, then print, save and gate."""

import json
import re
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from loom_pipeline.cli.plurals import counted
from loom_pipeline.cli.progress import showing_progress
from loom_pipeline.cli.provider_options import ModelFlags
from loom_pipeline.cli.score_tables import print_summary
from loom_pipeline.cli.spending import own_budget, warn_of_cost
from loom_pipeline.errors import InputError, LoomError, ProviderError
from loom_pipeline.evaluation.calls import Caller, Models
from loom_pipeline.evaluation.judge import Judge
from loom_pipeline.evaluation.predictions import dump_predictions, read_predictions
from loom_pipeline.evaluation.report import REPORT_PAGE
from loom_pipeline.evaluation.run import Run, holds_a_run
from loom_pipeline.evaluation.runner import Evaluation, Subset, SystemOptions, open_dataset
from loom_pipeline.evaluation.systems.plugin import Plugin
from loom_pipeline.evaluation.thresholds import Threshold
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.hashing import digest
from loom_pipeline.providers.budget import Budget
from loom_pipeline.providers.choice import choose_provider


@dataclass(frozen=True)
class Outputs:
    out: Path
    as_json: bool
    save: Path | None
    report: Path | None
    thresholds: Sequence[Threshold]

    @classmethod
    def checked(
        cls, out: Path, as_json: bool, save: Path | None, report: Path | None, thresholds: Sequence[str]
    ) -> "Outputs":
        """Before the run, so that nobody pays for a result that has nowhere to go."""
        OutputFolder(out).refuse_foreign([])
        for path in filter(None, (save, report)):
            if not (nearest := next(each for each in path.absolute().parents if each.exists())).is_dir():
                raise InputError(f"{nearest} is not a folder, so {path} cannot be written.")
        if save:
            holds_a_run(save)
        if report:
            REPORT_PAGE.refuse_other_file(report, "--report")
        if save and report and save.resolve() == report.resolve():
            raise InputError("--save and --report name the same file. Give each its own.")
        return cls(out, as_json, save, report, [Threshold.parse(typed) for typed in thresholds])

    def require_measured(self, metrics: Sequence[str]) -> None:
        for threshold in self.thresholds:
            threshold.require_among(metrics)


class _ShownModels(Models):
    def open_budget(self, concurrency: int) -> AbstractContextManager[Budget]:
        return own_budget(self.cost_left, concurrency)

    def watching(self, caller: Caller, total: int) -> AbstractContextManager[None]:
        return showing_progress("answers", total, lambda: caller.done, caller.budget)

    def on_estimate(self, cost: float) -> None:
        warn_of_cost(cost, self.cost_left)


def prepare(file: Path, flags: ModelFlags, outputs: Outputs, judge: Path | bool = False) -> Evaluation:
    """`judge` may be its prompt's file."""
    chosen = Judge(judge if isinstance(judge, Path) else None) if judge else None
    models = _ShownModels(
        choose_provider(flags.provider_flags()), flags.max_cost, flags.concurrency, outputs.out
    )
    return Evaluation(file, open_dataset(file), models, chosen)


def run_eval(
    evaluation: Evaluation, name: str, options: SystemOptions, subset: Subset, outputs: Outputs
) -> None:
    asked = evaluation.select(subset)
    # What a user's system prints must not mix with the result.
    with redirect_stdout(sys.stderr):
        system = evaluation.open_system(name, options)
        outputs.require_measured(evaluation.metrics(system))
        run = evaluation.run(
            system, asked, lambda done, total: showing_progress("sessions and questions", total, done)
        )
    answers = {
        (row.sample_id, row.qa_index): row.prediction for row in run.rows if row.prediction is not None
    }
    if answers:
        run.summary["predictions"] = _publish(dump_predictions(answers), run.setup, outputs.out)
    errors = [row.error for row in (*run.rows, *run.checkpoint_rows) if row.error]
    evaluation.require_a_score(run)
    _deliver(run, outputs)
    if not errors:
        system.forget_progress()
    _raise_failed_calls(evaluation.models)
    if errors and isinstance(system, Plugin):
        raise LoomError(
            f"{counted(len(errors), 'question')} failed. Run again to retry. The first: {errors[0]}"
        )
    _gate(run.summary, outputs)


def run_score(
    evaluation: Evaluation, predictions: Path, key: str | None, subset: Subset, outputs: Outputs
) -> None:
    asked = evaluation.select(subset)
    outputs.require_measured(evaluation.metrics(None))
    evaluation.setup["predictions_file"] = str(predictions)
    run = evaluation.score(read_predictions(predictions, evaluation.dataset.samples, key), asked)
    evaluation.require_a_score(run)
    _deliver(run, outputs)
    _raise_failed_calls(evaluation.models)
    _gate(run.summary, outputs)


def run_events(evaluation: Evaluation, name: str, options: SystemOptions, outputs: Outputs) -> None:
    from loom_pipeline.evaluation.events_task import run_events_task

    outputs.require_measured(["rouge"])
    with redirect_stdout(sys.stderr):
        system = evaluation.open_system(name, options)
        reader = evaluation.models if evaluation.has_reader(system) else None
        figures, predictions = run_events_task(evaluation.dataset.samples, system, reader)
    summary = {"setup": evaluation.setup | {"task": "events"}, **figures}
    if predictions is not None:
        summary["predictions"] = _publish(predictions, summary["setup"], outputs.out)
    _print(summary, outputs)
    _raise_failed_calls(evaluation.models)
    system.forget_progress()
    _gate(summary, outputs)


def _publish(predictions: str, setup: dict[str, Any], out: Path) -> str:
    """Named after its content too, so that a new version of a system never replaces the old one's answers."""
    label = re.sub(r"[^\w.-]+", "-", setup["system"])[:60]
    path = f"{setup['task']}-{label}-{digest(setup, predictions)[:8]}.jsonl"
    OutputFolder(out).publish(path, {path: predictions})
    return str(out / path)


def _deliver(run: Run, outputs: Outputs) -> None:
    try:
        if outputs.save:
            run.save(outputs.save)
        if outputs.report:
            run.report(outputs.report)
    finally:
        _print(run.summary, outputs, run)
    if outputs.as_json:
        return
    if outputs.save:
        print(f"Saved: {outputs.save}")
    if outputs.report:
        print(f"Report: {outputs.report.resolve().as_uri()}")
    elif run.summary["failures"]:
        print("Add --report PAGE.html to see each failed question beside its evidence.")


def _print(summary: dict[str, Any], outputs: Outputs, run: Run | None = None) -> None:
    if outputs.as_json:
        print(json.dumps(summary))
    else:
        print_summary(summary, run.rows if run else ())


def _raise_failed_calls(models: Models) -> None:
    if models.failures:
        raise ProviderError(
            f"{counted(len(models.failures), 'call')} failed, and counted as wrong. Run again to retry. "
            f"The first: {models.failures[0]}"
        )


def _gate(summary: dict[str, Any], outputs: Outputs) -> None:
    if shortfalls := [found for each in outputs.thresholds if (found := each.shortfall(summary))]:
        raise LoomError(f"--fail-under: {'; '.join(shortfalls)}.")
