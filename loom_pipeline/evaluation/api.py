"""The functions and types that `loom_pipeline` offers. They print nothing but notices, through `logging`."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.calls import Models
from loom_pipeline.evaluation.comparison import Comparison, compare_runs
from loom_pipeline.evaluation.exact import ExactScorer
from loom_pipeline.evaluation.judge import Judge
from loom_pipeline.evaluation.memory_system import AnsweringMemory, MemorySession, SearchingMemory
from loom_pipeline.evaluation.predictions import join_predictions, read_predictions
from loom_pipeline.evaluation.run import Run, read_run
from loom_pipeline.evaluation.runner import Evaluation, Subset, SystemOptions, open_dataset
from loom_pipeline.evaluation.scoring import has_gold
from loom_pipeline.evaluation.selection import Asked
from loom_pipeline.evaluation.systems.protocol import memory_session
from loom_pipeline.evaluation.systems.service_client import ServiceOptions
from loom_pipeline.formats import locomo_records
from loom_pipeline.formats.json_file import as_text
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.formats.tables import question_of_row
from loom_pipeline.providers.budget import DEFAULT_CONCURRENCY, DEFAULT_MAX_COST
from loom_pipeline.providers.choice import ProviderFlags, choose_provider, parse_price
from loom_pipeline.thoughts import Reasoning

FilePath: TypeAlias = str | PathLike[str]
Memory: TypeAlias = SearchingMemory | AnsweringMemory
ResultT = TypeVar("ResultT")

__all__ = [
    "Comparison",
    "Dataset",
    "Model",
    "Question",
    "Run",
    "compare",
    "evaluate",
    "load",
    "reward",
    "score",
]


@dataclass(frozen=True)
class Question:
    sample_id: str
    qa_index: int
    id: str | None
    type: str | None
    category: int
    question: str
    # None where the conversation gives no answer.
    gold: str | None
    # Turn ids.
    evidence: tuple[str, ...]
    _record: locomo_records.SampleQuestion = field(repr=False, compare=False)
    _scorer: ExactScorer = field(repr=False, compare=False)


@dataclass(frozen=True)
class Dataset:
    path: Path
    _records: locomo_records.Dataset = field(repr=False, compare=False)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(question for sample in self._records.samples for question in _questions(sample))

    @cached_property
    def conversations(self) -> Mapping[str, tuple[MemorySession, ...]]:
        """Each sample's sessions, by its id."""
        return {
            sample.sample_id: tuple(memory_session(sample, session) for session in sample.sessions)
            for sample in self._records.samples
        }


@dataclass(frozen=True, kw_only=True)
class Model:
    """A reader or a judge. The fields are the commands' model flags, and keys come from the environment."""

    provider: str | None = None
    model: str | None = None
    base_url: str | None = None
    # USD per million tokens, in and out.
    price: tuple[float, float] | None = None
    reasoning: Reasoning | None = None
    max_cost: float = DEFAULT_MAX_COST


def load(path: FilePath) -> Dataset:
    """Open any dataset that `loom eval` reads."""
    return Dataset(Path(path), open_dataset(Path(path)))


def evaluate(
    dataset: Dataset | FilePath,
    system: str | Callable[[], Memory] | Memory,
    *,
    top_k: int = 10,
    types: str | Sequence[str] | None = None,
    limit: int | None = None,
    checkpoints: bool = False,
    model: Model | None = None,
    judge: bool | FilePath = False,
    probe: bool = True,
    resume: bool = False,
    timeout: float | None = None,
    send_date: bool = False,
    concurrency: int = DEFAULT_CONCURRENCY,
    out: FilePath = "evaluations",
) -> Run:
    """Run `system`: what `--system` takes, or a class or function that makes one memory a conversation.

    No model is called unless `model` is given. `judge` may name a prompt file.
    """
    evaluation = _evaluation(dataset, model, judge, concurrency, out)
    asked = evaluation.select(Subset(types, limit, checkpoints))
    options = SystemOptions(top_k, probe, ServiceOptions(concurrency, timeout, resume, send_date))
    named = system if isinstance(system, str) or callable(system) else _only(system, asked)

    def run() -> Run:
        opened = evaluation.open_system(named, options)
        finished = evaluation.run(opened, asked)
        evaluation.require_a_score(finished)
        if "error" not in finished.summary["failures"]:
            opened.forget_progress()
        return finished

    return _outside_event_loop(run)


