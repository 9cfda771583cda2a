"""What all of Loom's assets have in common."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import dagster as dg

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.orchestration.groups import StoryGroup
from loom_pipeline.orchestration.internals.runs import backfill_of, proceed
from loom_pipeline.orchestration.resource import RESOURCE, Runtime
from loom_pipeline.orchestration.wording import in_ui_terms
from loom_pipeline.pipeline.unchanged import StageResult

Stage = Callable[[dg.AssetExecutionContext, Runtime], Iterator[Any]]


def story_asset(
    group: StoryGroup,
    stage: str,
    description: str,
    *,
    after: Sequence[str] = (),
    gate: tuple[str, str] | None = None,
    op_tags: Mapping[str, str] | None = None,
) -> Callable[[Stage], dg.AssetsDefinition]:
    """An unpartitioned asset of a story. `gate` is the name and description of its blocking check."""
    key = group.key(stage)
    checks = [dg.AssetCheckSpec(gate[0], asset=key, description=gate[1], blocking=True)] if gate else []
    return lambda work: dg.asset(
        key=key,
        description=description,
        group_name=group.prefix,
        deps=[group.key(upstream) for upstream in after],
        check_specs=checks,
        op_tags=op_tags,
        required_resource_keys={RESOURCE},
    )(with_runtime(work))


def with_runtime(work: Stage) -> Callable[..., Any]:
    # Unannotated, because Dagster would read a return type as the type of the asset's value.
    def compute(context):  # type: ignore[no-untyped-def]
        runtime: Runtime = getattr(context.resources, RESOURCE)
        runtime.dataset.note_step(context)
        with runtime.failing_clearly(context):
            yield from work(context, runtime)

    return compute


def unless_write_only(work: Stage) -> Stage:
    """For a stage before the writers. With `write_only` it does nothing, and so stays as stale as it was."""

    def stage(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        options = runtime.options
        if not options.write_only:
            yield from work(context, runtime)
        elif options.force or options.cascade:
            raise InputError("--write-only writes no session, so it cannot go with --force or --cascade.")
        elif backfill_of(context.run):
            raise InputError(
                "A backfill cannot skip its first stages. Launch the story's job with --write-only."
            )
        else:
            context.log.info("Nothing to do: this run only writes the last published data to files.")
            yield from (proceed(key) for key in context.assets_def.keys_by_output_name.values())
            yield from (dg.Output(None, name) for name in context.assets_def.check_specs_by_output_name)

    return stage


def materialized(
    result: StageResult, check: dg.AssetCheckResult | None = None, tags: Mapping[str, str] | None = None
) -> dg.MaterializeResult[Any]:
    metadata = {label: value for label, value in result.details.items() if label != "summary"}
    if "path" in metadata:
        metadata["path"] = dg.MetadataValue.path(metadata["path"])
    return dg.MaterializeResult(
        metadata=metadata,
        data_version=dg.DataVersion(result.record),
        tags=tags,
        check_results=[check] if check else [],
    )


def refused(error: LoomError) -> Iterator[dg.AssetCheckResult]:
    """Fail the gate and the step. Nothing is materialized, so the last good data stays the published one."""
    yield dg.AssetCheckResult(passed=False, metadata={"reason": in_ui_terms(str(error))})
    raise error
