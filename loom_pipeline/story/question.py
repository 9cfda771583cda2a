"""The table of question types, and a question with its gold answer and evidence."""

from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import Literal, NamedTuple

from pydantic import BaseModel

from loom_pipeline.errors import InputError

MULTI_HOP, TEMPORAL, OPEN_DOMAIN, SINGLE_HOP, ADVERSARIAL = 1, 2, 3, 4, 5
CATEGORY_NAMES = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop", 5: "adversarial"}

QuestionType = Literal[
    "list", "count", "update", "cause",
    "cascade", "corrected", "chain", "total", "history", "disputed", "stale-premise",
    "when", "order", "duration", "as-of", "plan",
    "inference",
    "fact", "assistant-fact", "preference",
    "unknown", "false-premise", "lapsed", "forgotten",
    "custom",
]  # fmt: skip

AnswerShape = Literal[
    "value",  # one value of a key
    "members",  # several values, in any order
    "sequence",  # several values, in order
    "conflict",  # two values that contradict each other
    "count",
    "amount",  # a number and its unit
    "date",  # a day, a week or a month; for a plan, also "cancelled"
    "days",
    "event",  # one of the two events that the question names
    "text",  # a model's or the author's words
    "none",  # there is no answer, only a decoy
]


class TypeInfo(NamedTuple):
    # None where each question has its own.
    category: int | None
    shape: AnswerShape
    # LongMemEval's `question_type`. None names it after where its evidence lies.
    longmemeval: str | None
    # BEAM's ability.
    beam: str
    # Whether `--types hard` includes it.
    hard: bool = False


_UPDATE, _TIME = "knowledge-update", "temporal-reasoning"

# Within a category, `--qa N` takes the types in turn, in this order.
QUESTION_TYPES: Mapping[QuestionType, TypeInfo] = {
    "list": TypeInfo(MULTI_HOP, "members", None, "multi_session_reasoning"),
    "count": TypeInfo(MULTI_HOP, "count", None, "multi_session_reasoning"),
    "update": TypeInfo(MULTI_HOP, "value", _UPDATE, "knowledge_update"),
    "cause": TypeInfo(MULTI_HOP, "text", None, "multi_session_reasoning"),
    "cascade": TypeInfo(MULTI_HOP, "value", _UPDATE, "knowledge_update", hard=True),
    "corrected": TypeInfo(MULTI_HOP, "value", _UPDATE, "knowledge_update", hard=True),
    "chain": TypeInfo(MULTI_HOP, "value", None, "multi_session_reasoning", hard=True),
    "total": TypeInfo(MULTI_HOP, "amount", None, "multi_session_reasoning", hard=True),
    "history": TypeInfo(MULTI_HOP, "sequence", _TIME, "event_ordering", hard=True),
    "disputed": TypeInfo(MULTI_HOP, "conflict", None, "contradiction_resolution", hard=True),
    "stale-premise": TypeInfo(MULTI_HOP, "value", _UPDATE, "knowledge_update", hard=True),
    "when": TypeInfo(TEMPORAL, "date", _TIME, "temporal_reasoning"),
    "order": TypeInfo(TEMPORAL, "event", _TIME, "event_ordering"),
    "duration": TypeInfo(TEMPORAL, "days", _TIME, "temporal_reasoning"),
    "as-of": TypeInfo(TEMPORAL, "value", _TIME, "temporal_reasoning"),
    "plan": TypeInfo(TEMPORAL, "date", _TIME, "temporal_reasoning", hard=True),
    "inference": TypeInfo(OPEN_DOMAIN, "text", None, "information_extraction"),
    "fact": TypeInfo(SINGLE_HOP, "value", None, "information_extraction"),
    "assistant-fact": TypeInfo(SINGLE_HOP, "value", None, "information_extraction"),
    "preference": TypeInfo(SINGLE_HOP, "value", "single-session-preference", "preference_following"),
    "unknown": TypeInfo(ADVERSARIAL, "none", None, "abstention"),
    "false-premise": TypeInfo(ADVERSARIAL, "none", None, "abstention"),
    "lapsed": TypeInfo(ADVERSARIAL, "none", _UPDATE, "abstention", hard=True),
    "forgotten": TypeInfo(ADVERSARIAL, "none", None, "abstention", hard=True),
    "custom": TypeInfo(None, "text", None, "information_extraction"),
}
HARD_TYPES = tuple(name for name, info in QUESTION_TYPES.items() if info.hard)

