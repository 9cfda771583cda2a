"""What Dagster shows of one session: a materialization for each stage, and its checks."""

from collections.abc import Collection, Sequence
from typing import Any

import dagster as dg

from loom_pipeline.checks.finding import Finding, errors_in
from loom_pipeline.formats.markdown import plain_markdown
from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.groups import asset_key
from loom_pipeline.orchestration.internals.data_versions import provenance_tags, version_tags
from loom_pipeline.orchestration.wording import in_ui_terms
from loom_pipeline.pipeline.failures import name_sessions
from loom_pipeline.pipeline.freshness import SessionState, describe_finding
from loom_pipeline.pipeline.story import Story
from loom_pipeline.story.session import Turn

# The calendar logs each changed brief itself. If its own version changed too,
# the UI would show every session stale after an edit to one.
CALENDAR_VERSION = "in-briefs"
STRUCTURE_CHECK = ("transcript", "structure")
TEMPORAL_CHECK = ("lint", "temporal")
_PREVIEW_CHARACTERS = 6000


def stage_versions(state: SessionState) -> dict[str, str]:
    """The data version of each stage that the session has finished, in order."""
    versions = {"brief": state.fingerprint}
    if state.errors or not (state.has_passed("transcript") and state.take and state.report):
        return versions
    text = state.published_digest
    if state.replayed or state.needs == "replay":
        versions["transcript"] = digest(state.take.key)
    else:
        versions["transcript"] = text
    if state.replayed:
        versions["replay"] = text
    if state.is_fresh and state.analyzed:
        versions |= {"analysis": digest(text, state.analyzed.analysis.summary), "lint": state.signature}
    return versions


def materialization(story: Story, state: SessionState, stage: str, version: str) -> dg.AssetMaterialization:
    tags = version_tags(version)
    if stage == "brief":
        tags |= provenance_tags({asset_key(story.name, "calendar"): CALENDAR_VERSION})
    metadata = _METADATA[stage](story, state)
    return dg.AssetMaterialization(asset_key(story.name, stage), None, metadata, str(state.brief.index), tags)


def check_results(
    story: Story, state: SessionState, checks: Collection[tuple[str, str]] = (STRUCTURE_CHECK, TEMPORAL_CHECK)
) -> list[dg.AssetCheckEvaluation]:
    """None for a session without text."""
    if not (report := state.report):
        return []
    findings = {STRUCTURE_CHECK: report.structure + report.facts, TEMPORAL_CHECK: report.temporal}
    return [_check_result(story, state, check, findings[check], report.turns) for check in checks]


def no_reply(story: Story, state: SessionState, failure: str) -> dg.AssetCheckEvaluation:
    finding = Finding(code="provider", severity="error", message=in_ui_terms(failure))
    return _check_result(story, state, STRUCTURE_CHECK, [finding], ())


def _check_result(
    story: Story,
    state: SessionState,
    check: tuple[str, str],
    findings: Sequence[Finding],
    turns: Sequence[Turn],
) -> dg.AssetCheckEvaluation:
    stage, name = check
    metadata = {"findings": _findings(findings)}
    description = None
    if errors := "; ".join(describe_finding(finding) for finding in errors_in(findings)):
        session = name_sessions(state.brief.index)
        description = plain_markdown(f"{session[0].upper()}{session[1:]}, {errors}")
        # Text that failed is never materialized, so only its check can show it.
        metadata |= {"preview": _preview(story, turns, numbered=True)} if turns else {}
    return dg.AssetCheckEvaluation(
        asset_key=asset_key(story.name, stage),
        check_name=name,
        partition=str(state.brief.index),
        passed=not errors,
        description=description,
        metadata=metadata,
    )


def _brief(story: Story, state: SessionState) -> dict[str, Any]:
    brief = state.brief
    events = [f"- {plain_markdown(event.title)} ({event.date.isoformat()})" for event in brief.foreground]
    return {
        "start": brief.start.isoformat(),
        "number in the dataset": brief.index + 1,
        "events": dg.MetadataValue.md("\n".join(events) or "An everyday session, without events."),
    }


def _transcript(story: Story, state: SessionState) -> dict[str, Any]:
    take = state.take
    assert take and state.report
    turns = story.checker.read(state.brief, take.turns) if state.replayed else state.report.turns
    return {
        "preview": _preview(story, turns),
        "writer": story.choices.provider.model or "the draft writer (no model)",
        "take": take.number,
        "path": dg.MetadataValue.path(story.store.path("transcripts", take.key)),
        **take.usage.model_dump(),
    }


def _replay(story: Story, state: SessionState) -> dict[str, Any]:
    assert state.replayed and state.report
    return {"preview": _preview(story, state.report.turns), **state.replayed.usage.model_dump()}


def _analysis(story: Story, state: SessionState) -> dict[str, Any]:
    assert state.analyzed
    analysis = state.analyzed.analysis
    return {
        "summary": analysis.summary,
        "tags": ", ".join(analysis.tags),
        **state.analyzed.usage.model_dump(),
    }


def _lint(story: Story, state: SessionState) -> dict[str, Any]:
    assert state.report
    return {"findings": _findings(state.report.findings)}


_METADATA = {
    "brief": _brief,
    "transcript": _transcript,
    "replay": _replay,
    "analysis": _analysis,
    "lint": _lint,
}


def _findings(findings: Sequence[Finding]) -> dg.MetadataValue[Any]:
    lines = [f"- **{finding.severity}** {plain_markdown(describe_finding(finding))}" for finding in findings]
    return dg.MetadataValue.md("\n".join(lines) or "None.")


def _preview(story: Story, turns: Sequence[Turn], *, numbered: bool = False) -> dg.MetadataValue[Any]:
    """Findings name turns by number, so a numbered preview is never cut short."""
    name_of = story.plan.bible.speaker_name
    text = "\n\n".join(
        f"Turn {number}, " * numbered
        + f"**{plain_markdown(name_of(turn.speaker))}:** {plain_markdown(turn.text)}"
        for number, turn in enumerate(turns, start=1)
    )
    is_cut = len(text) > _PREVIEW_CHARACTERS and not numbered
    return dg.MetadataValue.md(text[:_PREVIEW_CHARACTERS] + "…" if is_cut else text)
