"""Gated data on its way to the writers: the corpus, and then the corpus with its questions."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from loom_pipeline.errors import LoomError
from loom_pipeline.hashing import digest
from loom_pipeline.pipeline.freshness import SessionState, Survey
from loom_pipeline.pipeline.story import Story
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.questions.build import QuestionSet
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.session import Record, Session

_NAMED_SESSIONS = 20


class GatedCorpus(Record):
    # A digest of all that it was made from, to tell whether it still is current.
    stamp: str
    corpus: Corpus
    bible_text: str
    review_text: str
    usage: Usage
    # As the provider reported them: the model behind a name can change.
    served_by: tuple[str, ...]
    system_fingerprints: tuple[str, ...]
    warnings: dict[str, int]


class Release(Record):
    sessions: GatedCorpus
    questions: QuestionSet
    # How many of a reviewer's decisions of each kind were applied.
    review: dict[str, int]
    # A digest of the data alone, without what it cost.
    edition: str


GatedT = TypeVar("GatedT", GatedCorpus, Release)


def current_stamp(story: Story, survey: Survey) -> str:
    sessions = [state.signature if state.is_fresh else None for state in survey.states]
    return digest(story.loaded.text, story.review.text, story.plan.settings, sessions)


def gather_corpus(story: Story, survey: Survey) -> GatedCorpus:
    fresh = [state for state in survey.states if state.is_fresh]
    takes = [state.take for state in fresh if state.take]
    choices = story.choices
    corpus = Corpus(
        name=story.name,
        bible=story.plan.bible,
        settings=story.plan.settings,
        event_dates=story.plan.calendar.event_dates,
        sessions=tuple(_as_session(state, number) for number, state in enumerate(fresh, start=1)),
        planned_sessions=len(survey.states),
        provider=choices.provider.provider,
        model=choices.provider.model,
        replay_model=choices.replay.model if choices.replay else None,
    )
    codes = Counter(finding.code for state in fresh if state.report for finding in state.report.findings)
    return GatedCorpus(
        stamp=current_stamp(story, survey),
        corpus=corpus,
        bible_text=story.loaded.text,
        review_text=story.review.text,
        usage=sum((state.usage for state in fresh), Usage()),
        served_by=_distinct(take.served_by for take in takes),
        system_fingerprints=_distinct(take.system_fingerprint for take in takes),
        warnings=dict(sorted(codes.items())),
    )


def store_gated(store: RecordStore, record: GatedCorpus | Release) -> str:
    key = digest(record.model_dump_json())
    store.put("gated", key, record)
    return key


def load_gated(store: RecordStore, key: str, shape: type[GatedT]) -> GatedT | None:
    path = store.path("gated", key)
    record = _read_gated(store.folder, key, shape, path.stat().st_mtime_ns) if path.exists() else None
    return record if isinstance(record, shape) else None


def explain_not_current(story: Story, survey: Survey) -> LoomError:
    """Why a step that was launched alone may not go on."""
    unfinished = [
        f"session {state.brief.index}: {survey.status_of(state)[1]}"
        for state in survey.states
        if not state.is_fresh
    ]
    cause = list_sessions(unfinished) or "The bible or its sessions changed after the gates last passed."
    return LoomError(
        f"{story.name} has not passed its gates as it is now. Run the story's job first.\n{cause}"
    )


def list_sessions(lines: list[str]) -> str:
    rest = len(lines) - _NAMED_SESSIONS
    return "\n".join(f"  {line}" for line in lines[:_NAMED_SESSIONS] + [f"and {rest} more"] * (rest > 0))


@lru_cache(maxsize=1)
def _read_gated(folder: Path, key: str, shape: type[Record], modified: int) -> Record | None:
    """Every writer of a run reads the same large record."""
    return RecordStore(folder).get("gated", key, shape)


def _as_session(state: SessionState, number: int) -> Session:
    assert state.take and state.report and state.analyzed
    return Session(
        index=state.brief.index,
        number=number,
        key=state.brief.key,
        version=state.version,
        event_ids=tuple(event.id for event in state.brief.foreground),
        turns=state.report.turns,
        analysis=state.analyzed.analysis,
    )


def _distinct(names: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(sorted({name for name in names if name}))
