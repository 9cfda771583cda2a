"""`loom audit`: check a dataset."""

import json
import logging
from pathlib import Path
from typing import Annotated

import typer

log = logging.getLogger(__name__)


def audit(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A LoCoMo, LongMemEval or BEAM file, from any source.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print the stats and findings as JSON.")] = False,
) -> None:
    """Check the evidence, answers and dialogue of any dataset, without a model."""
    from loom_pipeline.checks import audit as auditing
    from loom_pipeline.checks.finding import errors_in
    from loom_pipeline.cli.audit_report import print_report
    from loom_pipeline.formats.loading import load_dataset

    dataset = load_dataset(file, for_audit=True)
    for notice in dataset.notices:
        log.warning("%s", notice)
    report = auditing.audit(dataset.samples)
    if as_json:
        print(json.dumps(report.to_json() | {"notices": dataset.notices}))
    else:
        print_report(report)
    if errors_in(report.findings):
        raise typer.Exit(1)
