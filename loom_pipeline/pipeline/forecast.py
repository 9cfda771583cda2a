"""What a run would do and cost, found without a model call and without changing the home."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from loom_pipeline.generation.model_writer import estimate_session_tokens
from loom_pipeline.pipeline.freshness import SessionState, Survey
from loom_pipeline.pipeline.gated import Release
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.session_work import outdated_summaries
from loom_pipeline.pipeline.story import Story
from loom_pipeline.providers.prices import estimate_cost
from loom_pipeline.questions.build import estimate_question_tokens

# Of a session's two calls, the analyzer's takes about this share of the tokens.
_ANALYSIS_SHARE = 0.4
# A real agent is sent the whole session so far with each turn.
_AGENT_TOKENS_PER_TURN = 150


@dataclass(frozen=True)
class Forecast:
    story: Story
    # None where a glance showed that there is nothing to do.
    survey: Survey | None
    # The sessions that the run would work on.
    to_write: tuple[int, ...]
    cost_usd: float
    # What each of those sessions would cost, by index. The rest is for questions.
    costs: Mapping[int, float] = field(default_factory=dict)


def forecast_story(story: Story, survey: Survey, options: RunOptions, last: Release | None) -> Forecast:
    selected = story.selected_indexes(options.slice)
    rewritten = {state.brief.index for state in survey.states if options.force or state.needs == "transcript"}
    if options.cascade:
        rewritten |= _cascade(story, survey, rewritten)
    states = [survey.states[index] for index in selected]
    to_write = [state for state in states if state.brief.index in rewritten or state.needs]
    costs = {s.brief.index: _session_cost(story, s, s.brief.index in rewritten) for s in to_write}
    cost = sum(costs.values())
    if not story.choices.provider.is_draft:
        share = _question_share(story, survey, len(to_write), last)
        cost += share * estimate_cost(story.choices.provider, *estimate_question_tokens(story.plan))
    return Forecast(story, survey, tuple(costs), cost, costs)


def _cascade(story: Story, survey: Survey, rewritten: set[int]) -> set[int]:
    """At most every event session from the first that changes: each rewrite outdates the next summary."""
    if story.choices.provider.is_draft:
        return set()
    event_sessions = {state.brief.index for state in survey.states if not state.brief.is_filler}
    changing = (rewritten & event_sessions) | outdated_summaries(story, survey.states)
    first = min(changing, default=len(survey.states))
    return {index for index in event_sessions if index >= first}


def _session_cost(story: Story, state: SessionState, rewritten: bool) -> float:
    provider, agent = story.choices.provider, story.choices.replay
    cost = 0.0 if provider.is_draft else estimate_cost(provider, *estimate_session_tokens(state.brief))
    cost *= 1 if rewritten else _ANALYSIS_SHARE
    if agent and (rewritten or state.needs == "replay"):
        replies = state.brief.turn_count // 2
        cost += estimate_cost(agent, replies**2 * _AGENT_TOKENS_PER_TURN, replies * _AGENT_TOKENS_PER_TURN)
    return cost


def _question_share(story: Story, survey: Survey, changed: int, release: Release | None) -> float:
    """Questions are paid for again only where their sessions changed."""
    if release is None or release.sessions.corpus.settings.qa != story.plan.settings.qa:
        return 1
    return changed / len(survey.states)
