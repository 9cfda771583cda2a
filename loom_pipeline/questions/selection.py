"""Spreading `--qa N` over the categories, and over the types within each."""

from collections import Counter
from collections.abc import Iterable, Mapping

from loom_pipeline.hashing import digest
from loom_pipeline.questions.workbench import Candidate
from loom_pipeline.story.question import QUESTION_TYPES

# Who gets the remainder: the categories that code can answer come first.
_CATEGORIES = (4, 2, 1, 5, 3)


def share_out(total: int, supply: Mapping[int, int]) -> dict[int, int]:
    """Equal shares. A category that cannot fill its own gives the rest to the others."""
    shares = dict.fromkeys(_CATEGORIES, 0)
    while total and (unfilled := [c for c in _CATEGORIES if shares[c] < supply.get(c, 0)]):
        each = max(total // len(unfilled), 1)
        for category in unfilled:
            given = min(each, total, supply[category] - shares[category])
            shares[category] += given
            total -= given
    return shares


def select(candidates: Iterable[Candidate], total: int | None, seed: int) -> list[Candidate]:
    """Computed questions before a model's, and types in turn. A question's rank depends on its id alone."""
    ranked = sorted(candidates, key=lambda each: digest(seed, each.question.id))
    if total is None:
        return ranked
    seen: Counter[tuple[str, str]] = Counter()
    turns = []
    for each in ranked:
        question = each.question
        seen[question.source, question.type] += 1
        type_rank = list(QUESTION_TYPES).index(question.type)
        turns.append(((question.source == "model", seen[question.source, question.type], type_rank), each))
    room = share_out(total, Counter(each.question.category for each in ranked))
    chosen = []
    for _, each in sorted(turns, key=lambda turn: turn[0]):
        if room[each.question.category]:
            room[each.question.category] -= 1
            chosen.append(each)
    return chosen
