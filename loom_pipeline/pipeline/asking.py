"""From a gated corpus to a release: its questions, their evidence gate and a reviewer's decisions."""

from loom_pipeline.checks.evidence import check_questions
from loom_pipeline.checks.finding import errors_in
from loom_pipeline.pipeline import digests
from loom_pipeline.pipeline.failures import GateFailed, listed
from loom_pipeline.pipeline.freshness import Survey
from loom_pipeline.pipeline.gated import GatedCorpus, Release
from loom_pipeline.pipeline.models import ModelAccess
from loom_pipeline.pipeline.story import Story
from loom_pipeline.questions.build import build_questions
from loom_pipeline.review.verdicts import apply_review


async def build_release(
    story: Story, survey: Survey, gated: GatedCorpus, models: ModelAccess
) -> tuple[Release, tuple[str, ...]]:
    """Also returns the notices for the user."""
    async with models.open(story.choices.provider) as (model,):
        asked = await build_questions(story.plan, gated.corpus, model, story.store)
    findings = check_questions(gated.corpus, asked.questions)
    for checkpoint in asked.checkpoints:
        so_far = gated.corpus.model_copy(
            update={"sessions": gated.corpus.sessions[: checkpoint.after_session]}
        )
        findings += check_questions(so_far, checkpoint.questions, checkpoint.day_offset)
    if errors := errors_in(findings):
        lines = listed([finding.message for finding in errors])
        raise GateFailed(f"{story.name}: questions failed the evidence gate.\n{lines}")
    rewritten = {(s.brief.key, version) for s in survey.states if s.take for version in s.take.replaces}
    reviewed = apply_review(story.review, gated.corpus, asked.questions, rewritten)
    asked = asked.reviewed(reviewed.questions)
    edition = digests.edition(gated.corpus, asked)
    release = Release(sessions=gated, questions=asked, review=reviewed.counts, edition=edition)
    return release, (*asked.notices, *reviewed.notices)
