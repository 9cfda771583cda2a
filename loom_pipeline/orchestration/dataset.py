"""Keeps the merged dataset current, also where a run publishes stories but has no `dataset` step to run.

A story's job and its group's backfill leave that step out, and Dagster drops it once any story has failed.
"""

from collections.abc import Callable, Sequence
from typing import Any

import dagster as dg

from loom_pipeline.errors import LoomError
from loom_pipeline.orchestration.groups import DATASET, StoryGroup, gone_stories
from loom_pipeline.orchestration.internals.data_versions import latest_versions, provenance_tags
from loom_pipeline.orchestration.internals.runs import assets_of_run, report_events
from loom_pipeline.orchestration.wording import in_ui_terms
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.merging import merge_stories
from loom_pipeline.pipeline.options import RunOptions

_STEP_ENDINGS = {dg.DagsterEventType.STEP_SUCCESS, dg.DagsterEventType.STEP_FAILURE}


class MergedDataset:
    def __init__(
        self,
        groups: Sequence[StoryGroup],
        home: Home,
        options: RunOptions,
        instance: dg.DagsterInstance,
        run: dg.DagsterRun,
    ) -> None:
        self._groups = groups
        self._cards = [group.key("card") for group in groups]
        self._home = home
        self._options = options
        self._instance = instance
        self._run = run
        self._selected: set[dg.AssetKey] = set()

    def note_step(self, context: dg.AssetExecutionContext) -> None:
        self._selected = self._selected or assets_of_run(context)

    @property
    def is_left_out(self) -> bool:
        """A command names its members, and merges them itself when all have ended."""
        return DATASET not in self._selected and self._options.members is None

    def merge(self, notify: Callable[[str], None]) -> dict[str, Any]:
        """Returns the asset's metadata."""
        stories = merge_stories(self._home, self._options, notify, gone_stories(self._home, self._groups))
        return {"path": dg.MetadataValue.path(self._options.out_folder), "stories": stories}

    def merge_without_step(self, notify: Callable[[str], None]) -> dg.AssetMaterialization:
        tags = provenance_tags(latest_versions(self._instance, self._cards))
        return dg.AssetMaterialization(DATASET, metadata=self.merge(notify), tags=tags)

    def merge_despite_failures(self) -> None:
        """For when a process has run its last step. It merges if no story of the run is still at work."""
        stories = {key.path[0] for key in self._selected.intersection(self._cards)}
        if DATASET not in self._selected or len(stories) < 2:
            return
        published, failed = set(), set()
        for entry in self._instance.all_logs(self._run.run_id, of_type=_STEP_ENDINGS):
            story, _, stage = (entry.step_key or "").rpartition("__")
            if entry.dagster_event_type == dg.DagsterEventType.STEP_FAILURE:
                failed.add(story)
            elif stage == "card":
                published.add(story)
        if published and failed & stories and stories <= published | failed:
            try:
                report_events(self._instance, self._run, None, [self.merge_without_step(self._note)])
            except (LoomError, OSError) as error:
                self._note(f"The finished stories could not be merged. {error}")

    def _note(self, message: str) -> None:
        self._instance.report_engine_event(in_ui_terms(message), self._run)
