"""`evidence-malformed`, `evidence-unresolved` and `evidence-empty`."""

from collections.abc import Iterator

from loom_pipeline.checks.audit.sample_index import SampleIndex, quoted
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.locomo_fields import is_standard_id, read_ids
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion


def check_evidence_ids(index: SampleIndex, question: SampleQuestion) -> Iterator[Finding]:
    sample = index.sample
    if not question.raw_evidence:
        # Nothing answers an adversarial question, so a file may well cite nothing for it.
        if question.is_adversarial:
            yield index.finding("evidence-empty", "warning", "No turn is cited for the decoy.", question)
        else:
            yield index.finding("evidence-empty", "error", "The question cites no turn.", question)
    for entry in dict.fromkeys((*question.raw_evidence, *question.also_said_in)):
        meant = read_ids(entry)
        if not is_standard_id(entry):
            remedy = ", ".join(f'"{dia_id}"' for dia_id in meant) or 'one id an entry, like "D1:3"'
            message = f"The evidence {quoted(entry)} is not a turn id. Write {remedy}."
            yield index.finding("evidence-malformed", "error", message, question)
        for dia_id in meant or filter(is_standard_id, [entry]):
            if dia_id not in sample.turns_by_id:
                message = f"The evidence {dia_id} names no turn: {_what_exists(sample, dia_id)}."
                finding = index.finding("evidence-unresolved", "error", message, question)
                yield finding.model_copy(update={"dia_id": dia_id})


def _what_exists(sample: Sample, dia_id: str) -> str:
    number = dia_id[1:].partition(":")[0][:20]
    session = sample.sessions_by_number.get(int(number))
    return f"session {number} has {len(session.turns)} turns" if session else f"there is no session {number}"
