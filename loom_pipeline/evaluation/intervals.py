"""Means with bootstrap confidence intervals, overall and by group."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from loom_pipeline.formats.locomo_records import Sample, SampleQuestion

Score = tuple[Sample, SampleQuestion, float]

RESAMPLES = 1000
_AGES = {"0-30 days": 30, "31-90 days": 90, "91-365 days": 365, "over 365 days": None}


def summarize(scores: Sequence[Score]) -> dict[str, Any]:
    """`overall` and the `by_…` groups, with `intervals` (95%) and `counts` in the same shape."""
    groups: dict[str, dict[str, list[float]]] = {}
    for name, group_of in _GROUPINGS.items():
        grouped = defaultdict(list)
        for sample, question, score in scores:
            if (group := group_of(sample, question)) is not None:
                grouped[group].append(score)
        order = [age for age in _AGES if age in grouped] or sorted(grouped)
        groups[name] = {group: grouped[group] for group in order}
    everything = [score for _, _, score in scores]

    def measured(measure: Callable[[list[float]], object]) -> dict[str, Any]:
        by_group = {
            name: {key: measure(each) for key, each in found.items()} for name, found in groups.items()
        }
        return {"overall": measure(everything) if everything else None, **by_group}

    return {**measured(fmean), "intervals": measured(bootstrap_interval), "counts": measured(len)}


def bootstrap_interval(values: Sequence[float]) -> list[float]:
    """Resamples questions, from a fixed seed."""
    levels, counts = np.unique(values, return_counts=True)
    draws = np.random.default_rng(0).multinomial(len(values), counts / len(values), size=RESAMPLES)
    means = draws @ levels / len(values)
    return [round(float(bound), 4) for bound in np.quantile(means, [0.025, 0.975])]


def _evidence_age(sample: Sample, question: SampleQuestion) -> str | None:
    """From the oldest cited turn to the last session."""
    days = [sample.sessions_by_number[turn.session].day for turn in sample.evidence_turns(question)]
    oldest = min((day for day in days if day), default=None)
    if oldest is None or (last := sample.sessions[-1].day) is None:
        return None
    return next(name for name, most in _AGES.items() if most is None or (last - oldest).days <= most)


_GROUPINGS: dict[str, Callable[[Sample, SampleQuestion], str | None]] = {
    "by_category": lambda _, question: str(question.category),
    "by_type": lambda _, question: question.type,
    "by_evidence_age": _evidence_age,
}
