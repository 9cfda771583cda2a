"""A run's figures. Each comes from its rows, so the two cannot disagree."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

from loom_pipeline.evaluation.intervals import bootstrap_interval, latency, share
from loom_pipeline.evaluation.rows import FAILURES, METRICS, Failure, Metric, Row

AGES = {"0-30 days": 30, "31-90 days": 90, "91-365 days": 365, "over 365 days": None}
GROUPINGS: dict[str, Callable[[Row], str | None]] = {
    "by_category": lambda row: str(row.category),
    "by_type": lambda row: row.type,
    "by_evidence_age": lambda row: row.evidence_age,
}
# How many misses in ranking weigh as much as one question whose evidence is lost.
_LOSS_WEIGHT = 2


def summarize(rows: Sequence[Row]) -> dict[str, Any]:
    """What was not measured is left out."""
    summary: dict[str, Any] = {"questions": len(rows)}
    summary |= {metric: found for metric in METRICS if (found := _metric(rows, metric))}
    if "f1" in summary:
        summary["missing"] = sum(row.prediction is None and row.f1 is not None for row in rows)
        summary["undecided"] = sum(row.undecided for row in rows)
        summary["gave_decoy"] = share(row.gave_decoy for row in rows if row.gave_decoy is not None)
    if "exact" in summary:
        summary["gave_superseded"] = share(
            row.gave_superseded for row in rows if row.gave_superseded is not None
        )
    if searched := [row for row in rows if row.context_tokens is not None and not row.error]:
        summary["context"] = _context(searched)
        seconds = [row.search_seconds for row in searched if row.search_seconds is not None]
        summary["search_latency_seconds"] = latency(seconds)
    counts = Counter(row.failure for row in rows)
    failures = {name: counts[name] for name in FAILURES if counts[name]}
    return summary | {
        "graded": sum(row.is_graded for row in rows),
        "failures": failures,
        "main_failure": _main_failure(rows, failures),
    }


def summarize_checkpoints(rows: Sequence[Row]) -> list[dict[str, Any]]:
    """The first checkpoints of all conversations make one point, then the second ones, and so on."""
    points = defaultdict(list)
    for row in rows:
        points[row.checkpoint or 0].append(row)
    return [
        {
            "checkpoint": number,
            "after_session": round(fmean(row.after_session for row in asked)),
            "history_tokens": round(fmean(row.history_tokens for row in asked)),
            **summarize(asked),
        }
        for number, asked in sorted(points.items())
    ]


def grouped(rows: Sequence[Row], grouping: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        if (group := GROUPINGS[grouping](row)) is not None:
            groups[group].append(row)
    order = [age for age in AGES if age in groups] if grouping == "by_evidence_age" else sorted(groups)
    return {group: groups[group] for group in order}


def _main_failure(rows: Sequence[Row], failures: Mapping[Failure, int]) -> Failure | None:
    """The most frequent, unless much was lost: every ranking misses a lot, and none can find what is gone."""
    lost = Counter(
        row.failure
        for row in rows
        if row.failure in ("not-stored", "stale") and any(each.stored is False for each in row.evidence)
    )
    main = max(failures, key=failures.__getitem__, default=None)
    if main == "not-retrieved" and _LOSS_WEIGHT * lost.total() >= failures[main]:
        return lost.most_common(1)[0][0]
    return main


def _metric(rows: Sequence[Row], metric: Metric) -> dict[str, Any] | None:
    """Means overall and by group, with `intervals` and `counts` in the same shape."""
    scored = [row for row in rows if getattr(row, metric) is not None]
    if not scored:
        return None
    groups = {grouping: grouped(scored, grouping) for grouping in GROUPINGS}
    answerable = [row for row in scored if not row.is_adversarial]

    def measured(measure: Callable[[list[float]], object], of_none: object = None) -> dict[str, Any]:
        def of(some: Sequence[Row]) -> object:
            return measure([getattr(row, metric) for row in some]) if some else of_none

        by_group = {name: {key: of(some) for key, some in found.items()} for name, found in groups.items()}
        return {"overall": of(scored), "without_adversarial": of(answerable), **by_group}

    return {**measured(fmean), "intervals": measured(bootstrap_interval), "counts": measured(len, 0)}


def _context(rows: Sequence[Row]) -> dict[str, Any]:
    """Means for one question."""
    return {
        "tokens": round(fmean(row.context_tokens or 0 for row in rows), 1),
        "turns": round(fmean(row.context_turns or 0 for row in rows), 1),
        "share_of_turns": round(
            fmean((row.context_turns or 0) / (row.history_turns or 1) for row in rows), 4
        ),
        "history_tokens": round(fmean(row.history_tokens for row in rows)),
    }
