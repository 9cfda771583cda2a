"""The options shared by every command that calls a model."""

from typing import Annotated

import typer

from loom_pipeline.providers.addresses import clean_base_url
from loom_pipeline.providers.choice import ProviderFlags, parse_price

_PANEL = "Model"

Provider = Annotated[
    str | None,
    typer.Option(
        "--provider",
        metavar="NAME",
        help="deepseek, openai, anthropic, compatible (any OpenAI-style server) or draft (no model).",
        show_default="deepseek if its key is set, else draft",
        rich_help_panel=_PANEL,
    ),
]
Model = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="NAME",
        help="The model's name. Only deepseek has a default: deepseek-flash.",
        rich_help_panel=_PANEL,
    ),
]
BaseUrl = Annotated[
    str | None,
    typer.Option(
        "--base-url",
        metavar="URL",
        help="The server, such as http://127.0.0.1:8080/v1.",
        rich_help_panel=_PANEL,
    ),
]
Price = Annotated[
    str | None,
    typer.Option(
        "--price",
        metavar="IN,OUT",
        help="USD per million tokens. Needed for all but DeepSeek and servers on this machine.",
        rich_help_panel=_PANEL,
    ),
]
MaxCost = Annotated[
    float,
    typer.Option(
        "--max-cost", metavar="USD", min=0, help="Hard cap on this run's spending.", rich_help_panel=_PANEL
    ),
]
Concurrency = Annotated[
    int,
    typer.Option(
        "--concurrency", metavar="N", min=1, help="Model requests in flight.", rich_help_panel=_PANEL
    ),
]


def provider_flags(
    provider: str | None, model: str | None, base_url: str | None, price: str | None
) -> ProviderFlags:
    """A URL is checked here already, before a password in it can be stored with the run's settings."""
    if base_url:
        base_url = clean_base_url(base_url, "--base-url", "the provider's variable, such as LOOM_API_KEY")
    rates = None if price is None else parse_price(price)
    return ProviderFlags(provider=provider, model=model, base_url=base_url, price=rates)
