"""Evidence recall: the share of a question's evidence turns that a system retrieved."""

from collections.abc import Sequence

from loom_pipeline.evaluation.intervals import Score
from loom_pipeline.evaluation.memory_system import MemoryHit
from loom_pipeline.formats.locomo_records import Sample


def recall_scores(sample: Sample, retrieved: Sequence[Sequence[MemoryHit]]) -> list[Score]:
    """`retrieved` is in the order of the questions. One that cites no existing turn has no score."""
    scores = []
    for question, hits in zip(sample.questions, retrieved, strict=True):
        if evidence := {turn.dia_id for turn in sample.evidence_turns(question)}:
            found = evidence.intersection(turn_id for hit in hits for turn_id in hit.turn_ids)
            scores.append((sample, question, len(found) / len(evidence)))
    return scores
