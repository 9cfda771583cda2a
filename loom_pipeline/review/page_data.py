"""What the review page shows, as plain data. Empty values are left out, to keep the page small."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from loom_pipeline.checks.audit import AuditReport
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.json_file import as_text
from loom_pipeline.formats.locomo_records import (
    LoomSession,
    Sample,
    SampleQuestion,
    SampleSession,
    SampleTurn,
)
from loom_pipeline.story.question import CATEGORY_NAMES


def page_data(samples: Sequence[Sample], report: AuditReport) -> dict[str, Any]:
    findings: dict[str | None, list[Finding]] = defaultdict(list)
    for finding in report.findings:
        findings[finding.sample_id].append(finding)
    return {
        "categories": {str(number): name for number, name in CATEGORY_NAMES.items()},
        "stats": report.stats,
        # Samples that share an id cannot be told apart in a finding: the first of them shows it.
        "samples": [_sample(sample, findings.pop(sample.sample_id, [])) for sample in samples],
    }


def _sample(sample: Sample, findings: Sequence[Finding]) -> dict[str, Any]:
    recorded = {session.number: session for session in sample.loom.sessions} if sample.loom else {}
    return {
        "id": sample.sample_id,
        "speakers": [sample.speaker_a, sample.speaker_b],
        "language": sample.language.code,
        "loom": sample.loom is not None,
        "partial": bool(sample.loom and sample.loom.partial),
        "authorship": as_text(sample.raw["loom"].get("authorship")) if sample.loom else None,
        "sessions": [_session(session, recorded.get(session.number)) for session in sample.sessions],
        "events": _events(sample),
        "questions": [_question(question) for question in sample.questions],
        "findings": [
            _compact(
                code=each.code,
                severity=each.severity,
                message=each.message,
                turn=each.dia_id,
                qa=each.qa_index,
            )
            for each in findings
        ],
    }


def _session(session: SampleSession, recorded: LoomSession | None) -> dict[str, Any]:
    times, values = defaultdict(list), defaultdict(list)
    for time in recorded.times if recorded else ():
        times[time.dia_id].append({"event": time.event, "phrase": time.phrase})
    for value in recorded.values if recorded else ():
        values[value.dia_id].append({"fact": value.fact, "quote": value.quote, "stance": value.stance})
    return {
        "number": session.number,
        "when": session.date_time,
        "turns": [
            _turn(turn, times[turn.dia_id], values[turn.dia_id])
            | _compact(edited=recorded and turn.dia_id in recorded.edited)
            for turn in session.turns
        ],
        **_compact(day=session.day and session.day.isoformat(), summary=session.summary),
        **(_compact(key=recorded.key, version=recorded.version, filler=recorded.filler) if recorded else {}),
    }


def _turn(turn: SampleTurn, times: list[Any], values: list[Any]) -> dict[str, Any]:
    trace = turn.raw.get("agent_trace")
    reasoning = as_text(trace.get("reasoning")) if isinstance(trace, dict) else None
    optional = _compact(caption=turn.caption, times=times, values=values, reasoning=reasoning)
    return {"id": turn.dia_id, "speaker": turn.speaker, "text": turn.text, **optional}


def _events(sample: Sample) -> list[dict[str, Any]]:
    """Another tool's file has only each session's event summary, with no dates or causes."""
    if sample.loom:
        return [
            {"id": event.id, "title": event.title, "causes": event.caused_by}
            | _compact(day=event.date and event.date.isoformat(), session=event.session)
            for event in sample.loom.events
        ]
    told = (
        (session, title)
        for session in sample.sessions
        for titles in session.events.values()
        for title in titles
    )
    return [
        {"id": str(number), "title": title, "causes": [], "session": session.number}
        for number, (session, title) in enumerate(told)
    ]


def _question(question: SampleQuestion) -> dict[str, Any]:
    decoy, answer = question.adversarial_answer, question.answer
    return {
        "index": question.index,
        "question": question.question,
        "answer": ((decoy or answer) if question.is_adversarial else (answer or decoy)) or "",
        "category": question.category,
        "evidence": question.evidence,
        **_compact(
            id=question.id,
            type=question.type,
            source=question.source,
            review=question.review,
            certified=question.certified,
            quotes=question.quotes,
            also=question.also_said_in,
            aliases=question.aliases,
        ),
    }


def _compact(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value or type(value) is int}
