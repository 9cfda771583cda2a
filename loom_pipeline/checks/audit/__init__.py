"""Check any LoCoMo-shaped dataset without a model. Certain faults are errors, judgements are warnings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from loom_pipeline.checks.audit.adversarial import check_adversarial
from loom_pipeline.checks.audit.answer_dates import check_dates
from loom_pipeline.checks.audit.dialogue import check_dialogue_dates, check_repetition
from loom_pipeline.checks.audit.duplicates import check_duplicates
from loom_pipeline.checks.audit.evidence_ids import check_evidence_ids
from loom_pipeline.checks.audit.recorded_truth import RecordedTruth
from loom_pipeline.checks.audit.sample_index import SampleIndex
from loom_pipeline.checks.audit.speakers import check_speaker
from loom_pipeline.checks.audit.stats import dataset_stats
from loom_pipeline.checks.audit.structure import check_sample_ids, check_structure
from loom_pipeline.checks.audit.support import check_quotes, check_support
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.locomo_records import Sample

__all__ = ["AuditReport", "audit", "dataset_stats"]

_PUBLIC_KEYS = ("sample_id", "code", "severity", "qa_index", "dia_id", "message")


@dataclass(frozen=True)
class AuditReport:
    stats: dict[str, Any]
    findings: tuple[Finding, ...]

    def to_json(self) -> dict[str, Any]:
        findings = [{key: getattr(finding, key) for key in _PUBLIC_KEYS} for finding in self.findings]
        return {"stats": self.stats, "findings": findings}


def audit(samples: Sequence[Sample]) -> AuditReport:
    findings = [*check_sample_ids(samples), *(each for sample in samples for each in _check_sample(sample))]
    return AuditReport(dataset_stats(samples), tuple(findings))


def _check_sample(sample: Sample) -> Iterator[Finding]:
    index = SampleIndex(sample)
    recorded = RecordedTruth(index)
    yield from check_structure(sample)
    yield from check_duplicates(index)
    for question in sample.questions:
        yield from check_evidence_ids(index, question)
        if question.is_adversarial:
            yield from check_quotes(index, question)
            yield from check_adversarial(index, question)
            continue
        problems = [
            *recorded.check(question),
            *check_quotes(index, question),
            *check_speaker(index, question),
            *check_dates(index, question),
            *check_support(index, question),
        ]
        # One finding a code is enough to send someone to a question; an error goes before a warning.
        worst: dict[str, Finding] = {}
        for problem in sorted(problems, key=lambda problem: problem.severity != "error"):
            worst.setdefault(problem.code, problem)
        yield from worst.values()
    yield from recorded.check_filler()
    yield from check_dialogue_dates(sample)
    yield from check_repetition(sample)
