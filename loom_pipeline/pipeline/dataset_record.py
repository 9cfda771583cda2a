"""`dataset.json`: how the data was made, what it cost and what was checked."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.formats.publication_terms import canary_of, licence_of
from loom_pipeline.pipeline.gated import Release
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.story.corpus import DRAFT, Corpus
from loom_pipeline.version import __version__

DATASET_FILE = "dataset.json"
FORMAT_VERSION = 1
# Data reaches a writer only through all of these.
_GATES = ("bible", "structure", "temporal", "corpus", "evidence")


def describe_dataset(releases: Sequence[Release], official: bool) -> dict[str, Any]:
    """Costs are those of the stored replies, not of this run, so the same data gives the same bytes."""
    corpora = [release.sessions.corpus for release in releases]
    usage = sum((release.sessions.usage + release.questions.usage for release in releases), Usage())
    questions = [question for release in releases for question in release.questions.questions]
    counts = [dict(each.questions.certification) for each in releases if each.questions.certification]
    return {
        "format_version": FORMAT_VERSION,
        "loom_version": __version__,
        "provider": _shared(corpus.provider for corpus in corpora),
        "model": _shared(corpus.model for corpus in corpora),
        "written_by_model": _shared(corpus.provider != DRAFT for corpus in corpora),
        "served_by": sorted({name for release in releases for name in release.sessions.served_by}),
        "system_fingerprints": sorted({name for r in releases for name in r.sessions.system_fingerprints}),
        "replay_model": _shared(corpus.replay_model for corpus in corpora),
        "licence": licence_of(corpora),
        "canary": canary_of(corpora),
        "settings": _shared(corpus.settings.shareable() for corpus in corpora),
        "locomo_compat": "official" if official else None,
        "partial": any(corpus.is_partial for corpus in corpora),
        "sessions": sum(len(corpus.sessions) for corpus in corpora),
        "planned_sessions": sum(corpus.planned_sessions for corpus in corpora),
        **_imported_filler(corpora),
        "questions": len(questions),
        "questions_by_type": _counted(Counter(question.type for question in questions)),
        **({"certification": {name: sum(c[name] for c in counts) for name in counts[0]}} if counts else {}),
        "review": {name: sum(release.review[name] for release in releases) for name in releases[0].review},
        "calls": usage.calls,
        "tokens": {"input": usage.input_tokens, "cached": usage.cached_tokens, "output": usage.output_tokens},
        "cost_usd": round(usage.cost_usd, 6),
        "checks": {
            "passed": list(_GATES),
            "warnings": _counted(*(Counter(release.sessions.warnings) for release in releases)),
            "questions_dropped": _counted(*(Counter(release.questions.dropped) for release in releases)),
        },
    }


def read_record(folder: OutputFolder) -> dict[str, Any]:
    """The `dataset.json` that Loom wrote there, or nothing."""
    if DATASET_FILE not in folder.files():
        return {}
    try:
        record = json.loads((folder.root / DATASET_FILE).read_bytes())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def _imported_filler(corpora: Sequence[Corpus]) -> dict[str, Any]:
    importing = [corpus for corpus in corpora if corpus.settings.filler_from]
    if not importing:
        return {}
    return {
        "filler_from": {
            "file": _shared(corpus.settings.shareable()["filler_from"] for corpus in importing),
            "sessions": sum(corpus.imported_sessions for corpus in importing),
            "skipped": _counted(*(Counter(corpus.skipped_chats) for corpus in importing)),
        }
    }


def _shared(values: Iterable[object]) -> object:
    """The value that all stories share. Where they differ, each story's own file has its own."""
    first, *others = values
    return first if all(other == first for other in others) else "mixed"


def _counted(*counters: Counter[Any]) -> dict[str, int]:
    return dict(sorted(sum(counters, Counter()).items()))
