"""Keeping an unanswerable question's wording from marking it as one."""

from collections import Counter
from collections.abc import Iterator, Sequence

from loom_pipeline.languages.question_wording import EventName
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.question import ADVERSARIAL


def without_giveaways(
    bench: Workbench, candidates: Sequence[Candidate], taken: set[tuple[str, ...]]
) -> list[Candidate]:
    """A special frame serves no more false premises than true ones. Others take a wording that is in use."""
    candidates = list(_without_idle_twins(candidates))
    answerable = [each for each in candidates if each.question.category != ADVERSARIAL]
    room = Counter(each.frame for each in answerable)
    in_use = {word for each in answerable for word in _frame_words(bench, each, each.question.question)}
    kept = []
    for each in candidates:
        if each.question.category != ADVERSARIAL:
            kept.append(each)
        elif each.frame is None:
            own = each.question.question
            free = [own, *(text for text in each.wordings if bench.plain(text) not in taken)]
            wording = min(free, key=lambda text: len(_frame_words(bench, each, text) - in_use))
            taken.add(bench.plain(wording))
            kept.append(each.updated(question=wording))
        elif room[each.frame]:
            room[each.frame] -= 1
            kept.append(each)
        else:
            bench.drop("no answerable question is worded like it")
    return kept


def with_frame(bench: Workbench, made: list[Candidate], about: str, *, after_event: bool) -> list[Candidate]:
    """Marks questions whose wording is "changed after" an event, or else "given by" a speaker."""

    def frame(wording: str) -> frozenset[str]:
        if after_event:
            wording = " ".join(bench.wording.changed_after(about, EventName("it", "it"), bench.cast))
        return bench.topic_words(wording.replace(about, " ")) - bench.topic_words(about)

    return [each._replace(frame=frame(each.question.question)) for each in made]


def _without_idle_twins(candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    unmatched: Counter[frozenset[str] | None] = Counter()
    for each in candidates:
        if not each.is_twin:
            unmatched[each.frame] += 1 if each.question.category == ADVERSARIAL else -1
    for each in candidates:
        if not each.is_twin or unmatched[each.frame] > 0:
            unmatched[each.frame] -= each.is_twin
            yield each


def _frame_words(bench: Workbench, candidate: Candidate, wording: str) -> set[str]:
    history = bench.facts.histories.get(candidate.question.fact or "")
    about = history.about if history else " ".join(candidate.topics)
    return set(bench.plain(wording)) - set(bench.plain(about))
