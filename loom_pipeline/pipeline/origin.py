"""Find a story's paid work, wherever the story was when it was paid for.

The store's folder goes by the story's name, and its text by content, so stories of one name can share it.
Each has flags and results of its own. A story that the home does not know by its path may have been renamed,
moved or copied: it is recognized by its sessions, whose fingerprints hold no name and no path.
"""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from loom_pipeline.errors import InputError
from loom_pipeline.pipeline import digests
from loom_pipeline.pipeline.choices import Remembered, StoryFlags, resolve_choices
from loom_pipeline.pipeline.gated import Release, load_gated
from loom_pipeline.pipeline.home import Home
from loom_pipeline.pipeline.run_log import RunLog
from loom_pipeline.pipeline.unchanged import Results, StageResult
from loom_pipeline.storage import RecordStore, write_atomically
from loom_pipeline.story.discovery import StorySource
from loom_pipeline.story.loading import LoadedBible, load_bible
from loom_pipeline.timeline.plan import plan_story

_KIND = "flags"
# A copy of the flags of whichever story of this name ran last.
_LATEST = "current"


@dataclass(frozen=True)
class Origin:
    store: RecordStore
    # With the name and the path that the story had then.
    flags: Remembered
    # The key of its last release, where that is not among its results.
    release: str = ""
    # False where only the flags carry over.
    has_results: bool = True

    @property
    def results(self) -> Results:
        return Results(self.store, self.flags.key if self.has_results else "none")

    def last_release(self) -> str:
        last = self.results.last("qa")
        return last.record if last else self.release


def find_origin(source: StorySource, loaded: LoadedBible | None, home: Home, log: RunLog) -> Origin:
    """Changes nothing in the home. A bible that cannot be read is known by its path alone."""
    store = home.story_store(source.name)
    here = _flags_for(source, loaded)
    if (own := store.get(_KIND, here.key, Remembered)) and not own.moved_to:
        return Origin(store, own)
    namesakes = _origins_in(store, log, source.name)
    in_place = next((each for each in namesakes if _is_at(each.flags, source)), None)
    if loaded is None:
        return in_place or Origin(store, here)
    if in_place and not in_place.flags.persona and _sessions_written(in_place, source, loaded):
        return in_place
    # Another person in a known place may have swapped places with anyone.
    others = [
        origin
        for other in home.story_stores()
        if other.folder != store.folder
        for origin in (*_origins_in(other, log), *_displaced(other, here.persona))
        if in_place or _has_left(origin, source, loaded)
    ]
    gone_first = sorted(namesakes + others, key=lambda each: not _is_gone(each.flags))
    written = [_sessions_written(each, source, loaded) for each in gone_first]
    if any(written):
        best = gone_first[written.index(max(written))]
        is_copy = not (in_place or _has_left(best, source, loaded))
        release = load_gated(best.store, best.last_release(), Release) if is_copy else None
        is_same = not is_copy or (release and release.sessions.bible_text == loaded.text)
        return best if is_same else _flags_only(best)
    # An edit may have made every session stale as the story moved.
    moved = next((_flags_only(each) for each in namesakes if _is_gone(each.flags)), None)
    return in_place or moved or Origin(store, here)


def flags_here(origin: Origin, source: StorySource, loaded: LoadedBible | None) -> Remembered:
    """The origin's flags, for the story where it is now."""
    here, first_name = _flags_for(source, loaded), origin.flags.first_name or origin.flags.name
    return origin.flags.model_copy(
        update={
            "name": here.name,
            "bible_path": here.bible_path,
            "persona": here.persona or origin.flags.persona,
            "first_name": None if first_name == here.name else first_name,
        }
    )


def take_over(origin: Origin, flags: Remembered, home: Home) -> Origin:
    """Make the origin's work that of the story with these `flags`. Deletes nothing, and can be repeated."""
    own = Origin(home.story_store(flags.name), flags)
    if origin.store.folder != own.store.folder:
        for path in origin.store.folder.glob("*/*.json"):
            if path.parent.name not in (_KIND, "results"):
                _share(path, own.store.path(path.parent.name, path.stem))
    if release := origin.last_release():
        own.results.keep("qa", StageResult(record=release))
    if corpus := origin.results.last("corpus"):
        own.results.keep("corpus", corpus)
    save_flags(own.store, flags)
    if _is_gone(origin.flags):
        left = origin.flags.model_copy(update={"moved_to": flags.bible_path})
        origin.store.put(_KIND, left.key, left)
    return own


