"""A memory service behind a URL, as a system under test."""

import asyncio
import uuid
from collections.abc import Coroutine, Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from loom_pipeline.evaluation.memory_system import MemoryHit
from loom_pipeline.evaluation.notices import Notices
from loom_pipeline.evaluation.systems.progress import Progress, ProgressFile
from loom_pipeline.evaluation.systems.protocol import Conversation, Outcome, Response
from loom_pipeline.evaluation.systems.service_client import (
    RequestFailed,
    ServiceClient,
    ServiceOptions,
    ServiceUnusable,
    service_url,
)
from loom_pipeline.evaluation.systems.storage_probe import Search, StorageProbe
from loom_pipeline.hashing import digest
from loom_pipeline.storage import RecordStore


class Service:
    searches = True
    answers = False

    def __init__(
        self,
        url: str,
        top_k: int,
        probes: bool,
        options: ServiceOptions,
        store: RecordStore,
        notices: Notices,
    ) -> None:
        self.name = service_url(url)
        self._top_k = top_k
        self._probes = probes
        self._options = options
        self._store = store
        self._notices = notices
        self._users: list[_User] = []

    def run(self, conversations: Sequence[Conversation]) -> list[Outcome]:
        try:
            asyncio.run(self._run(conversations))
        except (ServiceUnusable, KeyboardInterrupt):
            if any(user.progress.sessions_added for user in self._users):
                self._notices.add("The run's progress is kept. Add --resume to go on from there.")
            raise
        finally:
            for user in self._users:
                user.save()
        return [user.outcome() for user in self._users]

    def forget_progress(self) -> None:
        for user in self._users:
            user.file.delete()

    def steps_done(self) -> int:
        return sum(user.progress.sessions_added + len(user.progress.responses) for user in self._users)

    async def _run(self, conversations: Sequence[Conversation]) -> None:
        client = ServiceClient(self.name, self._options)
        self._users = self._open_users(client, conversations)
        try:
            await _all_of(user.converse() for user in self._users)
            if self._probes:
                await _all_of(user.probe() for user in self._users)
        finally:
            await client.close()

    def _open_users(self, client: ServiceClient, conversations: Sequence[Conversation]) -> list["_User"]:
        """The protocol cannot delete, so each run has user ids of its own."""
        run, users, is_stopped = uuid.uuid4().hex[:12], [], False
        for number, conversation in enumerate(conversations, start=1):
            asked = [(query.text, query.after_session) for query in conversation.queries]
            setup = (self.name, self._top_k, self._options.sends_date, conversation.sample.sample_id)
            file = ProgressFile(self._store, digest(setup, conversation.sessions, asked))
            stored = file.read()
            is_stopped |= stored is not None
            progress = stored if stored and self._options.resume else Progress(user_id=f"loom-{run}-{number}")
            users.append(_User(client, conversation, self._top_k, progress, file, self._notices))
        if is_stopped and self._options.resume:
            self._notices.add(f"Going on with a stopped run of {self.name}, whose responses so far are kept.")
        elif is_stopped:
            self._notices.add(
                f"An unfinished run of {self.name} is started again, since the service may have changed. "
                "--resume goes on with such a run."
            )
            # All at once, so that a later --resume cannot mix that run's conversations with this one's.
            for user in users:
                user.file.delete()
        elif self._options.resume:
            self._notices.add("There is no stopped run with these settings to resume, so this is a new one.")
        return users


class _User:
    """One conversation, under a user id of its own."""

    def __init__(
        self,
        client: ServiceClient,
        conversation: Conversation,
        top_k: int,
        progress: Progress,
        file: ProgressFile,
        notices: Notices,
    ) -> None:
        self.progress = progress
        self.file = file
        self._client = client
        self._conversation = conversation
        self._top_k = top_k
        self._notices = notices
        self._sessions = [session for session in conversation.sample.sessions if session.turns]

    async def converse(self) -> None:
        queries = self._conversation.queries
        waiting = self.progress.unanswered(len(queries))
        if self.progress.sessions_added and (waiting or not self.progress.storage):
            await self._check_memory(waiting)
        failure = None
        for last, places in groupby(waiting, key=lambda place: queries[place].after_session):
            failure = failure or await self._add_through(last)
            if failure:
                for place in places:
                    self.progress.set_response(place, Response(error=failure))
            else:
                await _all_of(self._ask(place) for place in places)

    async def probe(self) -> None:
        if self.progress.storage or not self.progress.sessions_added:
            return
        if await self._add_through(self._conversation.queries[-1].after_session):
            return
        probe = StorageProbe(self._conversation, self.progress.responses, self._top_k)

        async def make(searches: Iterable[Search]) -> None:
            # Every question has its response by now, so not even a dead service ends the run.
            with suppress(RequestFailed, ServiceUnusable):
                for search in searches:
                    search.record(await self._search_at_end(search.text, search.k))

        await _all_of(make(probe.searches(turn)) for turn in probe.missed)
        await make(probe.controls())
        self.progress.storage = probe.storage()

    def save(self) -> None:
        if self.progress.sessions_added:
            self.file.write(self.progress)

    def outcome(self) -> Outcome:
        responses = self.progress.responses
        storage = self.progress.storage or StorageProbe(self._conversation, responses, self._top_k).storage()
        return Outcome(responses, storage, self.progress.ingestion_seconds)

    async def _check_memory(self, waiting: Sequence[int]) -> None:
        """Start a new user if a restart emptied the old one, or it knows more than a checkpoint may."""
        latest = self._sessions[self.progress.sessions_added - 1]
        is_usable = not waiting or self._conversation.queries[waiting[0]].after_session >= latest.number
        if is_usable:
            try:
                is_usable = bool(await self._search_at_end(latest.turns[0].text_and_caption, self._top_k))
            except RequestFailed:
                is_usable = False
        if not is_usable:
            self._notices.add("What the stopped run stored is gone or cannot be used, so it is added again.")
            self.progress.user_id += f"-{uuid.uuid4().hex[:4]}"
            self.progress.sessions_added, self.progress.ingestion_seconds = 0, None

    async def _add_through(self, last: int) -> str | None:
        """Sessions go one at a time, in order. Returns the reason if one could not be added."""
        progress = self.progress
        for session in self._sessions[progress.sessions_added :]:
            if session.number > last:
                break
            try:
                seconds = await self._client.add(progress.user_id, self._conversation.sample, session)
            except RequestFailed as error:
                return f"Session {session.number} was not added. {error}"
            progress.sessions_added += 1
            progress.ingestion_seconds = (progress.ingestion_seconds or 0) + seconds
            self.file.write_now_and_then(progress)
        return None

    async def _ask(self, place: int) -> None:
        query = self._conversation.queries[place]
        try:
            hits, seconds = await self._client.search(
                self.progress.user_id, query.text, self._top_k, query.date
            )
            response = Response(hits=hits, seconds=seconds, search_seconds=seconds)
        except RequestFailed as error:
            response = Response(error=str(error))
        self.progress.set_response(place, response)
        self.file.write_now_and_then(self.progress)

    async def _search_at_end(self, text: str, k: int) -> Sequence[MemoryHit]:
        date = self._conversation.queries[-1].date
        return (await self._client.search(self.progress.user_id, text, k, date))[0]


async def _all_of(steps: Iterable[Coroutine[Any, Any, None]]) -> None:
    """The first error cancels the rest, and is raised as itself."""
    try:
        async with asyncio.TaskGroup() as group:
            for step in steps:
                group.create_task(step)
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
