"""What is fixed about a story before its first event is written."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from loom_pipeline.languages.calendar_names import MONTHS
from loom_pipeline.languages.value_matching import spelling_key
from loom_pipeline.story.bible import Bible, Person


@dataclass(frozen=True)
class Setting:
    persona: Person
    partner: Person | None
    language: str
    timezone: str
    start: date
    days: int

    @property
    def speakers(self) -> list[Person]:
        return [self.persona, self.partner] if self.partner else [self.persona]

    @property
    def own_names(self) -> set[tuple[str, ...]]:
        """The speakers' whole and given names, as `spelling_key` folds them."""
        return {
            spelling_key(name) for person in self.speakers for name in (person.name, person.name.split()[0])
        }

    def month_of(self, day: int) -> str:
        """The season, without any date that a model could copy."""
        return MONTHS[(self.start + timedelta(days=day)).month - 1]

    def as_bible(self, **content: Any) -> Bible:
        return Bible(
            persona=self.persona,
            partner=self.partner,
            language=self.language,
            start_date=self.start,
            timezone=self.timezone,
            **content,
        )
