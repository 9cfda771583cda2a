"""The providers that Loom knows. All that differs between them is a field of `Vendor`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from loom_pipeline.providers import price_table
from loom_pipeline.providers.price_table import Rates
from loom_pipeline.providers.schemas import Schema, anthropic_schema, compatible_schema, openai_schema
from loom_pipeline.providers.wire import Json
from loom_pipeline.thoughts import Reasoning

DRAFT = "draft"
# The agent under replay is a provider of its own, so that no other key can reach it.
REPLAY = "replay"
# Chosen when its key is set and no provider is named.
DEFAULT_PROVIDER = "deepseek"

WireName = Literal["chat-completions", "messages"]
JsonMode = Literal["json_schema", "json_object"]


def _reasoning_effort(level: Reasoning) -> list[Json]:
    efforts = ("none", "low") if level == "off" else (level,)
    return [*({"reasoning_effort": effort} for effort in efforts), {}]


def _output_effort(level: Reasoning) -> list[Json]:
    return [{"output_config": {"effort": "low" if level == "off" else level}}, {}]


def _thinking_switch(level: Reasoning) -> list[Json]:
    if level == "off":
        return [{"thinking": {"type": "disabled"}}]
    return [{"thinking": {"type": "enabled"}, "reasoning_effort": level}]


@dataclass(frozen=True, kw_only=True)
class Vendor:
    """The defaults describe an OpenAI-style server of which nothing more is known."""

    key_variable: str
    # None for a server of the user's own, which may need no key.
    base_url: str | None = None
    default_model: str | None = None
    wire: WireName = "chat-completions"
    # Headers that are sent if their variable is set.
    header_variables: Mapping[str, str] = field(default_factory=dict)
    # An agent may add its own memory to a prompt, and so cost more than the request shows.
    is_agent: bool = False

    # By model, at peak hours.
    prices: Mapping[str, Rates] = field(default_factory=dict)
    off_peak_factor: float = 1.0
    bills_cache_writes: bool = False

    # Whether an option that the server refuses gives way to the next.
    steps_back: bool = True
    # Ollama silently ignores the newer name, which would leave a call's cost without a bound.
    limit_names: tuple[str, ...] = ("max_tokens", "max_completion_tokens")
    json_modes: tuple[JsonMode, ...] = ("json_schema", "json_object")
    adapt_schema: Callable[[Schema], Schema] = compatible_schema
    # The ways to ask for a level of reasoning, the best first.
    reasoning: Callable[[Reasoning], list[Json]] = _reasoning_effort
    # Whether every model is known to obey "off".
    can_stop_thinking: bool = False
    # Whether it may shorten a prompt that overflows the context, and say nothing.
    may_cut_prompts: bool = False

    @property
    def needs_key(self) -> bool:
        return self.base_url is not None


VENDORS = {
    "deepseek": Vendor(
        key_variable="DEEPSEEK_API_KEY",
        base_url="https://api.deepseek.com",
        default_model="deepseek-flash",
        prices=price_table.DEEPSEEK,
        off_peak_factor=0.5,
        steps_back=False,
        json_modes=("json_object",),
        reasoning=_thinking_switch,
        can_stop_thinking=True,
    ),
    "openai": Vendor(
        key_variable="OPENAI_API_KEY",
        base_url="https://api.openai.com/v1",
        default_model="gpt-6-luna",
        prices=price_table.OPENAI,
        bills_cache_writes=True,
        limit_names=("max_completion_tokens", "max_tokens"),
        adapt_schema=openai_schema,
    ),
    "anthropic": Vendor(
        key_variable="ANTHROPIC_API_KEY",
        base_url="https://api.anthropic.com/v1",
        default_model="claude-haiku-5-5",
        wire="messages",
        header_variables={"anthropic-workspace-id": "ANTHROPIC_WORKSPACE_ID"},
        prices=price_table.ANTHROPIC,
        bills_cache_writes=True,
        adapt_schema=anthropic_schema,
        reasoning=_output_effort,
    ),
    "compatible": Vendor(key_variable="LOOM_API_KEY", may_cut_prompts=True),
    # The agent is under test, so it thinks as much as its owner has set.
    REPLAY: Vendor(
        key_variable="LOOM_REPLAY_API_KEY", is_agent=True, reasoning=lambda _: [{}], may_cut_prompts=True
    ),
}
# Added to a request for JSON. OpenRouter might else route it to an endpoint that drops the schema.
JSON_OPTIONS_BY_HOST: dict[str, Json] = {"openrouter.ai": {"provider": {"require_parameters": True}}}
PROVIDER_NAMES = (*(name for name, vendor in VENDORS.items() if not vendor.is_agent), DRAFT)
