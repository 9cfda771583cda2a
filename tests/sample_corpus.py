"""A finished corpus for tests, from the draft writer and the session checker, without Dagster."""

import asyncio
from pathlib import Path

from loom_pipeline.checks.finding import errors_in
from loom_pipeline.checks.session import SessionChecker
from loom_pipeline.generation.draft.writer import DraftWriter
from loom_pipeline.generation.writer import Assignment
from loom_pipeline.hashing import digest
from loom_pipeline.story.bible import SettingChoices
from loom_pipeline.story.corpus import DRAFT, Corpus
from loom_pipeline.story.loading import load_bible, parse_bible
from loom_pipeline.story.session import Session
from loom_pipeline.story.settings import resolve_settings
from loom_pipeline.timeline.plan import plan_story


def draft_corpus(bible_text_or_path, **settings):
    """Returns (plan, corpus). Takes YAML text, or the Path of a bible or its folder. Fails if a gate does."""
    plan = draft_plan(bible_text_or_path, **settings)
    sessions = []
    for brief, raw, analysis, report in draft_sessions(plan):
        assert not errors_in(report.findings), (brief.key, errors_in(report.findings))
        sessions.append(
            Session(
                index=brief.index,
                number=brief.index + 1,
                key=brief.key,
                version=digest(raw),
                event_ids=tuple(event.id for event in brief.foreground),
                turns=report.turns,
                analysis=analysis,
            )
        )
    return plan, Corpus(
        name=plan.name,
        bible=plan.bible,
        settings=plan.settings,
        event_dates=plan.calendar.event_dates,
        sessions=tuple(sessions),
        planned_sessions=len(sessions),
        provider=DRAFT,
        model=None,
    )


def draft_plan(bible_text_or_path, **settings):
    if isinstance(bible_text_or_path, Path):
        path = bible_text_or_path / "story.yaml" if bible_text_or_path.is_dir() else bible_text_or_path
        name, bible = path.parent.name if path.stem == "story" else path.stem, load_bible(path).bible
    else:
        name, bible = "sample", parse_bible(bible_text_or_path).bible
    return plan_story(name, bible, resolve_settings(SettingChoices(**settings), bible.settings))


def draft_sessions(plan, **assignment):
    """(brief, raw turns, analysis, report) for each session, whatever the gates say."""
    writer, checker = DraftWriter(plan), SessionChecker(plan)

    async def write(brief):
        raw = await writer.write(Assignment(brief, **assignment))
        analysis = await writer.analyze(brief, checker.read(brief, raw))
        return brief, raw, analysis, checker.check(brief, raw, analysis)

    async def write_all():
        return [await write(brief) for brief in plan.briefs]

    return asyncio.run(write_all())
