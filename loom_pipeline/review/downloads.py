"""Read the decisions that the page downloads, and add them to each story's review."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from loom_pipeline.errors import InputError
from loom_pipeline.formats.folder_lock import lock_folder
from loom_pipeline.formats.json_file import read_json_values
from loom_pipeline.review.decisions import Review, load_review
from loom_pipeline.review.entries import FORMAT_VERSION, BadDecision, Decision, read_decision
from loom_pipeline.review.review_file import with_decisions
from loom_pipeline.storage import write_atomically
from loom_pipeline.story.discovery import StorySource
from loom_pipeline.story.parsing.mistakes import quote

_FORMAT = "loom-review-decisions"
_REMEDY = 'Pass the file that "Download decisions" saves on a review page.'
# These place a decision in the file that was reviewed. They shift as a story grows, so they are not stored.
_PLACES = ("qa_index", "dia_id", "session_number")


@dataclass(frozen=True)
class Download:
    path: Path
    # By sample id, which is a story's name.
    decisions: dict[str, list[Decision]]
    # The reviewed samples that Loom did not write.
    foreign: list[str]
    # Every story on the page, with or without decisions. Pages of the first release do not say.
    stories: list[str]


@dataclass(frozen=True)
class Stored:
    story: StorySource
    earlier: Review
    added: list[Decision]
    already_there: int


def read_download(path: Path) -> Download:
    document, *more = read_json_values(path)
    if more or not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise InputError(f"{path} does not hold review decisions. {_REMEDY}")
    version, samples = document.get("format_version"), document.get("samples")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"{path} comes from the page of a newer Loom. Upgrade Loom to apply it.")
    if version != FORMAT_VERSION or not isinstance(samples, list) or not all(map(_is_sample, samples)):
        raise InputError(f"{path} is damaged: its `format_version` or `samples` is misshapen. {_REMEDY}")
    stories = document.get("stories")
    names = [name for name in stories if isinstance(name, str)] if isinstance(stories, list) else []
    download = Download(path, {}, [], names)
    for number, sample in enumerate(samples):
        if sample.get("loom") is False:
            download.foreign.append(sample["sample_id"])
            continue
        download.decisions.setdefault(sample["sample_id"], []).extend(
            _read_entry(entry, f"{path}: samples[{number}].decisions[{position}]")
            for position, entry in enumerate(sample["decisions"])
        )
    return download


def store_download(download: Download, stories: Sequence[StorySource]) -> list[Stored]:
    """Store the decisions on these stories. If any story's review cannot be read, none is changed."""
    reviewed = [story for story in stories if story.name in download.decisions]
    if not reviewed and (download.decisions or download.foreign):
        raise InputError(_explain_mismatch(download, stories))
    for story in reviewed:
        load_review(story.review_path)
    return [_store(story, download.decisions[story.name]) for story in reviewed]


def list_names(names: Sequence[str]) -> str:
    more = f" and {len(names) - 3} more" if len(names) > 3 else ""
    return ", ".join(map(quote, names[:3])) + more


def _is_sample(sample: object) -> bool:
    return (
        isinstance(sample, dict)
        and isinstance(sample.get("sample_id"), str)
        and isinstance(sample.get("decisions"), list)
    )


def _read_entry(entry: object, place: str) -> Decision:
    if isinstance(entry, dict):
        entry = {key: value for key, value in entry.items() if key not in _PLACES}
    try:
        return read_decision(entry)
    except BadDecision as bad:
        location, message = bad.faults[0]
        keys = "".join(f".{step}" for step in location if str(step).isprintable())
        raise InputError(f"{place}{keys}: {message} Nothing was stored.") from bad


def _store(story: StorySource, decisions: Sequence[Decision]) -> Stored:
    # A review that is a link stays one.
    path = story.review_path.resolve()
    with lock_folder(path.parent):
        review = load_review(path)
        known = {decision.model_dump_json() for decision in review.decisions}
        offered = {decision.model_dump_json(): decision for decision in decisions}
        added = [decision for text, decision in offered.items() if text not in known]
        if added:
            write_atomically(path, with_decisions(review.text, review.decisions, added))
    return Stored(story, review, added, len(offered) - len(added))


def _explain_mismatch(download: Download, stories: Sequence[StorySource]) -> str:
    if not download.decisions:
        return (
            f"{download.path} holds decisions on {list_names(download.foreign)}, which Loom did not write, "
            "so no story can take them. The file itself is the record of that review: keep it with the data."
        )
    return (
        f"{download.path} holds decisions on {list_names(list(download.decisions))}, but --story gives "
        f"{list_names([story.name for story in stories])}. Nothing was stored. Pass the story that was "
        "reviewed or, if it has been renamed, change `sample_id` in the file."
    )
