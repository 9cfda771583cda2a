"""The paid steps of one session. Each stores its result before it returns."""

from loom_pipeline.generation.model_writer import ModelWriter
from loom_pipeline.generation.replay import replay_session
from loom_pipeline.generation.writer import Assignment, Continuity, SessionWriter
from loom_pipeline.hashing import digest
from loom_pipeline.pipeline.digests import analysis_key, replay_key, summary_digest
from loom_pipeline.pipeline.freshness import SessionState, inspect_take
from loom_pipeline.pipeline.session_store import Analyzed, Replayed, Take
from loom_pipeline.pipeline.story import Story
from loom_pipeline.providers.protocol import ChatModel
from loom_pipeline.providers.reply_cache import paying_once


class SessionSteps:
    def __init__(self, story: Story, model: ChatModel | None, agent: ChatModel | None) -> None:
        """Without a `model`, the draft writer writes and analyzes."""
        self._story = story
        self._model = model
        self._agent = agent

    async def write(
        self, state: SessionState, continuity: Continuity, correction: str | None
    ) -> SessionState:
        story, brief = self._story, state.brief
        number = story.sessions.next_number(state.fingerprint)
        note = state.request or (state.take.note if state.take else None)
        replaces = (state.take.replaces if state.take else ()) + (state.version,) * bool(state.request)
        notes = " ".join(filter(None, [note, correction])) or None
        assignment = Assignment(brief, continuity, notes, for_replay=self._agent is not None)
        with paying_once(self._model, story.store, f"{state.fingerprint}-{number}") as model:
            turns = await self._writer(model).write(assignment)
        stated = {
            (mention.key, mention.value)
            for turn in story.checker.check(brief, turns).turns
            for mention in turn.values
        }
        take = Take(
            fingerprint=state.fingerprint,
            number=number,
            turns=turns,
            values=tuple(sorted(stated)),
            continuity=summary_digest(continuity),
            window=story.plan.settings.window,
            usage=model.usage,
            note=note,
            replaces=replaces,
            served_by=model.last_reply.model if model.last_reply else None,
            system_fingerprint=model.last_reply.system_fingerprint if model.last_reply else None,
        )
        story.sessions.add_take(take)
        return inspect_take(story, state, take)

    async def replay(self, state: SessionState) -> SessionState:
        story, take = self._story, state.take
        assert take is not None
        key = replay_key(take, story.choices)
        user_id = f"loom-{digest(story.earlier.first_name or story.name)[:12]}"
        with paying_once(self._agent, story.store, key) as agent:
            turns = await replay_session(agent, story.plan, state.brief, take.turns, user_id)
        story.sessions.add_replayed(key, Replayed(turns=turns, usage=agent.usage))
        return inspect_take(story, state, take)

    async def analyze(self, state: SessionState) -> SessionState:
        story = self._story
        assert state.take is not None and state.report is not None
        key = analysis_key(state, story.choices)
        with paying_once(self._model, story.store, key) as model:
            analysis = await self._writer(model).analyze(state.brief, state.report.turns)
        story.sessions.add_analyzed(key, Analyzed(analysis=analysis, usage=model.usage))
        return inspect_take(story, state, state.take)

    def _writer(self, model: ChatModel) -> SessionWriter:
        if self._model is None:
            return self._story.draft_writer
        return ModelWriter(model, self._story.plan, self._story.checker)
