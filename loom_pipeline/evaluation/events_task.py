"""LoCoMo's event summarization: say what happened in each session, scored against `event_summary`."""

import json
from collections.abc import Sequence
from statistics import fmean
from types import SimpleNamespace

from rouge_score.rouge_scorer import RougeScorer

from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.baselines import RETRIEVING, SOURCES, search
from loom_pipeline.evaluation.calls import Caller
from loom_pipeline.evaluation.intervals import bootstrap_interval
from loom_pipeline.evaluation.memory_system import MemoryHit
from loom_pipeline.evaluation.plugin import PluggedSystem, Response
from loom_pipeline.evaluation.qa_task import TaskResult, collect_answers, system_report
from loom_pipeline.evaluation.reader import Reading
from loom_pipeline.formats.locomo_records import Sample, SampleSession

_METRICS = ("rouge1", "rouge2", "rougeL")


def run_events_task(
    samples: Sequence[Sample], system: str | PluggedSystem, top_k: int, reader: Caller | None
) -> TaskResult:
    """A system is asked right after each session, so it never sees a later one."""
    asked: list[tuple[Sample, SampleSession]] = []
    readings: list[Reading] = []
    responses: list[Response] = []
    for sample in samples:
        sessions = [session for session in sample.sessions if any(session.events.values())]
        queries = [(_question(sample, session), session.number) for session in sessions]
        if isinstance(system, str):
            retrieved = [_baseline_hits(system, sample, session, top_k) for session in sessions]
        else:
            responses += (own := system.respond(sample, queries))
            retrieved = [response.hits for response in own]
        asked += [(sample, session) for session in sessions]
        readings += [
            Reading("events", sample, hits, text) for hits, (text, _) in zip(retrieved, queries, strict=True)
        ]
    if not asked:
        raise InputError("This file has no `event_summary`, which --task events is scored against.")
    answers = collect_answers(system, responses, readings, reader)
    # With no model to summarize it, the retrieved text itself is scored.
    texts = answers or ["\n".join(hit.text for hit in reading.hits) for reading in readings]
    scores = [
        _rouge(sample, session, text or "") for (sample, session), text in zip(asked, texts, strict=True)
    ]
    by_metric = {metric: [score[metric] for score in scores] for metric in _METRICS}
    rouge = {metric: fmean(values) for metric, values in by_metric.items()}
    intervals = {metric: bootstrap_interval(values) for metric, values in by_metric.items()}
    report = {"sessions": len(asked), "rouge": {**rouge, "intervals": intervals}, **system_report(responses)}
    rows = (
        json.dumps(
            {"sample_id": sample.sample_id, "session": session.number, "prediction": text}, ensure_ascii=False
        )
        for (sample, session), text in zip(asked, texts, strict=True)
    )
    return TaskResult(report, "".join(f"{row}\n" for row in rows) if answers else None)


def _question(sample: Sample, session: SampleSession) -> str:
    speakers = f"{sample.speaker_a} and {sample.speaker_b}"
    return f"Which events did {speakers} report in the session at {session.date_time}?"


def _baseline_hits(name: str, sample: Sample, session: SampleSession, top_k: int) -> Sequence[MemoryHit]:
    documents = SOURCES[name](session)
    if name in RETRIEVING:
        return search(documents, [_question(sample, session)], sample.language, top_k)[0]
    return [document.hit for document in documents]


def _rouge(sample: Sample, session: SampleSession, prediction: str) -> dict[str, float]:
    # The library's own tokenizer drops all but ASCII.
    scorer = RougeScorer(_METRICS, tokenizer=SimpleNamespace(tokenize=sample.language.answers.tokens))
    gold = "\n".join(event for events in session.events.values() for event in events)
    return {metric: float(score.fmeasure) for metric, score in scorer.score(gold, prediction).items()}
