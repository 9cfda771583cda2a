"""The questions, and the gate on their evidence."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from typing import Any

import dagster as dg

from loom_pipeline.checks.evidence import check_questions
from loom_pipeline.checks.finding import errors_in
from loom_pipeline.errors import LoomError
from loom_pipeline.hashing import digest
from loom_pipeline.orchestration.assets.group import StoryGroup, passed, refused, repeated
from loom_pipeline.orchestration.release import (
    GatedCorpus,
    Release,
    current_stamp,
    explain_not_current,
    latest_gated,
    list_sessions,
    store_gated,
)
from loom_pipeline.orchestration.runtime import Runtime
from loom_pipeline.orchestration.session_events import usage_metadata
from loom_pipeline.orchestration.story import Story
from loom_pipeline.orchestration.unchanged import LastResult, repeatable, story_state
from loom_pipeline.questions.build import QuestionSet, build_questions
from loom_pipeline.review.verdicts import apply_review
from loom_pipeline.story.corpus import Corpus


def question_asset(group: StoryGroup) -> dg.AssetsDefinition:
    @group.asset(
        "qa",
        "Questions with gold answers and evidence.",
        after=["corpus"],
        gate=("evidence", "Every question cites turns that exist and hold its quotes."),
    )
    def qa(context: dg.AssetExecutionContext, runtime: Runtime) -> Iterator[Any]:
        if runtime.is_settled(group.source) and (last := LastResult.of(runtime.instance, group.name, "qa")):
            yield from repeated(context, runtime, last)
            return
        story, survey = runtime.story(group.source), runtime.survey(group.source)
        _, gated = latest_gated(runtime.instance, story.store, story.name, GatedCorpus) or (None, None)
        if gated is None or gated.stamp != current_stamp(story, survey):
            raise explain_not_current(story, survey)
        runtime.check_ready_to_write(story)
        asked = asyncio.run(_ask(runtime, story, gated.corpus))
        if errors := errors_in(check_questions(gated.corpus, asked.questions)):
            lines = list_sessions([finding.message for finding in errors])
            yield from refused(LoomError(f"{story.name}: questions failed the evidence gate.\n{lines}"))
        rewritten = {(s.brief.key, version) for s in survey.states if s.take for version in s.take.replaces}
        reviewed = apply_review(story.review, gated.corpus, asked.questions, rewritten)
        asked = asked.model_copy(update={"questions": reviewed.questions})
        notices = (*asked.notices, *reviewed.notices)
        runtime.notify(context, *notices)
        edition = digest(gated.corpus.model_dump_json(), asked.questions)
        release = Release(sessions=gated, questions=asked, review=reviewed.counts, edition=edition)
        key = store_gated(story.store, release)
        is_unfinished = gated.corpus.is_partial or asked.unanswered
        state = None if is_unfinished else story_state(story, runtime.instance)
        metadata = {
            "questions": len(asked.questions),
            "by type": dict(Counter(question.type for question in asked.questions)),
            "dropped": asked.dropped,
            **usage_metadata(asked.usage),
            **repeatable(key, state, notices),
        }
        yield from passed(key, metadata)

    return qa


async def _ask(runtime: Runtime, story: Story, corpus: Corpus) -> QuestionSet:
    async with runtime.models(story.choices.provider) as (model,):
        return await build_questions(story.plan, corpus, model, story.store)
