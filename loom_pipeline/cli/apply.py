"""`loom apply`: store a reviewer's decisions with their story."""

import shlex
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

_DONE = {
    "accept": ("question", "accepted"),
    "correct": ("question", "corrected"),
    "reject": ("question", "rejected"),
    "edit": ("turn", "edited"),
    "rewrite": ("session", "to write again"),
}


def apply(
    decisions: Annotated[
        Path, typer.Argument(metavar="DECISIONS.json", help="The file that the review page downloaded.")
    ],
    story: Annotated[
        list[Path],
        typer.Option(metavar="PATH", help="A story folder, a bible file or a folder of stories. Repeatable."),
    ],
) -> None:
    """Store a reviewer's decisions in the story's review.yaml, for every later run to apply."""
    from loom_pipeline.review.downloads import list_names, read_download, store_download
    from loom_pipeline.story.discovery import find_stories

    download = read_download(decisions)
    results = store_download(download, find_stories(story))
    if not results:
        print(f"{decisions} holds no decisions. Nothing was stored.")
        return
    for stored in results:
        news = f"stored {_describe(each.action for each in stored.added)}" if stored.added else "nothing new"
        known = f" ({stored.already_there} there already)" if stored.already_there else ""
        print(f"{stored.story.review_path}: {news}{known}.")
    names = {stored.story.name for stored in results}
    if left := [name for name in (*download.decisions, *download.foreign) if name not in names]:
        print(f"note: The decisions on {list_names(left)} were not stored: no such --story.", file=sys.stderr)
    command = shlex.join(["loom", "generate", *(word for path in story for word in ("--story", str(path)))])
    print(f"Next, to bring the data up to date, run this with your usual --out: {command}")


def _describe(actions: Iterable[str]) -> str:
    counts = Counter(actions)
    return ", ".join(
        f"{counts[action]} {noun}{'' if counts[action] == 1 else 's'} {done}"
        for action, (noun, done) in _DONE.items()
        if counts[action]
    )
