"""What tokens cost with a given provider at a given time."""

from dataclasses import replace
from datetime import UTC, datetime

from loom_pipeline.providers import price_table
from loom_pipeline.providers.choice import ProviderChoice
from loom_pipeline.providers.price_table import Rates
from loom_pipeline.providers.wire import Tokens
from loom_pipeline.thoughts import Reasoning

# Anthropic and OpenAI bill the tokens that they write to their caches above the input price.
CACHE_WRITE_FACTOR = 1.25
# Tokens of thoughts in one call. They are an assumption: models differ widely.
ASSUMED_THINKING: dict[Reasoning, int] = {"off": 0, "low": 1000, "medium": 2000, "high": 4000}


def estimate_cost(
    choice: ProviderChoice,
    input_tokens: int,
    output_tokens: int,
    at: datetime | None = None,
    *,
    calls: int = 1,
    thinking_tokens: int | None = None,
) -> float:
    """US dollars for `calls` calls with these tokens in all, at the rate of `at` (by default, now).

    No cache hit is counted. Each call also thinks: for `thinking_tokens` where earlier calls have shown it.
    """
    rates = rates_of(choice, off_peak=is_off_peak(at or datetime.now(UTC)))
    if rates.long_prompts and not (calls and input_tokens / calls > rates.long_prompts.above):
        rates = replace(rates, long_prompts=None)
    thinking = ASSUMED_THINKING[choice.reasoning] if thinking_tokens is None else thinking_tokens
    return cost_of(rates, Tokens(input_tokens, output_tokens + calls * thinking))


def worst_cost(choice: ProviderChoice, input_tokens: int, output_tokens: int) -> float:
    written = input_tokens if choice.vendor.bills_cache_writes else 0
    return cost_of(
        rates_of(choice, off_peak=False), Tokens(input_tokens, output_tokens, cache_writes=written)
    )


def cost_of(rates: Rates, tokens: Tokens) -> float:
    at_full_price = tokens.input - tokens.cache_hits + tokens.cache_writes * (CACHE_WRITE_FACTOR - 1)
    sent = at_full_price * rates.input + tokens.cache_hits * rates.cached_input
    received = tokens.output * rates.output
    if (long := rates.long_prompts) and tokens.input > long.above:
        sent, received = sent * long.input_factor, received * long.output_factor
    return round((sent + received) / 1e6, 10)


def rates_of(choice: ProviderChoice, *, off_peak: bool) -> Rates:
    """`--price` holds at all hours, and for cache hits too. A choice without any price is free."""
    if choice.price is not None:
        return Rates(cached_input=choice.price[0], input=choice.price[0], output=choice.price[1])
    if (peak := choice.listed_rates or choice.assumed_rates) is None:
        return Rates(0, 0, 0)
    factor = choice.vendor.off_peak_factor if off_peak else 1
    return Rates(peak.cached_input * factor, peak.input * factor, peak.output * factor, peak.long_prompts)


def is_off_peak(at: datetime) -> bool:
    """Whether DeepSeek's lower rate applies. A time without a zone is taken as UTC."""
    utc = at.astimezone(UTC) if at.tzinfo else at
    return (
        utc.hour not in price_table.PEAK_HOURS_UTC
        or utc.isoweekday() > 5
        or (utc.month, utc.day) in price_table.YEARLY_HOLIDAYS
        or any(first <= utc.date() <= last for first, last in price_table.DATED_HOLIDAYS)
    )
