"""Compare two runs on one dataset, question by question."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any

from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.intervals import bootstrap_interval
from loom_pipeline.evaluation.notices import Notices
from loom_pipeline.evaluation.report import comparison_data
from loom_pipeline.evaluation.rows import METRICS, Metric, Row
from loom_pipeline.evaluation.run import Run, write_report
from loom_pipeline.evaluation.summary import GROUPINGS, grouped

Pair = tuple[Row, Row]

_ROUNDING = 1e-9
# What says most about a question comes first.
_TELLING: tuple[Metric, ...] = ("exact", "judge", "f1", "recall")
_RANKING: tuple[Metric, ...] = ("session_recall", "ndcg")
_SETTINGS = {
    "top k": ("setup", "top_k"),
    "reader": ("reader", "model"),
    "reader's prompt": ("reader", "prompt"),
    "judge": ("judge", "model"),
    "judge's prompt": ("judge", "prompt"),
    "version of Loom": ("setup", "loom_version"),
}


@dataclass(frozen=True)
class Comparison:
    """`summary` is what `loom compare --json` prints."""

    summary: dict[str, Any]
    _changed: Sequence[Pair] = field(repr=False)

    @property
    def metrics(self) -> dict[str, dict[str, Any]]:
        return {metric: self.summary[metric] for metric in METRICS if metric in self.summary}

    @property
    def changed(self) -> list[dict[str, Any]]:
        """The questions whose score or failure differs, those that got worse first."""
        return list(self.summary["changed"])

    @property
    def regressions(self) -> list[str]:
        """The metrics whose interval lies wholly below zero."""
        return [name for name, metric in self.metrics.items() if metric["interval"][1] < 0]

    def report(self, path: str | PathLike[str]) -> None:
        """Write one offline page."""
        write_report(Path(path), comparison_data(self.summary, self._changed))


def compare_runs(a: Run, b: Run, names: tuple[str, str] = ("A", "B")) -> Comparison:
    if a.setup.get("sha256") != b.setup.get("sha256"):
        raise InputError(
            f"The runs are on different datasets: {names[0]} on {a.setup.get('file')} "
            f"(SHA-256 {a.setup.get('sha256')!s:.12}), and {names[1]} on {b.setup.get('file')} "
            f"({b.setup.get('sha256')!s:.12}). Run both on one file."
        )
    of_b = {(row.sample_id, row.qa_index): row for row in b.rows}
    pairs = [(row, of_b[key]) for row in a.rows if (key := (row.sample_id, row.qa_index)) in of_b]
    if not pairs:
        raise InputError("The runs have no question in common. Give both the same --types and --limit.")
    metrics: dict[str, Any] = {
        metric: found for metric in METRICS if (found := _compare_metric(pairs, metric))
    }
    if not metrics:
        raise InputError(
            "The runs have no metric in common: one only retrieved, and the other only answered."
        )
    # Nearly any two runs rank something differently, so that is listed only where it is more than chance.
    ranking = [name for name in _RANKING if name in metrics and _is_significant(metrics[name])]
    changes = [(change, pair) for pair in pairs if (change := _change(*pair, [*_TELLING, *ranking]))]
    changes.sort(key=lambda each: ("worse", "better", "other").index(each[0]["change"]))
    summary = {
        **metrics,
        "setup": {
            "a": a.setup | {"run": names[0]},
            "b": b.setup | {"run": names[1]},
            "questions": len(pairs),
        },
        "changed": [change for change, _ in changes],
        "notices": list(_notices(a, b, len(pairs))),
    }
    return Comparison(summary, [pair for _, pair in changes])


def _compare_metric(pairs: Sequence[Pair], metric: Metric) -> dict[str, Any] | None:
    scored = {id(a): (a, b) for a, b in pairs if None not in (getattr(a, metric), getattr(b, metric))}
    rows = [a for a, _ in scored.values()]

    def of(some: Sequence[Row]) -> dict[str, Any] | None:
        values = [(getattr(a, metric), getattr(scored[id(a)][1], metric)) for a in some]
        return _paired(values) if values else None

    if not (overall := of(rows)):
        return None
    groups = {name: {key: of(some) for key, some in grouped(rows, name).items()} for name in GROUPINGS}
    return {**overall, "without_adversarial": of([row for row in rows if not row.is_adversarial]), **groups}


def _paired(values: Sequence[tuple[float, float]]) -> dict[str, Any]:
    """Resampling each question's difference leaves out how hard the question is, which both runs share."""
    differences = [b - a for a, b in values]
    a, b = (fmean(side) for side in zip(*values, strict=True))
    return {
        "a": a,
        "b": b,
        "difference": b - a,
        "interval": bootstrap_interval(differences),
        "better": sum(each > _ROUNDING for each in differences),
        "worse": sum(each < -_ROUNDING for each in differences),
        "questions": len(values),
    }


def _is_significant(metric: dict[str, Any]) -> bool:
    low, high = metric["interval"]
    return bool(high < 0 or low > 0)


def _change(a: Row, b: Row, telling: Sequence[Metric]) -> dict[str, Any] | None:
    shared = [metric for metric in telling if None not in (getattr(a, metric), getattr(b, metric))]
    moved = [metric for metric in shared if abs(getattr(b, metric) - getattr(a, metric)) > _ROUNDING]
    # A failure of retrieval alone and one of an answer are not the same kind of thing.
    is_alike = (a.f1 is None) == (b.f1 is None)
    if not moved and (a.failure == b.failure or not is_alike):
        return None
    if is_alike and bool(a.failure) != bool(b.failure):
        change = "better" if a.failure else "worse"
    # Finding more of a trap is neither.
    elif moved and not (a.is_adversarial and moved[0] in ("recall", *_RANKING)):
        change = "better" if getattr(b, moved[0]) > getattr(a, moved[0]) else "worse"
    else:
        change = "other"
    kept = {"prediction", "failure", *shared}
    return {
        **a.model_dump(include={"sample_id", "qa_index", "id", "type", "category", "question", "gold"}),
        "change": change,
        "a": a.model_dump(include=kept),
        "b": b.model_dump(include=kept),
    }


def _notices(a: Run, b: Run, common: int) -> Notices:
    notices = Notices()
    if not common == len(a.rows) == len(b.rows):
        notices.add(
            f"The runs have {len(a.rows)} and {len(b.rows)} questions. The {common} in both are compared."
        )
    for name, (part, key) in _SETTINGS.items():
        first, second = ((run.summary.get(part) or {}).get(key) for run in (a, b))
        if first and second and first != second:
            notices.add(f"The runs differ in their {name}: {first} and {second}.")
    for label, run, other in (("A", a, b), ("B", b, a)):
        if alone := [each for each in METRICS if run.summary.get(each) and not other.summary.get(each)]:
            notices.add(f"Only {label} measured {', '.join(alone)}, so that is not compared.")
        if errors := sum(row.failure == "error" for row in run.rows):
            notices.add(f"{errors} of {label}'s questions failed with an error, and count as wrong.")
    return notices
