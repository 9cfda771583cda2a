"""Keeps Dagster's picture of a story's sessions equal to the store's.

Dagster shows a stage's partition as stale when the stage before it was logged later. So each session's
finished stages are logged in order, and the last of them after any outdated stage that follows it.
"""

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

import dagster as dg

from loom_pipeline.orchestration.event_log import latest_by_partition
from loom_pipeline.orchestration.groups import asset_key, session_stages
from loom_pipeline.orchestration.internals.data_versions import Logged, logged_partitions
from loom_pipeline.orchestration.internals.runs import Reported, report_events, with_target
from loom_pipeline.orchestration.session_events import (
    STRUCTURE_CHECK,
    check_results,
    materialization,
    no_reply,
    stage_versions,
)
from loom_pipeline.pipeline.freshness import SESSION_STAGES, SessionState
from loom_pipeline.pipeline.story import Story

# Events are stored in batches. Sessions that a real model writes end far enough apart to be stored at once.
_BATCH_EVENTS = 400
_BATCH_SECONDS = 0.5


class SessionLog:
    """Call the other methods inside `writing`, and let the step yield what they return."""

    def __init__(self, story: Story, instance: dg.DagsterInstance) -> None:
        self._story = story
        self._instance = instance
        self._logged = {
            stage: logged_partitions(instance, asset_key(story.name, stage))
            for stage in session_stages(story.choices.replay is not None)
        }
        latest = max(
            (each.position for by_index in self._logged.values() for each in by_index.values()), default=0
        )
        self._positions = count(latest + 1)
        self._context: dg.AssetExecutionContext | None = None
        self._materializations: list[dg.AssetMaterialization] = []
        self._passed: list[dg.AssetCheckEvaluation] = []
        self._failed: list[dg.AssetCheckEvaluation] = []
        self._stored_at = 0.0

    @contextmanager
    def writing(self, context: dg.AssetExecutionContext) -> Iterator[None]:
        self._context = context
        try:
            yield
        finally:
            self.finish()

    def update(
        self,
        state: SessionState,
        *,
        failure: str | None = None,
        stages: Collection[str] = SESSION_STAGES,
        again: bool = False,
    ) -> list[dg.DagsterEvent]:
        """Log what Dagster lacks of a session. With `again`, log `stages` even if it lacks nothing."""
        index = state.brief.index
        current = self._current_versions(state, stages, bool(failure))
        is_shown = any(index in by_index for by_index in self._logged.values())
        if not (is_shown or again or failure or len(current) > 1):
            return []
        due = self._due(index, current, stages if again else ())
        for stage in due:
            self._materializations.append(materialization(self._story, state, stage, current[stage]))
            self._logged[stage][index] = Logged(current[stage], next(self._positions))
        if "lint" in due or (state.errors and (due or failure)):
            self._add_checks(check_results(self._story, state))
        elif failure and (state.needs is None or state.needs in stages):
            self._add_checks([no_reply(self._story, state, failure)])
        elif "transcript" in due:
            self._add_checks(check_results(self._story, state, [STRUCTURE_CHECK]))
        is_full = len(self._materializations) >= _BATCH_EVENTS
        return self._store() if is_full or time.monotonic() - self._stored_at > _BATCH_SECONDS else []

    def repeat_checks(self, states: Iterable[SessionState], checks: Collection[tuple[str, str]]) -> None:
        for state in states:
            self._add_checks(check_results(self._story, state, checks))

    def finish(self) -> list[dg.DagsterEvent]:
        """Failed checks go last, because a check's page leads with its latest result."""
        failed, self._failed = self._failed, []
        return self._store() + self._store_checks(failed)

    def _current_versions(self, state: SessionState, stages: Collection[str], failed: bool) -> dict[str, str]:
        versions = stage_versions(state)
        if failed and state.is_fresh:
            # A forced rewrite failed. The next run then logs lint again, and with it the checks.
            del versions["lint"]
        last_wanted = max(SESSION_STAGES.index(stage) for stage in stages)
        current = {}
        for stage, version in versions.items():
            logged = self._logged[stage].get(state.brief.index)
            # A later stage than the run's own is logged only to keep it from turning stale.
            if SESSION_STAGES.index(stage) > last_wanted and not (logged and logged.version == version):
                break
            current[stage] = version
        return current

    def _due(self, index: int, current: dict[str, str], again: Collection[str]) -> list[str]:
        stages, previous = list(current), 0
        for place, (stage, by_index) in enumerate(self._logged.items()):
            logged = by_index.get(index)
            if stage not in current:
                return stages[-1:] if logged and logged.position > previous else []
            if stage in again or not logged or logged.version != current[stage] or logged.position < previous:
                return stages[place:]
            previous = logged.position
        return []

    def _add_checks(self, checks: Iterable[dg.AssetCheckEvaluation]) -> None:
        for check in checks:
            (self._passed if check.passed else self._failed).append(check)

    def _store(self) -> list[dg.DagsterEvent]:
        materializations, self._materializations = self._materializations, []
        passed, self._passed = self._passed, []
        stored = self._report(materializations)
        events = stored.events + self._store_checks(passed, stored.records)
        self._stored_at = time.monotonic()
        return events

    def _store_checks(
        self, checks: list[dg.AssetCheckEvaluation], just_stored: Sequence[dg.EventLogRecord] = ()
    ) -> list[dg.DagsterEvent]:
        targets = {}
        for key in {check.asset_key for check in checks}:
            known = {str(record.partition_key): record for record in just_stored if record.asset_key == key}
            earlier = {str(check.partition) for check in checks if check.asset_key == key} - known.keys()
            targets[key] = known | latest_by_partition(self._instance, key, earlier)
        targeted = [with_target(c, targets[c.asset_key].get(str(c.partition))) for c in checks]
        return self._report(targeted).events

    def _report(self, events: list[dg.AssetMaterialization] | list[dg.AssetCheckEvaluation]) -> Reported:
        assert self._context
        return report_events(self._instance, self._context.run, self._context.op_def.name, events)
