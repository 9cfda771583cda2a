"""Score predictions against a dataset, without a model."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from loom_pipeline.evaluation.exact import ExactScorer
from loom_pipeline.evaluation.f1 import locomo_f1
from loom_pipeline.evaluation.intervals import summarize
from loom_pipeline.evaluation.predictions import Predictions
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion

Answered = tuple[Sample, SampleQuestion, str | None]
Measure = Callable[[Sample, SampleQuestion, str], float]


def score_predictions(samples: Sequence[Sample], predictions: Predictions) -> dict[str, Any]:
    answered = pair_up(samples, predictions)
    report = {
        "questions": len(answered),
        "missing": sum(prediction is None for _, _, prediction in answered),
        "f1": _summary(
            answered, lambda sample, question, text: locomo_f1(question, text, sample.language.answers)
        ),
    }
    scorers = {sample.sample_id: ExactScorer(sample) for sample in samples}

    def by_value(method: Callable[[ExactScorer, SampleQuestion, str], bool]) -> Measure:
        return lambda sample, question, text: method(scorers[sample.sample_id], question, text)

    computed = [each for each in answered if each[1].source == "computed"]
    if computed:
        report["exact"] = _summary(computed, by_value(ExactScorer.is_exact))
        report["gave_superseded"] = _rate(
            [each for each in computed if each[1].superseded], by_value(ExactScorer.gives_superseded)
        )
    report["gave_decoy"] = _rate(
        [each for each in answered if each[1].is_adversarial], by_value(ExactScorer.gives_decoy)
    )
    return report


def pair_up(samples: Sequence[Sample], predictions: Predictions) -> list[Answered]:
    return [
        (sample, question, predictions.get((sample.sample_id, question.index)))
        for sample in samples
        for question in sample.questions
    ]


def share(hits: Iterable[bool]) -> dict[str, Any]:
    outcomes = list(hits)
    return {
        "rate": sum(outcomes) / len(outcomes) if outcomes else None,
        "count": sum(outcomes),
        "of": len(outcomes),
    }


def _summary(answered: Sequence[Answered], measure: Measure) -> dict[str, Any]:
    """A missing prediction counts as wrong."""
    return summarize(
        [
            (sample, question, 0.0 if prediction is None else float(measure(sample, question, prediction)))
            for sample, question, prediction in answered
        ]
    )


def _rate(answered: Sequence[Answered], measure: Measure) -> dict[str, Any]:
    return share(bool(text and measure(sample, question, text)) for sample, question, text in answered)
