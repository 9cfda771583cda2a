"""English numbers, in words and in digits."""

import re

BELOW_TWENTY = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"),
    *("eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth"),
    *("eighteenth", "nineteenth", "twentieth"),
)
NUMBER_WORDS = {word: value for value, word in enumerate(BELOW_TWENTY)} | {
    word: 10 * value for value, word in enumerate(TENS, start=2)
}
DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_BELOW_100 = f"(?:(?:{'|'.join(TENS)})[- ](?:{'|'.join(BELOW_TWENTY[1:10])})|{'|'.join(NUMBER_WORDS)})\\b"
_BELOW_1000 = rf"(?:(?:{_BELOW_100}|a) hundred\b(?:(?: and)? {_BELOW_100})?|{_BELOW_100})"
_IN_WORDS = rf"(?:{_BELOW_1000}|a) thousand\b(?:(?:,| and)? {_BELOW_1000})?|{_BELOW_1000}"
_UNIT_FOLLOWS = r"(?=(?:[kcm]?m|[km]?g|m?l|h|min)\b)"
NUMBER = re.compile(
    rf"\b(?:{DIGITS}(?:\b|{_UNIT_FOLLOWS})|a dozen\b|(?:{_IN_WORDS})(?: and a half)?\b)", re.IGNORECASE
)


def read_number(text: str) -> float:
    if text[0].isdecimal():
        return float(text.replace(",", ""))
    if text == "a dozen":
        return 12
    thousands = rest = 0
    for word in re.findall("[a-z]+", text):
        if word == "thousand":
            thousands, rest = 1000 * (rest or 1), 0
        else:
            rest = 100 * (rest or 1) if word == "hundred" else rest + NUMBER_WORDS.get(word, 0)
    return thousands + rest + 0.5 * text.endswith("half")
