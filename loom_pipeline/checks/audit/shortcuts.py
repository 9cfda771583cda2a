"""How well three shortcuts do: a question's wording alone, the newest mention, and always abstaining."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from loom_pipeline.checks.audit.speaker_names import SpeakerNames
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion
from loom_pipeline.languages import Language
from loom_pipeline.languages.value_matching import spelling_key
from loom_pipeline.languages.words import word_runs

# The types that ask for a key's current value, all in the same words.
_ABOUT_CURRENT_VALUES = ("update", "cascade", "corrected", "disputed", "lapsed", "forgotten")
_LONGEST_PHRASE = 4
# A phrase gives a question away if this many other unanswerable ones have it, and no answerable one.
_LEAST_QUESTIONS = 2
_PHRASES_SHOWN = 5

_Phrases = frozenset[tuple[str, ...]]


def shortcut_scores(samples: Sequence[Sample]) -> dict[str, Any]:
    questions = [question for sample in samples for question in sample.questions if question.category]
    return {
        "wording_alone": _wording_alone(samples),
        "newest_mention": _share(outcome for sample in samples for outcome in _newest_mention(sample)),
        "always_abstaining": _share(question.is_adversarial for question in questions),
    }


def _wording_alone(samples: Sequence[Sample]) -> dict[str, Any]:
    """Each question is guessed to be unanswerable or not from the wording of all the others."""
    unanswerable = list(map(frozenset, _phrases_of_each(samples, is_adversarial=True)))
    without = Counter(chain.from_iterable(unanswerable))
    shared = frozenset(phrase for phrase, n in without.items() if n >= _LEAST_QUESTIONS)
    # Only a phrase that unanswerable questions share can give one away, or mislead.
    answerable = [
        shared.intersection(phrases if shared else ())
        for phrases in _phrases_of_each(samples, is_adversarial=False)
    ]
    with_answer = Counter(chain.from_iterable(answerable))
    telling = {phrase: n for phrase, n in without.items() if n > _LEAST_QUESTIONS and not with_answer[phrase]}
    found = _share(not phrases.isdisjoint(telling) for phrases in unanswerable)
    misleading = {phrase for phrase, n in with_answer.items() if n == 1}
    false_alarms = _share(not misleading.isdisjoint(phrases) for phrases in answerable)
    both = found["of"] and false_alarms["of"]
    return {
        # The mean of the accuracy on each side, so that 0.5 is chance whatever the mix.
        "rate": round((found["rate"] + 1 - false_alarms["rate"]) / 2, 4) if both else None,
        "unanswerable_found": found,
        "false_alarms": false_alarms,
        "phrases": _most_telling(telling, unanswerable) if both else [],
    }


def _phrases_of_each(samples: Sequence[Sample], is_adversarial: bool) -> Iterator[Iterator[tuple[str, ...]]]:
    for sample in samples:
        names = SpeakerNames(sample.speaker_a, sample.speaker_b, sample.language.audit)
        for question in sample.questions:
            if question.is_adversarial == is_adversarial:
                yield _phrases(sample.language, names, question.question)


def _phrases(language: Language, names: SpeakerNames, question: str) -> Iterator[tuple[str, ...]]:
    words = language.words.split(names.removed_from(question))
    for size in range(1, _LONGEST_PHRASE + 1):
        yield from word_runs(words, size)


def _most_telling(telling: dict[tuple[str, ...], int], questions: list[_Phrases]) -> list[str]:
    """Leaves out a phrase that marks only the questions of one before it."""
    shown: list[str] = []
    for phrase in sorted(telling, key=lambda phrase: (-telling[phrase], -len(phrase), phrase)):
        rest = [phrases for phrases in questions if phrase not in phrases]
        if len(rest) < len(questions):
            shown.append(" ".join(phrase))
        if len(shown) == _PHRASES_SHOWN:
            break
        questions = rest
    return shown


def _newest_mention(sample: Sample) -> Iterator[bool]:
    """Needs the values that Loom records. The last one said of a key is taken as its answer."""
    sessions = sample.loom.sessions if sample.loom else ()
    newest = {v.fact: v.value for session in sessions for v in session.values if v.stance != "unrelated"}
    for question in sample.questions:
        if question.type in _ABOUT_CURRENT_VALUES and question.fact in newest:
            yield _is_answer(question, newest[question.fact])


def _is_answer(question: SampleQuestion, value: str) -> bool:
    right = () if question.is_adversarial else (*question.answers, *question.aliases)
    return spelling_key(value) in map(spelling_key, right)


def _share(outcomes: Iterable[bool]) -> dict[str, Any]:
    counts = Counter(outcomes)
    rate = round(counts[True] / counts.total(), 4) if counts else None
    return {"rate": rate, "count": counts[True], "of": counts.total()}
