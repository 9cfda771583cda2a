"""Whose lives the bibles tell."""

from collections.abc import Sequence
from datetime import date, timedelta

from pydantic import ValidationError

from loom_pipeline.generation.author.order import Order
from loom_pipeline.generation.author.proposals import ProposedCast, ProposedLead, ProposedPerson
from loom_pipeline.generation.author.setting import Setting
from loom_pipeline.generation.author.wording import slug
from loom_pipeline.hashing import seeded_random
from loom_pipeline.languages import language_codes
from loom_pipeline.story.bible import Person
from loom_pipeline.story.parsing.zones import read_zone

# Stories end in the half year before this day, so that the same seed always gives the same dates.
_LATEST_END = date(2026, 9, 30)


def read_cast(
    cast: ProposedCast, order: Order, earlier: Sequence[Setting], wanted: int
) -> tuple[list[Setting], list[str]]:
    """The people who can be used, and a correction for each who cannot."""
    if cast.language not in language_codes():
        return [], [f"language must be {' or '.join(language_codes())}."]
    settings: list[Setting] = []
    faults = [f"Write {wanted} people, not {len(cast.people)}."] * (len(cast.people) < wanted)
    for lead in cast.people[:wanted]:
        try:
            settings.append(_setting(lead, cast.language, order, [*earlier, *settings]))
        except ValidationError as error:
            faults.append(f"{lead.name[:40]}: {error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}.")
        except ValueError as error:
            faults.append(f"{lead.name[:40]}: {error}")
    return settings, faults


def start_date(order: Order, position: int) -> date:
    margin = seeded_random("start", order.seed, position).randrange(180)
    return _LATEST_END - timedelta(days=order.days + margin)


def _setting(lead: ProposedLead, language: str, order: Order, others: Sequence[Setting]) -> Setting:
    for other in others:
        if slug(other.persona.name) == slug(lead.name) or other.persona.summary == lead.summary:
            raise ValueError("there is such a person already. Write a clearly different one.")
    if lead.partner and slug(lead.partner.name) == slug(lead.name):
        raise ValueError("the partner needs another name.")
    partner = _person(lead.partner) if lead.partner else None
    start = start_date(order, len(others))
    return Setting(_person(lead), partner, language, read_zone(lead.timezone), start, order.days)


def _person(proposed: ProposedPerson) -> Person:
    return Person(name=proposed.name, summary=proposed.summary, pronouns=proposed.pronouns or None)
