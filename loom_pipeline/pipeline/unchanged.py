"""Each stage's last result, and the check that lets it stand when nothing has changed since.

Without this, a rerun of a long story would check every session again, to get the same findings.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from loom_pipeline.storage import RecordStore
from loom_pipeline.story.session import Record

KIND = "results"


class StageResult(Record):
    """What one of the stages from `corpus` on made."""

    # The key of the gated record that it made, or wrote files from.
    record: str
    # Figures to show, as JSON.
    details: dict[str, Any] = {}  # noqa: RUF012
    notices: tuple[str, ...] = ()
    # A digest of all that it read and wrote. Empty where the next run must do the stage again regardless.
    state: str = ""


class Results(NamedTuple):
    store: RecordStore
    # Tells apart those who share the store.
    owner: str

    def last(self, stage: str) -> StageResult | None:
        return self.store.get(KIND, f"{self.owner}-{stage}", StageResult)

    def standing(self, stage: str, state_now: Callable[[], str]) -> StageResult | None:
        """The last result, if nothing that the stage read or wrote has changed since."""
        last = self.last(stage)
        return last if last and last.state and last.state == state_now() else None

    def keep(self, stage: str, result: StageResult, state: str = "") -> StageResult:
        self.store.put(KIND, f"{self.owner}-{stage}", result.model_copy(update={"state": state}))
        return result
