"""An evaluation's report as a table and a few lines."""

from collections.abc import Iterator
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from loom_pipeline.cli.spending import describe_spending
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.story.question import CATEGORY_NAMES

_MEASURES = {"recall": "Recall", "f1": "F1", "exact": "Exact value", "judge": "Judge"}
_GROUPINGS = ("by_category", "by_type", "by_evidence_age")
_PROBES = {
    "right": "right answers refused",
    "vague": "vague accepted",
    "stale": "stale accepted",
    "decoy": "decoys accepted",
}


def print_report(report: dict[str, Any]) -> None:
    print(
        ", ".join(
            f"{name} {value:.12}" if name == "sha256" else f"{name} {value}"
            for name, value in report["setup"].items()
        )
    )
    if measures := {title: report[name] for name, title in _MEASURES.items() if report.get(name)}:
        table = _table(measures)
        # Without a terminal, Rich would cut the table to 80 columns.
        console = Console(highlight=False, width=None if Console().is_terminal else 160)
        console.print(table)
        print("Brackets hold 95% bootstrap intervals. Over a handful of questions they are too narrow.")
    for line in _remarks(report):
        print(line)


def _table(measures: dict[str, Any]) -> Table:
    table = Table("", "Questions", *measures, box=None, pad_edge=False)
    counted = max(measures.values(), key=lambda summary: summary["counts"]["overall"] or 0)["counts"]
    overall = [_cell(each["overall"], each["intervals"]["overall"]) for each in measures.values()]
    table.add_row("overall", str(counted["overall"] or 0), *overall, style="bold")
    for grouping in _GROUPINGS:
        if counted[grouping]:
            table.add_row()
        for group, count in counted[grouping].items():
            cells = [
                _cell(each[grouping].get(group), each["intervals"][grouping].get(group))
                for each in measures.values()
            ]
            table.add_row(Text(_label(grouping, group)), str(count), *cells)
    return table


def _label(grouping: str, group: str) -> str:
    if grouping == "by_category":
        return f"{group} {CATEGORY_NAMES.get(int(group), 'no category')}"
    return group if grouping == "by_type" else f"evidence {group} old"


def _cell(mean: float | None, interval: list[float] | None) -> Text:
    if mean is None or interval is None:
        return Text("-")
    return Text.assemble(f"{mean:.3f} ", (f"[{interval[0]:.2f}, {interval[1]:.2f}]", "dim"))


def _remarks(report: dict[str, Any]) -> Iterator[str]:
    if rouge := report.get("rouge"):
        for metric, interval in rouge["intervals"].items():
            yield f"{metric}  {_cell(rouge[metric], interval)}  over {report['sessions']} sessions"
    if report.get("missing"):
        yield f"Missing predictions: {report['missing']} of {report['questions']}, counted as wrong."
    for name, what in (("gave_superseded", "a superseded value"), ("gave_decoy", "the decoy")):
        if report.get(name, {}).get("of"):
            yield f"Gave {what}: {_rate(report[name])}."
    if judge := report.get("judge"):
        if judge["without_adversarial"] is not None:
            yield f"Judge on categories 1-4: {judge['without_adversarial']:.3f}."
        errors = [
            f"{_PROBES[kind]} {_rate(rate)}" for kind, rate in judge["error_rates"].items() if rate["of"]
        ]
        yield f"The judge's error rates on known answers: {'; '.join(errors) or 'unknown'}."
        if untested := [kind for kind, rate in judge["error_rates"].items() if not rate["of"]]:
            yield f"The judge was not tested on {' or '.join(untested)} answers."
    for role in ("reader", "judge"):
        if calls := report.get(role):
            spent, again = describe_spending(Usage(**calls["usage"])), calls["this_run"]
            yield f"{role.title()} {calls['model']}: {spent}."
            if again["calls"] < calls["usage"]["calls"]:
                yield f"Stored replies were reused. This run: {describe_spending(Usage(**again))}."
            yield from _latency(f"The {role}", calls["latency_seconds"])
    yield from _latency("The system", report.get("system_latency_seconds"))
    if "predictions" in report:
        yield f"Predictions: {report['predictions']}"


def _rate(rate: dict[str, Any]) -> str:
    return f"{rate['rate']:.0%} ({rate['count']} of {rate['of']})"


def _latency(subject: str, seconds: dict[str, float] | None) -> Iterator[str]:
    if seconds:
        yield f"{subject}'s latency: {seconds['median']:.3f} s median, {seconds['p95']:.3f} s p95."
