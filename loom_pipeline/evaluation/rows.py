"""One row for each question: what was retrieved and answered, its scores, and the stage that failed."""

from typing import Literal

from pydantic import BaseModel

from loom_pipeline.story.question import ADVERSARIAL

Failure = Literal["not-stored", "not-retrieved", "stale", "decoy", "abstained", "misread", "missing", "error"]
Metric = Literal["recall", "session_recall", "ndcg", "f1", "exact", "judge"]

# In the order in which a question passes through a system.
FAILURES: dict[Failure, str] = {
    "not-stored": "The evidence was not found even by searching for its own words.",
    "not-retrieved": "The search for the question missed some of the evidence.",
    "stale": "An outdated value was kept or given in place of the right one.",
    "decoy": "The question has no answer, and the tempting wrong one was given.",
    "abstained": "The answer says that it does not know, though the chat tells.",
    "misread": "The answer is wrong, and not for want of evidence.",
    "missing": "No answer was given.",
    "error": "A request failed.",
}
METRICS: dict[Metric, str] = {
    "recall": "Recall",
    "session_recall": "Session recall",
    "ndcg": "nDCG",
    "f1": "F1",
    "exact": "Exact",
    "judge": "Judge",
}


class Hit(BaseModel):
    text: str
    # As the system cited them, or else as its text shows.
    turn_ids: list[str]
    matched_by_text: bool = False


class Evidence(BaseModel):
    id: str
    speaker: str
    date: str | None
    text: str
    quote: str | None = None
    # Of the first hit that holds it, from 1.
    rank: int | None = None
    # None where it is not known.
    stored: bool | None = None


class Row(BaseModel):
    """What was not measured is None."""

    sample_id: str
    qa_index: int
    id: str | None
    type: str | None
    category: int
    question: str
    gold: str | None
    prediction: str | None = None
    hits: list[Hit] | None = None
    recall: float | None = None
    session_recall: float | None = None
    ndcg: float | None = None
    f1: float | None = None
    exact: float | None = None
    judge: float | None = None
    failure: Failure | None = None
    # Whether the rules could not read the answer, and no judge did. It then counts as wrong.
    undecided: bool = False
    reason: str | None = None
    error: str | None = None
    decoy: str | None = None
    gave_superseded: bool | None = None
    gave_decoy: bool | None = None
    evidence: list[Evidence] = []
    evidence_age: str | None = None
    # The size of all that was retrieved. `hits` may list less of it.
    context_tokens: int | None = None
    context_turns: int | None = None
    search_seconds: float | None = None
    # When it was asked, and how much had been said by then.
    checkpoint: int | None = None
    after_session: int = 0
    history_tokens: int = 0
    history_turns: int = 0

    @property
    def is_adversarial(self) -> bool:
        return self.category == ADVERSARIAL

    @property
    def is_graded(self) -> bool:
        """Whether it was found right or wrong. With no answer, only retrieval can be, and not for a trap."""
        by_retrieval = self.recall is not None and not self.is_adversarial
        return self.failure is not None or self.f1 is not None or by_retrieval
