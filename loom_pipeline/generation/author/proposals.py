"""What the model is asked for. Code checks each proposal before it enters a bible."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator

from loom_pipeline.languages.time_wording import Precision


def printable_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split()))).strip()


Line = Annotated[str, AfterValidator(printable_line)]


class ProposedPerson(BaseModel):
    name: Line
    pronouns: Line = ""
    summary: Line


class ProposedLead(ProposedPerson):
    timezone: Line
    partner: ProposedPerson | None = None


class ProposedCast(BaseModel):
    language: Line
    people: list[ProposedLead]


class ProposedArcs(BaseModel):
    arcs: list[Line]


class ProposedFact(BaseModel, coerce_numbers_to_str=True):
    key: Line
    about: Line | None = None
    value: Line
    question: Line | None = None
    kind: Literal["state", "list", "preference"] | None = None
    by_assistant: bool = False
    ended: bool = False


class ProposedEvent(BaseModel):
    id: Line
    day: int
    title: Line
    detail: Line = ""
    label: Line | None = None
    caused_by: list[Line] = []
    precision: Precision = "week"
    told_days_later: int | None = None
    who: Literal["persona", "partner"] = "persona"
    photo: Line | None = None
    facts: list[ProposedFact] = []


class ProposedUnknown(BaseModel, coerce_numbers_to_str=True):
    key: Line
    about: Line
    decoy: Line


class ProposedBatch(BaseModel):
    events: list[ProposedEvent]
    unknowns: list[ProposedUnknown] = []


# The shapes above are part of their requests, and so of the keys of stored replies: leave them as they are.


def _line_or_empty(value: object) -> object:
    return "" if value is None else value


def _as_list(value: object) -> object:
    return [] if value is None else value if isinstance(value, list) else [value]


def _known_precision(value: object) -> object:
    return typed if (typed := str(value).casefold()) in get_args(Precision) else "week"


LooseLine = Annotated[Line, BeforeValidator(_line_or_empty)]
LooseLines = Annotated[list[LooseLine], BeforeValidator(_as_list)]


class ProposedOther(BaseModel):
    name: LooseLine
    pronouns: LooseLine = ""
    summary: LooseLine = ""


class ProposedCircle(BaseModel):
    people: list[ProposedOther] = []
    topics: LooseLines = []


class FilledKey(BaseModel, coerce_numbers_to_str=True):
    id: LooseLine
    key: LooseLine = ""
    about: LooseLine = ""
    question: LooseLine = ""
    values: LooseLines = []


class FilledUnknown(BaseModel, coerce_numbers_to_str=True):
    about: LooseLine = ""
    question: LooseLine = ""
    decoy: LooseLine = ""


class ProposedOutline(BaseModel):
    arcs: LooseLines = []
    facts: list[FilledKey]
    people: list[ProposedOther] = []
    unknowns: list[FilledUnknown] = []
    topics: LooseLines = []


class FilledEvent(BaseModel, coerce_numbers_to_str=True):
    number: int
    id: LooseLine = ""
    title: LooseLine = ""
    detail: LooseLine = ""
    label: LooseLine = ""
    caused_by: LooseLines = []
    precision: Annotated[Precision, BeforeValidator(_known_precision)] = "week"
    photo: LooseLine = ""


class FilledBatch(BaseModel):
    events: list[FilledEvent]
