"""The story bible's schema. Rules that span several values are in `story.parsing`."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from pydantic.alias_generators import to_camel

from loom_pipeline.languages.time_wording import Precision
from loom_pipeline.story.limits import (
    MAX_DAY_OFFSET,
    MAX_EVENTS,
    MAX_HYPOTHESES,
    MAX_LINE,
    MAX_NAME,
    MAX_PROSE,
    MAX_TURN_SPREAD,
)
from loom_pipeline.story.settings import choices_model

# With a partner, "assistant" is the partner's side of the chat.
Role = Literal["user", "assistant"]
FactKind = Literal["state", "list", "preference", "amount", "plan"]
FactChange = Literal["corrected", "forgotten", "disputed", "cancelled", "done"]
PortraitSection = Literal[
    "Traits & cognitive style",
    "Triggers & rhythms",
    "Patterns & loops",
    "Strengths & resilience",
    "Communication preferences",
    "Values & boundaries",
]

Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME)]
Line = Annotated[str, StringConstraints(min_length=1, max_length=MAX_LINE)]
OptionalLine = Annotated[str, StringConstraints(max_length=MAX_LINE)]
Prose = Annotated[str, StringConstraints(max_length=MAX_PROSE)]
DayOffset = Annotated[int, Field(ge=0, le=MAX_DAY_OFFSET)]


def _added(default: object, description: str, **rules: Any) -> Any:
    """A key added after the first release. Dumps omit its default, so older bibles keep their digests."""
    return Field(default=default, description=description, exclude_if=lambda value: value == default, **rules)


class BiblePart(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", alias_generator=to_camel, populate_by_name=True)


class Person(BiblePart):
    name: Name = Field(description="The person's name, as the dataset shows it.")
    summary: Prose = Field(default="", description="Who they are when the story starts, and how they talk.")
    pronouns: Name | None = Field(default=None, description="Such as she/her.")


class OtherPerson(BiblePart):
    """Someone who is talked about, and is not in the chat."""

    name: Name = Field(description="The name by which the chat and the facts call them.")
    summary: Prose = Field(default="", description="Who they are, such as Ines's older sister.")
    aliases: tuple[Name, ...] = Field(default=(), description="Other names for them, such as a nickname.")
    pronouns: Name | None = Field(default=None, description="Such as she/her.")


class Condition(BiblePart):
    key: Name = Field(description="The key whose change sets the rule off.")
    value: Line = Field(description="The value to which that key must change.")


class Fact(BiblePart):
    """Something that must be said in the event's session, and can be asked about later."""

    key: Name = Field(description="A short name for the topic. Use it again when the value changes.")
    value: OptionalLine = Field(default="", description="What must be said, such as '640 euros'.")
    about: Line | None = Field(
        default=None,
        description="The topic as a noun phrase, such as 'the studio rent'. Needed on a key's first use.",
    )
    aliases: tuple[Line, ...] = Field(
        default=(), description="Other spellings that count as saying the value."
    )
    kind: FactKind | None = Field(
        default=None,
        description="A state (the default) or a preference replaces the key's last value. A list gains a "
        "member, an amount is one more occurrence to add up, and a plan is arranged for dueOffset.",
    )
    speaker: Role = Field(
        default="user", description="Who says it. With a partner, assistant is the partner."
    )
    question: Line | None = Field(default=None, description="Your own wording of the question.")
    ended: bool = Field(default=False, description="The value stops being true, or leaves its list.")
    change: FactChange | None = _added(
        None,
        "corrected: the last value was never true. forgotten: the user asks to forget the key. "
        "disputed: a second value that is never settled. cancelled or done: a plan ends.",
    )
    depends_on: Name | None = _added(None, "A key on whose present value this one rests, and lapses with.")
    condition: Condition | None = _added(
        None, "Makes it a rule: the value holds once that key changes to that value.", alias="if"
    )
    due_offset: DayOffset | None = _added(None, "The day for which a plan is arranged, from startDate.")


class Event(BiblePart):
    id: Name = Field(description="A unique name for the event, without braces or line breaks.")
    day_offset: DayOffset = Field(description="The day on which it happens, in whole days from startDate.")
    title: Line = Field(description="What happens, as one sentence in the present tense.")
    detail: Prose = Field(default="", description="Colour for the conversation, without dates or weekdays.")
    caused_by: tuple[Name, ...] = Field(default=(), description="Ids of events with a smaller dayOffset.")
    label: Line | None = Field(
        default=None, description="A noun phrase that names the event in questions and gives away no answer."
    )
    told_offset: DayOffset | None = Field(
        default=None,
        description="A later day, counted from startDate, on which it first comes up in the chat.",
    )
    precision: Precision = Field(default="day", description="How exactly its time is said, and so asked.")
    who: Literal["persona", "partner"] = Field(default="persona", description="Whose event it is.")
    photo: Line | None = Field(default=None, description="The caption of a photo that is shared in the chat.")
    facts: tuple[Fact, ...] = Field(default=(), description="What must be said, and can be asked later.")
    recalls: tuple[Name, ...] = _added((), "Keys of which an earlier value comes up, as a thing of the past.")

    @property
    def told_day(self) -> int:
        return self.day_offset if self.told_offset is None else self.told_offset

    @property
    def teller(self) -> Role:
        return "user" if self.who == "persona" else "assistant"


class Unknown(BiblePart):
    """A topic that no session may settle, so that a question about it has no answer."""

    key: Name = Field(description="A short name for the topic, which no fact uses.")
    about: Line = Field(description="The topic as a noun phrase, such as 'the deposit on the studio'.")
    decoy: Line | None = Field(default=None, description="The tempting wrong answer: the value of some fact.")
    question: Line | None = Field(default=None, description="Your own wording of the question.")


class AuthorQuestion(BiblePart):
    """A question of the author's own. It is asked if the chat says its facts and events."""

    question: Line = Field(description="The question, as the dataset shows it.")
    answer: Line | None = Field(default=None, description="The gold answer. Without one, it is unanswerable.")
    aliases: tuple[Line, ...] = Field(default=(), description="Other answers that count as right.")
    facts: tuple[Name, ...] = Field(default=(), description="The keys whose statements are its evidence.")
    events: tuple[Name, ...] = Field(default=(), description="The ids of the events that are its evidence.")
    category: int | None = Field(default=None, ge=1, le=5, description="Its LoCoMo category, from 1 to 5.")
    decoy: Line | None = Field(default=None, description="The tempting wrong answer, if it has no answer.")

    @property
    def asked_category(self) -> int:
        if self.answer is None:
            return 5
        return self.category or (1 if len(self.facts) + len(self.events) > 1 else 4)


class PortraitEntry(BiblePart):
    section: PortraitSection = Field(description="The heading under which the entry stands.")
    text: Prose = Field(description="What is known about the persona.")
    refs: tuple[Name, ...] = Field(min_length=1, description="The event ids or slice ids that show it.")


class Hypothesis(BiblePart):
    proposed: Name = Field(description="The event id or slice id at which the guess is made.")
    guess: Prose = Field(description="What may be true of the persona.")
    falsify_if: Prose = Field(description="What would prove the guess wrong.")


class Direction(BiblePart):
    portrait: tuple[PortraitEntry, ...] = Field(default=(), description="Settled observations.")
    hypotheses: tuple[Hypothesis, ...] = Field(
        default=(), max_length=MAX_HYPOTHESES, description="Guesses that later sessions could disprove."
    )


class Playbooks(BiblePart):
    recall: Prose | None = Field(default=None, description="Markdown for the agent that recalls.")
    search: Prose | None = Field(default=None, description="Markdown for the agent that searches.")
    thinkdeep: Prose | None = Field(default=None, description="Markdown for the agent that reasons.")


class SettingChoices(choices_model(BiblePart)):  # type: ignore[misc]
    """The settings that a bible chose. None leaves one at its default."""


class Bible(BiblePart):
    """The people, events and facts from which Loom writes a conversation and its questions."""

    persona: Person = Field(description="The person whose story this is: a name and a summary.")
    partner: Person | None = Field(default=None, description="A second person, in place of the assistant.")
    language: str = Field(default="en", description="The language of the conversation and the questions.")
    start_date: date = Field(description="The date of day 0, as YYYY-MM-DD.")
    timezone: Name = Field(description="The persona's IANA time zone, such as Europe/Lisbon.")
    settings: SettingChoices = Field(
        default=SettingChoices(), description="Defaults for this story. A flag overrides them."
    )
    events: tuple[Event, ...] = Field(
        min_length=1,
        max_length=MAX_EVENTS,
        description="What happens: each with an id, a dayOffset and a title.",
    )
    unknowns: tuple[Unknown, ...] = Field(default=(), description="Topics that no session may settle.")
    direction: Direction | None = Field(default=None, description="Previously's evolution/direction.md.")
    playbooks: Playbooks | None = Field(default=None, description="Previously's agent-playbooks.")
    people: tuple[OtherPerson, ...] = _added((), "Others in the story, so that each session knows them.")
    topics: tuple[Line, ...] = _added((), "What the everyday chats are about.")
    questions: tuple[AuthorQuestion, ...] = _added((), "Questions of your own, beside the computed ones.")
    licence: Name | None = _added(None, "The dataset's licence, for its card, such as CC-BY-4.0.")
    turn_spread: float = _added(
        0.0,
        "How far an event session's length may stray from turns, as a share of it.",
        ge=0,
        le=MAX_TURN_SPREAD,
    )

    def speaker_name(self, role: Role) -> str:
        if role == "user":
            return self.persona.name
        if self.partner:
            return self.partner.name
        return "AI assistant" if self.persona.name.casefold() == "assistant" else "Assistant"
