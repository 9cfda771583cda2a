"""Ways to write an English value that need no alias."""

import re

from loom_pipeline.languages.en.number_words import BELOW_TWENTY, NUMBER, ORDINALS

_AMOUNTS = (
    ("{} pounds", "£{}", "{} GBP", "GBP {}", "{} quid"),
    ("{} dollars", "${}", "{} USD", "USD {}", "{} bucks"),
    ("{} euros", "€{}", "{}€", "{} euro", "{} EUR", "EUR {}"),
    ("{} francs", "{} CHF", "CHF {}"),
    ("{} rupees", "₹{}", "Rs {}", "{} INR", "INR {}"),
    ("{} shillings", "KSh {}", "{} KSh", "{} KES", "KES {}"),
    ("{} yen", "¥{}", "{} JPY", "JPY {}"),
    ("{} zloty", "{} zł", "{} PLN", "PLN {}"),
    ("{} degrees Celsius", "{}°C", "{} °C", "{} degrees C"),
    ("{} degrees Fahrenheit", "{}°F", "{} °F", "{} degrees F"),
    ("{} tonnes", "{} tons", "{} metric tons"),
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
_ARTICLE = re.compile(r"\A(?:an? (?:pair|set) of|an?|the) ")
_BRITISH_AND_AMERICAN = ((r"\bgr", "ey", "ay"), (r"[a-z]{3}", "our", "or"), (r"[a-z]{2}[bt]", "re", "er"))
_IN_DIGITS = {word: f"{number}{word[-2:]}" for number, word in enumerate(ORDINALS, start=1)}
_OTHER_ORDINAL = _IN_DIGITS | {digits: word for word, digits in _IN_DIGITS.items()}


def other_spellings(value: str) -> list[str]:
    if clock := _CLOCK.fullmatch(value):
        return _times(int(clock[1]), clock[2] or "00", clock[3].lower())
    for number in NUMBER.findall(value)[:1]:
        for forms in _AMOUNTS:
            if value in (written := [form.format(number) for form in forms]):
                return written
    plain = _ARTICLE.sub("", value)
    swapped = (
        re.sub(rf"({stem}){old}\b", rf"\g<1>{new}", plain)
        for stem, *endings in _BRITISH_AND_AMERICAN
        for old, new in (endings, endings[::-1])
    )
    ordinal = " ".join(_OTHER_ORDINAL.get(word, word) for word in plain.split(" "))
    joined = (plain.replace(" and ", " & "), plain.replace(" & ", " and "))
    return list({plain, ordinal, *swapped, *joined, *_doers(plain)})


def _doers(value: str) -> list[str]:
    """ "A fencer" for "fencing", and "a cellist" for "cello"."""
    if not re.fullmatch("[a-z]{5,}", value):
        return []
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
