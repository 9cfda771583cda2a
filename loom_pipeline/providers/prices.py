"""What tokens cost with a given provider at a given time."""

from datetime import UTC, datetime

from loom_pipeline.providers import price_table
from loom_pipeline.providers.choice import ProviderChoice
from loom_pipeline.providers.price_table import Rates

# Anthropic bills the tokens that it writes to its cache above the input price.
CACHE_WRITE_FACTOR = 1.25


def estimate_cost(
    choice: ProviderChoice, input_tokens: int, output_tokens: int, at: datetime | None = None
) -> float:
    """US dollars at the rate of `at` (by default, now), with no cache hit."""
    rates = rates_of(choice, off_peak=is_off_peak(at or datetime.now(UTC)))
    return cost_of(rates, input_tokens, output_tokens)


def worst_cost(choice: ProviderChoice, input_tokens: int, output_tokens: int) -> float:
    written = input_tokens if choice.vendor.bills_cache_writes else 0
    return cost_of(rates_of(choice, off_peak=False), input_tokens, output_tokens, cache_writes=written)


def cost_of(
    rates: Rates, input_tokens: int, output_tokens: int, *, cache_hits: int = 0, cache_writes: int = 0
) -> float:
    """`input_tokens` includes the cache's hits and writes."""
    at_full_price = input_tokens - cache_hits + cache_writes * (CACHE_WRITE_FACTOR - 1)
    millionths = at_full_price * rates.input + cache_hits * rates.cached_input + output_tokens * rates.output
    return round(millionths / 1e6, 10)


def rates_of(choice: ProviderChoice, *, off_peak: bool) -> Rates:
    """`--price` holds at all hours, and for cache hits too. A choice without any price is free."""
    if choice.price is not None:
        return Rates(cached_input=choice.price[0], input=choice.price[0], output=choice.price[1])
    if (peak := choice.listed_rates) is None:
        return Rates(0, 0, 0)
    factor = choice.vendor.off_peak_factor if off_peak else 1
    return Rates(peak.cached_input * factor, peak.input * factor, peak.output * factor)


def is_off_peak(at: datetime) -> bool:
    """Whether DeepSeek's lower rate applies. A time without a zone is taken as UTC."""
    utc = at.astimezone(UTC) if at.tzinfo else at
    return (
        utc.hour not in price_table.PEAK_HOURS_UTC
        or utc.isoweekday() > 5
        or (utc.month, utc.day) in price_table.YEARLY_HOLIDAYS
        or any(first <= utc.date() <= last for first, last in price_table.DATED_HOLIDAYS)
    )
