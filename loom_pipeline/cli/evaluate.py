"""The flags of `loom eval` and `loom score`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from loom_pipeline.cli.provider_options import ModelFlags, with_model_flags
from loom_pipeline.errors import InputError


def _flag(panel: str, *names: str, help: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, **more)


Dataset = Annotated[Path, typer.Argument(metavar="FILE", help="A LoCoMo, LongMemEval or BEAM file.")]
Types = Annotated[
    str | None,
    _flag(
        "Questions",
        metavar="A,B",
        help="Only these question types or categories. `hard` stands for the ten hard types.",
    ),
]
Limit = Annotated[
    int | None,
    _flag(
        "Questions",
        metavar="N",
        min=1,
        help="Only N questions, in the same mix of types. Every run picks the same ones.",
    ),
]
Judge = Annotated[
    bool, _flag("Result", "--judge", help="Have a model judge the answers too, and report its error rate.")
]
JudgePrompt = Annotated[Path | None, _flag("Result", metavar="FILE", help="Judge with your own prompt.")]
Save = Annotated[
    Path | None,
    _flag("Result", metavar="RUN.json", help="Save the result of every question, for `loom compare`."),
]
Report = Annotated[
    Path | None, _flag("Result", metavar="PAGE.html", help="Write an HTML report of the failed questions.")
]
FailUnder = Annotated[
    list[str] | None,
    _flag(
        "Result",
        metavar="METRIC=VALUE",
        help="Exit 1 if the score is lower, as in recall=0.8. Can be repeated.",
    ),
]
Json = Annotated[bool, _flag("Result", "--json", help="Print the result as one line of JSON.")]
Out = Annotated[
    Path,
    _flag("Result", metavar="DIR", help="The folder for predictions and cached model replies."),
]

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
            help="A service's URL, package.module:Class, mem0, or a baseline: bm25, recent, dense, hybrid, "
            "observations, summaries, full-context, oracle, none.",
        ),
    ],
    top_k: Annotated[
        int, typer.Option(metavar="K", min=1, help="Memories retrieved for each question.")
    ] = 10,
    task: Annotated[
        Task, typer.Option(help="Answer the questions, or summarize each session's events.")
    ] = Task.QA,
    types: Types = None,
    limit: Limit = None,
    checkpoints: Annotated[
        bool,
        _flag(
            "Questions",
            "--checkpoints",
            help="Also ask partway through the history. Needs `loom generate --checkpoints`.",
        ),
    ] = False,
    probe: Annotated[
        bool,
        _flag("Your system", help="At the end, search for missed evidence to see whether it was stored."),
    ] = True,
    resume: Annotated[
        bool, _flag("Your system", "--resume", help="Continue a stopped run against a service.")
    ] = False,
    timeout: Annotated[
        float | None,
        _flag(
            "Your system",
            metavar="SECONDS",
            min=0.001,
            help="The timeout of each request to a service.",
            show_default="300 to add, 30 to search",
        ),
    ] = None,
    send_date: Annotated[
        bool, _flag("Your system", "--send-date", help="Send a service each question's date, as `timestamp`.")
    ] = False,
    judge: Judge = False,
    judge_prompt: JudgePrompt = None,
    save: Save = None,
    report: Report = None,
    fail_under: FailUnder = None,
    out: Out = _DEFAULT_OUT,
    as_json: Json = False,
    *,
    models: ModelFlags,
) -> None:
    """Run a memory system or a baseline, and see which questions it fails, and at which stage."""
    from loom_pipeline.cli import evaluation_steps as steps
    from loom_pipeline.evaluation.runner import Subset, SystemOptions
    from loom_pipeline.evaluation.systems.service_client import ServiceOptions

    outputs = steps.Outputs.checked(out, as_json, save, report, fail_under or [])
    options = SystemOptions(top_k, probe, ServiceOptions(models.concurrency, timeout, resume, send_date))
    if task is Task.EVENTS:
        if types or limit or checkpoints or judge or judge_prompt or save or report:
            raise InputError(
                "--task events scores sessions, not questions. Leave out --types, --limit, --checkpoints, "
                "--judge, --save and --report."
            )
        steps.run_events(steps.prepare(file, models, outputs), system, options, outputs)
    else:
        evaluation = steps.prepare(file, models, outputs, judge_prompt or judge)
        steps.run_eval(evaluation, system, options, Subset(types, limit, checkpoints), outputs)


@with_model_flags
def score(
    file: Dataset,
    predictions: Annotated[
        Path,
        typer.Argument(
            metavar="PREDICTIONS",
            help="JSON Lines with sample_id, qa_index and prediction, or another harness's result file.",
        ),
    ],
    prediction_key: Annotated[
        str | None, typer.Option(metavar="KEY", help="Which answer to score, where a file holds several.")
    ] = None,
    types: Types = None,
    limit: Limit = None,
    judge: Judge = False,
    judge_prompt: JudgePrompt = None,
    save: Save = None,
    report: Report = None,
    fail_under: FailUnder = None,
    out: Out = _DEFAULT_OUT,
    as_json: Json = False,
    *,
    models: ModelFlags,
) -> None:
    """Score answers that were made elsewhere: by LoCoMo's F1, and by whether they give the right value."""
    from loom_pipeline.cli import evaluation_steps as steps
    from loom_pipeline.evaluation.runner import Subset

    outputs = steps.Outputs.checked(out, as_json, save, report, fail_under or [])
    if models.names_a_model and not (judge or judge_prompt):
        raise InputError("Scoring calls no model. Add --judge, or leave out the model flags.")
    used = models if judge or judge_prompt else ModelFlags(provider="draft")
    evaluation = steps.prepare(file, used, outputs, judge_prompt or judge)
    steps.run_score(evaluation, predictions, prediction_key, Subset(types, limit), outputs)
