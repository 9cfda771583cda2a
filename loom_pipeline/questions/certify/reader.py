"""A model's answers to questions, from their evidence or from nothing, and whether they are right."""

from collections.abc import Mapping, Sequence
from typing import Literal

from loom_pipeline.formats.locomo import build_sample
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.languages.value_matching import ValueIndex
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.questions.asking import Asker
from loom_pipeline.questions.certify.batches import Item, Numbered, StoredAnswers
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.question import ADVERSARIAL, Question


class _Guess(Numbered):
    answer: str | None = None


class _Answer(Numbered):
    working: str = ""
    answer: str | None = None


class _Grade(Numbered):
    verdict: Literal["right", "wrong"]


class Reader:
    """Each method says by question id whether the answer was right, or None if there was no valid reply."""

    def __init__(self, bench: Workbench, asker: Asker) -> None:
        self._bench = bench
        self._answers = StoredAnswers(asker, "read_evidence", _Answer, tokens_per_item=150)
        self._guesses = StoredAnswers(asker, "guess", _Guess, tokens_per_item=50)
        self._grades = StoredAnswers(asker, "grade", _Grade, tokens_per_item=25)
        self._context = {"language": bench.plan.language.name}

    @property
    def usage(self) -> Usage:
        return self._answers.usage + self._guesses.usage + self._grades.usage

    async def with_evidence(self, candidates: Sequence[Candidate]) -> dict[str, bool | None]:
        secrets = self._index_secrets(candidates)
        items = {}
        for each in candidates:
            turns = [self._bench.transcript.shown(place) for place in each.places]
            text = "\n".join([each.question.question, *(turn["text"] for turn in turns)])
            # Another item's turns may also date its events, or give another value of its key.
            subjects = {f"key {each.question.fact}"} if each.question.fact else set()
            dating = (self._bench.transcript.turn(place).times for place in each.places)
            dated = {f"event {time.event_id}" for times in dating for time in times}
            is_dated = each.question.shape in ("date", "days", "event")
            events = {f"event {event_id}" for event_id in each.question.events if is_dated}
            items[each.question.id] = Item(
                {"turns": turns, "question": each.question.question},
                frozenset({each.question.id, *subjects, *events}),
                frozenset({*_found(secrets, text), *subjects, *dated}),
            )
        replies = await self._answers.get(items, self._context)
        answers = {question_id: reply.answer for question_id, reply in replies.items()}
        # A right answer in other words is "wrong" to the rules, and would cost a sound question.
        return await self._grade(candidates, answers, appealed=("undecided", "wrong"))

    async def without_history(self, candidates: Sequence[Candidate]) -> dict[str, bool | None]:
        secrets = self._index_secrets(candidates)
        items = {
            each.id: Item({"question": each.question}, frozenset({each.id}), _found(secrets, each.question))
            for each in (candidate.question for candidate in candidates)
        }
        replies = await self._guesses.get(items, self._context)
        answers = {question_id: reply.answer for question_id, reply in replies.items()}
        return await self._grade(candidates, answers, appealed=("undecided",))

    def _index_secrets(self, candidates: Sequence[Candidate]) -> ValueIndex[str]:
        """Finds the ids of the questions whose answer, or part of it, a text holds."""
        index: ValueIndex[str] = ValueIndex(self._bench.plan.language.values)
        for each in candidates:
            if each.question.category != ADVERSARIAL and each.question.shape not in ("count", "event"):
                for secret in {each.question.answer or "", *each.question.aliases, *each.secrets}:
                    index.add(secret, each.question.id)
        return index

    async def _grade(
        self, candidates: Sequence[Candidate], answers: Mapping[str, str | None], appealed: Sequence[str]
    ) -> dict[str, bool | None]:
        """By the rules of `exact` scoring. Their `appealed` readings go to the model."""
        grades: dict[str, bool | None] = dict.fromkeys(each.question.id for each in candidates)
        questions = [each.question for each in candidates if each.question.id in answers]
        if not questions:
            return grades
        # Its rules are slow to load, and only --certify needs them.
        from loom_pipeline.evaluation.exact import ExactScorer

        (sample,) = parse_samples([build_sample(self._bench.corpus, questions, official=False)])
        scorer, unsure = ExactScorer(sample), {}
        for question, exported in zip(questions, sample.questions, strict=True):
            if not (answer := answers[question.id]):
                grades[question.id] = question.category == ADVERSARIAL
            elif (reading := scorer.read(exported, answer)).kind in appealed:
                unsure[question.id] = _grading_item(question, answer)
            else:
                grades[question.id] = reading.right
        verdicts = await self._grades.get(unsure, self._context)
        return grades | {question_id: grade.verdict == "right" for question_id, grade in verdicts.items()}


def _found(secrets: ValueIndex[str], text: str) -> frozenset[str]:
    return frozenset(question_id for _, _, ids in secrets.search(text) for question_id in ids)


def _grading_item(question: Question, answer: str) -> Item:
    return Item({"question": question.question, "gold": question.answer, "answer": answer})
