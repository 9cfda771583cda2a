"""Spreading `--qa N` over the categories and the types within each, or over the types of `--types`."""

from collections import Counter
from collections.abc import Iterable, Mapping

from loom_pipeline.hashing import digest
from loom_pipeline.questions.workbench import Candidate
from loom_pipeline.story.question import QUESTION_TYPES, Question
from loom_pipeline.story.settings import Settings

# What gets an equal share: a category or a type.
Group = int | str

# Who gets the remainder: the categories that code can answer come first.
_GROUPS: tuple[Group, ...] = (4, 2, 1, 5, 3, *QUESTION_TYPES)
_SOURCES = ("author", "computed", "model")


def chosen_types(settings: Settings) -> tuple[str, ...] | None:
    """None for every type, whether by default or by `--types all`."""
    return settings.types if len(settings.types or ()) < len(QUESTION_TYPES) else None


def group_of(question: Question, settings: Settings) -> Group:
    return question.type if chosen_types(settings) else question.category


def share_out(total: int, supply: Mapping[Group, int]) -> dict[Group, int]:
    """Equal shares. A group that cannot fill its own gives the rest to the others."""
    shares = dict.fromkeys(_GROUPS, 0)
    while total and (unfilled := [group for group in _GROUPS if shares[group] < supply.get(group, 0)]):
        each = max(total // len(unfilled), 1)
        for group in unfilled:
            given = min(each, total, supply[group] - shares[group])
            shares[group] += given
            total -= given
    return shares


def select(candidates: Iterable[Candidate], settings: Settings, spares: int = 0) -> list[Candidate]:
    """The author's questions, then computed ones, then a model's, with types in turn.

    A question's rank depends on its id alone.
    """
    ranked = sorted(candidates, key=lambda each: digest(settings.seed, each.question.id))
    if settings.qa is None:
        return ranked
    seen: Counter[tuple[str, str]] = Counter()
    turns = []
    for each in ranked:
        source, kind = each.question.source, each.question.type
        seen[source, kind] += 1
        turns.append(((_SOURCES.index(source), seen[source, kind], _GROUPS.index(kind)), each))
    room = share_out(settings.qa + spares, Counter(group_of(each.question, settings) for each in ranked))
    chosen = []
    for _, each in sorted(turns, key=lambda turn: turn[0]):
        if room[group := group_of(each.question, settings)]:
            room[group] -= 1
            chosen.append(each)
    return chosen
