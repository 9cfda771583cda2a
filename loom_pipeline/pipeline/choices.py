"""Which settings and models shape a story: flag, then remembered flag, then bible, then default."""

import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from loom_pipeline.errors import InputError
from loom_pipeline.pipeline.digests import story_key
from loom_pipeline.providers.addresses import host_of, is_loopback
from loom_pipeline.providers.choice import (
    Price,
    ProviderChoice,
    ProviderFlags,
    choose_provider,
    replay_choice,
)
from loom_pipeline.story.bible import SettingChoices
from loom_pipeline.story.session import Record
from loom_pipeline.story.settings import Settings, flag_name, resolve_settings


class StoryFlags(Record):
    """What one command or run config chose."""

    # By name, as JSON.
    settings: dict[str, Any] = Field(default_factory=dict)
    provider: ProviderFlags = ProviderFlags()
    replay_url: str | None = None
    replay_model: str | None = None
    replay_price: Price | None = None
    forget: bool = False


class RememberedFlag(Record):
    value: Any
    # The bible's own setting when the flag was given. Once that changes, the bible has the last word again.
    bible_value: Any

    def as_typed(self, name: str) -> str:
        if isinstance(self.value, bool):
            return flag_name(name if self.value else f"no_{name}")
        text = ",".join(self.value) if isinstance(self.value, list) else str(self.value)
        return f"{flag_name(name)} {shlex.quote(text)}"


class Remembered(Record):
    """What the home keeps of a story's flags, so that the UI, the schedule and a bare rerun agree."""

    name: str
    bible_path: str
    # Empty as the first release stored it.
    persona: str = ""
    # The name that it was first run under, by which a replay agent knows its user.
    first_name: str | None = None
    # Set once the story has been found elsewhere.
    moved_to: str | None = None
    settings: dict[str, RememberedFlag] = Field(default_factory=dict)
    provider: ProviderChoice | None = None
    replay: ProviderChoice | None = None

    @property
    def key(self) -> str:
        return story_key(Path(self.bible_path), self.persona)

    def as_flags(self) -> list[str]:
        flags = [flag.as_typed(name) for name, flag in self.settings.items()]
        flags += self.provider.as_flags() if self.provider else []
        if self.replay:
            flags += [f"--replay-url {self.replay.base_url}", f"--replay-model {self.replay.model}"]
            flags += ["--replay-price {:g},{:g}".format(*self.replay.price)] if self.replay.price else []
        return flags


@dataclass(frozen=True)
class Choices:
    settings: Settings
    provider: ProviderChoice
    # What to remember once this run starts.
    remembered: Remembered

    @property
    def replay(self) -> ProviderChoice | None:
        return self.remembered.replay


def resolve_choices(flags: StoryFlags, earlier: Remembered, in_bible: SettingChoices) -> Choices:
    if flags.forget:
        # The provider stays: forgetting it could hand a story that a model wrote to the draft writer.
        earlier = earlier.model_copy(update={"settings": {}, "replay": None})
    from_bible = in_bible.model_dump(mode="json")
    kept = {name: flag for name, flag in earlier.settings.items() if flag.bible_value == from_bible.get(name)}
    for name, value in flags.settings.items():
        kept[name] = RememberedFlag(value=value, bible_value=from_bible.get(name))
    flagged = {name: flag.value for name, flag in kept.items()}
    provider = _choose_writer(flags, earlier.provider)
    remembered = earlier.model_copy(
        update={
            "settings": dict(sorted(kept.items())),
            "provider": None if provider.is_fallback else provider,
            "replay": _choose_replay(flags, earlier.replay, provider),
        }
    )
    settings = resolve_settings(flagged, in_bible)
    return Choices(settings, provider.model_copy(update={"reasoning": settings.reasoning}), remembered)


def _choose_writer(flags: StoryFlags, earlier: ProviderChoice | None) -> ProviderChoice:
    writer = choose_provider(flags.provider, earlier)
    is_agent_remote = flags.replay_url and not is_loopback(flags.replay_url)
    if is_agent_remote and not flags.replay_price and writer.listed_rates:
        # Then --price is there for the agent, and 0,0 must not make the writer count as free.
        return choose_provider(flags.provider.model_copy(update={"price": None}), earlier)
    return writer


def _choose_replay(
    flags: StoryFlags, earlier: ProviderChoice | None, writer: ProviderChoice
) -> ProviderChoice | None:
    names_agent = flags.replay_url is not None or flags.replay_model is not None
    # The older form: --price stands in for --replay-price beside the replay flags, or the draft writer.
    price = flags.replay_price or (flags.provider.price if names_agent or writer.is_draft else None)
    if not names_agent and earlier:
        return earlier.model_copy(update={"price": price or earlier.price})
    if not (names_agent or flags.replay_price):
        return None
    url = flags.replay_url or (earlier.base_url if earlier else None)
    model = flags.replay_model or (earlier.model if earlier else None)
    if not url or not model:
        raise InputError("Replay needs both --replay-url and --replay-model.")
    if earlier and (host_of(url), model) == (host_of(earlier.server_url), earlier.model):
        price = price or earlier.price
    return replay_choice(url, model, price)
