"""The settings that shape a story's sessions and questions."""

from pydantic import BaseModel, ConfigDict

from loom_pipeline.story.bible import SettingChoices


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    turns: int = 10
    gap_days: int = 14
    max_events: int = 3
    seed: int = 42
    # None asks for the computed questions alone.
    qa: int | None = None
    window: int = 1
    filler: int = 0


def resolve_settings(*sources: SettingChoices) -> Settings:
    """Take each setting from the first source that chose it, else its default."""
    chosen: dict[str, int] = {}
    for source in reversed(sources):
        chosen |= source.model_dump(exclude_none=True)
    return Settings(**chosen)
