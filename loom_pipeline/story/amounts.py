"""The values of a `kind: amount` key: one number and a unit, in English or Chinese."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from loom_pipeline.languages.en.number_words import NUMBER_WORDS

_MOST_DIGITS = 18
_HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2}
_HAN_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9} | _HAN_SCALES
_WORD = "|".join([*NUMBER_WORDS, "hundred", "thousand", "million", "billion"])
# In 千克 (kilogram), 千米 (kilometre), 千瓦 (kilowatt) and 千卡 (kilocalorie), 千 belongs to the unit.
_HAN_SCALE = "[十百万亿]|千(?![克米瓦卡])"
_IN_DIGITS = re.compile(
    r"(?P<digits>\d+(?:[.,]\d+|[ '’]\d{3}(?!\d))*|\.\d+)"
    rf"(?: ?(?P<scale>{_HAN_SCALE}|(?:thousand|[mb]illion)\b))?"
)
_IN_WORDS = re.compile(rf"\b(?:a (?=hundred|thousand))?(?:{_WORD})(?:(?:[ -]| and )(?:{_WORD}))*\b", re.I)
_IN_HAN = re.compile(
    rf"[零〇一二两三四五六七八九十](?:[零〇一二三四五六七八九]|两(?=[百千万亿])|{_HAN_SCALE})*(?:点[零〇一二三四五六七八九]+)?"
)
_SIGN = re.compile(r"(?:[A-Z]{0,3}[^\w\s+\-−~<>≈(]|[A-Z]{3}|Rs\.?|R|kr\.?|人民币) ?")
_VAGUE = re.compile(r"\b(?:half|quarter|dozen|or so|ish)\b|^k\b|^[多几余]|半|多$|左右|^\+")
# Spellings of one unit that a plural ending does not explain.
_SAME_UNIT = {
    spelling: group.split()[0]
    for group in (
        "euro € eur 欧元", "dollar $ usd us$ 美元", "pound £ gbp 英镑", "元 块 块钱 人民币 rmb cny yuan",
        "km kilometre kilometer 公里 千米", "kg kilo kilogram 公斤 千克", "hour h hr 小时 个小时",
        "minute min 分钟", "litre liter l 升", "metre meter m 米", "foot feet", "person people",
    )
    for spelling in group.split()
}  # fmt: skip


class Amount(NamedTuple):
    number: Decimal
    # The same for every spelling of a unit: "1 euro", "42 euros" and "€42" share one.
    unit: str
    # What stands around the number, as it was written.
    before: str
    after: str

    @property
    def is_money(self) -> bool:
        return bool(self.before) or self.unit in ("euro", "dollar", "pound", "元")


def read_amount(value: str) -> Amount:
    """Raises ValueError, whose text goes on from "The amount ..."."""
    text = unicodedata.normalize("NFKC", value).strip()
    found = _IN_DIGITS.search(text) or _IN_WORDS.search(text) or _IN_HAN.search(text)
    if not found:
        raise ValueError("has no number")
    before, after = text[: found.start()], text[found.end() :]
    if re.search(r"(?<![a-z])\d", after) or re.search("[块元][一二两三四五六七八九]", after):
        raise ValueError("has more than one number")
    if (before and not _SIGN.fullmatch(before)) or _VAGUE.search(after.strip()):
        raise ValueError("is not a plain number with a unit")
    if not (before + after).strip(" ."):
        raise ValueError("has no unit")
    if found.re is _IN_DIGITS:
        number = _read_digits(found["digits"]) * _SCALES.get(found["scale"], 1)
    else:
        number = _read_han(found[0]) if found.re is _IN_HAN else _read_words(found[0])
    if len(found[0]) > 200 or len(f"{number:f}") > _MOST_DIGITS:
        raise ValueError(f"has more than {_MOST_DIGITS} digits")
    return Amount(number, _unit(f"{before} {after}"), before, after)


def total_of(values: Sequence[str]) -> str:
    """The sum, with the unit as the largest of the values writes it, which is a plural if any is."""
    amounts = [read_amount(value) for value in values]
    total = sum((amount.number for amount in amounts), Decimal(0))
    model = max(amounts, key=lambda amount: amount.number != 1)
    after = model.after
    if model.number == 1 and total != 1 and (noun := re.match(r" ([a-z]{3,})\b", after)):
        plural = noun[1] + ("es" if noun[1].endswith(("ch", "sh", "x", "ss")) else "s")
        after = (
            after
            if noun[1].endswith("s") and not noun[1].endswith("ss")
            else after.replace(noun[1], plural, 1)
        )
    grouping = "," if any(re.search(r"\d,\d{3}(?!\d)", value) for value in values) else ""
    number = total.to_integral() if total == total.to_integral() else total
    return f"{model.before}{number:{grouping}f}{after}"


def _read_digits(digits: str) -> Decimal:
    digits = re.sub("[ '’]", "", digits)
    if re.fullmatch(r"[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?|\d*\.?\d+", digits):
        return Decimal(digits.replace(",", ""))
    if re.fullmatch(r"(?:\d+|\d{1,3}(?:\.\d{3})+),\d{1,2}", digits):
        return Decimal(digits.replace(".", "").replace(",", "."))
    raise ValueError("has a number that can be read in more than one way")


def _read_words(text: str) -> Decimal:
    total = group = 0
    for word in re.findall(rf"\b(?:{_WORD})\b", text.lower()):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        elif group % (100 if NUMBER_WORDS[word] >= 10 else 10) or 0 < group % 100 < 20:
            raise ValueError("has more than one number")
        else:
            group += NUMBER_WORDS[word]
    return Decimal(total + group)


def _read_han(text: str) -> Decimal:
    whole, _, fraction = text.partition("点")
    if re.search("[一二两三四五六七八九]{2}", whole):
        raise ValueError("has more than one number")
    total = group = digit = 0
    for character in whole:
        scale = _HAN_SCALES.get(character)
        if scale is None:
            digit = _HAN_DIGITS[character]
        elif scale < 10**4:
            group, digit = group + (digit or 1) * scale, 0
        else:
            total, group, digit = total + (group + digit) * scale, 0, 0
    # 三百五 is 350: a last digit straight after a scale counts in the next scale down.
    digit *= _HAN_SCALES.get(whole[-2:-1], 10) // 10
    decimals = "".join(str(_HAN_DIGITS[character]) for character in fraction)
    return Decimal(f"{total + group + digit}.{decimals}")


def _unit(text: str) -> str:
    words = [_SAME_UNIT.get(word) or _singular(word) for word in text.casefold().strip(" .。").split()]
    return " ".join(_SAME_UNIT.get(word, word) for word in words)


def _singular(word: str) -> str:
    if word.endswith("ss") or len(word) < 3:
        return word
    for ending, singular in (("ies", "y"), ("ie", "y"), ("ves", "f"), ("oes", "o"), ("oe", "o")):
        if word.endswith(ending):
            return word.removesuffix(ending) + singular
    return re.sub(r"(?:(?<=ch|sh|ss)|(?<=x))es$|s$", "", word)
