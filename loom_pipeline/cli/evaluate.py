"""`loom eval` and `loom score`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from loom_pipeline.cli.provider_options import ModelFlags, with_model_flags
from loom_pipeline.errors import InputError

Dataset = Annotated[Path, typer.Argument(metavar="FILE", help="Any LoCoMo-shaped file.")]
Out = Annotated[
    Path,
    typer.Option(metavar="DIR", help="Where predictions go, and the stored replies that let a run resume."),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as one line of JSON.")]

_DEFAULT_OUT = Path("evaluations")


class Task(StrEnum):
    QA = "qa"
    EVENTS = "events"


@with_model_flags
def evaluate(
    file: Dataset,
    system: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="none, full-context, oracle, bm25, observations, summaries, mem0, or package.module:Class.",
        ),
    ],
    top_k: Annotated[
        int, typer.Option(metavar="K", min=1, help="Memories retrieved for each question.")
    ] = 10,
    task: Annotated[
        Task, typer.Option(help="Answer the questions, or summarize each session's events.")
    ] = Task.QA,
    out: Out = _DEFAULT_OUT,
    as_json: Json = False,
    *,
    models: ModelFlags,
) -> None:
    """Run a baseline or a memory system: evidence recall, and with a reader model also F1."""
    from loom_pipeline.cli.evaluation_steps import ModelOptions, run_eval

    options = ModelOptions(models.provider_flags(), models.max_cost, models.concurrency, out)
    run_eval(file, system, top_k, task.value, options, as_json)


@with_model_flags
def score(
    file: Dataset,
    predictions: Annotated[
        Path, typer.Argument(metavar="PREDICTIONS.jsonl", help="Lines of sample_id, qa_index and prediction.")
    ],
    judge: Annotated[bool, typer.Option("--judge", help="Add a strict model judge, tested first.")] = False,
    out: Out = _DEFAULT_OUT,
    as_json: Json = False,
    *,
    models: ModelFlags,
) -> None:
    """Score predictions with the LoCoMo authors' F1, and by exact value where code computed the answer."""
    from loom_pipeline.cli.evaluation_steps import ModelOptions, run_score

    options = ModelOptions(models.provider_flags(), models.max_cost, models.concurrency, out)
    if models.names_a_model and not judge:
        raise InputError("Scoring calls no model. Add --judge, or leave out the model flags.")
    run_score(file, predictions, options if judge else None, as_json)
