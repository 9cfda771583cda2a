"""Choosing a story's questions, where a model can write more of them and check them."""

from collections import Counter
from collections.abc import Sequence

from loom_pipeline.providers.protocol import Usage
from loom_pipeline.questions.asking import Asker
from loom_pipeline.questions.certify import Certification, Certifier
from loom_pipeline.questions.model_questions import ModelQuestions
from loom_pipeline.questions.second_look import SecondLook
from loom_pipeline.questions.selection import group_of, select, share_out
from loom_pipeline.questions.workbench import Candidate, Workbench

_WRITING_ROUNDS = 3
# After a fault, spares are examined too, so that a run of faults does not cost one call each.
_SPARES = 40
_UNCHECKED = "the model gave no valid verdict on it"
_TO_RETRY = "got no valid reply. Run again to retry."


class Screening:
    """A pool of candidates, which a model's questions fill and a model's checks thin out."""

    def __init__(self, bench: Workbench, asker: Asker, computed: Sequence[Candidate]) -> None:
        self.notices: list[str] = []
        self.certification: Certification | None = None
        self._bench, self._asker, self._settings = bench, asker, bench.plan.settings
        self._pool = {each.question.id: each for each in computed}
        self._look = SecondLook(bench, asker)
        self._other_usage = Usage()

    @property
    def usage(self) -> Usage:
        return self._other_usage + self._look.usage

    async def fill(self, total: int) -> None:
        """With stored proposals first. What is then missing is asked of new excerpts, if it can be."""
        writer = ModelQuestions(self._bench, self._asker, list(self._pool.values()))
        for stored in writer.recall():
            await self._add(stored)
        await self._write(writer, total)
        if len(self._pool) < total and writer.reopen():
            await self._write(writer, total)
        writer.save(fell_short=len(self._pool) < total)
        self._other_usage += writer.usage
        if writer.invalid_replies:
            self.notices.append(f"{writer.invalid_replies} of the requests for questions {_TO_RETRY}")

    async def select_sound(self) -> list[Candidate]:
        """Select, drop what fails its second look, and repeat until all that is chosen passes."""
        examined = chosen = select(self._pool.values(), self._settings)
        while faults := await self._look.faults(examined):
            for question_id, verdict in faults.items():
                key = self._pool.pop(question_id).question.fact or ""
                if verdict == "unclear":
                    self._bench.drop(_UNCHECKED)
                else:
                    self._bench.drop("a second look found another answer in the chat", key)
            chosen = select(self._pool.values(), self._settings)
            examined = [*chosen, *select(self._pool.values(), self._settings, _SPARES)]
        return chosen

    async def select_certified(self) -> list[Candidate]:
        certifier = Certifier(self._bench, self._asker, list(self._pool.values()))
        examined = chosen = await self.select_sound()
        while any(each.question.id not in certifier.passed for each in chosen):
            failures = await certifier.failures(examined)
            for question_id in failures:
                del self._pool[question_id]
            chosen = await self.select_sound()
            examined = [*chosen, *select(self._pool.values(), self._settings, min(len(failures), _SPARES))]
        chosen = [certifier.passed[each.question.id] for each in chosen]
        self._other_usage += certifier.usage
        self.certification = certifier.counts(chosen)
        self.notices.append(self.certification.describe())
        return chosen

    def report_unchecked(self) -> None:
        if unchecked := self._bench.dropped().get(_UNCHECKED):
            self.notices.append(f"Questions left out: {unchecked}. Their second look {_TO_RETRY}")

    async def _write(self, writer: ModelQuestions, total: int) -> None:
        for _ in range(_WRITING_ROUNDS):
            have = Counter(group_of(each.question, self._settings) for each in self._pool.values())
            needed = Counter(share_out(total, have + Counter(writer.prospects()))) - have
            await self._add(await writer.write(needed) if needed else [])

    async def _add(self, written: list[Candidate]) -> None:
        self._pool |= {each.question.id: each for each in written}
        await self.select_sound()
