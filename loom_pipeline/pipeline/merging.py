"""One dataset from several stories, each already written into a folder of its own."""

from collections.abc import Callable, Sequence
from pathlib import Path

from loom_pipeline.errors import LoomError
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.formats.previously import dump_manifest, persona_entry
from loom_pipeline.hashing import digest
from loom_pipeline.pipeline.dataset_record import describe_dataset, read_record
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.locks import exclusively
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.publishing import FORMAT_WRITERS, Publication, publish_card
from loom_pipeline.pipeline.release import Release, load_gated

# Marks the editions of a story that was written as part of the dataset in the folder above it.
PART = "part-"


def merge_stories(home: Home, options: RunOptions, notify: Callable[[str], None]) -> list[str]:
    """Merge the command's stories, or without a command all in the folder. Returns those that are in."""
    if options.members and options.is_one_story:
        return options.members
    root = options.out_folder
    with exclusively(home.folder("locks") / digest(str(root.resolve())), str(root), quietly=True):
        return _merge(home, options, notify)


def _merge(home: Home, options: RunOptions, notify: Callable[[str], None]) -> list[str]:
    root = options.out_folder
    wanted = options.members or _story_folders(root)
    releases = {name: release for name in sorted(wanted) if (release := _published(home, root, name))}
    if not releases:
        raise LoomError(f"No story has been written to {root} yet. Run a story's job first.")
    missing = sorted(set(wanted) - set(releases))
    if missing:
        notify(f"The dataset lacks {', '.join(missing)}: this Dagster home has published nothing there.")
    if options.members:
        remove_former_stories(options, keep=wanted)

    folder = OutputFolder(root, digest([release.edition for release in releases.values()]))
    publication = Publication(list(releases.values()), options.official, notify)
    for name in options.formats:
        if name == "previously":
            personas = {
                story: persona_entry(release.sessions.corpus, OutputFolder(root / story).files(name))
                for story, release in releases.items()
            }
            folder.publish(name, {"manifest.json": dump_manifest(personas)})
        else:
            folder.publish(name, FORMAT_WRITERS[name](publication))
    record = describe_dataset(publication.releases, options.official)
    record |= {"partial": record["partial"] or bool(missing), "stories": list(releases), "missing": missing}
    publish_card(folder, publication, record, beside={})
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
    return load_gated(home.story_store(name), key, Release) if key.isalnum() else None
