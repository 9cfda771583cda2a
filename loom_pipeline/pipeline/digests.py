"""Every answer that the pipeline gives to "is it the same?".

A change to what a *stored* digest covers makes users pay again, or outdates their reviews.

| Digest | Covers | Decides | Stored |
|---|---|---|---|
| `session_inputs` | The brief's own content, part by part, and the writer | Why a session is stale | yes |
| `fingerprint` | Those inputs | Which takes are the session's | yes |
| `replay_key` | A take, and the agent's address and model | Which replay is the take's | yes |
| `analysis_key` | A take, its final text and the analyzer | Which analysis is the text's | yes |
| `text_version` | The speakers and words as written | Whether a review still holds | yes |
| `summary_digest` | The summary that a session is written on | What `--cascade` rewrites | yes |
| `story_key` | The bible's path and the persona's name | Whose flags and results | yes |
| `published_digest` | A take, and its turns as rendered and edited | A transcript's version in the UI | no |
| `signature` | A session's fingerprint, text, findings and analysis | Whether the UI is up to date | no |
| `corpus_stamp` | The bible, review and settings, and every signature | Whether gated data is current | no |
| `edition` | The corpus and its questions, without their cost | Which files belong together | no |
| `story_state` | A story's inputs, its stored files and Loom's code | Whether a stage can be left | no |
| `files_state` | The size and times of files, and Loom's code | Whether a writer can be left | no |

A gated record is stored under a digest of its content, and a model's reply under one of its request.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from loom_pipeline.generation.draft import DRAFT_VERSION
from loom_pipeline.generation.model_writer import ANALYZER_VERSION, SCREENWRITER_VERSION
from loom_pipeline.hashing import digest

if TYPE_CHECKING:
    from loom_pipeline.generation.writer import Continuity
    from loom_pipeline.pipeline.choices import Choices
    from loom_pipeline.pipeline.freshness import SessionState
    from loom_pipeline.pipeline.session_store import Take
    from loom_pipeline.pipeline.story import Story
    from loom_pipeline.questions.build import QuestionSet
    from loom_pipeline.story.corpus import Corpus
    from loom_pipeline.story.session import RawTurn
    from loom_pipeline.timeline.brief import Brief

_STORED_KINDS = ("transcripts", "replays", "analyses", "gated", "parts")


def writer_identity(choices: Choices) -> dict[str, object]:
    """What besides the brief shapes a session's text. The URL and the price do not."""
    provider = choices.provider
    return {
        "the model": (provider.provider, provider.model),
        "Loom's writer": DRAFT_VERSION if provider.is_draft else SCREENWRITER_VERSION,
        "replay": choices.replay is not None,
    }


def session_inputs(brief: Brief, choices: Choices) -> dict[str, str]:
    return {
        name: digest(part)[:12] for name, part in (brief.own_content() | writer_identity(choices)).items()
    }


def fingerprint(inputs: Mapping[str, str]) -> str:
    return digest(inputs)


def replay_key(take: Take, choices: Choices) -> str:
    agent = choices.replay
    # Unlike a model, an agent is known by its address: two of them often share a model name.
    return digest(take.key, take.turns, agent and (agent.base_url, agent.model))


def analysis_key(state: SessionState, choices: Choices) -> str:
    version = DRAFT_VERSION if choices.provider.is_draft else ANALYZER_VERSION
    return digest(state.take and state.take.key, state.raw, version)


def text_version(turns: Sequence[RawTurn] | None) -> str:
    return digest(turns and [(turn.speaker, turn.text) for turn in turns])[:12]


def summary_digest(continuity: Continuity) -> str:
    return digest(continuity)


def story_key(bible_path: Path, persona: str) -> str:
    return digest(os.path.realpath(bible_path), persona)


def published_digest(state: SessionState) -> str:
    return digest(state.take and state.take.key, state.report and [turn.text for turn in state.report.turns])


def signature(state: SessionState) -> str:
    shown = state.report and ([turn.text for turn in state.report.turns], state.report.findings)
    return digest(state.fingerprint, state.take and state.take.number, shown, state.analyzed)


def corpus_stamp(story: Story, states: Iterable[SessionState]) -> str:
    sessions = [state.signature if state.is_fresh else None for state in states]
    return digest(story.loaded.text, story.review.text, story.plan.settings, sessions)


def edition(corpus: Corpus, questions: QuestionSet) -> str:
    return digest(corpus.model_dump_json(), questions.model_dump_json(exclude={"usage"}))


def story_state(story: Story, log_position: object) -> str:
    replay, settings = story.choices.replay, story.plan.settings
    return digest(
        (story.loaded.text, story.review.text, settings, writer_identity(story.choices)),
        replay and (replay.base_url, replay.model),
        log_position,
        [files_state(_files_in(story.store.folder / kind)) for kind in _STORED_KINDS],
        files_state(settings.files.values()),
    )


def files_state(paths: Iterable[Path | str]) -> str:
    """Covers Loom's own code too: another version may check or write differently."""
    return digest(_code_state(), [_file_state(path) for path in paths])


@cache
def _code_state() -> str:
    files = (path for path in Path(__file__).parents[1].rglob("*.*") if path.suffix != ".pyc")
    return digest([_file_state(path) for path in sorted(files, key=str)])


def _files_in(folder: Path) -> list[str]:
    entries = os.scandir(folder) if folder.is_dir() else ()
    return sorted(entry.path for entry in entries if entry.name.endswith(".json"))


def _file_state(path: Path | str) -> tuple[object, ...]:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return (str(path),)
    return str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns
