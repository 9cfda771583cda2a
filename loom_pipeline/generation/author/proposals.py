"""What the model is asked for. Code checks each proposal before it enters a bible."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel

from loom_pipeline.languages.time_wording import Precision
from loom_pipeline.story.bible import FactKind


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
    kind: FactKind | None = None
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
