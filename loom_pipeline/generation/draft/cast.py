"""What the draft writer knows of a whole story."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property

from loom_pipeline.checks.values import ValueFinder
from loom_pipeline.generation.draft.retelling import notes
from loom_pipeline.generation.draft.retelling.people import Character, Gender, describe
from loom_pipeline.story.bible import Person, Role
from loom_pipeline.timeline.brief import BriefEvent
from loom_pipeline.timeline.plan import StoryPlan

_ASSISTANT = Character(("the ai assistant", "the assistant", "the ai"), "")


class Cast:
    """What holds for the whole story: its two people, and which event first uses each piece of text."""

    def __init__(self, plan: StoryPlan) -> None:
        self.plan = plan
        self.values = ValueFinder(plan)
        bible = plan.bible
        user = self._describe(bible.persona, "user")
        self.characters: dict[Role, Character] = {
            "user": replace(user, names=(*user.names, "the persona", "the user")),
            "assistant": self._describe(bible.partner, "assistant", user.gender)
            if bible.partner
            else _ASSISTANT,
        }

    @cached_property
    def names(self) -> frozenset[str]:
        bible = self.plan.bible
        values = (f"is {entry.value}" for entry in self.plan.ledger.entries if " " not in entry.value)
        people = {person.first_name for person in self.characters.values()}
        return frozenset(people) | notes.proper_names(
            (bible.persona.summary, *(event.detail for event in bible.events), *values)
        )

    def is_telltale(self, value: str) -> bool:
        """A value that belongs to one topic and is no everyday word needs few words around it."""
        return len(self._keys_of[value.casefold()]) == 1 and not self.plan.language.values.is_common(value)

    @cached_property
    def _keys_of(self) -> dict[str, set[str]]:
        keys: dict[str, set[str]] = defaultdict(set)
        for entry in self.plan.ledger.entries:
            keys[entry.value.casefold()].add(entry.key)
        return keys

    def is_first_use(self, event: BriefEvent, text: Hashable) -> bool:
        return self._first_uses.get(text) == event.id

    @cached_property
    def _first_uses(self) -> dict[Hashable, str]:
        first: dict[Hashable, str] = {}
        for event_id in self.plan.calendar.told_in:
            event = self.plan.events[event_id]
            values = ((e.about, e.value, e.ended) for e in self.plan.ledger.of_event(event_id))
            for text in (event.title, event.detail, *values):
                first.setdefault(text, event_id)
        return first

    def _describe(self, person: Person, role: Role, beside: Gender | None = None) -> Character:
        own = (f"{event.title}. {event.detail}" for event in self.plan.bible.events if event.teller == role)
        return describe(person.name, person.pronouns, person.summary, own, beside)
