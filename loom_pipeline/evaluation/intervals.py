"""Figures with their uncertainty."""

from collections.abc import Iterable, Sequence
from statistics import median, quantiles
from typing import Any

import numpy as np

RESAMPLES = 1000


def bootstrap_interval(values: Sequence[float]) -> list[float]:
    """A 95% interval of the mean. It resamples questions, from a fixed seed."""
    levels, counts = np.unique(values, return_counts=True)
    draws = np.random.default_rng(0).multinomial(len(values), counts / len(values), size=RESAMPLES)
    means = draws @ levels / len(values)
    return [round(float(bound), 4) for bound in np.quantile(means, [0.025, 0.975])]


def latency(seconds: Sequence[float]) -> dict[str, float] | None:
    if not seconds:
        return None
    slow = quantiles(seconds, n=20, method="inclusive")[-1] if len(seconds) > 1 else seconds[0]
    return {"median": round(median(seconds), 4), "p95": round(slow, 4)}


def share(hits: Iterable[bool]) -> dict[str, Any]:
    outcomes = list(hits)
    return {
        "rate": sum(outcomes) / len(outcomes) if outcomes else None,
        "count": sum(outcomes),
        "of": len(outcomes),
    }
