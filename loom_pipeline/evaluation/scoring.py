"""Make each question's row, and score its answer."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from loom_pipeline.evaluation.diagnosis import Diagnosis
from loom_pipeline.evaluation.exact import ExactScorer
from loom_pipeline.evaluation.f1 import locomo_f1
from loom_pipeline.evaluation.rows import Evidence, Row
from loom_pipeline.evaluation.selection import Asked
from loom_pipeline.evaluation.summary import AGES
from loom_pipeline.formats.locomo_records import Sample, SampleQuestion, SampleTurn
from loom_pipeline.providers.tokens import estimate_tokens

# The sources whose gold answer is one value.
_EXACT_SOURCES = ("computed", "author")


class SampleScorer:
    def __init__(self, sample: Sample, held: Sequence[str] = ()) -> None:
        self.diagnosis = Diagnosis(sample, frozenset(held))
        self._sample = sample
        self._exact = ExactScorer(sample)
        self._numbers = [session.number for session in sample.sessions]
        tokens = (
            sum(estimate_tokens(turn.text_and_caption) for turn in each.turns) for each in sample.sessions
        )
        self._tokens = [0, *accumulate(tokens)]
        self._turns = [0, *accumulate(len(session.turns) for session in sample.sessions)]

    def blank_row(self, asked: Asked) -> Row:
        question, sessions = asked.question, bisect_right(self._numbers, asked.after_session)
        turns = list({turn.dia_id: turn for turn in self._sample.evidence_turns(question)}.values())
        return Row(
            sample_id=self._sample.sample_id,
            qa_index=question.index,
            id=question.id,
            type=question.type,
            category=question.category,
            question=question.question,
            gold=None if question.is_adversarial else question.answer,
            decoy=(question.adversarial_answer or question.answer) if question.is_adversarial else None,
            evidence=[self._evidence(turn, question) for turn in turns],
            evidence_age=self._age(turns, sessions),
            checkpoint=asked.checkpoint,
            after_session=asked.after_session,
            history_tokens=self._tokens[sessions],
            history_turns=self._turns[sessions],
        )

    def score_answer(self, row: Row, question: SampleQuestion) -> None:
        """A missing answer counts as wrong. `row.judge` decides where the rules cannot."""
        if not has_gold(question):
            return
        text, is_exact = row.prediction, question.source in _EXACT_SOURCES
        reading = None if text is None else self._exact.read(question, text)
        kind = reading.kind if reading else None
        row.gave_superseded = kind == "stale" if is_exact and question.superseded and row.gold else None
        row.gave_decoy = kind == "decoy" if question.is_adversarial else None
        if text is None or reading is None:
            row.f1, row.exact = 0.0, 0.0 if is_exact else None
            row.failure = row.failure or "missing"
            return
        row.f1 = max(
            locomo_f1(replace(question, answer=gold), text, self._sample.language.answers)
            for gold in question.answers or (None,)
        )
        by_judge = row.judge is not None and not (is_exact and reading.decided)
        right = bool(row.judge) if by_judge else reading.right
        row.exact = float(right) if is_exact else None
        row.undecided = not (reading.decided or by_judge)
        row.reason = "the judge's verdict" if by_judge else reading.reason or None
        row.failure = None if right else self.diagnosis.of_wrong_answer(row, question, reading)

    def _evidence(self, turn: SampleTurn, question: SampleQuestion) -> Evidence:
        moment = self._sample.time_of(turn)
        return Evidence(
            id=turn.dia_id,
            speaker=turn.speaker,
            date=moment.date().isoformat() if moment else None,
            text=turn.text_and_caption,
            quote=next((quote for quote in question.quotes if quote in turn.text_and_caption), None),
        )

    def _age(self, turns: Sequence[SampleTurn], sessions: int) -> str | None:
        """From the oldest cited turn to the last session before the question."""
        days = [self._sample.sessions_by_number[turn.session].day for turn in turns]
        oldest = min((day for day in days if day), default=None)
        if oldest is None or (last := self._sample.sessions[sessions - 1].day) is None:
            return None
        return next(name for name, most in AGES.items() if most is None or (last - oldest).days <= most)


def has_gold(question: SampleQuestion) -> bool:
    return question.is_adversarial or question.answer is not None
