"""LoCoMo's event summarization: say what happened in each session, scored against `event_summary`."""

import json
from collections.abc import Sequence
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from rouge_score.rouge_scorer import RougeScorer

from loom_pipeline.errors import InputError, LoomError
from loom_pipeline.evaluation.calls import Models
from loom_pipeline.evaluation.intervals import bootstrap_interval, latency
from loom_pipeline.evaluation.reader import ReaderTask, read_all
from loom_pipeline.evaluation.systems.baselines import Baseline
from loom_pipeline.evaluation.systems.protocol import Conversation, Query, Response, System
from loom_pipeline.formats.locomo_records import Sample, SampleSession

_METRICS = ("rouge1", "rouge2", "rougeL")


def run_events_task(
    samples: Sequence[Sample], system: System, reader: Models | None
) -> tuple[dict[str, Any], str | None]:
    """The figures, and the predictions as JSON Lines if anything answered."""
    asked = [(sample, session) for sample in samples for session in _with_events(sample)]
    if not asked:
        raise InputError("This file has no `event_summary`, which --task events is scored against.")
    responses = _ask(samples, system)
    if error := next((each.error for each in responses if each.error), None):
        raise LoomError(error)
    report: dict[str, Any] = {"sessions": len(asked)}
    if not isinstance(system, Baseline):
        report["system_latency_seconds"] = latency([each.seconds for each in responses])
    answers = [each.answer for each in responses] if system.answers else None
    if reader:
        tasks = [
            ReaderTask("events", sample, response.hits, _question(sample, session))
            for (sample, session), response in zip(asked, responses, strict=True)
        ]
        with reader.calling(len(tasks)) as caller:
            answers = read_all(tasks, caller)
            report["reader"] = caller.report()
    # With no model to summarize it, the retrieved text itself is scored.
    texts = answers or ["\n".join(hit.text for hit in response.hits) for response in responses]
    scores = [
        _rouge(sample, session, text or "") for (sample, session), text in zip(asked, texts, strict=True)
    ]
    by_metric = {metric: [score[metric] for score in scores] for metric in _METRICS}
    rouge = {metric: fmean(values) for metric, values in by_metric.items()}
    intervals = {metric: bootstrap_interval(values) for metric, values in by_metric.items()}
    report["rouge"] = {**rouge, "intervals": intervals}
    rows = (
        json.dumps(
            {"sample_id": sample.sample_id, "session": session.number, "prediction": text}, ensure_ascii=False
        )
        for (sample, session), text in zip(asked, texts, strict=True)
    )
    return report, "".join(f"{row}\n" for row in rows) if answers else None


def _question(sample: Sample, session: SampleSession) -> str:
    speakers = f"{sample.speaker_a} and {sample.speaker_b}"
    return f"Which events did {speakers} report in the session at {session.date_time}?"


def _ask(samples: Sequence[Sample], system: System) -> list[Response]:
    """A system is asked right after each session, so it never sees a later one."""
    if isinstance(system, Baseline):
        system.require_documents(samples)
        return [
            Response(hits=tuple(system.search_session(sample, session, _question(sample, session))))
            for sample in samples
            for session in _with_events(sample)
        ]
    conversations = [
        Conversation(sample, [Query(_question(sample, each), each.number, each.start) for each in sessions])
        for sample in samples
        if (sessions := _with_events(sample))
    ]
    return [response for outcome in system.run(conversations) for response in outcome.responses]


def _with_events(sample: Sample) -> list[SampleSession]:
    return [session for session in sample.sessions if any(session.events.values())]


def _rouge(sample: Sample, session: SampleSession, prediction: str) -> dict[str, float]:
    # The library's own tokenizer drops all but ASCII.
    scorer = RougeScorer(_METRICS, tokenizer=SimpleNamespace(tokenize=sample.language.answers.tokens))
    gold = "\n".join(event for events in session.events.values() for event in events)
    return {metric: float(score.fmeasure) for metric, score in scorer.score(gold, prediction).items()}
