"""The providers that Loom knows, and where each one's key is."""

from dataclasses import dataclass

DRAFT = "draft"
# The agent under replay is a provider of its own, so that no other key can reach it.
REPLAY = "replay"


@dataclass(frozen=True)
class Vendor:
    key_variable: str
    # None for a server of the user's own, which may need no key.
    base_url: str | None = None
    default_model: str | None = None

    @property
    def needs_key(self) -> bool:
        return self.base_url is not None


VENDORS = {
    "deepseek": Vendor("DEEPSEEK_API_KEY", "https://api.deepseek.com", "deepseek-flash"),
    "openai": Vendor("OPENAI_API_KEY", "https://api.openai.com/v1"),
    "anthropic": Vendor("ANTHROPIC_API_KEY", "https://api.anthropic.com/v1"),
    "compatible": Vendor("LOOM_API_KEY"),
    REPLAY: Vendor("LOOM_REPLAY_API_KEY"),
}
PROVIDER_NAMES = (*(name for name in VENDORS if name != REPLAY), DRAFT)
