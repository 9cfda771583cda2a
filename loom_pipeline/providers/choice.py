"""Which provider and model a run uses, from its flags, what was remembered, and the environment."""

import logging
import math
import os
import re
import shlex
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, SerializerFunctionWrapHandler, model_serializer

from loom_pipeline.errors import InputError
from loom_pipeline.hashing import digest
from loom_pipeline.providers.addresses import clean_base_url, host_of, is_loopback
from loom_pipeline.providers.keys import find_key, holds_a_key, usable_key
from loom_pipeline.providers.price_table import Rates
from loom_pipeline.providers.vendors import (
    DEFAULT_PROVIDER,
    DRAFT,
    PROVIDER_NAMES,
    REPLAY,
    VENDORS,
    Vendor,
)
from loom_pipeline.thoughts import Reasoning, read_reasoning

# US dollars per million tokens, in and out.
Price = tuple[float, float]
_SNAPSHOT_DATE = re.compile(r"-20\d\d-?\d\d-?\d\d$")
log = logging.getLogger(__name__)


class ProviderChoice(BaseModel):
    """Safe to store and to show: it never holds a key."""

    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True)

    provider: str
    model: str | None = None
    # None for the vendor's own.
    base_url: str | None = None
    price: Price | None = None
    reasoning: Reasoning = "off"
    # The draft writer, chosen by default because no key was set. The alias is its name in stored files.
    is_fallback: bool = Field(
        default=False, validation_alias="for_want_of_key", serialization_alias="for_want_of_key"
    )

    @model_serializer(mode="wrap")
    def _without_default_reasoning(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A choice is hashed into file names, which must stay as they were before this field."""
        return {
            name: value for name, value in serialize(self).items() if (name, value) != ("reasoning", "off")
        }

    @property
    def cache_scope(self) -> str:
        """What besides a request makes its reply differ."""
        thinking = [] if self.reasoning == "off" else [self.reasoning]
        return digest(self.provider, self.base_url, self.model, *thinking)

    @property
    def is_draft(self) -> bool:
        return self.provider == DRAFT

    def as_flags(self) -> list[str]:
        price = self.price and "{:g},{:g}".format(*self.price)
        values = {"provider": self.provider, "model": self.model, "base-url": self.base_url, "price": price}
        values["reasoning"] = None if self.reasoning == "off" else self.reasoning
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
        return self.vendor.prices.get(_SNAPSHOT_DATE.sub("", self.model or ""))

    @property
    def assumed_rates(self) -> Rates | None:
        """A gateway on this machine still fronts a paid vendor. Its highest price keeps the cap true."""
        if self.price or self.listed_rates:
            return None
        return max(self.vendor.prices.values(), key=lambda rates: rates.output, default=None)

    @property
    def is_free(self) -> bool:
        return not any(self.price) if self.price else not self.vendor.prices


class ProviderFlags(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    provider: str | None = None
    model: str | None = None
    # As typed, it may hold a password.
    base_url: str | None = Field(default=None, repr=False)
    price: Price | None = None
    reasoning: Reasoning | None = None


def choose_provider(flags: ProviderFlags, remembered: ProviderChoice | None = None) -> ProviderChoice:
    """Take each part from its flag, else what was remembered, else the environment, else the default."""
    sources = [flags, *_still_remembered(remembered, flags), _environment()]
    named = next((source.provider for source in sources if source.provider), None)
    provider = _provider_name(named or (DEFAULT_PROVIDER if find_key(DEFAULT_PROVIDER).value else DRAFT))
    if provider == DRAFT:
        if not named and (flags.model or flags.base_url):
            raise InputError(
                f"--model and --base-url need a provider. {advise_on_keys()} "
                "For a server of your own, that is --provider compatible."
            )
        return ProviderChoice(provider=DRAFT, is_fallback=not named)
    # A model, URL or price that was meant for another provider does not carry over.
    sources = [source for source in sources if (source.provider or provider).strip().lower() == provider]
    choice = _checked(
        provider,
        model=next((source.model for source in sources if source.model), None),
        url=next((source.base_url for source in sources if source.base_url), None),
        price=next((source.price for source in sources if source.price), None),
    )
    return choice.model_copy(update={"reasoning": flags.reasoning or "off"})


def replay_choice(url: str | None, model: str | None, price: Price | None = None) -> ProviderChoice:
    """The agent that answers the user's turns."""
    return _checked(REPLAY, model, url, price)


def require_key(choice: ProviderChoice) -> None:
    if not choice.is_draft:
        usable_key(choice.provider)


def parse_price(typed: str, flag: str = "--price") -> Price:
    try:
        price_in, price_out = (float(part.strip().removeprefix("$")) for part in re.split("[,，]", typed))
    except ValueError:
        raise _bad_price(flag) from None
    return _checked_price((price_in, price_out), flag)


def parse_reasoning(typed: str) -> Reasoning:
    try:
        return read_reasoning(typed)
    except ValueError:
        raise InputError("--reasoning takes off, low, medium or high.") from None


def advise_on_keys() -> str:
    return (
        unused_key() or f"Set {VENDORS[DEFAULT_PROVIDER].key_variable}, or name a provider with --provider."
    )


def unused_key() -> str | None:
    """Only the default provider is used unasked, because other keys are often set for other programs."""
    for name, vendor in VENDORS.items():
        if vendor.needs_key and find_key(name).value:
            return f"{vendor.key_variable} is set: to use it, add --provider {name} or LOOM_PROVIDER={name}."
    return None


def _still_remembered(remembered: ProviderChoice | None, flags: ProviderFlags) -> list[ProviderFlags]:
    if remembered is None or remembered.is_fallback:
        return []
    # Another model or host has another price, and the old one would make the cap meaningless.
    same_host = not flags.base_url or host_of(flags.base_url) == host_of(remembered.server_url)
    price = remembered.price if same_host and flags.model in (None, remembered.model) else None
    return [
        ProviderFlags(
            provider=remembered.provider,
            model=remembered.model,
            base_url=remembered.base_url,
            price=price,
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
    url_flag, model_flag, price_flag = (
        ("--replay-url", "--replay-model", "--replay-price")
        if vendor.is_agent
        else ("--base-url", "--model", "--price")
    )
    choice = ProviderChoice(
        provider=provider,
        model=(model or "").strip() or vendor.default_model,
        base_url=clean_base_url(url, url_flag, vendor.key_variable) if url else None,
        price=_checked_price(price, price_flag) if price else None,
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
            f"{price_flag} IN,OUT (USD per million tokens; 0,0 if it is free). Loom knows no price for "
            f"{choice.model or 'the models'} at {host_of(choice.server_url)}, "
            "and cannot hold --max-cost without one"
        )
    if missing:
        hint = f" It knows the price of {', '.join(vendor.prices)}." if vendor.prices else ""
        raise InputError(f"{subject} needs {' and '.join(missing)}.{hint}")
    if rates := choice.assumed_rates:
        log.warning(
            "Loom knows no price for %s, so --max-cost counts it at %s's highest, %g,%g. "
            "Give its own with --price IN,OUT (0,0 if it is free).",
            choice.model,
            provider,
            rates.input,
            rates.output,
        )
    return choice


def _checked_price(price: Price, flag: str) -> Price:
    if not all(math.isfinite(part) and 0 <= part <= 1e9 for part in price):
        raise _bad_price(flag)
    return price


def _bad_price(flag: str) -> InputError:
    return InputError(f"{flag} takes USD per million tokens in and out, each 0 or more, such as 0.30,1.20.")
