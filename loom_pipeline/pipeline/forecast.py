"""What a run would do and cost, found without a model call and without changing the home."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import median

from loom_pipeline.generation.model_writer import estimate_session_tokens
from loom_pipeline.pipeline.freshness import SessionState, Survey
from loom_pipeline.pipeline.gated import Outline
from loom_pipeline.pipeline.options import RunOptions
from loom_pipeline.pipeline.session_work import outdated_summaries
from loom_pipeline.pipeline.story import Story
from loom_pipeline.providers.prices import estimate_cost
from loom_pipeline.providers.tokens import estimate_tokens
from loom_pipeline.questions.estimate import estimate_question_calls

# Of a session's two calls, the analyzer's takes about this share of the tokens.
_ANALYSIS_SHARE = 0.4
# A real agent is sent the whole session so far with each turn.
_AGENT_TOKENS_PER_TURN = 150
# Enough written sessions to show what the model spends beside their text.
_SAMPLED_SESSIONS = 25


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


def forecast_story(story: Story, survey: Survey, options: RunOptions, last: Outline | None) -> Forecast:
    selected = story.selected_indexes(options.slice)
    rewritten = {state.brief.index for state in survey.states if options.force or state.needs == "transcript"}
    if options.cascade:
        rewritten |= _cascade(story, survey, rewritten)
    states = [survey.states[index] for index in selected if not survey.states[index].brief.imported]
    to_write = [state for state in states if state.brief.index in rewritten or state.needs]
    thinking = _seen_thinking(story, survey, last)
    costs = {s.brief.index: _session_cost(story, s, s.brief.index in rewritten, thinking) for s in to_write}
    cost = sum(costs.values())
    if not story.choices.provider.is_draft:
        cost += _question_cost(story, survey, to_write, last, thinking)
    return Forecast(story, survey, tuple(costs), cost, costs)


def _cascade(story: Story, survey: Survey, rewritten: set[int]) -> set[int]:
    """At most every event session from the first that changes: each rewrite outdates the next summary."""
    if story.choices.provider.is_draft:
        return set()
    event_sessions = {state.brief.index for state in survey.states if not state.brief.is_filler}
    changing = (rewritten & event_sessions) | outdated_summaries(story, survey.states)
    first = min(changing, default=len(survey.states))
    return {index for index in event_sessions if index >= first}


def _seen_thinking(story: Story, survey: Survey, last: Outline | None) -> int | None:
    """The output that a call of this model was billed beyond its text. None if nothing shows it yet."""
    if last and last.settings.reasoning != story.choices.provider.reasoning:
        return None
    takes = [state.take for state in survey.states if state.take and state.take.usage.calls]
    unseen = [
        take.usage.output_tokens - sum(estimate_tokens(turn.model_dump_json()) for turn in take.turns)
        for take in takes[:_SAMPLED_SESSIONS]
    ]
    return max(round(median(unseen)), 0) if unseen else None


def _session_cost(story: Story, state: SessionState, rewritten: bool, thinking: int | None) -> float:
    provider, agent = story.choices.provider, story.choices.replay
    cost = (
        0.0
        if provider.is_draft
        else estimate_cost(provider, *estimate_session_tokens(state.brief), calls=2, thinking_tokens=thinking)
    )
    cost *= 1 if rewritten else _ANALYSIS_SHARE
    if agent and (rewritten or state.needs == "replay"):
        replies = state.brief.turn_count // 2
        cost += estimate_cost(
            agent, replies**2 * _AGENT_TOKENS_PER_TURN, replies * _AGENT_TOKENS_PER_TURN, calls=replies
        )
    return cost


def _question_cost(
    story: Story, survey: Survey, to_write: list[SessionState], last: Outline | None, thinking: int | None
) -> float:
    """Questions are paid for again only where their sessions changed. None is drawn from filler."""
    changed, total = (sum(not state.brief.is_filler for state in each) for each in (to_write, survey.states))
    settings = last.settings if last else None
    if last:
        # Where a session is gone, other turns take the place of its own in the checks of questions.
        changed = min(max(changed, last.event_sessions - total), total)
    calls, tokens_in, tokens_out = estimate_question_calls(story.plan, settings, changed / total)
    return estimate_cost(story.choices.provider, tokens_in, tokens_out, calls=calls, thinking_tokens=thinking)
