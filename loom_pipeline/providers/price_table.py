"""DeepSeek's prices and peak hours, as published on 2026-12-08. Other vendors' come from `--price`."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Rates:
    """US dollars per million tokens."""

    cached_input: float
    input: float
    output: float


_FLASH = Rates(cached_input=0.006, input=0.30, output=1.20)
DEEPSEEK = {
    "deepseek-flash": _FLASH,
    # Retired, and for now an alias.
    "deepseek-v4-flash": _FLASH,
    "deepseek-v4-pro": Rates(cached_input=0.044, input=1.32, output=3.96),
}
# Monday to Friday. These hours fall on the same date in UTC and in Beijing.
PEAK_HOURS_UTC = frozenset({1, 2, 3, 6, 7, 8, 9})

# Chinese public holidays are off-peak. One that is missing here counts as peak, which errs on the safe side.
YEARLY_HOLIDAYS = frozenset({(1, 1), (5, 1), (5, 2), (10, 1), (10, 2), (10, 3)})
DATED_HOLIDAYS = (
    (date(2026, 1, 1), date(2026, 1, 3)),
    (date(2026, 2, 15), date(2026, 2, 23)),
    (date(2026, 4, 4), date(2026, 4, 6)),
    (date(2026, 5, 1), date(2026, 5, 5)),
    (date(2026, 6, 19), date(2026, 6, 21)),
    (date(2026, 9, 25), date(2026, 9, 27)),
    (date(2026, 10, 1), date(2026, 10, 7)),
    (date(2027, 2, 5), date(2027, 2, 12)),
    (date(2027, 4, 5), date(2027, 4, 5)),
    (date(2027, 5, 1), date(2027, 5, 5)),
    (date(2027, 6, 9), date(2027, 6, 9)),
    (date(2027, 9, 15), date(2027, 9, 15)),
    (date(2027, 10, 1), date(2027, 10, 7)),
)
