"""The manifest by which Previously's demo mode lists personas and their files."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from loom_pipeline.formats.authorship import describe_authorship
from loom_pipeline.formats.json_text import dump_json
from loom_pipeline.formats.previously.slices import make_slice
from loom_pipeline.formats.previously.text import one_line
from loom_pipeline.formats.withdrawn_values import without_forgotten
from loom_pipeline.languages import get_language
from loom_pipeline.story.corpus import Corpus

MAX_TOPICS = 8


def persona_entry(corpus: Corpus, paths: Iterable[str]) -> dict[str, Any]:
    """`paths` are the files in the persona's folder, relative to it."""
    corpus = without_forgotten(corpus)
    slices = [make_slice(session, get_language(corpus.bible.language)) for session in corpus.sessions]
    tags = Counter(tag for slice_ in slices if not slice_.session.is_filler for tag in slice_.tags)
    return {
        "name": one_line(corpus.bible.persona.name),
        "description": one_line(corpus.bible.persona.summary),
        "blurb": describe_authorship(corpus),
        "topics": [tag for tag, _ in tags.most_common(MAX_TOPICS)],
        "sliceCount": len(slices),
        "dateRange": [slice_.month for slice_ in slices[:1] + slices[-1:]],
        "tree": _nest(paths),
    }


def dump_manifest(entries: Mapping[str, Mapping[str, Any]]) -> str:
    """Each key must be the name of that persona's folder."""
    return dump_json({"version": 1, "personas": {key: entries[key] for key in sorted(entries)}}) + "\n"


def _nest(paths: Iterable[str]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for path in sorted(set(paths)):
        *folders, name = path.split("/")
        branch = tree
        for folder in folders:
            branch = branch.setdefault(folder, {})
        branch.setdefault("_files", []).append(name)
    return tree
