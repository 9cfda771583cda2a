"""The errors with which a story fails its gates."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from loom_pipeline.errors import LoomError
from loom_pipeline.pipeline.freshness import Survey

_NAMED = 20


class GateFailed(LoomError):
    """The data is not fit to publish."""


class SessionsFailed(GateFailed):
    def __init__(self, message: str, reasons: dict[int, str] | None = None) -> None:
        super().__init__(message)
        # Why each session failed, by index.
        self.reasons = reasons or {}


def name_sessions(*indexes: int) -> str:
    """`--slice` and Dagster's partitions count from 0, while the dataset and its review page count from 1."""
    return "{} ({})".format(*_both_numbers(indexes))


def list_reasons(reasons: Mapping[int, str]) -> str:
    """One line for each reason, with its sessions."""
    by_reason: dict[str, list[int]] = defaultdict(list)
    for index, reason in sorted(reasons.items()):
        by_reason[reason].append(index)
    names = {reason: _both_numbers(indexes) for reason, indexes in by_reason.items()}
    return listed([f"{name}: {reason} ({numbers})" for reason, (name, numbers) in names.items()])


def listed(lines: list[str]) -> str:
    rest = len(lines) - _NAMED
    return "\n".join(f"  {line}" for line in lines[:_NAMED] + [f"and {rest} more"] * (rest > 0))


def explain_failures(
    story_name: str, reasons: dict[int, str], *, forced: bool, may_publish: bool
) -> SessionsFailed:
    remedy = "Retry each with --slice N --force" if forced else "Run again to retry only these"
    remedy += ", or publish the others with --allow-partial." if may_publish else "."
    return SessionsFailed(
        f"{story_name}: {len(reasons)} of its sessions failed, so no output was written.\n"
        f"{list_reasons(reasons)}\nAll finished sessions are kept. {remedy}",
        reasons,
    )


def explain_not_current(story_name: str, survey: Survey) -> LoomError:
    """Why a stage that was launched alone may not go on."""
    unfinished = {s.brief.index: survey.status_of(s)[1] for s in survey.states if not s.is_fresh}
    cause = list_reasons(unfinished) or "The bible or its sessions changed after the gates last passed."
    return LoomError(
        f"{story_name} has not passed its gates as it is now. Run the story's job first.\n{cause}"
    )


def _both_numbers(indexes: Sequence[int]) -> tuple[str, str]:
    shown, rest = indexes[:_NAMED], len(indexes) - _NAMED
    s, more = "s" * (len(indexes) > 1), f" and {rest} more" * (rest > 0)
    numbers = ", ".join(str(index + 1) for index in shown)
    return f"session{s} {', '.join(map(str, shown))}{more}", f"number{s} {numbers} in the full dataset"
