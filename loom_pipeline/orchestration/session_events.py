"""What Dagster is told about each session: one materialization for each stage, and its checks."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import dagster as dg

from loom_pipeline.checks.finding import Finding, errors_in
from loom_pipeline.checks.session import SessionReport
from loom_pipeline.formats.markdown import plain_markdown
from loom_pipeline.orchestration.data_versions import brief_tags, version_tags
from loom_pipeline.orchestration.event_log import asset_key
from loom_pipeline.pipeline.freshness import SessionState, describe_finding
from loom_pipeline.pipeline.session_work import SessionResult
from loom_pipeline.pipeline.story import Story
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.story.session import Turn

SessionEvent = dg.AssetMaterialization | dg.AssetCheckEvaluation

STRUCTURE_CHECK = ("transcript", "structure")
TEMPORAL_CHECK = ("lint", "temporal")
_PREVIEW_CHARACTERS = 6000


def announce_brief(story: Story, state: SessionState) -> dg.AssetMaterialization:
    brief = state.brief
    events = [f"- {plain_markdown(event.title)} ({event.date.isoformat()})" for event in brief.foreground]
    return dg.AssetMaterialization(
        asset_key(story.name, "brief"),
        partition=str(brief.index),
        metadata={
            "start": brief.start.isoformat(),
            "events": dg.MetadataValue.md("\n".join(events) or "An everyday session, without events."),
            "fingerprint": state.fingerprint,
        },
        tags=brief_tags(asset_key(story.name, "calendar"), state.fingerprint),
    )


def announce_session(story: Story, state: SessionState) -> Iterator[SessionEvent]:
    """Stages go in order: Dagster takes one for stale when its input was announced after it."""
    take, report, analyzed = state.take, state.report, state.analyzed
    assert take and report and analyzed

    def materialization(stage: str, metadata: Mapping[str, Any]) -> dg.AssetMaterialization:
        key, tags = asset_key(story.name, stage), version_tags(state.signature)
        return dg.AssetMaterialization(key, partition=str(state.brief.index), metadata=metadata, tags=tags)

    yield announce_brief(story, state)
    written = story.checker.read(state.brief, take.turns) if state.replayed else report.turns
    yield materialization(
        "transcript",
        {
            "preview": _preview(story, written),
            "writer": story.choices.provider.model or "the draft writer (no model)",
            "take": take.number,
            "path": dg.MetadataValue.path(story.store.path("transcripts", take.key)),
            **usage_metadata(take.usage),
        },
    )
    if state.replayed:
        yield materialization(
            "replay", {"preview": _preview(story, report.turns), **usage_metadata(state.replayed.usage)}
        )
    analysis = analyzed.analysis
    yield materialization(
        "analysis",
        {"summary": analysis.summary, "tags": ", ".join(analysis.tags), **usage_metadata(analyzed.usage)},
    )
    yield from _gate_results(story, state, report)
    # Last, because it is the event that marks the session as current.
    yield materialization(
        "lint",
        {
            "findings": findings_metadata(report.findings),
            "session": state.brief.key,
            "signature": state.signature,
            "inputs": json.dumps(state.inputs),
        },
    )


def announce_failure(story: Story, result: SessionResult) -> Iterator[SessionEvent]:
    """The brief marks the session as unfinished, so that the next run replaces its failed check."""
    state = result.state
    yield announce_brief(story, state)
    if state.report and state.errors:
        yield from _gate_results(story, state, state.report)
    else:
        finding = Finding(code="provider", severity="error", message=result.failure or "")
        yield _gate_result(story, state, STRUCTURE_CHECK, [finding])


def announce_checks(story: Story, states: Sequence[SessionState]) -> Iterator[SessionEvent]:
    """For a run of the checks alone: the verdict on each stored session, without a model call."""
    for state in states:
        if state.report:
            yield from _gate_results(story, state, state.report)


def usage_metadata(usage: Usage) -> dict[str, int | float]:
    return usage.model_dump()


def findings_metadata(findings: Sequence[Finding]) -> dg.MetadataValue[Any]:
    lines = [f"- **{finding.severity}** {plain_markdown(describe_finding(finding))}" for finding in findings]
    return dg.MetadataValue.md("\n".join(lines) or "None.")


def _gate_results(story: Story, state: SessionState, report: SessionReport) -> Iterator[SessionEvent]:
    yield _gate_result(story, state, STRUCTURE_CHECK, report.structure + report.facts)
    yield _gate_result(story, state, TEMPORAL_CHECK, report.temporal)


def _gate_result(
    story: Story, state: SessionState, check: tuple[str, str], findings: Sequence[Finding]
) -> dg.AssetCheckEvaluation:
    stage, name = check
    errors = "; ".join(describe_finding(finding) for finding in errors_in(findings))
    return dg.AssetCheckEvaluation(
        asset_key=asset_key(story.name, stage),
        check_name=name,
        partition=str(state.brief.index),
        passed=not errors,
        description=plain_markdown(f"Session {state.brief.index}, {errors}") if errors else None,
        metadata={"findings": findings_metadata(findings)},
    )


def _preview(story: Story, turns: Sequence[Turn]) -> dg.MetadataValue[Any]:
    name_of = story.plan.bible.speaker_name
    text = "\n\n".join(
        f"**{plain_markdown(name_of(turn.speaker))}:** {plain_markdown(turn.text)}" for turn in turns
    )
    return dg.MetadataValue.md(text if len(text) <= _PREVIEW_CHARACTERS else text[:_PREVIEW_CHARACTERS] + "…")
