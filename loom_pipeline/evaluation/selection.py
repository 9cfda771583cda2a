"""Which questions a run asks, and when."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from heapq import nsmallest

from loom_pipeline.errors import InputError
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion
from loom_pipeline.hashing import seeded_random
from loom_pipeline.story.question import CATEGORY_NAMES, parse_types


@dataclass(frozen=True, eq=False)
class Asked:
    sample: Sample
    question: SampleQuestion
    # Which of the sample's checkpoints it belongs to, from 1. None for the questions at the end.
    checkpoint: int | None = None

    @property
    def after_session(self) -> int:
        if self.checkpoint:
            return self.sample.checkpoints[self.checkpoint - 1].after_session
        return self.sample.sessions[-1].number if self.sample.sessions else 0

    @property
    def date(self) -> datetime | None:
        if not self.checkpoint:
            return self.sample.asked_at(self.question)
        session = self.sample.sessions_by_number.get(self.after_session)
        return self.question.asked_at or (session.start if session else None)


def select(
    samples: Sequence[Sample],
    types: str | Iterable[str] | None = None,
    limit: int | None = None,
    checkpoints: bool = False,
) -> list[Asked]:
    """The questions at the end come first, in the file's order. `limit` holds for each checkpoint too."""
    rounds: dict[int | None, list[Asked]] = defaultdict(list)
    rounds[None] = [Asked(sample, question) for sample in samples for question in sample.questions]
    if not rounds[None]:
        raise InputError("The dataset holds no question, so there is nothing to score.")
    if limit is not None and limit < 1:
        raise InputError("The limit must be 1 or more.")
    if checkpoints:
        for sample in samples:
            for number, checkpoint in enumerate(sample.checkpoints, start=1):
                rounds[number] += [Asked(sample, question, number) for question in checkpoint.questions]
        if len(rounds) == 1:
            raise InputError("The dataset has no checkpoints. Make one with `loom generate --checkpoints N`.")
    if types is not None:
        present = {label.lower() for each in rounds[None] for label in _labels(each.question)}
        wanted = _wanted_labels(types, present)
        if not wanted & present:
            raise InputError(
                f"The dataset has no question of those types. It has: {', '.join(sorted(present)) or 'none'}."
            )
        for asked in rounds.values():
            asked[:] = [each for each in asked if wanted.intersection(map(str.lower, _labels(each.question)))]
    return [each for asked in rounds.values() for each in (_limited(asked, limit) if limit else asked)]


def _labels(question: SampleQuestion) -> list[str]:
    return [label for label in (question.type, CATEGORY_NAMES.get(question.category)) if label]


def _wanted_labels(types: str | Iterable[str], present: set[str]) -> set[str]:
    """Loom's types, and whatever this file calls its own: other files have only categories."""
    typed = types if isinstance(types, str) else ",".join(types)
    names = [name.strip().lower() for name in typed.split(",") if name.strip()]
    own = present.union(CATEGORY_NAMES.values()).intersection(names)
    others = [name for name in names if name not in own]
    return own.union(parse_types(others)) if others or not own else own


def _limited(asked: list[Asked], limit: int) -> list[Asked]:
    """Each type in proportion to its size, and a larger limit holds all that a smaller one does."""
    places: dict[tuple[str, int], list[int]] = defaultdict(list)
    for place, each in enumerate(asked):
        places[each.question.type or "", each.question.category].append(place)
    queue = []
    for kind, group in places.items():
        seeded_random("limit", kind).shuffle(group)
        # One of each type, then the Sainte-Laguë order, as seats are shared among parties.
        queue += [(taken > 0, (taken + 0.5) / len(group), place) for taken, place in enumerate(group)]
    return [asked[place] for place in sorted(place for _, _, place in nsmallest(limit, queue))]
