"""`loom review`: make the review page for a LoCoMo-shaped file."""

from pathlib import Path
from typing import Annotated

import typer


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A LoCoMo-shaped JSON file, from any source.")],
    out: Annotated[Path, typer.Option(metavar="PAGE.html", help="The page to write.")] = Path("review.html"),
) -> None:
    """Make an offline page for reading and checking any LoCoMo-shaped file."""
    from loom_pipeline.formats.locomo_reader import read_locomo
    from loom_pipeline.review.page import REVIEW_PAGE, build_page
    from loom_pipeline.storage import write_atomically

    samples = read_locomo(file)
    REVIEW_PAGE.refuse_other_file(out, "--out")
    write_atomically(out.resolve(), build_page(samples))
    print(f"Wrote {out}. Open it in a browser: {out.resolve().as_uri()}")
