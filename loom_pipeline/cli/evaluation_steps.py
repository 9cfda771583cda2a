"""The work of `loom eval` and `loom score`."""

import hashlib
import json
import logging
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from loom_pipeline.cli.plurals import counted
from loom_pipeline.cli.progress import showing_progress
from loom_pipeline.cli.score_tables import print_report
from loom_pipeline.cli.spending import own_budget, warn_of_cost
from loom_pipeline.errors import InputError, ProviderError
from loom_pipeline.evaluation.baselines import SOURCES
from loom_pipeline.evaluation.calls import Caller
from loom_pipeline.evaluation.judge import VERDICT_TOKENS, build_probes, judge_predictions, measure_judge
from loom_pipeline.evaluation.plugin import PluggedSystem
from loom_pipeline.evaluation.predictions import read_predictions, require_distinct_ids
from loom_pipeline.evaluation.qa_task import run_qa_task
from loom_pipeline.evaluation.scoring import score_predictions
from loom_pipeline.formats.locomo_reader import read_locomo
from loom_pipeline.formats.locomo_records import Sample
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.hashing import digest
from loom_pipeline.providers.choice import ProviderChoice, ProviderFlags, choose_provider, require_key
from loom_pipeline.storage import RecordStore
from loom_pipeline.version import __version__

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ModelOptions:
    flags: ProviderFlags
    max_cost: float
    concurrency: int
    out: Path

    def __post_init__(self) -> None:
        OutputFolder(self.out).refuse_foreign([])

    @property
    def store(self) -> RecordStore:
        return RecordStore(self.out / ".stored")


def run_eval(file: Path, name: str, top_k: int, task: str, options: ModelOptions, as_json: bool) -> None:
    samples = _read(file, needs_questions=task == "qa")
    choice = choose_provider(options.flags)
    run_task = run_qa_task
    if task == "events":
        from loom_pipeline.evaluation.events_task import run_events_task as run_task
    if (
        name in SOURCES
        and name != "none"
        and not any(SOURCES[name](s) for each in samples for s in each.sessions)
    ):
        raise InputError(f"{file} holds nothing for --system {name} to retrieve. Choose another system.")
    # What a user's system prints must not mix with the result.
    with redirect_stdout(sys.stderr):
        system = name if name in SOURCES else PluggedSystem(name, top_k, options.store)
        has_reader = not choice.is_draft and (isinstance(system, str) or not system.answers)
        total = sum(len(sample.questions if task == "qa" else sample.sessions) for sample in samples)
        with _calling(choice, options, total) if has_reader else nullcontext() as reader:
            result = run_task(samples, system, top_k, reader)
            report = {"setup": _setup(file) | {"task": task, "system": name, "top_k": top_k}, **result.report}
            report |= {"reader": reader.report()} if reader else {}
    if result.predictions is not None:
        label = re.sub(r"[^\w.-]+", "-", name)[:60]
        path = f"{task}-{label}-{digest(report['setup'], choice)[:8]}.jsonl"
        OutputFolder(options.out).publish(path, {path: result.predictions})
        report["predictions"] = str(options.out / path)
    elif task == "qa" and report["recall"] is None:
        log.warning(
            "%s gives no turn ids, so recall is unknown. Add a reader with --provider to get F1.", name
        )
    _finish(report, reader, as_json)
    if isinstance(system, PluggedSystem):
        system.forget_progress()


def run_score(file: Path, predictions_file: Path, judging: ModelOptions | None, as_json: bool) -> None:
    samples = _read(file, needs_questions=True)
    predictions = read_predictions(predictions_file, samples)
    report = {"setup": _setup(file), **score_predictions(samples, predictions)}
    judge = None
    if judging:
        choice = choose_provider(judging.flags)
        if choice.is_draft:
            raise InputError("--judge needs a model. Set DEEPSEEK_API_KEY, or name one with --provider.")
        probes = build_probes(samples)
        total = sum(map(len, probes.values())) + len(predictions)
        with _calling(choice, judging, total) as judge:
            judge.expect(*(total * tokens for tokens in VERDICT_TOKENS))
            error_rates = measure_judge(probes, judge)
            verdicts = judge_predictions(samples, predictions, judge)
            report["judge"] = {**verdicts, "error_rates": error_rates, **judge.report()}
    _finish(report, judge, as_json)


def _read(file: Path, *, needs_questions: bool) -> Sequence[Sample]:
    samples = read_locomo(file)
    require_distinct_ids(samples, file)
    if needs_questions and not any(sample.questions for sample in samples):
        raise InputError(f"{file} holds no question, so there is nothing to score.")
    if faults := sum(each.severity == "error" for sample in samples for each in sample.departures):
        log.warning(
            "%s departs from LoCoMo's format in %s: see `loom audit`.", file, counted(faults, "place")
        )
    return samples


def _setup(file: Path) -> dict[str, Any]:
    return {
        "loom_version": __version__,
        "file": str(file),
        "sha256": hashlib.sha256(file.read_bytes()).hexdigest(),
    }


@contextmanager
def _calling(choice: ProviderChoice, options: ModelOptions, total: int) -> Iterator[Caller]:
    require_key(choice)
    with own_budget(options.max_cost, options.concurrency) as budget:
        caller = Caller(
            choice,
            budget,
            options.concurrency,
            options.store,
            lambda cost: warn_of_cost(cost, options.max_cost),
        )
        with showing_progress("answers", total, lambda: caller.done, budget):
            yield caller


def _finish(report: dict[str, Any], caller: Caller | None, as_json: bool) -> None:
    if report.get("missing"):
        log.warning(
            "%d of %d predictions are missing, and count as wrong.", report["missing"], report["questions"]
        )
    if as_json:
        print(json.dumps(report))
    else:
        print_report(report)
    if caller and caller.failures:
        raise ProviderError(
            f"{counted(len(caller.failures), 'call')} failed, and counted as wrong. Run again to retry. "
            f"The first: {caller.failures[0]}"
        )
