"""Ways to write an English value that need no alias."""

import re

from loom_pipeline.languages.en.number_words import BELOW_TWENTY

DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_AMOUNTS = (
    ("{} pounds", "£{}", "{} GBP", "GBP {}", "{} quid"),
    ("{} dollars", "${}", "{} USD", "USD {}", "{} bucks"),
    ("{} euros", "€{}", "{}€", "{} euro", "{} EUR", "EUR {}"),
    ("{} kilos", "{} kg", "{} kilograms"),
    ("{} grams", "{} g"),
    ("{} milligrams", "{} mg"),
    ("{} litres", "{} liters", "{} l", "{} L"),
    ("{} kilometres", "{} km", "{} kilometers"),
    ("{} metres", "{} m", "{} meters"),
    ("{} centimetres", "{} cm", "{} centimeters"),
    ("{} hours", "{} h", "{} hrs"),
    ("{} minutes", "{} min", "{} mins"),
    ("{} percent", "{} per cent", "{}%"),
)
_CLOCK = re.compile(r"(1[0-2]|0?[1-9])(?:[:.]([0-5]\d))? ?([ap])\.?m\.?", re.IGNORECASE)
# A capital marks an article that is part of a name.
_ARTICLE = re.compile(r"\A(?:an?|the) ")
_BRITISH_AND_AMERICAN = ((r"\bgr", "ey", "ay"), (r"[a-z]{3}", "our", "or"), (r"[a-z]{3}t", "re", "er"))


def other_spellings(value: str) -> list[str]:
    if clock := _CLOCK.fullmatch(value):
        return _times(int(clock[1]), clock[2] or "00", clock[3].lower())
    for number in re.findall(DIGITS, value)[:1]:
        for forms in _AMOUNTS:
            if value in (written := [form.format(number) for form in forms]):
                return written
    plain = _ARTICLE.sub("", value)
    swapped = (
        re.sub(rf"({stem}){old}\b", rf"\g<1>{new}", plain)
        for stem, *endings in _BRITISH_AND_AMERICAN
        for old, new in (endings, endings[::-1])
    )
    return list({plain, *swapped, *_word_forms(plain)})


def _word_forms(value: str) -> list[str]:
    """ "Foodbank" for "food bank", "XT5" for "X-T5", and "a fencer" for "fencing"."""
    joined = [
        value[: gap.start()] + value[gap.end() :]
        for gap in re.finditer(r"(?<=[^\W\d])[ -](?=[^\W\d])", value)
    ]
    if not re.fullmatch("[a-z]{5,}", value):
        return joined[:3]
    return [f"{value[:-3]}er"] if value.endswith("ing") else [f"{value.rstrip('o')}ist"]


def _times(hour: int, minutes: str, half: str) -> list[str]:
    figures = [f"{hour}:{minutes}", f"{hour}.{minutes}", *([str(hour)] if minutes == "00" else [])]
    said = {
        "00": f"{BELOW_TWENTY[hour]} o'clock",
        "15": f"quarter past {BELOW_TWENTY[hour]}",
        "30": f"half past {BELOW_TWENTY[hour]}",
        "45": f"quarter to {BELOW_TWENTY[hour % 12 + 1]}",
    }
    return [
        f"{hour % 12 + 12 * (half == 'p'):02}:{minutes}",
        figures[0],
        said.get(minutes, figures[0]),
        *(f"{figure}{ending}" for figure in figures for ending in (f" {half}m", f"{half}m", f" {half}.m")),
    ]
