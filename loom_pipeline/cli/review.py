"""`loom review`: make the review page for a dataset."""

import logging
from pathlib import Path
from typing import Annotated

import typer


def review(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A LoCoMo, LongMemEval or BEAM file, from any source.")
    ],
    out: Annotated[Path, typer.Option(metavar="PAGE.html", help="The page to write.")] = Path("review.html"),
) -> None:
    """Make an offline page for reading and checking any dataset."""
    from loom_pipeline.formats.loading import load_dataset
    from loom_pipeline.review.page import REVIEW_PAGE, build_page
    from loom_pipeline.storage import write_atomically

    dataset = load_dataset(file, for_audit=True)
    for notice in dataset.notices:
        logging.getLogger(__name__).warning("%s", notice)
    REVIEW_PAGE.refuse_other_file(out, "--out")
    write_atomically(out.resolve(), build_page(dataset.samples))
    print(f"Wrote {out}. Open it in a browser: {out.resolve().as_uri()}")
