"""A run's config. The CLI's flags and the UI's launchpad both end up here."""

import os
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import to_jsonable_python

from loom_pipeline.errors import InputError
from loom_pipeline.formats.exports import DEFAULT_FORMATS
from loom_pipeline.pipeline.choices import StoryFlags
from loom_pipeline.providers.budget import DEFAULT_CONCURRENCY, DEFAULT_MAX_COST
from loom_pipeline.providers.choice import ProviderFlags, parse_price
from loom_pipeline.story.settings import Settings, flag_name, flag_of, typed_as

_REMEMBERED = "Remembered for later runs, like the flag of the same name."


class RunOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")
    # Set by a command or the schedule, never by a user.
    INTERNAL: ClassVar[tuple[str, ...]] = ("batch", "members", "formats")

    force: bool = Field(
        default=False, description="Write the selected sessions again, even if they are fresh."
    )
    cascade: bool = Field(
        default=False, description="Also rewrite later sessions that were told of the old text."
    )
    slice: int | None = Field(default=None, description="Write only this session, and publish what is fresh.")
    max_cost: float | None = Field(
        default=None, description="Hard cap in USD. Default: LOOM_MAX_COST, else 1.00."
    )
    concurrency: int = Field(default=DEFAULT_CONCURRENCY, description="Model requests in flight.")
    write_only: bool = Field(
        default=False, description="Let writers use the last published data, even if outdated."
    )
    official: bool = Field(
        default=False, description="Copy each decoy into `answer`, for the LoCoMo authors' code."
    )
    out: str | None = Field(
        default=None, description="The output folder. Default: LOOM_OUT, else `datasets`."
    )

    # The settings that were given, by name, as typed.
    settings: dict[str, Any] = {}
    provider: str | None = Field(default=None, description=_REMEMBERED)
    model: str | None = Field(default=None, description=_REMEMBERED)
    base_url: str | None = Field(default=None, description=_REMEMBERED)
    price: str | None = Field(default=None, description=_REMEMBERED)
    replay_url: str | None = Field(default=None, description=_REMEMBERED)
    replay_model: str | None = Field(default=None, description=_REMEMBERED)
    replay_price: str | None = Field(default=None, description=_REMEMBERED)
    forget: bool = Field(default=False, description="Drop the remembered settings and replay agent.")

    batch: str | None = Field(default=None, description="Internal: runs of one batch share a budget.")
    off_peak_only: bool = Field(default=False, description="Start no call during DeepSeek's peak hours.")
    members: list[str] | None = Field(
        default=None, description="Internal: the stories that make up the dataset."
    )
    formats: list[str] = Field(default=DEFAULT_FORMATS, description="Internal: the formats to merge.")

    @classmethod
    def flat_fields(cls) -> dict[str, tuple[Any, Any]]:
        """The type and field of each key of a run's config, where settings stand beside the rest."""
        fields: dict[str, tuple[Any, Any]] = {}
        for name, field in cls.model_fields.items():
            if name == "settings":
                for key, setting in Settings.model_fields.items():
                    # A count may be a number or `200k`, and names a list or `a,b`.
                    kind = Any if flag_of(setting) else typed_as(setting) | None
                    fields[key] = (
                        kind,
                        Field(default=None, description=f"{setting.description} Remembered."),
                    )
            else:
                fields[name] = (field.annotation, field)
        return fields

    @classmethod
    def from_flat(cls, config: Mapping[str, Any]) -> Self:
        own = {name: value for name, value in config.items() if name in cls.model_fields}
        settings = {name: value for name, value in config.items() if name not in own and value is not None}
        return cls(**own, settings=settings)

    def as_flat(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True, exclude={"settings"}) | self.settings

    @property
    def out_folder(self) -> Path:
        return Path(self.out or os.environ.get("LOOM_OUT") or "datasets").expanduser().absolute()

    @property
    def is_one_story(self) -> bool:
        """A single story writes straight into the output folder."""
        return self.members is not None and len(self.members) == 1

    @property
    def picks_sessions(self) -> bool:
        """Whether it asks for other work than what is stale."""
        return self.force or self.cascade or self.slice is not None

    def folder_of(self, story_name: str) -> Path:
        return self.out_folder if self.is_one_story else self.out_folder / story_name

    def spending_cap(self) -> float:
        typed = os.environ.get("LOOM_MAX_COST") or DEFAULT_MAX_COST
        try:
            return float(typed) if self.max_cost is None else self.max_cost
        except ValueError as error:
            raise InputError(
                f"LOOM_MAX_COST is {typed!r}. Set it to an amount in USD, such as 2.50."
            ) from error

    def story_flags(self) -> StoryFlags:
        price = None if self.price is None else parse_price(self.price)
        return StoryFlags(
            settings=_checked(self.settings),
            provider=ProviderFlags(
                provider=self.provider, model=self.model, base_url=self.base_url, price=price
            ),
            replay_url=self.replay_url,
            replay_model=self.replay_model,
            replay_price=None
            if self.replay_price is None
            else parse_price(self.replay_price, "--replay-price"),
            forget=self.forget,
        )


def _checked(typed: Mapping[str, Any]) -> dict[str, Any]:
    try:
        settings = Settings(**typed)
    except ValidationError as error:
        mistakes = []
        for mistake in error.errors():
            name = str(mistake["loc"][0])
            advice = mistake["msg"].replace("Input should", "It must").removeprefix("Value error, ")
            mistakes.append(f"{flag_name(name)} is {shlex.quote(str(typed[name]))}. {advice.rstrip('.')}.")
        raise InputError("\n".join(mistakes)) from error
    return {name: to_jsonable_python(getattr(settings, name)) for name in typed}
