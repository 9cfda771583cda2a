"""What the assets of one story have in common."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import dagster as dg

from loom_pipeline.errors import LoomError
from loom_pipeline.orchestration.event_log import asset_key
from loom_pipeline.orchestration.runtime import Runtime
from loom_pipeline.pipeline.home import dagster_prefix
from loom_pipeline.pipeline.story import Story
from loom_pipeline.pipeline.unchanged import StageResult
from loom_pipeline.story.discovery import StorySource

RESOURCE = "loom"
Stage = Callable[[dg.AssetExecutionContext, Runtime], Iterator[Any]]


@dataclass(frozen=True)
class StoryGroup:
    """A story as it was when the definitions loaded. All else is read when a run starts."""

    source: StorySource
    session_count: int = 1
    has_replay: bool = False
    problem: str | None = None

    @classmethod
    def of(cls, story: Story) -> "StoryGroup":
        return cls(story.source, len(story.plan.calendar.slots), story.choices.replay is not None)

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def prefix(self) -> str:
        return dagster_prefix(self.name)

    def key(self, stage: str) -> dg.AssetKey:
        return asset_key(self.name, stage)

    def asset(
        self, stage: str, description: str, *, after: Sequence[str] = (), gate: tuple[str, str] | None = None
    ) -> Callable[[Stage], dg.AssetsDefinition]:
        """An unpartitioned asset of this story. `gate` is the name and description of its blocking check."""
        key = self.key(stage)
        checks = [dg.AssetCheckSpec(gate[0], asset=key, description=gate[1], blocking=True)] if gate else []
        return lambda work: dg.asset(
            key=key,
            description=description,
            group_name=self.prefix,
            deps=[self.key(upstream) for upstream in after],
            check_specs=checks,
            required_resource_keys={RESOURCE},
        )(with_runtime(work))


def with_runtime(work: Stage) -> Callable[..., Any]:
    # Unannotated, because Dagster would read a return type as the type of the asset's value.
    def compute(context):  # type: ignore[no-untyped-def]
        runtime: Runtime = getattr(context.resources, RESOURCE)
        with runtime.failing_clearly():
            yield from work(context, runtime)

    return compute


def passed(version: str, metadata: Mapping[str, Any], tags: Mapping[str, str] | None = None) -> Iterator[Any]:
    yield dg.MaterializeResult(
        metadata=metadata,
        data_version=dg.DataVersion(version),
        tags=tags,
        check_results=[dg.AssetCheckResult(passed=True)],
    )


def result_metadata(result: StageResult) -> dict[str, Any]:
    path = {"path": dg.MetadataValue.path(result.details["path"])} if "path" in result.details else {}
    return {**result.details, **path, "record": result.record}


def refused(error: LoomError) -> Iterator[dg.AssetCheckResult]:
    """Fail the gate and the step. Nothing is materialized, so the last good data stays the published one."""
    yield dg.AssetCheckResult(passed=False, metadata={"reason": str(error)})
    raise error
