"""`evidence-malformed`, `evidence-unresolved` and `evidence-empty`."""

from collections.abc import Iterator

from loom_pipeline.checks.audit.sample_index import SampleIndex, quoted
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion
from loom_pipeline.formats.turn_ids import is_standard_id

_MOST_IDS_WRITTEN_OUT = 8


def check_evidence_ids(index: SampleIndex, question: SampleQuestion) -> Iterator[Finding]:
    if not question.raw_evidence and index.cites_turns:
        if not question.is_adversarial:
            yield index.finding("evidence-empty", "error", "The question cites no turn.", question)
        # Nothing answers an adversarial question, so a file may well cite nothing for it.
        elif index.sample.layout == "locomo":
            yield index.finding("evidence-empty", "warning", "No turn is cited for the decoy.", question)
    for entry in dict.fromkeys((*question.raw_evidence, *question.also_said_in)):
        meant, spelling = index.turn_ids.cited(entry)
        if spelling == "range":
            message = (
                f"The evidence {quoted(entry)} is read as {len(meant)} turns. Harnesses expect one id an "
                f"entry: write {_written_out(meant)}."
            )
            yield index.finding("evidence-malformed", "warning", message, question)
        elif spelling == "other":
            remedy = _written_out(meant) or f"one id an entry, like {_written_out(_an_id(index.sample))}"
            message = f"The evidence {quoted(entry)} is not a turn id. Write {remedy}."
            yield index.finding("evidence-malformed", "error", message, question)
        for dia_id in meant:
            if dia_id not in index.sample.turns_by_id:
                message = f"The evidence {dia_id} names no turn: {_what_exists(index.sample, dia_id)}."
                finding = index.finding("evidence-unresolved", "error", message, question)
                yield finding.model_copy(update={"dia_id": dia_id})


def check_any_evidence(index: SampleIndex) -> Iterator[Finding]:
    """Said once, in place of once for each question."""
    if not index.cites_turns:
        message = f"None of the {len(index.sample.questions)} questions cites a turn."
        yield Finding(
            code="evidence-empty", severity="error", message=message, sample_id=index.sample.sample_id
        )


def _written_out(ids: list[str]) -> str:
    shown = [f'"{dia_id}"' for dia_id in ids]
    return ", ".join(shown if len(shown) <= _MOST_IDS_WRITTEN_OUT else [*shown[:3], "…", shown[-1]])


def _an_id(sample: Sample) -> list[str]:
    return [turn.dia_id for turn in sample.turns[:1]] or ["D1:3"]


def _what_exists(sample: Sample, dia_id: str) -> str:
    number = int(dia_id[1:].partition(":")[0]) if is_standard_id(dia_id) else None
    session = None if number is None else sample.sessions_by_number.get(number)
    if number is not None and session is None:
        return f"there is no session {number}"
    turns = session.turns if session else sample.turns
    if not turns:
        return "there are none" if session is None else f"session {number} has none"
    first, last = turns[0].dia_id, turns[-1].dia_id
    if not (session and is_standard_id(first) and is_standard_id(last)):
        return f"the ids run from {first} to {last}"
    if _place(first) < _place(dia_id) < _place(last):
        return f"the ids of session {number} run from {first} to {last}, and skip {dia_id}"
    is_usual = (_place(first), _place(last)) == (1, len(turns))
    return f"session {number} has {len(turns)} turns" + ("" if is_usual else f", {first} to {last}")


def _place(standard_id: str) -> int:
    return int(standard_id.partition(":")[2])
