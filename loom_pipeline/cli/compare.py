"""`loom compare`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from loom_pipeline.errors import LoomError


def compare(
    a: Annotated[Path, typer.Argument(metavar="A.json", help="The earlier run, from --save.")],
    b: Annotated[Path, typer.Argument(metavar="B.json", help="The new run, on the same dataset.")],
    fail_on_regression: Annotated[
        bool, typer.Option("--fail-on-regression", help="Exit 1 if B is significantly worse on any metric.")
    ] = False,
    report: Annotated[
        Path | None,
        typer.Option(metavar="PAGE.html", help="Write an HTML report of the questions that changed."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one line of JSON.")] = False,
) -> None:
    """Compare two saved runs question by question: is B better than A, or is it chance?"""
    from loom_pipeline.cli.score_tables import print_comparison
    from loom_pipeline.evaluation.comparison import compare_runs
    from loom_pipeline.evaluation.run import read_run

    comparison = compare_runs(read_run(a), read_run(b), (str(a), str(b)))
    if as_json:
        print(json.dumps(comparison.summary))
    else:
        print_comparison(comparison)
    if report:
        comparison.report(report)
        if not as_json:
            print(f"Report: {report.resolve().as_uri()}")
    if fail_on_regression and comparison.regressions:
        drops = (f"{name} {comparison.metrics[name]['difference']:+.3f}" for name in comparison.regressions)
        raise LoomError(f"{b} is worse than {a}: {', '.join(drops)}.")
