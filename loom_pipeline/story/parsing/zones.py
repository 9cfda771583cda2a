"""Time zone names, and what to suggest for a name that is not one."""

import re
from functools import cache
from importlib.resources import files

from loom_pipeline.story.parsing.mistakes import Suggester, quote
from loom_pipeline.story.parsing.spellings import plain_form, squash

# Places and abbreviations that people expect to be zones. Spelling alone would send Boston to Creston.
_SERVED_BY = {
    "America/New_York": "boston washington washingtondc philadelphia miami atlanta baltimore pittsburgh "
    "charlotte orlando cleveland nyc newyorkcity edt et easterntime easternstandardtime",
    "America/Chicago": "houston dallas austin sanantonio minneapolis neworleans nashville stlouis "
    "kansascity milwaukee cst cdt centraltime centralstandardtime",
    "America/Denver": "saltlakecity albuquerque mdt mountaintime mountainstandardtime",
    "America/Los_Angeles": "sanfrancisco seattle portland sandiego sanjose lasvegas sacramento california "
    "pst pdt pt pacifictime pacificstandardtime",
    "America/Toronto": "ottawa quebec",
    "America/Edmonton": "calgary",
    "America/Sao_Paulo": "riodejaneiro rio brasilia",
    "Europe/London": "manchester birmingham leeds liverpool edinburgh glasgow cardiff uk bst",
    "Europe/Berlin": "munich hamburg frankfurt cologne germany cest",
    "Europe/Paris": "lyon marseille france",
    "Europe/Madrid": "barcelona valencia seville spain",
    "Europe/Rome": "milan naples florence italy",
    "Europe/Lisbon": "porto",
    "Europe/Zurich": "geneva bern basel",
    "Europe/Warsaw": "krakow",
    "Europe/Moscow": "saintpetersburg stpetersburg",
    "Africa/Johannesburg": "capetown durban pretoria",
    "Asia/Shanghai": "beijing peking shenzhen guangzhou chengdu hangzhou wuhan nanjing xian "
    "china 北京 上海 北京时间",
    "Asia/Kolkata": "delhi newdelhi mumbai bangalore bengaluru chennai hyderabad pune india ist",
    "Asia/Tokyo": "osaka kyoto jst",
    "Asia/Dubai": "abudhabi",
    "Asia/Ho_Chi_Minh": "hanoi",
    "Asia/Karachi": "islamabad lahore",
    "Pacific/Auckland": "wellington christchurch",
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(\d\d?)(?::?00)?")


def read_zone(text: str) -> str:
    """The zone's official spelling, whatever its case, and with spaces for underscores."""
    zone = _zones().get(re.sub(" ?/ ?", "/", plain_form(text)).replace(" ", "_"))
    if zone:
        return zone
    general = "Use the IANA name of a large city on the same time, such as America/New_York or Europe/Lisbon."
    meant = _zone_meant(text)
    raise ValueError(
        f"{quote(text)} is not a time zone. " + (f"Did you mean {quote(meant)}?" if meant else general)
    )


@cache
def _zones() -> dict[str, str]:
    # From the tzdata package, not the system, so that a bible is valid on every machine or on none.
    return {zone.casefold(): zone for zone in files("tzdata").joinpath("zones").read_text("utf-8").split()}


def _zone_meant(text: str) -> str | None:
    if offset := _OFFSET.fullmatch(plain_form(text)):
        # The Etc zones count westwards.
        return _zones().get(f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}")
    places = {squash(zone.rpartition("/")[2]): zone for zone in sorted(_zones().values(), reverse=True)}
    places |= {place: zone for zone, served in _SERVED_BY.items() for place in served.split()}
    place = Suggester(places, cutoff=0.8).closest(squash(text.rpartition("/")[2]))
    return places[place] if place else None
