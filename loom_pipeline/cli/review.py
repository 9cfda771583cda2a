"""`loom review`: make the review page for a LoCoMo-shaped file."""

from pathlib import Path
from typing import Annotated

import typer

from loom_pipeline.errors import InputError

_HEAD_BYTES = 1024


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A LoCoMo-shaped JSON file, from any source.")],
    out: Annotated[Path, typer.Option(metavar="PAGE.html", help="The page to write.")] = Path("review.html"),
) -> None:
    """Make an offline page for reading and checking any LoCoMo-shaped file."""
    from loom_pipeline.formats.locomo_reader import read_locomo
    from loom_pipeline.review.page import PAGE_MARK, build_page
    from loom_pipeline.storage import write_atomically

    samples = read_locomo(file)
    _refuse_other_file(out, PAGE_MARK)
    write_atomically(out.resolve(), build_page(samples))
    print(f"Wrote {out}. Open it in a browser: {out.resolve().as_uri()}")


def _refuse_other_file(out: Path, mark: str) -> None:
    if out.is_dir():
        raise InputError(f"--out {out} is a folder. Name the page, such as {out / 'review.html'}.")
    if not out.exists():
        return
    if out.is_file():
        with out.open("rb") as existing:
            head = existing.read(_HEAD_BYTES)
        if not head or mark.encode() in head:
            return
    raise InputError(f"{out} exists and is not a review page, so it was left alone. Choose another --out.")
