"""The feel of a session's moment, in words that give no date away."""

from datetime import date, datetime
from functools import cache
from importlib.resources import files

from loom_pipeline.languages.calendar_names import WEEKDAYS

_SEASONS = ("winter", "spring", "summer", "autumn")
_TROPICAL_LATITUDE = 20
# Older names of southern zones, which the zone table leaves out.
_SOUTHERN_ALIASES = ("Australia/", "NZ", "Brazil/East", "Chile/", "America/Buenos_Aires")
# None of these can be copied into a chat as a time expression.
_AGES = ((1, "fresh"), (6, "days old"), (45, "weeks old"), (365, "months old, and only now brought up"))


def describe_moment(start: datetime, timezone: str) -> str:
    """Such as "Saturday morning, early spring"."""
    part = "morning" if start.hour < 12 else "afternoon" if start.hour < 18 else "evening"
    return f"{WEEKDAYS[start.weekday()]} {part}, {_season(start.month, timezone)}"


def describe_age(happened: date, told: date) -> str:
    days = (told - happened).days
    return next((age for most, age in _AGES if days <= most), "over a year old, and only now brought up")


def _season(month: int, timezone: str) -> str:
    latitude = _latitudes().get(timezone, -35 if timezone.startswith(_SOUTHERN_ALIASES) else 45)
    if abs(latitude) < _TROPICAL_LATITUDE:
        return "in the tropics"
    season, stage = divmod((month + (6 if latitude < 0 else 0)) % 12, 3)
    return ("early ", "mid-", "late ")[stage] + _SEASONS[season]


@cache
def _latitudes() -> dict[str, int]:
    table = files("tzdata").joinpath("zoneinfo", "zone.tab").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines() if line and not line.startswith("#"))
    return {row[2]: int(row[1][:3]) for row in rows}
