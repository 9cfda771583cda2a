"""Put the fresh sessions of a story together."""

from collections import Counter
from collections.abc import Iterable

from loom_pipeline.pipeline.digests import corpus_stamp
from loom_pipeline.pipeline.freshness import SessionState, Survey
from loom_pipeline.pipeline.gated import GatedCorpus
from loom_pipeline.pipeline.story import Story
from loom_pipeline.providers.protocol import Usage
from loom_pipeline.story.corpus import Corpus
from loom_pipeline.story.session import Session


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
        skipped_chats=dict(story.chosen_chats.skipped) if story.chosen_chats else {},
        replay_model=choices.replay.model if choices.replay else None,
    )
    codes = Counter(finding.code for state in fresh if state.report for finding in state.report.findings)
    return GatedCorpus(
        stamp=corpus_stamp(story, survey.states),
        corpus=corpus,
        bible_text=story.loaded.text,
        review_text=story.review.text,
        usage=sum((state.usage for state in fresh), Usage()),
        served_by=_distinct(take.served_by for take in takes),
        system_fingerprints=_distinct(take.system_fingerprint for take in takes),
        warnings=dict(sorted(codes.items())),
    )


def _as_session(state: SessionState, number: int) -> Session:
    assert state.take and state.report and state.analyzed
    written = (state.replayed or state.take).turns if state.is_edited else ()
    return Session(
        index=state.brief.index,
        number=number,
        key=state.brief.key,
        version=state.version,
        event_ids=tuple(event.id for event in state.brief.foreground),
        turns=state.report.turns,
        analysis=state.analyzed.analysis,
        edited=tuple(position for position, turn in enumerate(written) if turn != state.raw[position]),
    )


def _distinct(names: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(sorted({name for name in names if name}))
