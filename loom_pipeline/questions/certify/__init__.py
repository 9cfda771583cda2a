"""`--certify`: a model rewords each question, and a reader tries it with its evidence and without."""

from collections import Counter
from collections.abc import Sequence

from loom_pipeline.providers.protocol import Usage
from loom_pipeline.questions.asking import Asker, gather_all
from loom_pipeline.questions.certify.reader import Reader
from loom_pipeline.questions.certify.rewording import Rewording
from loom_pipeline.questions.workbench import Candidate, Workbench
from loom_pipeline.story.question import ADVERSARIAL, Question
from loom_pipeline.story.session import Record

_REASONS = {
    "guessable": "a reader with no history guessed the answer",
    "unanswerable": "a reader with the evidence did not give the gold answer",
    "unchecked": "its certification got no valid reply",
}


class Certification(Record):
    """How many questions passed, how many of those in a model's wording, and how many were dropped."""

    certified: int = 0
    reworded: int = 0
    guessable: int = 0
    unanswerable: int = 0
    unchecked: int = 0

    def describe(self) -> str:
        retry = f" {self.unchecked} got no valid reply: run again to retry." if self.unchecked else ""
        return (
            f"Certified {self.certified} questions, {self.reworded} of them reworded. "
            f"Dropped {self.guessable} guessable and {self.unanswerable} unanswerable.{retry}"
        )


class Certifier:
    def __init__(self, bench: Workbench, asker: Asker, pool: Sequence[Candidate]) -> None:
        self._bench = bench
        self._rewording = Rewording(bench, asker, pool)
        self._reader = Reader(bench, asker)
        self._own_wording = {each.question.id: each.question.question for each in pool}
        self._dropped: Counter[str] = Counter()
        self.passed: dict[str, Candidate] = {}

    @property
    def usage(self) -> Usage:
        return self._rewording.answers.usage + self._reader.usage

    def counts(self, chosen: Sequence[Candidate]) -> Certification:
        reworded = sum(each.question.question != self._own_wording[each.question.id] for each in chosen)
        return Certification(certified=len(chosen), reworded=reworded, **self._dropped)

    async def failures(self, candidates: Sequence[Candidate]) -> list[str]:
        """The ids of the questions that must go. The others are then in `passed`."""
        due = {each.question.id: each for each in candidates if each.question.id not in self.passed}
        worded = await self._rewording.reword(list(due.values()))
        faults = {question_id: "unchecked" for question_id in due if question_id not in worded}
        faults |= await self._try(list(worded.values()))
        # The rewording may be to blame, so Loom's own wording gets its turn.
        again = [
            due[question_id]
            for question_id, fault in faults.items()
            if fault == "unanswerable"
            and worded[question_id].question.question != self._own_wording[question_id]
        ]
        for each in again:
            del faults[each.question.id]
            seen = worded[each.question.id].question.other_wordings
            worded[each.question.id] = each.updated(other_wordings=seen)
        faults |= await self._try([worded[each.question.id] for each in again])
        for question_id, each in due.items():
            if fault := faults.get(question_id):
                self._dropped[fault] += 1
                self._bench.drop(_REASONS[fault], each.question.fact or "".join(each.question.events[:1]))
            else:
                self.passed[question_id] = worded[question_id].updated(certified=True)
        return list(faults)

    async def _try(self, candidates: list[Candidate]) -> dict[str, str]:
        open_ended = [each for each in candidates if not self._is_won_by_chance(each.question)]
        informed, blind = await gather_all(
            [self._reader.with_evidence(candidates), self._reader.without_history(open_ended)]
        )
        faults = {}
        for question_id in (each.question.id for each in candidates):
            is_answered, is_guessed = informed[question_id], blind.get(question_id, False)
            if is_answered is None or is_guessed is None:
                faults[question_id] = "unchecked"
            elif is_guessed or not is_answered:
                faults[question_id] = "guessable" if is_guessed else "unanswerable"
        return faults

    def _is_won_by_chance(self, question: Question) -> bool:
        """A reader with no history abstains rightly, and wins a choice of two every other time."""
        if question.category == ADVERSARIAL or question.shape == "event":
            return True
        answer = question.answer or ""
        is_offered = self._bench.plan.language.values.contains(question.question, answer)
        is_yes_or_no = "".join(self._bench.plain(answer)[:1]) in self._bench.wording.yes_or_no
        return question.shape == "text" and (is_offered or is_yes_or_no)
