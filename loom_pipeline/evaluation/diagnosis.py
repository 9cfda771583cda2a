"""Name the first stage at which a question went wrong."""

from collections import defaultdict

from loom_pipeline.evaluation.exact import Reading
from loom_pipeline.evaluation.rows import Failure, Row
from loom_pipeline.formats.locomo_records import LoomValue, Sample, SampleQuestion

_BY_READING: dict[str, Failure] = {"stale": "stale", "decoy": "decoy", "abstained": "abstained"}


class Diagnosis:
    def __init__(self, sample: Sample, held: frozenset[str] = frozenset()) -> None:
        """`held` has the turns that the system is known to have stored."""
        self._sample = sample
        self._held = held
        self._said_in: dict[str, list[LoomValue]] = defaultdict(list)
        self._said_of: dict[str, list[LoomValue]] = defaultdict(list)
        for session in sample.loom.sessions if sample.loom else ():
            for said in session.values:
                if said.dia_id in sample.turns_by_id:
                    self._said_in[said.dia_id].append(said)
                    self._said_of[said.fact].append(said)

    def of_retrieval(self, row: Row, question: SampleQuestion) -> Failure | None:
        """Category 5 has none: its evidence is the trap."""
        missed = [each for each in row.evidence if each.rank is None]
        if row.recall is None or row.is_adversarial or not missed:
            return None
        lost = [each.id for each in missed if each.stored is False]
        if not lost:
            return "not-retrieved"
        is_update = all(self._is_dropped_update(turn_id, row, question) for turn_id in lost)
        return "stale" if is_update else "not-stored"

    def of_wrong_answer(self, row: Row, question: SampleQuestion, reading: Reading) -> Failure:
        retrieved = {turn_id for hit in row.hits or () for turn_id in hit.turn_ids}
        was_said_again = len(row.evidence) == 1 and not retrieved.isdisjoint(question.also_said_in)
        earlier = None if was_said_again else self.of_retrieval(row, question)
        return earlier or _BY_READING.get(reading.kind, "misread")

    def _is_dropped_update(self, turn_id: str, row: Row, question: SampleQuestion) -> bool:
        """The turn changes a value, and the system still holds the value from before it."""
        turns = self._sample.turns_by_id
        position = turns[turn_id].position
        for change in self._said_in[turn_id]:
            for said in self._said_of[change.fact]:
                is_older = turns[said.dia_id].position < position and said.value != change.value
                if is_older and said.dia_id in self._held:
                    return True
        # Where the file does not say which turn gives which value, or a memory cannot be traced to one.
        contains = self._sample.language.values.contains
        return any(
            contains(hit.text, value)
            for hit in row.hits or ()
            if all(turns[each].position < position for each in hit.turn_ids)
            for value in question.superseded
        )
