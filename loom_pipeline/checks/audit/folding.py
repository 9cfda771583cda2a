"""A finding that repeats becomes one, which says where else it holds."""

import re
from collections.abc import Hashable, Iterable, Sequence

from loom_pipeline.checks.finding import Finding

# A few errors are each worth a line. More are a habit of whatever wrote the file.
_MOST_ERRORS_APART = 3
_PLACES_SHOWN = 8
# What differs between two findings of one kind: a number, or a quoted value.
_PARTICULARS = re.compile(r"""(?<!\w)'[^']*'|"[^"]*"(?:, (?:…, )?"[^"]*")*|“[^”]*”|\d+""")


def fold_repeats(findings: Iterable[Finding]) -> list[Finding]:
    kinds: dict[Hashable, list[Finding]] = {}
    for position, finding in enumerate(findings):
        kinds.setdefault(_kind(finding) or position, []).append(finding)
    folded = []
    for alike in kinds.values():
        is_few = len(alike) <= (_MOST_ERRORS_APART if alike[0].severity == "error" else 1)
        folded += alike if is_few else [_as_one(alike)]
    return folded


def place_of(finding: Finding, with_sample: bool = True) -> str:
    question = None if finding.qa_index is None else f"qa[{finding.qa_index}]"
    return " ".join(filter(None, (finding.sample_id if with_sample else None, question, finding.dia_id)))


def _kind(finding: Finding) -> Hashable:
    """None for a finding that must be judged on its own, as any about an answer."""
    if finding.code == "dialogue-date":
        return finding.sample_id, finding.message
    if finding.code == "structure" or (finding.code.startswith("evidence") and finding.severity == "warning"):
        scope = finding.sample_id if finding.severity == "error" else None
        return finding.code, finding.severity, scope, _PARTICULARS.sub("", finding.message)
    return None


def _as_one(alike: Sequence[Finding]) -> Finding:
    first, *others = alike
    places = list(dict.fromkeys(filter(None, (place_of(f, f.sample_id != first.sample_id) for f in others))))
    listed = (
        f": {', '.join(places[:_PLACES_SHOWN])}{', …' * (len(places) > _PLACES_SHOWN)}" if places else "."
    )
    more = f"{len(others):,} more place{'s' * (len(others) > 1)}"
    return first.model_copy(update={"message": f"{first.message} Likewise in {more}{listed}"})
