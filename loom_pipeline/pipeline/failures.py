"""The errors with which a story fails its gates."""

from collections import defaultdict

from loom_pipeline.errors import LoomError
from loom_pipeline.pipeline.release import list_sessions


class GateFailed(LoomError):
    """The data is not fit to publish."""


class SessionsFailed(GateFailed):
    def __init__(self, message: str, reasons: dict[int, str] | None = None) -> None:
        super().__init__(message)
        # Why each session failed, by index.
        self.reasons = reasons or {}


def explain_failures(story_name: str, failures: dict[int, str], forced: bool) -> SessionsFailed:
    by_reason: dict[str, list[str]] = defaultdict(list)
    for index, reason in sorted(failures.items()):
        by_reason[reason].append(str(index))
    lines = list_sessions(
        [
            f"session{'s' * (len(indexes) > 1)} {', '.join(indexes)}: {reason}"
            for reason, indexes in by_reason.items()
        ]
    )
    remedy = "Retry each with --slice N --force." if forced else "Run again to retry only these."
    return SessionsFailed(
        f"{story_name}: {len(failures)} of its sessions failed, so no output was written.\n{lines}\n"
        f"All finished sessions are kept. {remedy}",
        failures,
    )
