"""One dataset from several stories, each already written into a folder of its own."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from loom_pipeline.errors import LoomError
from loom_pipeline.formats.exports import FORMATS
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.hashing import digest
from loom_pipeline.pipeline.dataset_record import DATASET_FILE, describe_dataset, read_record
from loom_pipeline.pipeline.digests import files_state
from loom_pipeline.pipeline.gated import Release, load_gated
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.locks import exclusively
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.origin import was_renamed
from loom_pipeline.pipeline.publishing import export_data, publish_card
from loom_pipeline.pipeline.replacing import describe_loss, refuse_draft_over_model
from loom_pipeline.pipeline.unchanged import Results, StageResult
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.corpus import DRAFT

# Marks the editions of a story that was written as part of the dataset in the folder above it.
PART = "part-"


def merge_stories(
    home: Home, options: RunOptions, notify: Callable[[str], None], leave_out: Collection[str] = ()
) -> list[str]:
    """Merge the command's stories, or without a command all in the folder. Returns those that are in."""
    if options.members and options.is_one_story:
        return options.members
    root = options.out_folder
    with exclusively(home.folder("locks") / digest(str(root.resolve())), str(root), quietly=True):
        wanted = _wanted(home, options, leave_out)
        before, notices = read_record(OutputFolder(root)), list[str]()
        stories = _merge(home, options, wanted, notices.append)
        result = StageResult(record="", notices=tuple(notices))
        _merges(home, root).keep("dataset", result, _merge_state(options, wanted))
        for notice in notices + describe_loss(root, before, home):
            notify(notice)
        return stories


def standing_merge(home: Home, options: RunOptions, leave_out: Collection[str] = ()) -> StageResult | None:
    """The last merge, if it would come out the same again."""
    wanted = _wanted(home, options, leave_out)
    return _merges(home, options.out_folder).standing("dataset", lambda: _merge_state(options, wanted))


def is_merge_current(home: Home, options: RunOptions, leave_out: Collection[str] = ()) -> bool:
    return standing_merge(home, options, leave_out) is not None


def _merges(home: Home, root: Path) -> Results:
    return Results(RecordStore(home.folder("merges")), digest(str(root.resolve())))


def _wanted(home: Home, options: RunOptions, leave_out: Collection[str]) -> list[str]:
    return options.members or [
        name
        for name in _story_folders(options.out_folder)
        if name not in leave_out and not was_renamed(home.story_store(name))
    ]


def _merge_state(options: RunOptions, wanted: Sequence[str]) -> str:
    root = options.out_folder
    parts = [root / name / DATASET_FILE for name in sorted({*wanted, *_story_folders(root)})]
    files = files_state([*parts, *(root / path for path in OutputFolder(root).files())])
    return digest(sorted(wanted), options.formats, options.official, files)


def _merge(
    home: Home, options: RunOptions, wanted: Sequence[str], notify: Callable[[str], None]
) -> list[str]:
    root = options.out_folder
    releases = {name: release for name in sorted(wanted) if (release := _published(home, root, name))}
    if not releases:
        raise LoomError(f"No story has been written to {root} yet. Run a story's job first.")
    if all(release.sessions.corpus.provider == DRAFT for release in releases.values()) and options.members:
        refuse_draft_over_model(root, options)
    missing = sorted(set(wanted) - set(releases))
    if missing:
        notify(f"The dataset lacks {', '.join(missing)}: this Dagster home has published nothing there.")
    if options.members:
        remove_former_stories(options, keep=wanted)

    folder = OutputFolder(root, digest([release.edition for release in releases.values()]))
    data = export_data(list(releases.values()), options.official, notify)
    for name in options.formats:
        paths = {story: OutputFolder(root / story).files(name) for story in releases}
        folder.publish(name, FORMATS[name].merge(data, paths))
    record = describe_dataset(list(releases.values()), options.official)
    record |= {"partial": record["partial"] or bool(missing), "stories": list(releases), "missing": missing}
    publish_card(folder, data, record, beside={})
    return list(releases)


def remove_former_stories(options: RunOptions, keep: Sequence[str]) -> None:
    """Take back what an earlier command wrote for stories that this one leaves out."""
    root = options.out_folder
    for name in set(_story_folders(root)) - set(keep):
        for group in (*options.formats, "card", "record"):
            OutputFolder(root / name).publish(group, {})
        if not any((root / name).iterdir()):
            (root / name).rmdir()


def _story_folders(root: Path) -> list[str]:
    folders = sorted(child for child in root.glob("*") if child.is_dir() and not child.is_symlink())
    return [
        folder.name
        for folder in folders
        if any(edition.startswith(PART) for edition in OutputFolder(folder).editions().values())
    ]


def _published(home: Home, root: Path, name: str) -> Release | None:
    key = str(read_record(OutputFolder(root / name)).get("release"))
    release = load_gated(home.story_store(name), key, Release) if key.isalnum() else None
    return release.named(name) if release else None
