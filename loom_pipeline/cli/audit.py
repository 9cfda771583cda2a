"""`loom audit`: check a LoCoMo-shaped file."""

import json
from pathlib import Path
from typing import Annotated

import typer


def audit(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A LoCoMo-shaped JSON file, from any source.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the stats and findings as JSON.")] = False,
) -> None:
    """Check the evidence, answers and dialogue of any LoCoMo-shaped file, without a model."""
    from loom_pipeline.checks import audit as auditing
    from loom_pipeline.checks.finding import errors_in
    from loom_pipeline.cli.audit_report import print_report
    from loom_pipeline.formats.locomo_reader import read_locomo

    report = auditing.audit(read_locomo(file))
    if as_json:
        print(json.dumps(report.to_json()))
    else:
        print_report(report)
    if errors_in(report.findings):
        raise typer.Exit(1)
