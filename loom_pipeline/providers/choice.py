"""Which provider and model a run uses, from its flags, what was remembered, and the environment."""

import math
import os
import re
import shlex
from difflib import get_close_matches

from pydantic import BaseModel, ConfigDict, Field

from loom_pipeline.errors import InputError
from loom_pipeline.providers.addresses import clean_base_url, host_of, is_loopback
from loom_pipeline.providers.keys import find_key, holds_a_key, usable_key
from loom_pipeline.providers.price_table import Rates
from loom_pipeline.providers.vendors import DEFAULT_PROVIDER, DRAFT, PROVIDER_NAMES, REPLAY, VENDORS, Vendor

# US dollars per million tokens, in and out.
Price = tuple[float, float]


class ProviderChoice(BaseModel):
    """Safe to store and to show: it never holds a key."""

    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True)

    provider: str
    model: str | None = None
    # None for the vendor's own.
    base_url: str | None = None
    price: Price | None = None
    # The draft writer, chosen by default because no key was set. The alias is its name in stored files.
    is_fallback: bool = Field(
        default=False, validation_alias="for_want_of_key", serialization_alias="for_want_of_key"
    )

    @property
    def is_draft(self) -> bool:
        return self.provider == DRAFT

    def as_flags(self) -> list[str]:
        price = self.price and "{:g},{:g}".format(*self.price)
        values = {"provider": self.provider, "model": self.model, "base-url": self.base_url, "price": price}
        return [f"--{name} {shlex.quote(value)}" for name, value in values.items() if value]

    @property
    def vendor(self) -> Vendor:
        """The draft writer calls no server, and is as free as one of the user's own."""
        return VENDORS["compatible" if self.is_draft else self.provider]

    @property
    def server_url(self) -> str:
        return self.base_url or self.vendor.base_url or ""

    @property
    def listed_rates(self) -> Rates | None:
        return self.vendor.prices.get(self.model or "")


class ProviderFlags(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    provider: str | None = None
    model: str | None = None
    # As typed, it may hold a password.
    base_url: str | None = Field(default=None, repr=False)
    price: Price | None = None


def choose_provider(flags: ProviderFlags, remembered: ProviderChoice | None = None) -> ProviderChoice:
    """Take each part from its flag, else what was remembered, else the environment, else the default."""
    sources = [flags, *_still_remembered(remembered, flags), _environment()]
    named = next((source.provider for source in sources if source.provider), None)
    provider = _provider_name(named or (DEFAULT_PROVIDER if find_key(DEFAULT_PROVIDER).value else DRAFT))
    if provider == DRAFT:
        if not named and (flags.model or flags.base_url):
            raise InputError(
                "--model and --base-url need a provider. Set DEEPSEEK_API_KEY, or name one with "
                "--provider (compatible, for a server of your own)."
            )
        return ProviderChoice(provider=DRAFT, is_fallback=not named)
    # A model, URL or price that was meant for another provider does not carry over.
    sources = [source for source in sources if (source.provider or provider).strip().lower() == provider]
    return _checked(
        provider,
        model=next((source.model for source in sources if source.model), None),
        url=next((source.base_url for source in sources if source.base_url), None),
        price=next((source.price for source in sources if source.price), None),
    )


def replay_choice(url: str | None, model: str | None, price: Price | None = None) -> ProviderChoice:
    """The agent that answers the user's turns."""
    return _checked(REPLAY, model, url, price)


def require_key(choice: ProviderChoice) -> None:
    if not choice.is_draft:
        usable_key(choice.provider)


def parse_price(typed: str) -> Price:
    try:
        price_in, price_out = (float(part.strip().removeprefix("$")) for part in re.split("[,，]", typed))
    except ValueError:
        raise _bad_price() from None
    return _checked_price((price_in, price_out))


def _still_remembered(remembered: ProviderChoice | None, flags: ProviderFlags) -> list[ProviderFlags]:
    if remembered is None or remembered.is_fallback:
        return []
    # Another model or host has another price, and the old one would make the cap meaningless.
    same_host = not flags.base_url or host_of(flags.base_url) == host_of(remembered.server_url)
    price = remembered.price if same_host and flags.model in (None, remembered.model) else None
    return [
        ProviderFlags(
            provider=remembered.provider, model=remembered.model, base_url=remembered.base_url, price=price
        )
    ]


def _environment() -> ProviderFlags:
    provider, model, url = (
        os.environ.get(name, "").strip() or None for name in ("LOOM_PROVIDER", "LOOM_MODEL", "LOOM_BASE_URL")
    )
    return ProviderFlags(provider=provider, model=model, base_url=url)


def _provider_name(typed: str) -> str:
    name = typed.strip().lower()
    if name in PROVIDER_NAMES:
        return name
    close = get_close_matches(name, PROVIDER_NAMES, n=1)
    hint = f"Did you mean {close[0]}?" if close else "For any OpenAI-style server, use compatible."
    shown = "that name" if holds_a_key(typed) else repr(typed)
    raise InputError(
        f"No provider is called {shown}. --provider and LOOM_PROVIDER take "
        f"{', '.join(PROVIDER_NAMES)}. {hint}"
    )


def _checked(provider: str, model: str | None, url: str | None, price: Price | None) -> ProviderChoice:
    vendor = VENDORS[provider]
    subject = "Replay" if vendor.is_agent else f"The provider {provider}"
    url_flag, model_flag = (
        ("--replay-url", "--replay-model") if vendor.is_agent else ("--base-url", "--model")
    )
    choice = ProviderChoice(
        provider=provider,
        model=(model or "").strip() or vendor.default_model,
        base_url=clean_base_url(url, url_flag, vendor.key_variable) if url else None,
        price=_checked_price(price) if price else None,
    )
    if choice.model and (holds_a_key(choice.model) or not choice.model.isprintable()):
        raise InputError(f"{model_flag} must be a model's name. A key belongs in {vendor.key_variable}.")
    missing = []
    if not choice.server_url:
        missing.append(f"{url_flag} (such as http://127.0.0.1:8080/v1)")
    if not choice.model:
        missing.append(f"{model_flag} (the model's name at that server)")
    if choice.server_url and not (choice.price or choice.listed_rates or is_loopback(choice.server_url)):
        missing.append(
            f"--price IN,OUT (USD per million tokens; 0,0 if it is free). Loom knows no price for "
            f"{choice.model or 'the models'} at {host_of(choice.server_url)}, "
            "and cannot hold --max-cost without one"
        )
    if missing:
        hint = f" It knows the price of {', '.join(vendor.prices)}." if vendor.prices else ""
        raise InputError(f"{subject} needs {' and '.join(missing)}.{hint}")
    return choice


def _checked_price(price: Price) -> Price:
    if not all(math.isfinite(part) and 0 <= part <= 1e9 for part in price):
        raise _bad_price()
    return price


def _bad_price() -> InputError:
    return InputError("--price takes USD per million tokens in and out, each 0 or more, such as 0.30,1.20.")
