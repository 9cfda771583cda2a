"""Check any dataset without a model. Certain faults are errors, judgements are warnings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from loom_pipeline.checks.audit.adversarial import check_adversarial
from loom_pipeline.checks.audit.answer_dates import check_dates
from loom_pipeline.checks.audit.dialogue import check_dialogue_dates, check_repetition
from loom_pipeline.checks.audit.duplicates import check_duplicates
from loom_pipeline.checks.audit.evidence_ids import check_any_evidence, check_evidence_ids
from loom_pipeline.checks.audit.folding import fold_repeats
from loom_pipeline.checks.audit.recorded_truth import RecordedTruth
from loom_pipeline.checks.audit.sample_index import SampleIndex
from loom_pipeline.checks.audit.speakers import check_speaker
from loom_pipeline.checks.audit.stats import dataset_stats
from loom_pipeline.checks.audit.structure import check_sample_ids, check_structure
from loom_pipeline.checks.audit.support import check_quotes, check_support
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion
from loom_pipeline.story.question import type_info

__all__ = ["AuditReport", "audit", "dataset_stats"]

_PUBLIC_KEYS = ("sample_id", "code", "severity", "qa_index", "dia_id", "message")


class AuditReport(NamedTuple):
    stats: dict[str, Any]
    findings: tuple[Finding, ...]

    def to_json(self) -> dict[str, Any]:
        findings = [{key: getattr(finding, key) for key in _PUBLIC_KEYS} for finding in self.findings]
        return {"stats": self.stats, "findings": findings}


def audit(samples: Sequence[Sample]) -> AuditReport:
    findings = [*check_sample_ids(samples), *(each for sample in samples for each in _check_sample(sample))]
    return AuditReport(dataset_stats(samples), tuple(fold_repeats(findings)))


def _check_sample(sample: Sample) -> Iterator[Finding]:
    index = SampleIndex(sample)
    recorded = RecordedTruth(index)
    yield from check_structure(sample)
    yield from check_duplicates(index)
    if not sample.is_blind:
        yield from check_any_evidence(index)
        yield from _check_questions(index, recorded)
        yield from _check_checkpoints(index)
    yield from recorded.check_filler()
    if sample.is_language_known:
        yield from check_dialogue_dates(index)
    yield from check_repetition(sample)


def _check_questions(index: SampleIndex, recorded: RecordedTruth) -> Iterator[Finding]:
    """Each check goes over all questions in turn, which is faster than the other way round."""
    questions = index.sample.questions
    ids = [list(check_evidence_ids(index, question)) for question in questions]
    truths = [list(recorded.check(question)) for question in questions]
    quotes = [list(check_quotes(index, question)) for question in questions]
    for of_ids, *problems in zip(ids, truths, quotes, _judge(index), strict=True):
        yield from of_ids
        # One finding a code is enough to send someone to a question; an error goes before a warning.
        worst: dict[str, Finding] = {}
        for problem in sorted(chain(*problems), key=lambda problem: problem.severity != "error"):
            worst.setdefault(problem.code, problem)
        yield from worst.values()


def _judge(index: SampleIndex) -> Iterator[list[Finding]]:
    """For each question, the checks that go by words alone. They keep silent wherever words cannot tell."""
    questions = index.sample.questions
    worded = [each for each in questions if index.sample.is_language_known and not _is_derived(each)]
    found = {each.index: list(check_adversarial(index, each)) for each in worded if each.is_adversarial}
    answered = [each for each in worded if not each.is_adversarial]
    for question, faults in zip(answered, _check_answers(index, answered), strict=True):
        # Of several right answers, one that passes is enough: the others may be paraphrases.
        others = [replace(question, answer=answer) for answer in question.other_answers]
        if faults and all(_check_answers(index, others)):
            found[question.index] = faults
    return (found.get(question.index, []) for question in questions)


def _check_answers(index: SampleIndex, questions: Sequence[SampleQuestion]) -> list[list[Finding]]:
    faults: list[list[Finding]] = [[] for _ in questions]
    for check in (check_speaker, check_dates, check_support):
        for own, question in zip(faults, questions, strict=True):
            own += check(index, question)
    return faults


def _is_derived(question: SampleQuestion) -> bool:
    """The answer follows from several turns, or from the author's reasoning, and is not simply said."""
    info = type_info(question.type)
    return question.source == "author" or bool(question.source == "computed" and info and info.hard)


def _check_checkpoints(index: SampleIndex) -> Iterator[Finding]:
    for checkpoint in index.sample.checkpoints:
        for question in checkpoint.questions:
            findings = [*check_evidence_ids(index, question), *check_quotes(index, question)]
            for turn in index.sample.evidence_turns(question):
                if turn.session > checkpoint.after_session:
                    message = f"The evidence {turn.dia_id} has not been said by then."
                    findings.append(index.finding("evidence-unresolved", "error", message, question, turn))
            where = f"Checkpoint after session {checkpoint.after_session}, qa[{question.index}]"
            for each in findings:
                yield each.model_copy(update={"qa_index": None, "message": f"{where}: {each.message}"})
