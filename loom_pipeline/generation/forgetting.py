"""Keeping a forgotten value out of an analysis, which is published as summaries and observations."""

from collections.abc import Iterable

from loom_pipeline.checks.values import ValueFinder
from loom_pipeline.story.session import Analysis, ValueMention
from loom_pipeline.timeline.brief import Brief
from loom_pipeline.timeline.plan import StoryPlan


def without_forgotten(plan: StoryPlan, values: ValueFinder, brief: Brief, analysis: Analysis) -> Analysis:
    """The chat itself may hold the value: before the request in the same session, or in an agent's reply."""
    if not plan.ledger.timeline.forgotten:
        return analysis

    def is_forgotten(mention: ValueMention) -> bool:
        return plan.unspoken.reason(mention.key, brief.index) == "forgotten"

    def is_clean(text: str) -> bool:
        return not any(map(is_forgotten, values.find(text)))

    def clean(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(is_clean, texts))

    return analysis.model_copy(
        update={
            "focus": values.mask(analysis.focus, is_forgotten),
            "summary": values.mask(analysis.summary, is_forgotten),
            "tags": clean(analysis.tags),
            "open_loops": clean(analysis.open_loops),
            "decisions": clean(analysis.decisions),
            "observations": tuple(each for each in analysis.observations if is_clean(each.text)),
        }
    )
