"""One decision, as the page downloads it and as `review.yaml` keeps it."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from loom_pipeline.story.parsing.mistakes import Suggester, quote

FORMAT_VERSION = 1

# In characters. With a limit set, Pydantic also refuses text that UTF-8 cannot hold.
_LONGEST_TEXT = 1_000_000


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("It is blank. Write its text, or remove the decision.")
    return text


Text = Annotated[str, AfterValidator(_not_blank)]
Location = tuple[str | int, ...]


class _Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_max_length=_LONGEST_TEXT)


class Wording(_Entry):
    question: str
    # An adversarial question's decoy, here and in `Verdict`.
    answer: str


class Verdict(_Entry):
    action: Literal["accept", "reject", "correct"]
    id: Text
    question: Text | None = None
    answer: Text | None = None
    # What the reviewer saw: the wording, and the version of each session cited. Without them it always holds.
    was: Wording | None = None
    sessions: dict[str, str] = {}
    decided: str = ""

    @model_validator(mode="after")
    def _corrects_only_if_meant(self) -> Self:
        if self.action == "correct" and not (self.question or self.answer):
            raise ValueError("A correction needs a new `question`, a new `answer`, or both.")
        if self.action != "correct" and (self.question or self.answer):
            raise ValueError("A new `question` or `answer` needs `action: correct`.")
        return self


class SeenTime(_Entry):
    event: Text
    phrase: Text


class Citation(_Entry):
    id: str
    question: str
    quote: str = ""


class TurnEdit(_Entry):
    action: Literal["edit"]
    session: Text
    version: Text
    turn: int = Field(ge=1)
    was: str
    text: Text
    # The time phrases in `was`, and the questions that cited the turn.
    times: tuple[SeenTime, ...] = ()
    cited_by: tuple[Citation, ...] = ()
    decided: str = ""


class Rewrite(_Entry):
    action: Literal["rewrite"]
    session: Text
    version: Text
    note: str = ""
    decided: str = ""


class Clear(_Entry):
    """Takes back the earlier decisions on a question, on a turn, or on writing a session again."""

    action: Literal["clear"]
    id: Text | None = None
    session: Text | None = None
    version: Text | None = None
    turn: int | None = Field(default=None, ge=1)
    # Spares those decided before this time, which an earlier round of review made.
    since: str = ""
    decided: str = ""

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if bool(self.id) == bool(self.session) or bool(self.session) != bool(self.version):
            raise ValueError("It needs a question's `id`, or else a `session` and its `version`.")
        return self

    def takes_back(self, decision: "Decision") -> bool:
        if isinstance(decision, Clear) or decision.decided < self.since:
            return False
        if isinstance(decision, Verdict):
            return decision.id == self.id
        turn = decision.turn if isinstance(decision, TurnEdit) else None
        return (decision.session, decision.version, turn) == (self.session, self.version, self.turn)


Decision = Verdict | TurnEdit | Rewrite | Clear

_SHAPES: dict[str, type[Decision]] = {
    "accept": Verdict,
    "reject": Verdict,
    "correct": Verdict,
    "edit": TurnEdit,
    "rewrite": Rewrite,
    "clear": Clear,
}
_ADVICE = {
    "missing": "It is missing. Add it, or remove the decision.",
    "string_type": "It must be text.",
    "string_unicode": "It holds half of a surrogate pair. Remove that character.",
    "tuple_type": "It must be a list.",
    **dict.fromkeys(("dict_type", "model_type"), "It must be a set of keys with values."),
    **dict.fromkeys(
        ("int_type", "int_parsing", "int_parsing_size", "int_from_float", "greater_than_equal"),
        "It must be a whole number, from 1.",
    ),
}


class BadDecision(Exception):
    def __init__(self, faults: list[tuple[Location, str]]) -> None:
        super().__init__(faults)
        self.faults = faults


def read_decision(entry: object) -> Decision:
    """Raises BadDecision, which says where in the entry each fault is."""
    if not isinstance(entry, Mapping):
        raise BadDecision([((), "A decision is a set of keys, starting with `action`.")])
    action = entry.get("action")
    shape = _SHAPES.get(action) if isinstance(action, str) else None
    if shape is None:
        raise BadDecision([(("action",), f"It must be one of {', '.join(_SHAPES)}.")])
    try:
        return shape.model_validate(entry)
    except ValidationError as error:
        raise BadDecision(list(_explain(error, shape))) from error


def as_plain_data(decision: Decision) -> dict[str, Any]:
    return decision.model_dump(mode="json", exclude_defaults=True)


def _explain(error: ValidationError, shape: type[Decision]) -> Iterator[tuple[Location, str]]:
    for fault in error.errors():
        if fault["type"] == "extra_forbidden":
            key = str(fault["loc"][-1])
            hint = Suggester(shape.model_fields).hint(key, "Remove it.")
            yield fault["loc"], f"{quote(key)} is not a key of this decision. {hint}"
        else:
            yield fault["loc"], _ADVICE.get(fault["type"], fault["msg"].removeprefix("Value error, "))
