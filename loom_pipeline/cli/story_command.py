"""`loom generate` and `loom plan` take the same flags, so one signature serves both."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from loom_pipeline.cli import story_options as flag
from loom_pipeline.cli.provider_options import ModelFlags, with_model_flags
from loom_pipeline.errors import InputError
from loom_pipeline.formats.exports import BLIND, FORMAT_CHOICES
from loom_pipeline.providers.addresses import clean_base_url

if TYPE_CHECKING:
    from loom_pipeline.pipeline.options import RunOptions
    from loom_pipeline.story.discovery import StorySource

Action = Callable[["list[StorySource]", "RunOptions", bool], None]


def story_command(action: Action) -> Callable[..., None]:
    """A command that calls `action(stories, options, as_json)`, under that function's name and docstring."""

    @with_model_flags
    @flag.with_setting_flags
    def command(
        story: flag.Stories,
        all_sessions: flag.All = False,
        one_session: flag.Slice = None,
        force: flag.Force = False,
        cascade: flag.Cascade = False,
        write_only: flag.WriteOnly = False,
        resume: flag.Resume = False,
        out: flag.Out = "out",
        formats: flag.Formats = flag.DEFAULT_FORMAT,
        locomo_compat: flag.LocomoCompat = None,
        blind: flag.Blind = False,
        as_json: flag.Json = False,
        *,
        settings: dict[str, Any],
        forget: flag.Forget = False,
        models: ModelFlags,
        replay_url: flag.ReplayUrl = None,
        replay_model: flag.ReplayModel = None,
        replay_price: flag.ReplayPrice = None,
    ) -> None:
        from loom_pipeline.story.discovery import find_stories

        if all_sessions and one_session is not None:
            raise InputError("--all and --slice exclude each other. Give one of them.")
        if write_only and (force or cascade):
            raise InputError("--write-only writes no session, so it cannot go with --force or --cascade.")
        out_folder = _path(out, "--out")
        sources = _without_own_output(find_stories([_path(each, "--story") for each in story]), out_folder)
        # Dagster logs a run's config, so a URL that holds a key is refused before that, even if unused.
        model_options = models.run_options()
        if replay_url == "":
            raise InputError("--replay-url is empty. To switch replay off, use --forget.")
        if replay_url is not None:
            replay_url = clean_base_url(replay_url, "--replay-url", "LOOM_REPLAY_API_KEY")

        from loom_pipeline.pipeline.options import RunOptions

        options = RunOptions(
            slice=one_session,
            force=force,
            cascade=cascade,
            write_only=write_only,
            out=str(out_folder.expanduser().absolute()),
            formats=FORMAT_CHOICES[formats] + [BLIND] * blind,
            official=locomo_compat is not None,
            settings=settings | ({"reasoning": models.reasoning} if models.reasoning else {}),
            forget=forget,
            replay_url=replay_url,
            replay_model=replay_model,
            replay_price=replay_price,
            members=[source.name for source in sources],
            **model_options,
        )
        action(sources, options, as_json)

    command.__name__, command.__doc__ = action.__name__, action.__doc__
    return command


def _path(typed: str, flag_name: str) -> Path:
    """An unset shell variable gives an empty path, which Python would take for the current folder."""
    if not typed.strip():
        raise InputError(f"{flag_name} is empty. Give a path, or . for the current folder.")
    return Path(typed)


def _without_own_output(sources: "list[StorySource]", out: Path) -> "list[StorySource]":
    """In a folder of stories, the output folder looks like one more: it holds a copy of a bible."""
    from loom_pipeline.formats.output_folder import OutputFolder

    folder = OutputFolder(out.expanduser().resolve())
    copies = [
        each
        for each in sources
        if each.bible_path.parent.resolve() == folder.root and each.bible_path.name in folder.files()
    ]
    return [each for each in sources if each not in copies] or sources