_BY_NAME: Mapping[str, TypeInfo] = {str(name): info for name, info in QUESTION_TYPES.items()}
_HARD, _ALL = "hard", "all"


class AnswerPart(BaseModel, frozen=True):
    value: str
    aliases: tuple[str, ...] = ()


class Question(BaseModel, frozen=True):
    id: str
    type: QuestionType
    source: Literal["computed", "model", "author"]
    question: str
    # An adversarial question has no answer, only the tempting wrong one.
    answer: str | None = None
    adversarial_answer: str | None = None
    # Turn ids such as "D2:1", and one exact substring of each.
    evidence: tuple[str, ...]
    quotes: tuple[str, ...]
    also_said_in: tuple[str, ...] = ()
    fact: str | None = None
    events: tuple[str, ...] = ()
    # For exact-value scoring: other spellings of the answer or decoy, and the values that are wrong here.
    aliases: tuple[str, ...] = ()
    superseded: tuple[str, ...] = ()
    # The values that a sequence or a conflict is made of.
    parts: tuple[AnswerPart, ...] = ()
    # Set where the type has no category of its own.
    own_category: int | None = None
    question_first_person: str | None = None
    certified: bool = False
    # Loom's other wordings of this question. A review decision on any of them holds. Never exported.
    other_wordings: tuple[str, ...] = ()
    review: Literal["accepted", "corrected"] | None = None

    @property
    def category(self) -> int:
        return QUESTION_TYPES[self.type].category or self.own_category or SINGLE_HOP

    @property
    def shape(self) -> AnswerShape:
        return "none" if self.category == ADVERSARIAL else QUESTION_TYPES[self.type].shape


class Checkpoint(BaseModel, frozen=True):
    """Questions with the answers that hold after this many sessions, on that day of the story."""

    after_session: int
    day_offset: int
    questions: tuple[Question, ...]

    @classmethod
    def of(cls, after_session: int, day_offset: int, questions: Iterable[Question]) -> "Checkpoint":
        """The same question may come at several points with different answers, so each gets its own id."""
        own = (each.model_copy(update={"id": f"{each.id}-after-{after_session}"}) for each in questions)
        return cls(after_session=after_session, day_offset=day_offset, questions=tuple(own))

    def without(self, ids: Collection[str]) -> "Checkpoint":
        kept = (each for each in self.questions if each.id.rpartition("-after-")[0] not in ids)
        return self.model_copy(update={"questions": tuple(kept)})


def type_info(name: str | None) -> TypeInfo | None:
    """The row for a type that a file names. Other tools' files have other types, or none."""
    return _BY_NAME.get(name or "")


def parse_types(names: str | Iterable[str]) -> tuple[QuestionType, ...]:
    """The types that `A,B` or a list names, each once and in the table's order. `hard` stands for ten."""
    text = names if isinstance(names, str) else ",".join(names)
    wanted = text.replace("，", ",").replace(",", " ").replace("_", "-").lower().split()
    known = [*_BY_NAME, _HARD, _ALL]
    choices = f"Choose from {', '.join(known)}."
    if not wanted:
        raise InputError(f"No question type is named. {choices}")
    for name in wanted:
        if name not in known:
            guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name, known, n=1))
            raise InputError(f"{name!r} is not a question type.{guess} {choices}")
    return tuple(
        name
        for name, info in QUESTION_TYPES.items()
        if name in wanted or _ALL in wanted or (info.hard and _HARD in wanted)
    )
