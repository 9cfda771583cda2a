"""`loom new`."""

from pathlib import Path
from typing import Annotated

import typer

from loom_pipeline.cli.provider_options import ModelFlags, with_model_flags


@with_model_flags
def new(
    premise: Annotated[
        str, typer.Argument(help='One sentence, such as "A nurse in Boston learns the cello".')
    ],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The story's folder; with --count, a folder of stories.")
    ],
    events: Annotated[int, typer.Option(metavar="N", min=1, help="Events in each story.")] = 24,
    days: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Days that each story spans. Default: 1 to 10 years."),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=1000, help="Write N different people, a folder each."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed gives other people.")] = 42,
    difficulty: Annotated[
        str,
        typer.Option(
            metavar="easy|medium|hard",
            help="How many facts take reasoning, such as corrections, if-then rules and sums. Easy has none.",
        ),
    ] = "medium",
    *,
    models: ModelFlags,
) -> None:
    """Have a model write a story bible from a premise. With no key, write a small one to edit."""
    from loom_pipeline.cli.authoring import Shelf, run_new
    from loom_pipeline.generation.author.order import make_order
    from loom_pipeline.providers.choice import choose_provider

    order = make_order(premise, events, days, count or 1, seed, difficulty)
    choice = choose_provider(models.provider_flags())
    run_new(
        order,
        Shelf(out.expanduser(), has_subfolders=count is not None),
        choice,
        models.max_cost,
        models.concurrency,
    )
