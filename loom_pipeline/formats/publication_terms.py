"""What a published dataset says of its use: its licence, and a canary that keeps it out of training data."""

import re
import uuid
from collections.abc import Sequence

from loom_pipeline.hashing import digest
from loom_pipeline.story.corpus import Corpus

MIXED = "mixed"
_LICENCE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9.+-]*")


def canary_of(corpora: Sequence[Corpus]) -> str:
    """A string found nowhere else, to filter for. The same chats give the same one."""
    chats = digest([(corpus.name, [session.version for session in corpus.sessions]) for corpus in corpora])
    return f"loom:{uuid.uuid5(uuid.NAMESPACE_OID, chats)}"


def licence_of(corpora: Sequence[Corpus]) -> str | None:
    first, *others = (corpus.bible.licence or None for corpus in corpora)
    return first if all(other == first for other in others) else MIXED


def licence_fields(licence: str | None) -> dict[str, str]:
    """For a card's front matter. Hugging Face has SPDX ids in lower case, and `other` for the rest."""
    if licence is None:
        return {}
    is_id = licence != MIXED and _LICENCE_ID.fullmatch(licence)
    return {"license": licence.lower() if is_id else "other"}