def score(
    dataset: Dataset | FilePath,
    predictions: FilePath | Iterable[Mapping[str, Any]] | Mapping[Any, Any],
    *,
    prediction_key: str | None = None,
    types: str | Sequence[str] | None = None,
    limit: int | None = None,
    model: Model | None = None,
    judge: bool | FilePath = False,
    concurrency: int = DEFAULT_CONCURRENCY,
    out: FilePath = "evaluations",
) -> Run:
    """Score a file that `loom score` reads, its rows, or a mapping from each `Question` to its answer."""
    evaluation = _evaluation(dataset, model, judge, concurrency, out)
    samples, asked = evaluation.dataset.samples, evaluation.select(Subset(types, limit))
    if isinstance(predictions, str | PathLike):
        joined = read_predictions(Path(predictions), samples, prediction_key)
    else:
        joined = join_predictions(_as_rows(predictions), samples, key=prediction_key)
    run = _outside_event_loop(lambda: evaluation.score(joined, asked))
    evaluation.require_a_score(run)
    return run


def compare(a: Run | FilePath, b: Run | FilePath) -> Comparison:
    """How `b` differs from `a`. Each is a run, or a file that one was saved to."""
    first, second = (run if isinstance(run, Run) else read_run(Path(run)) for run in (a, b))
    return compare_runs(first, second, ("A" if a is first else str(a), "B" if b is second else str(b)))


def reward(question: Question | Mapping[str, Any], answer: str | None) -> float:
    """1.0 if `exact` finds the answer right, else 0.0. `question` may be a row of `qa` or a table."""
    if not isinstance(question, Question | Mapping):
        raise InputError("reward needs one of load(path).questions, or a dict with the gold `answer`.")
    if answer is not None and (answer := as_text(answer)) is None:
        raise InputError("reward needs the answer as text. Of a chat message, give its `content`.")
    if not isinstance(question, Question):
        entry = {"answer": question.get("gold"), "adversarial_answer": question.get("decoy")}
        entry |= question_of_row(question)
        (sample,) = parse_samples([{"sample_id": "", "conversation": {}, "qa": [entry]}])
        (question,) = _questions(sample)
    if not has_gold(question._record):
        raise InputError(f"The question {question.question!r} has no gold answer, so it can give no reward.")
    return float(answer is not None and question._scorer.read(question._record, answer).right)


def _questions(sample: locomo_records.Sample) -> list[Question]:
    scorer = ExactScorer(sample)
    return [
        Question(
            sample.sample_id,
            each.index,
            each.id,
            each.type,
            each.category,
            each.question,
            None if each.is_adversarial else each.answer,
            each.evidence,
            each,
            scorer,
        )
        for each in sample.questions
    ]


def _evaluation(
    dataset: Dataset | FilePath, model: Model | None, judge: bool | FilePath, concurrency: int, out: FilePath
) -> Evaluation:
    dataset = dataset if isinstance(dataset, Dataset) else load(dataset)
    if concurrency < 1:
        raise InputError("concurrency must be 1 or more.")
    if judge and model is None:
        raise InputError("A judge needs a model: give model=Model(...).")
    model = model or Model(provider="draft")
    if not isinstance(model, Model):
        raise InputError(f"Give the model with its provider: Model(provider=..., model={model!r}).")
    price = model.price and parse_price(",".join(map(str, model.price)))
    flags = ProviderFlags(
        provider=model.provider,
        model=model.model,
        base_url=model.base_url,
        price=price,
        reasoning=model.reasoning,
    )
    models = Models(choose_provider(flags), model.max_cost, concurrency, Path(out))
    chosen = Judge(None if judge is True else Path(judge)) if judge else None
    return Evaluation(dataset.path, dataset._records, models, chosen)


def _only(instance: Memory, asked: Sequence[Asked]) -> Callable[[], Memory]:
    if len({each.sample.sample_id for each in asked}) > 1:
        raise InputError(
            "Each conversation needs a memory of its own. Give the class, or a function that makes one."
        )

    def make() -> Memory:
        return instance

    make.__name__, make.__module__ = type(instance).__name__, type(instance).__module__
    return make


def _as_rows(predictions: Iterable[Mapping[str, Any]] | Mapping[Any, Any]) -> Iterable[Any]:
    if not isinstance(predictions, Mapping):
        return [dict(row) if isinstance(row, Mapping) else row for row in predictions]
    if not all(isinstance(key, Question | tuple) for key in predictions):
        return dict(predictions)
    keys = ((key.sample_id, key.qa_index) if isinstance(key, Question) else key for key in predictions)
    return [
        {"sample_id": sample_id, "qa_index": index, "prediction": answer}
        for (sample_id, index), answer in zip(keys, predictions.values(), strict=True)
    ]


def _outside_event_loop(work: Callable[[], ResultT]) -> ResultT:
    """A notebook already runs an event loop, and a thread can run only one."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(work).result()
    return work()
