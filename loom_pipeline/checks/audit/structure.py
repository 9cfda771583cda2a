"""`structure`: what would crash or mislead a harness that reads the file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from loom_pipeline.checks.audit.sample_index import quoted
from loom_pipeline.checks.finding import Finding
from loom_pipeline.formats.json_file import as_text
from loom_pipeline.formats.locomo_records import Departure, Sample, SampleTurn
from loom_pipeline.formats.turn_ids import is_standard_id


def check_sample_ids(samples: Sequence[Sample]) -> Iterator[Finding]:
    for sample_id, count in Counter(sample.sample_id for sample in samples).items():
        if count > 1:
            message = f"{count} samples have this `sample_id`. Give each its own."
            yield Finding(code="structure", severity="error", message=message, sample_id=sample_id)


def check_structure(sample: Sample) -> Iterator[Finding]:
    faults = (
        *sample.departures,
        *_sessions(sample),
        *_speakers(sample),
        *_turns(sample),
        *_questions(sample),
        *_question_dates(sample),
    )
    for fault in faults:
        yield Finding(
            code="structure",
            severity=fault.severity,
            message=fault.message,
            sample_id=sample.sample_id,
            qa_index=fault.qa_index,
            dia_id=fault.dia_id,
        )


def _sessions(sample: Sample) -> Iterator[Departure]:
    if not sample.sessions:
        yield Departure("`conversation` has no sessions. They are named `session_1`, `session_2` and so on.")
    elif (first := sample.sessions[0].number) != 1:
        yield Departure(
            f"The first session is `session_{first}`. Harnesses expect them numbered from 1.",
            "warning" if first == 0 else "error",
        )
    for earlier, later in pairwise(sample.sessions):
        if later.number != earlier.number + 1:
            yield Departure(f"`session_{later.number}` follows `session_{earlier.number}`. Leave no gap.")
        if earlier.start and later.start and later.start < earlier.start:
            yield Departure(
                f"`session_{later.number}` ({later.date_time}) is dated before "
                f"`session_{earlier.number}` ({earlier.date_time})."
            )
    for session in sample.sessions:
        for observation in session.observations:
            if not observation.evidence or any(i not in sample.turns_by_id for i in observation.evidence):
                where = f"The observation {quoted(observation.text)} of session {session.number}"
                yield Departure(f"{where} cites a turn that does not exist.", "warning")


def _speakers(sample: Sample) -> Iterator[Departure]:
    declared = (sample.speaker_a, sample.speaker_b)
    if sample.speaker_a and sample.speaker_a == sample.speaker_b:
        yield Departure(f"Both speakers are called {quoted(sample.speaker_a)}.")
    strangers = Counter(turn.speaker for turn in sample.turns if turn.speaker not in declared)
    for turn in sample.turns:
        if isinstance(turn.raw.get("speaker"), str) and (count := strangers.pop(turn.speaker, 0)):
            message = f"{quoted(turn.speaker)} is neither `speaker_a` nor `speaker_b` (turns: {count})."
            yield Departure(message, "error" if sample.layout == "locomo" else "warning", dia_id=turn.dia_id)
    if (
        sample.layout == "locomo"
        and sample.sessions
        and (opening := {turn.speaker for turn in sample.sessions[0].turns})
    ):
        for name in declared:
            if name and name not in opening:
                message = (
                    f"{name} is silent in the first session, where LoCoMo's harness needs both speakers."
                )
                yield Departure(message, "warning")


def _turns(sample: Sample) -> Iterator[Departure]:
    for session in sample.sessions:
        is_in_step = True
        for place, turn in enumerate(session.turns, 1):
            if sample.turns_by_id[turn.dia_id] is not turn:
                yield Departure(f"Two turns have the id {turn.dia_id}.", dia_id=turn.dia_id)
            elif fault := _id_fault(turn, place):
                # One removed turn shifts all the later ones: say it once.
                if is_in_step or fault.severity == "error":
                    yield fault
                is_in_step = False
            if isinstance(turn.raw.get("text"), str) and not turn.text_and_caption.strip():
                yield Departure("The turn has neither text nor a caption.", "warning", dia_id=turn.dia_id)


def _id_fault(turn: SampleTurn, place: int) -> Departure | None:
    written, expected = as_text(turn.raw.get("dia_id")), f"D{turn.session}:{place}"
    if written in (None, expected):
        return None
    found = f"Turn {place} of `session_{turn.session}` has the id {written!r}"
    if written and not is_standard_id(turn.dia_id):
        return Departure(f"{found}. Harnesses expect ids like {expected}.", "warning", dia_id=turn.dia_id)
    is_shifted = written == turn.dia_id and turn.dia_id.startswith(f"D{turn.session}:")
    return Departure(f"{found}, not {expected}.", "warning" if is_shifted else "error", dia_id=turn.dia_id)


def _question_dates(sample: Sample) -> Iterator[Departure]:
    last = max((session.day for session in sample.sessions if session.day), default=None)
    for question in sample.questions:
        if last and question.asked_at and question.asked_at.date() < last:
            message = (
                f"The question is asked on {question.asked_at.date()}, before the last session, on {last}."
            )
            yield Departure(message, "warning", qa_index=question.index)


def _questions(sample: Sample) -> Iterator[Departure]:
    adversarial = [question for question in sample.questions if question.is_adversarial]
    for question in adversarial:
        if sample.layout == "locomo" and ("{" in question.question or "}" in question.question):
            message = "Braces in an adversarial question crash LoCoMo's harness."
            yield Departure(message, "warning", qa_index=question.index)
    copies = [q for q in adversarial if q.answer is not None and q.answer == q.adversarial_answer]
    # Loom copies decoys only when asked to, for the one harness that needs it, and then copies them all.
    if copies and not (sample.loom and len(copies) == len(adversarial)):
        yield Departure(
            f"`answer` holds the decoy in {len(copies)} of {len(adversarial)} adversarial questions. "
            "LoCoMo's harness needs that; others score it as the truth.",
            "warning",
            qa_index=copies[0].index,
        )
