"""Every file of a memory tree, and notices where a story exceeds what the kernel expects."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from loom_pipeline.formats.previously.cards import build_cards, profile_file
from loom_pipeline.formats.previously.direction import direction_file
from loom_pipeline.formats.previously.indexes import index_files
from loom_pipeline.formats.previously.slices import agent_file, core_file, make_slice
from loom_pipeline.formats.previously.text import length, plain
from loom_pipeline.formats.withdrawn_values import without_forgotten
from loom_pipeline.languages import get_language
from loom_pipeline.story.bible import Playbooks
from loom_pipeline.story.corpus import Corpus

MAX_FILE_BYTES = 1_000_000
NEARLY_FULL_BYTES = 900_000
MAX_PLAYBOOK_LENGTH = 2_000
USUAL_MAX_TURNS = 50


class Tree(NamedTuple):
    # By POSIX path, relative to the folder that becomes the kernel's `memory/`.
    files: dict[str, str]
    notices: tuple[str, ...]


def build_tree(corpus: Corpus) -> Tree:
    corpus = without_forgotten(corpus)
    bible = corpus.bible
    slices = [make_slice(session, get_language(bible.language)) for session in corpus.sessions]
    files: dict[str, str] = {}
    for slice_, card in zip(slices, build_cards(corpus, slices), strict=True):
        folder = f"episodic/slices/{slice_.path}"
        files[f"{folder}/timeline/core.md"] = core_file(slice_, bible.timezone)
        if cognition := agent_file(slice_):
            files[f"{folder}/timeline/agent.md"] = cognition
        files[f"{folder}/previously.md"] = card
    if slices:
        files["episodic/current-previously.md"] = card
        files |= index_files(slices)
    files["user/profile.md"] = profile_file(corpus)
    files["evolution/direction.md"], notices = direction_file(bible, slices)
    for name, text in bible.playbooks or Playbooks():
        if playbook := plain(text or ""):
            # A line end must not be what takes a playbook past the limit.
            files[f"agent-playbooks/{name}.md"] = playbook + "\n" * (length(playbook) != MAX_PLAYBOOK_LENGTH)
            if length(playbook) > MAX_PLAYBOOK_LENGTH:
                notices.append(
                    f"The {name} playbook is {length(playbook):,} characters long, and some Previously "
                    f"kernels cut it at {MAX_PLAYBOOK_LENGTH:,}. It was written whole; shorten it."
                )
    return Tree(files, (*notices, *_turn_notices(corpus), *_size_notices(files)))


def _turn_notices(corpus: Corpus) -> Iterator[str]:
    if long := sum(len(session.turns) > USUAL_MAX_TURNS for session in corpus.sessions):
        yield (
            f"{long} of {len(corpus.sessions)} sessions have more than {USUAL_MAX_TURNS} turns, at which "
            "Previously itself would close a slice. They load all the same; "
            f"use --turns {USUAL_MAX_TURNS} to stay within it."
        )


def _size_notices(files: Mapping[str, str]) -> Iterator[str]:
    for path, text in files.items():
        if (size := len(text.encode())) >= NEARLY_FULL_BYTES:
            yield (
                f"{path} is {size:,} bytes, {'past' if size >= MAX_FILE_BYTES else 'close to'} Previously's "
                f"limit of {MAX_FILE_BYTES:,} for a file. For Previously, use fewer or shorter sessions."
            )
