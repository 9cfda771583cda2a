"""The flags of every command that calls a model, declared once."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Annotated, Any

import typer

from loom_pipeline.providers.addresses import clean_base_url
from loom_pipeline.providers.budget import DEFAULT_CONCURRENCY, DEFAULT_MAX_COST
from loom_pipeline.providers.choice import ProviderFlags, parse_price, parse_reasoning
from loom_pipeline.providers.vendors import PROVIDER_NAMES, VENDORS

_DEFAULT_MODELS = ", ".join(vendor.default_model for vendor in VENDORS.values() if vendor.default_model)


def _flag(metavar: str, help: str, **more: Any) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="Model", **more)


@dataclass(frozen=True)
class ModelFlags:
    """As typed. Each field is a flag, and has the name of the run option that it sets."""

    provider: Annotated[
        str | None,
        _flag(
            "NAME",
            f"{', '.join(PROVIDER_NAMES)}. compatible is any OpenAI-style server. "
            "draft calls no model, and writes chats from templates.",
            show_default="deepseek if its key is set, else draft",
        ),
    ] = None
    model: Annotated[str | None, _flag("NAME", "The model's name.", show_default=_DEFAULT_MODELS)] = None
    base_url: Annotated[str | None, _flag("URL", "The server, such as http://127.0.0.1:8080/v1.")] = None
    price: Annotated[
        str | None,
        _flag("IN,OUT", "USD per million tokens. Needed for a remote model whose price Loom does not know."),
    ] = None
    reasoning: Annotated[
        str | None,
        _flag(
            "LEVEL",
            "How much the model thinks: off (the least that it allows), low, medium or high.",
            show_default="off",
        ),
    ] = None
    max_cost: Annotated[float, _flag("USD", "Hard cap on this run's spending.", min=0)] = DEFAULT_MAX_COST
    concurrency: Annotated[int, _flag("N", "Model requests in flight.", min=1)] = DEFAULT_CONCURRENCY

    @property
    def names_a_model(self) -> bool:
        return bool(self.provider or self.model or self.base_url)

    def provider_flags(self) -> ProviderFlags:
        """A URL is checked here already, before a password in it can be stored with the run's settings."""
        key_variable = "the provider's variable, such as LOOM_API_KEY"
        return ProviderFlags(
            provider=self.provider,
            model=self.model,
            base_url=self.base_url and clean_base_url(self.base_url, "--base-url", key_variable),
            price=None if self.price is None else parse_price(self.price),
            reasoning=None if self.reasoning is None else parse_reasoning(self.reasoning),
        )

    def run_options(self) -> dict[str, Any]:
        """Checked, and safe to store. The level of reasoning is left out: for a story, it is a setting."""
        options = vars(self) | {"base_url": self.provider_flags().base_url}
        del options["reasoning"]
        return options


def with_model_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show the command's parameter `models: ModelFlags` to Typer as one flag for each field."""

    @functools.wraps(command)
    def with_flags(**given: Any) -> None:
        models = ModelFlags(**{field.name: given.pop(field.name) for field in fields(ModelFlags)})
        command(**given, models=models)

    flags = inspect.signature(ModelFlags).parameters.values()
    parameters = [
        each.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for own in inspect.signature(command).parameters.values()
        for each in (flags if own.name == "models" else [own])
    ]
    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_flags
