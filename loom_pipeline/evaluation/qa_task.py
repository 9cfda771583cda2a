"""LoCoMo's question answering task, for a baseline or a user's system."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from loom_pipeline.evaluation.baselines import baseline_hits
from loom_pipeline.evaluation.calls import Caller, latency
from loom_pipeline.evaluation.intervals import summarize
from loom_pipeline.evaluation.plugin import PluggedSystem, Response
from loom_pipeline.evaluation.predictions import dump_predictions
from loom_pipeline.evaluation.reader import Reading, estimate_reading, read
from loom_pipeline.evaluation.recall import recall_scores
from loom_pipeline.evaluation.scoring import score_predictions
from loom_pipeline.formats.locomo_records import Sample


@dataclass(frozen=True)
class TaskResult:
    report: dict[str, Any]
    # JSON Lines. None where nothing answered.
    predictions: str | None = None


def run_qa_task(
    samples: Sequence[Sample], system: str | PluggedSystem, top_k: int, reader: Caller | None
) -> TaskResult:
    scores, readings = [], []
    responses: list[Response] = []
    for sample in samples:
        if isinstance(system, str):
            retrieved = baseline_hits(system, sample, sample.questions, top_k)
        else:
            last = max((session.number for session in sample.sessions), default=0)
            responses += (own := system.respond(sample, [(each.question, last) for each in sample.questions]))
            retrieved = [response.hits for response in own]
        scores += recall_scores(sample, retrieved)
        for question, hits in zip(sample.questions, retrieved, strict=True):
            readings.append(Reading("reader", sample, hits, question.question))
    cites_turns = isinstance(system, str) or any(hit.turn_ids for each in responses for hit in each.hits)
    report = {"recall": summarize(scores) if cites_turns else None, **system_report(responses)}
    answers = collect_answers(system, responses, readings, reader)
    if answers is None:
        return TaskResult(report)
    keys = [(sample.sample_id, question.index) for sample in samples for question in sample.questions]
    predictions = {key: answer for key, answer in zip(keys, answers, strict=True) if answer is not None}
    return TaskResult(report | score_predictions(samples, predictions), dump_predictions(predictions))


def collect_answers(
    system: str | PluggedSystem,
    responses: Sequence[Response],
    readings: Sequence[Reading],
    reader: Caller | None,
) -> list[str | None] | None:
    if isinstance(system, PluggedSystem) and system.answers:
        return [response.answer for response in responses]
    if reader is None:
        return None
    reader.expect(*estimate_reading(readings))
    return reader.map(readings, read)


def system_report(responses: Sequence[Response]) -> dict[str, Any]:
    return {"system_latency_seconds": latency([each.seconds for each in responses])} if responses else {}
