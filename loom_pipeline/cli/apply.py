"""`loom apply`: store a reviewer's decisions with their story."""

import shlex
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loom_pipeline.cli.plurals import counted
from loom_pipeline.errors import LoomError

if TYPE_CHECKING:
    from loom_pipeline.review.downloads import Download, Stored
    from loom_pipeline.story.discovery import StorySource

_DONE = {
    "accept": ("question", "accepted"),
    "correct": ("question", "corrected"),
    "reject": ("question", "rejected"),
    "edit": ("turn", "edited"),
    "rewrite": ("session", "to write again"),
    "clear": ("decision", "taken back"),
}


def apply(
    decisions: Annotated[
        Path, typer.Argument(metavar="DECISIONS.json", help="The file that the review page downloaded.")
    ],
    story: Annotated[
        list[Path],
        typer.Option(
            metavar="PATH", help="A bible (YAML), its folder, or a folder of stories. Can be repeated."
        ),
    ],
) -> None:
    """Save the review page's decisions beside the story, so that every later run applies them."""
    from loom_pipeline.review.downloads import list_names, read_download, store_download
    from loom_pipeline.story.discovery import find_stories

    download = read_download(decisions)
    sources = find_stories(story)
    results = store_download(download, sources)
    if not results:
        print(f"{decisions} holds no decisions. Nothing was stored.")
        return
    for stored in results:
        news = f"stored {_describe(each.action for each in stored.added)}" if stored.added else "nothing new"
        known = f" ({stored.already_there} there already)" if stored.already_there else ""
        print(f"{stored.story.review_path}: {news}{known}.")
        _report_outdated(stored)
    names = {stored.story.name for stored in results}
    if left := [name for name in (*download.decisions, *download.foreign) if name not in names]:
        print(f"note: The decisions on {list_names(left)} were not stored: no such --story.", file=sys.stderr)
    _suggest_next_run(download, story, sources)
    print("Read its notes: they name every outdated decision, and each question that loses its evidence.")


def _suggest_next_run(download: "Download", given: list[Path], sources: list["StorySource"]) -> None:
    """A run removes from --out the stories that it is not given, so the command names them all."""
    from loom_pipeline.pipeline.home import Home
    from loom_pipeline.pipeline.origin import remembered_stories
    from loom_pipeline.review.downloads import list_names

    try:
        known = {each.name: Path(each.bible_path) for each in remembered_stories(Home.locate())}
    except LoomError:
        known = {}
    published = download.stories or [name for name in known if Path("out", name).is_dir()]
    others = [name for name in published if name not in {source.name for source in sources}]
    found = {name: known[name] for name in others if name in known and known[name].is_file()}
    paths = [*given, *(_as_typed(name, path) for name, path in found.items())]
    command = shlex.join(["loom", "generate", *(word for path in paths for word in ("--story", str(path)))])
    print(f"Next, to bring the data up to date, run this with your usual --out and --format: {command}")
    if missing := [name for name in others if name not in found]:
        print(f"Add a --story for {list_names(missing)}, or that run removes it from the dataset.")
    elif not published and len(known) > len(sources):
        print("If the dataset has other stories, add a --story for each, or that run removes them.")


def _as_typed(name: str, bible: Path) -> Path:
    path = bible.parent if bible.parent.name == name and bible.stem.lower() == "story" else bible
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _report_outdated(stored: "Stored") -> None:
    """Only the home that made the data can tell. The decisions are stored, so this never fails."""
    from loom_pipeline.pipeline.home import Home

    name = stored.story.name
    try:
        home = Home.locate()
        if not (stored.added and home.exists):
            return

        from loom_pipeline.orchestration.event_log import EventLog
        from loom_pipeline.orchestration.instance import open_instance
        from loom_pipeline.pipeline.options import RunOptions
        from loom_pipeline.pipeline.story_pipeline import StoryPipeline
        from loom_pipeline.review.verdicts import find_outdated

        with open_instance(home) as instance:
            release = StoryPipeline(stored.story, home, RunOptions(), EventLog(instance)).last_release()
    except LoomError as error:
        print(f"note: The decisions were not compared with the data. {error}", file=sys.stderr)
        return
    if release and (
        notices := find_outdated(
            stored.earlier, stored.added, release.sessions.corpus, release.questions.questions
        )
    ):
        print(*(f"note: {name}: {notice}" for notice in notices), sep="\n", file=sys.stderr)
        print(f"Already outdated: {len(notices)} of these. Decide again on the latest review.html.")


def _describe(actions: Iterable[str]) -> str:
    counts = Counter(actions)
    return ", ".join(
        f"{counted(counts[action], noun)} {done}" for action, (noun, done) in _DONE.items() if counts[action]
    )
