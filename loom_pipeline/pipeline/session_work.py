"""Bring a story's sessions up to date, as many at once as their order allows."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from loom_pipeline.errors import LoomError, ProviderError, ProviderUnusable
from loom_pipeline.generation.continuity import History
from loom_pipeline.generation.writer import Continuity
from loom_pipeline.pipeline.digests import summary_digest
from loom_pipeline.pipeline.failures import name_sessions
from loom_pipeline.pipeline.freshness import SESSION_STAGES, SessionState, inspect_session
from loom_pipeline.pipeline.session_steps import SessionSteps
from loom_pipeline.pipeline.story import Story

# Some faults show only in the analysis, after the screenwriter's own re-asks.
_REWRITES_AFTER_ANALYSIS = 2


class WorkOrder(NamedTuple):
    indexes: Collection[int]
    force: bool = False
    cascade: bool = False
    concurrency: int = 1
    # Only these run. A session that lacks an earlier one fails.
    stages: Collection[str] = SESSION_STAGES


class SessionResult(NamedTuple):
    state: SessionState
    written: bool = False
    # Why this session failed. One that the run never got to has no failure and is not fresh.
    failure: str | None = None


class SessionWork:
    def __init__(
        self, story: Story, states: Sequence[SessionState], order: WorkOrder, steps: SessionSteps
    ) -> None:
        self._story = story
        self._states = states
        self._order = order
        self._steps = steps
        self._history = History(story.plan, story.checker.values)
        event_sessions = sum(not state.brief.is_filler for state in states)
        self._has_text = [asyncio.Event() for _ in range(event_sessions)]
        self._all_analyzed_through = [asyncio.Event() for _ in range(event_sessions)]
        self._all_replayed_through = [asyncio.Event() for _ in states]
        self._replay_gap: int | None = None
        # Keeps analyses from queueing behind every transcript, so that sessions finish steadily.
        self._writing = asyncio.Semaphore(order.concurrency)
        self._halt: LoomError | None = None

    async def run(self, report: Callable[[SessionResult], None]) -> LoomError | None:
        """Report every session as it settles. Returns what stopped the run early, if anything did."""
        async with asyncio.TaskGroup() as tasks:
            for state in self._states:
                tasks.create_task(self._settle(state, report))
        return self._halt

    async def _settle(self, state: SessionState, report: Callable[[SessionResult], None]) -> None:
        brief = state.brief
        is_chosen = brief.index in self._order.indexes
        # Nobody writes, replays or analyzes one of the user's own chats.
        is_work = is_chosen and not brief.imported
        failure = state.failure if is_chosen else None
        result = await self._attempt(state) if is_work else SessionResult(state, failure=failure)
        report(result)
        if not brief.is_filler:
            _add_to_history(self._history, result.state)
            self._has_text[brief.ordinal].set()
            await _reach(self._all_analyzed_through, brief.ordinal - 1)
            self._all_analyzed_through[brief.ordinal].set()
        await _reach(self._all_replayed_through, brief.index - 1)
        if is_work and not result.state.replayed and self._replay_gap is None:
            self._replay_gap = brief.index
        self._all_replayed_through[brief.index].set()

    async def _attempt(self, before: SessionState) -> SessionResult:
        failure = None
        try:
            state = await self._finish(before)
        except ProviderUnusable as error:
            self._halt = self._halt or error
        except ProviderError as error:
            failure = str(error)
        except LoomError as error:
            self._halt = self._halt or error
        else:
            failure = state.failure or self._missing_input(state)
            return SessionResult(state, not failure and state is not before, failure)
        return SessionResult(inspect_session(self._story, before.brief), failure=failure)

    async def _finish(self, state: SessionState) -> SessionState:
        stages = self._order.stages
        may_write = "transcript" in stages
        if may_write and (state.needs == "transcript" or self._order.force or await self._is_outdated(state)):
            state = await self._write(state)
        rewrites_left = _REWRITES_AFTER_ANALYSIS
        while state.needs in stages:
            corrections = " ".join(finding.correction for finding in state.errors if finding.correction)
            if state.needs == "replay":
                state = await self._replay(state)
            elif state.needs == "analysis":
                state = await self._analyze(state)
            elif state.request:
                state = await self._write(state)
            elif state.analyzed and corrections and rewrites_left:
                rewrites_left -= 1
                state = await self._write(state, corrections)
            else:
                break
        return state

    def _missing_input(self, state: SessionState) -> str | None:
        blocked = [
            each for each in SESSION_STAGES if each in self._order.stages and not state.has_passed(each)
        ]
        if not blocked:
            return None
        return f"{blocked[0]} needs its {state.needs}, which is missing or stale. Run {state.needs} first."

    async def _analyze(self, state: SessionState) -> SessionState:
        """The next session starts now: only the dialogue is on the critical path."""
        if not state.brief.is_filler and state.report:
            self._history.add_turns(state.brief, state.report.turns)
            self._has_text[state.brief.ordinal].set()
        self._stop_if_halted()
        return await self._steps.analyze(state)

    async def _write(self, state: SessionState, correction: str | None = None) -> SessionState:
        continuity = await self._continuity(state, self._story.plan.settings.window)
        async with self._writing:
            self._stop_if_halted()
            return await self._steps.write(state, continuity, correction)

    async def _replay(self, state: SessionState) -> SessionState:
        await _reach(self._all_replayed_through, state.brief.index - 1)
        self._stop_if_halted()
        if self._replay_gap is not None:
            raise ProviderError(f"The agent must hear {name_sessions(self._replay_gap)} first.")
        return await self._steps.replay(state)

    async def _is_outdated(self, state: SessionState) -> bool:
        if not (self._order.cascade and state.take):
            return False
        return summary_digest(await self._continuity(state, state.take.window)) != state.take.continuity

    async def _continuity(self, state: SessionState, window: int) -> Continuity:
        """Wait for all that the prompt may hold, so that it never depends on timing."""
        brief = state.brief
        if not _uses_continuity(self._story, state):
            return Continuity()
        await _reach(self._has_text, brief.ordinal - window)
        await _reach(self._all_analyzed_through, brief.ordinal - window - 1)
        return self._history.continuity(brief, window)

    def _stop_if_halted(self) -> None:
        if self._halt:
            raise self._halt.with_traceback(None)


def outdated_summaries(story: Story, states: Sequence[SessionState]) -> set[int]:
    """The fresh sessions that would now be written on another summary than the one they had."""
    history = History(story.plan, story.checker.values)
    for state in states:
        _add_to_history(history, state)
    return {
        state.brief.index
        for state in states
        if state.is_fresh and state.take and _uses_continuity(story, state)
        if summary_digest(history.continuity(state.brief, state.take.window)) != state.take.continuity
    }


def _uses_continuity(story: Story, state: SessionState) -> bool:
    return not (state.brief.is_filler or story.choices.provider.is_draft)


def _add_to_history(history: History, state: SessionState) -> None:
    if state.report and not state.errors:
        history.add_turns(state.brief, state.report.turns)
        if state.analyzed:
            history.add_analysis(state.brief, state.analyzed.analysis)


async def _reach(milestones: Sequence[asyncio.Event], position: int) -> None:
    if position >= 0:
        await milestones[position].wait()
