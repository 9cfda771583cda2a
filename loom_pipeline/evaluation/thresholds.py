"""`--fail-under METRIC=VALUE`."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.rows import METRICS
from loom_pipeline.evaluation.summary import GROUPINGS

# A mean of thirds may fall short of its true value in the last digit.
_ROUNDING = 1e-9
_ROUGE = ("rouge1", "rouge2", "rougeL")


@dataclass(frozen=True)
class Threshold:
    metric: str
    part: tuple[str, ...]
    least: float

    @classmethod
    def parse(cls, typed: str) -> "Threshold":
        name, _, number = (part.strip() for part in typed.partition("="))
        try:
            least = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
        except ValueError:
            least = math.nan
        if not math.isfinite(least):
            raise InputError(f"--fail-under takes METRIC=VALUE, such as recall=0.8, not {typed!r}.")
        metric, *part = name.removesuffix(".overall").split(".", 2)
        metric = metric.lower().replace("-", "_")
        if metric == "rouge":
            is_known = len(part) == 1 and part[0] in _ROUGE
        else:
            is_group = len(part) == 2 and part[0] in GROUPINGS
            is_known = metric in METRICS and (is_group or part in ([], ["without_adversarial"]))
        if not is_known:
            raise InputError(
                f"--fail-under knows no {name!r}. Use {', '.join(METRICS)} or rouge.rouge1, or a part of "
                "one, such as recall.without_adversarial or exact.by_type.update."
            )
        return cls(metric, tuple(part), least)

    @property
    def name(self) -> str:
        return ".".join((self.metric, *self.part))

    def require_among(self, measured: Collection[str]) -> None:
        """Before the run, so that nobody pays for one that cannot be checked."""
        if self.metric not in measured:
            raise InputError(
                f"--fail-under {self.name}: this run measures only {', '.join(measured)}. Recall needs a "
                "system that searches, f1 and exact need answers or a reader, and judge needs --judge."
            )

    def shortfall(self, summary: Mapping[str, Any]) -> str | None:
        value: Any = summary
        for key in (self.metric, *(self.part or ["overall"])):
            value = (value or {}).get(key)
        if value is None:
            raise InputError(f"--fail-under {self.name}: no question of this run was scored for that.")
        return f"{self.name} is {value:.4f}, under {self.least:g}" if value < self.least - _ROUNDING else None
