"""The one result type of every check: for re-asks, asset checks, the audit and the review page."""

from collections.abc import Iterable
from typing import Literal

from loom_pipeline.story.session import Record

Severity = Literal["error", "warning"]


class Finding(Record):
    code: str
    severity: Severity
    message: str
    # What to tell the model in a re-ask; it gives away no future fact. None: not worth a re-ask.
    correction: str | None = None
    # Session checks give `turn`, from 0. Dataset checks give the other three.
    turn: int | None = None
    sample_id: str | None = None
    dia_id: str | None = None
    qa_index: int | None = None


def errors_in(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def severity_for(edition: int) -> Severity:
    """Of a fault that the first release let through. A stored session must not be paid for twice."""
    return "warning" if edition == 1 else "error"