def save_flags(store: RecordStore, flags: Remembered) -> None:
    latest = store.get(_KIND, _LATEST, Remembered)
    if latest and not store.path(_KIND, latest.key).exists():
        # The first release kept no other copy.
        store.put(_KIND, latest.key, latest)
    store.put(_KIND, flags.key, flags)
    store.put(_KIND, _LATEST, flags)


def remembered_stories(home: Home) -> list[Remembered]:
    """For each name, the story that ran last."""
    return [flags for store in home.story_stores() for flags in _saved_flags(store)[:1] if not flags.moved_to]


def was_renamed(store: RecordStore) -> bool:
    saved = _saved_flags(store)
    return bool(saved) and all(flags.moved_to for flags in saved)


def _flags_for(source: StorySource, loaded: LoadedBible | None) -> Remembered:
    persona = loaded.bible.persona.name if loaded else ""
    return Remembered(name=source.name, bible_path=str(source.bible_path), persona=persona)


def _flags_only(origin: Origin) -> Origin:
    return replace(origin, release="", has_results=False)


def _saved_flags(store: RecordStore) -> list[Remembered]:
    """The story that ran last comes first."""
    return _without_replaced(_all_flags(store))


def _all_flags(store: RecordStore) -> list[Remembered]:
    keys = sorted(store.keys(_KIND), key=lambda key: key != _LATEST)
    return list({flags.key: flags for key in keys if (flags := store.get(_KIND, key, Remembered))}.values())


def _without_replaced(saved: list[Remembered]) -> list[Remembered]:
    """The first release named no persona. A later entry for the same path replaces such an entry."""
    known = {flags.bible_path for flags in saved if flags.persona}
    return [flags for flags in saved if flags.persona or flags.bible_path not in known]


def _origins_in(store: RecordStore, log: RunLog, name: str | None = None) -> list[Origin]:
    """The first release saved the flags of one story of a name. Those of the others are in the log."""
    saved = _all_flags(store)
    name = next((flags.name for flags in saved if not flags.persona), name)
    found = _without_replaced(saved)
    releases: dict[str, str] = {}
    for run in log.runs(name) if name and store.folder.exists() else ():
        flags = Remembered.model_validate_json(run.flags)
        if all(flags.bible_path != known.bible_path for known in found):
            found.append(flags)
        if run.release:
            releases.setdefault(flags.bible_path, run.release)
    return [Origin(store, flags, releases.get(flags.bible_path, "")) for flags in found if not flags.moved_to]


def _displaced(store: RecordStore, persona: str) -> list[Origin]:
    """The first release's entries for paths at which only people other than `persona` have run since."""
    saved = _all_flags(store)
    current, own = _without_replaced(saved), {flags.bible_path for flags in saved if flags.persona == persona}
    replaced = (flags for flags in saved if flags not in current and flags.bible_path not in own)
    return [Origin(store, flags, has_results=False) for flags in replaced if not flags.moved_to]


def _sessions_written(origin: Origin, source: StorySource, loaded: LoadedBible) -> int:
    """How many of this bible's sessions the origin's store holds, under the origin's flags."""
    if origin.flags.persona not in ("", loaded.bible.persona.name):
        return 0
    stored = {key.rpartition("-")[0] for key in origin.store.keys("transcripts")}
    with suppress(InputError):
        choices = resolve_choices(StoryFlags(), origin.flags, loaded.bible.settings)
        briefs = plan_story(source.name, loaded.bible, choices.settings).briefs
        return sum(digests.fingerprint(digests.session_inputs(brief, choices)) in stored for brief in briefs)
    return 0


def _is_at(flags: Remembered, source: StorySource) -> bool:
    return os.path.realpath(flags.bible_path) == os.path.realpath(source.bible_path)


def _is_gone(flags: Remembered) -> bool:
    return not os.path.exists(flags.bible_path)  # noqa: PTH110


def _has_left(origin: Origin, source: StorySource, loaded: LoadedBible) -> bool:
    """Its bible is gone, or it is this story, and another person has taken its place."""
    if _is_gone(origin.flags):
        return True
    if _sessions_written(origin, source, loaded):
        with suppress(InputError):
            return load_bible(Path(origin.flags.bible_path)).bible.persona.name != loaded.bible.persona.name
    return False


def _share(path: Path, target: Path) -> None:
    """Stored files never change, so a hard link serves, and takes no room."""
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            target.hardlink_to(path)
        except OSError:
            write_atomically(target, path.read_bytes())
