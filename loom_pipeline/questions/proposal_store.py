"""A model's proposed questions, stored by excerpt, so that an edit pays only for those that it changes.

The reply cache cannot do that: one more question anywhere shifts what every request asks for.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pydantic import BaseModel

from loom_pipeline.providers.json_text import find_values
from loom_pipeline.providers.protocol import Reply, Usage
from loom_pipeline.questions.excerpts import Excerpt
from loom_pipeline.questions.vetting import Proposal
from loom_pipeline.storage import RecordStore
from loom_pipeline.story.session import Record

KIND = "proposals"


class Proposals(BaseModel):
    questions: list[Proposal]


class Visit(Record):
    """One reply about one excerpt."""

    excerpt: str
    proposals: tuple[Proposal, ...]
    usage: Usage


class Finished(Record):
    """A run that asked for all it could, so that the next one with its settings starts from the edits."""

    excerpts: tuple[str, ...] = ()
    fell_short: bool = False


class StoredProposals(Record):
    rounds: tuple[tuple[Visit, ...], ...] = ()
    # By a digest of the settings that decide how many questions are needed.
    finished: dict[str, Finished] = {}  # noqa: RUF012


def load_proposals(store: RecordStore, scope: str, excerpts: Sequence[Excerpt]) -> StoredProposals:
    """Without a record, cached replies give one. The first release kept only those."""
    stored = store.get(KIND, scope, StoredProposals)
    return stored or StoredProposals(rounds=(tuple(_cached_visits(store, excerpts)),))


def _cached_visits(store: RecordStore, excerpts: Sequence[Excerpt]) -> Iterator[Visit]:
    for key in sorted(store.keys("replies"), key=lambda key: store.path("replies", key).stat().st_mtime_ns):
        reply = store.get("replies", key, Reply)
        if reply and '"questions"' in reply.text and (proposals := _read(reply.text)):
            quotes = [
                citation.quote for each in proposals for citation in each.evidence if citation.turn[:1] == "B"
            ]
            # A reply does not name its excerpt, but its quotes do.
            found = Counter({each.key: sum(quote in each.text for quote in quotes) for each in excerpts})
            for excerpt, count in found.most_common(1):
                if count > len(quotes) / 2:
                    yield Visit(excerpt=excerpt, proposals=proposals, usage=reply.usage)


def _read(text: str) -> tuple[Proposal, ...]:
    with suppress(ValueError):
        for found in find_values(text):
            with suppress(ValueError):
                return tuple(Proposals.model_validate(found).questions)
    return ()
