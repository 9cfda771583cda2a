"""The vendors' prices, and DeepSeek's peak hours. Other models' prices come from `--price`."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple


class LongPrompts(NamedTuple):
    """A request whose prompt has more tokens than `above` is billed at these multiples, in whole."""

    above: int
    input_factor: float
    output_factor: float


@dataclass(frozen=True)
class Rates:
    """US dollars per million tokens."""

    cached_input: float
    input: float
    output: float
    long_prompts: LongPrompts | None = None


# OpenAI and Anthropic: from the table in litellm 1.114.2, read on 2026-12-25.
_OPENAI_LONG = LongPrompts(272_000, 2, 1.5)
OPENAI = {
    "gpt-6-luna": Rates(0.01, 0.1, 0.5, _OPENAI_LONG),
    "gpt-6.1-terra": Rates(0.05, 1, 5, _OPENAI_LONG),
    "gpt-6-sol": Rates(0.2, 2, 10, _OPENAI_LONG),
    "gpt-6.1-sol": Rates(0.1, 2, 10, _OPENAI_LONG),
    "gpt-6.2-sol": Rates(0.1, 2, 10, _OPENAI_LONG),
    "gpt-6-astra": Rates(1, 10, 50, _OPENAI_LONG),
    "gpt-6.2-astra": Rates(0.4, 8, 40, _OPENAI_LONG),
    "gpt-5.6-luna": Rates(0.02, 0.2, 1.2, _OPENAI_LONG),
    "gpt-5.6-terra": Rates(0.2, 2, 12, _OPENAI_LONG),
    "gpt-5.6-sol": Rates(0.5, 5, 30, _OPENAI_LONG),
    "gpt-5.5": Rates(0.5, 5, 30, _OPENAI_LONG),
    "gpt-5.4": Rates(0.25, 2.5, 15, _OPENAI_LONG),
    "gpt-5.4-mini": Rates(0.075, 0.75, 4.5),
    "gpt-5.4-nano": Rates(0.02, 0.2, 1.25),
    "gpt-4.1": Rates(0.5, 2, 8),
    "gpt-4.1-mini": Rates(0.1, 0.4, 1.6),
    "gpt-4o-mini": Rates(0.075, 0.15, 0.6),
}
ANTHROPIC = {
    "claude-haiku-5-5": Rates(0.01, 0.1, 0.5, LongPrompts(100_000, 5, 5)),
    "claude-sonnet-5-5": Rates(0.1, 2, 10),
    "claude-sonnet-5": Rates(0.2, 2, 10),
    "claude-opus-5-5": Rates(0.2, 4, 20),
    "claude-opus-5": Rates(0.5, 5, 25),
    "claude-fable-5-2": Rates(0.2, 8, 40),
    "claude-fable-5-1": Rates(0.25, 10, 50),
    "claude-fable-5": Rates(1, 10, 50),
    "claude-haiku-4-5": Rates(0.1, 1, 5),
    "claude-sonnet-4-6": Rates(0.3, 3, 15),
    "claude-opus-4-8": Rates(0.5, 5, 25),
}

# DeepSeek: at peak hours, as published on 2026-12-08.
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
