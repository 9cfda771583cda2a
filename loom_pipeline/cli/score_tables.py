"""A run's summary, or a comparison of two runs, as tables and a few lines."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from loom_pipeline.cli.plurals import counted
from loom_pipeline.cli.spending import describe_spending
from loom_pipeline.evaluation.comparison import Comparison
from loom_pipeline.evaluation.rows import FAILURES, METRICS, Metric, Row
from loom_pipeline.evaluation.summary import GROUPINGS
from loom_pipeline.providers.failures import quoted
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.story.question import CATEGORY_NAMES

_COLUMNS: tuple[Metric, ...] = ("recall", "f1", "exact", "judge")
_LISTED_CHANGES = 20
_PROBES = {
    "right": "right answers refused",
    "vague": "vague accepted",
    "stale": "stale accepted",
    "decoy": "decoys accepted",
}


def print_summary(summary: dict[str, Any], rows: Sequence[Row]) -> None:
    print(", ".join(_setting(name, value) for name, value in summary["setup"].items()))
    if measures := {METRICS[name]: summary[name] for name in _COLUMNS if summary.get(name)}:
        _show(_scores(measures))
        print("Brackets are 95% bootstrap intervals. Over a handful of questions they are too narrow.")
    if summary.get("checkpoints"):
        print()
        _show(_checkpoints(summary["checkpoints"]))
        print("These scores leave out the unanswerable questions (category 5).")
    if summary.get("failures"):
        failed = sum(summary["failures"].values())
        graded = counted(summary["graded"], "question")
        print(f"\n{failed:,} of {graded} failed. Main failure: {summary['main_failure']}.")
        if summary["failures"].get("not-retrieved", 0) > summary["failures"][summary["main_failure"]]:
            print("More questions were missed in ranking, but no ranking can find what is not stored.")
        _show(_failures(summary["failures"], rows))
    print()
    if summary.get("ndcg"):
        for name in ("session_recall", "ndcg"):
            leading, overall = _leading(summary[name]), summary[name]["overall"]
            apart = f"{leading:.3f} without adversarial, " if leading != overall else ""
            print(f"{METRICS[name]}: {apart}{overall:.3f} overall.")
    for line in _remarks(summary):
        print(line)


def print_comparison(comparison: Comparison) -> None:
    for side in "ab":
        setup = comparison.summary["setup"][side]
        print(f"{side.upper()}: {setup['run']} ({setup.get('system') or setup.get('predictions_file')})")
    table = Table("", "A", "B", "B - A", "Better", "Worse", "", box=None, pad_edge=False)
    for name, title in METRICS.items():
        if metric := comparison.metrics.get(name):
            _add_difference(table, title, metric)
            answerable = metric["without_adversarial"]
            if name in _COLUMNS and answerable and answerable["questions"] < metric["questions"]:
                _add_difference(table, "  without adversarial", answerable)
    _show(table)
    print("Brackets are 95% paired bootstrap intervals. If one includes zero, the difference may be chance.")
    changed = comparison.changed
    print(f"\n{len(changed):,} of {counted(comparison.summary['setup']['questions'], 'question')} changed.")
    table = Table(box=None, pad_edge=False, show_header=False)
    for each in changed[:_LISTED_CHANGES]:
        place = f"{each['sample_id']} qa[{each['qa_index']}]"
        table.add_row(
            each["change"],
            _outcomes(each["a"], each["b"]),
            *(Text(quoted(text)) for text in (place, each["question"])),
        )
    if changed:
        _show(table)
    if len(changed) > _LISTED_CHANGES:
        print(f"And {len(changed) - _LISTED_CHANGES:,} more: see --report PAGE.html or --json.")


def _outcomes(a: Mapping[str, Any], b: Mapping[str, Any]) -> str:
    moved = next((name for name in METRICS if a.get(name) != b.get(name)), None)
    if a["failure"] == b["failure"] and moved:
        return f"{moved} {a[moved]:.2f} -> {b[moved]:.2f}"
    return " -> ".join(side["failure"] or "no failure" for side in (a, b))


def _add_difference(table: Table, title: str, metric: Mapping[str, Any]) -> None:
    low, high = metric["interval"]
    table.add_row(
        title,
        f"{metric['a']:.3f}",
        f"{metric['b']:.3f}",
        Text.assemble(f"{metric['difference']:+.3f} ", (f"[{low:+.3f}, {high:+.3f}]", "dim")),
        str(metric["better"]),
        str(metric["worse"]),
        Text("better", "green") if low > 0 else Text("worse", "red") if high < 0 else "",
    )


def _show(table: Table) -> None:
    # Without a terminal, Rich would cut the table to 80 columns.
    Console(highlight=False, width=None if Console().is_terminal else 160).print(table)


def _setting(name: str, value: object) -> str:
    return f"{name} {value!s:.12}" if name == "sha256" else f"{name} {value}"


def _leading(metric: Mapping[str, Any]) -> float:
    """Category 5 is left out where anything else was asked."""
    answerable = metric["without_adversarial"]
    return float(metric["overall"] if answerable is None else answerable)


def _scores(measures: dict[str, Any]) -> Table:
    table = Table("", "Questions", *measures, box=None, pad_edge=False)
    counts = max(measures.values(), key=lambda each: each["counts"]["overall"])["counts"]
    has_both = 0 < counts["without_adversarial"] < counts["overall"]
    for key in ["without_adversarial"] * has_both + ["overall"]:
        cells = [_cell(each[key], each["intervals"][key]) for each in measures.values()]
        table.add_row(key.replace("_", " "), str(counts[key]), *cells, style=None if table.rows else "bold")
    for grouping in GROUPINGS:
        if counts[grouping]:
            table.add_row()
        for group, count in counts[grouping].items():
            cells = [
                _cell(each[grouping].get(group), each["intervals"][grouping].get(group))
                for each in measures.values()
            ]
            table.add_row(Text(_label(grouping, group)), str(count), *cells)
    return table


def _checkpoints(points: Sequence[dict[str, Any]]) -> Table:
    names = [name for name in _COLUMNS if any(point.get(name) for point in points)]
    titles = [METRICS[name] for name in names]
    table = Table("After session", "History's tokens", "Asked", *titles, box=None, pad_edge=False)
    for point in points:
        cells = [f"{_leading(point[name]):.3f}" if point.get(name) else "-" for name in names]
        table.add_row(
            *(f"{point[key]:,}" for key in ("after_session", "history_tokens", "questions")), *cells
        )
    return table


def _failures(counts: Mapping[str, int], rows: Sequence[Row]) -> Table:
    table = Table(box=None, pad_edge=False, show_header=False)
    table.add_column(no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    for name in sorted((name for name in FAILURES if name in counts), key=lambda name: -counts[name]):
        example = next(row.question for row in rows if row.failure == name)
        table.add_row(
            name,
            f"{counts[name]:,}",
            Text.assemble(FAILURES[name], (f"\nFor example: {quoted(example)}", "dim")),
        )
    return table


def _label(grouping: str, group: str) -> str:
    if grouping == "by_category":
        return f"{group} {CATEGORY_NAMES.get(int(group), 'no category')}"
    return quoted(group) if grouping == "by_type" else f"evidence {group} old"


def _cell(mean: float | None, interval: list[float] | None) -> Text:
    if mean is None or interval is None:
        return Text("-")
    return Text.assemble(f"{mean:.3f} ", (f"[{interval[0]:.2f}, {interval[1]:.2f}]", "dim"))


def _remarks(summary: dict[str, Any]) -> Iterator[str]:
    if rouge := summary.get("rouge"):
        for metric, interval in rouge["intervals"].items():
            yield f"{metric}  {_cell(rouge[metric], interval)}  over {summary['sessions']} sessions"
    if summary.get("missing"):
        yield f"Missing predictions: {summary['missing']} of {summary['questions']}, counted as wrong."
    for name, what in (("gave_superseded", "a superseded value"), ("gave_decoy", "the decoy")):
        if summary.get(name, {}).get("of"):
            yield f"Gave {what}: {_rate(summary[name])}."
    if judge := summary.get("judge"):
        errors = [
            f"{_PROBES[kind]} {_rate(rate)}" for kind, rate in judge["error_rates"].items() if rate["of"]
        ]
        yield f"The judge's error rates on known answers: {'; '.join(errors) or 'unknown'}."
        if untested := [kind for kind, rate in judge["error_rates"].items() if not rate["of"]]:
            yield f"The judge was not tested on {' or '.join(untested)} answers."
    for role in ("reader", "judge"):
        if calls := summary.get(role):
            spent, again = describe_spending(Usage(**calls["usage"])), calls["this_run"]
            yield f"{role.title()} {calls['model']}: {spent}."
            if again["calls"] < calls["usage"]["calls"]:
                yield f"Stored replies were reused. This run: {describe_spending(Usage(**again))}."
            yield from _latency(f"The {role}", calls["latency_seconds"])
    if context := summary.get("context"):
        yield (
            f"Context: {context['tokens']:,.0f} tokens and {context['turns']:,.0f} turns a question, "
            f"from a history of {context['history_tokens']:,} tokens."
        )
    if summary.get("ingestion_seconds") is not None:
        yield f"Ingestion: {summary['ingestion_seconds']:.2f} s."
    yield from _latency("The search", summary.get("search_latency_seconds"))
    if summary.get("system_latency_seconds") and not summary.get("search_latency_seconds"):
        yield from _latency("The system", summary["system_latency_seconds"])
    if "predictions" in summary:
        yield f"Predictions: {summary['predictions']}"


def _rate(rate: dict[str, Any]) -> str:
    return f"{rate['rate']:.0%} ({rate['count']} of {rate['of']})"


def _latency(subject: str, seconds: dict[str, float] | None) -> Iterator[str]:
    if seconds:
        median, slow = (f"{1000 * seconds[name]:,.1f} ms" for name in ("median", "p95"))
        yield f"{subject}'s latency: {median} median, {slow} p95."
