"""The work of `loom new`."""

import asyncio
import logging
import os
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from loom_pipeline.cli.plurals import counted
from loom_pipeline.cli.progress import showing_progress
from loom_pipeline.cli.spending import describe_spending, own_budget, warn_of_cost
from loom_pipeline.errors import InputError
from loom_pipeline.formats.output_folder import OutputFolder
from loom_pipeline.generation.author.author import Author, estimate_calls
from loom_pipeline.generation.author.bible_text import dump_bible, starter_bibles
from loom_pipeline.generation.author.order import Order
from loom_pipeline.generation.author.wording import slug
from loom_pipeline.providers.budget import Budget
from loom_pipeline.providers.choice import ProviderChoice, advise_on_keys, require_key
from loom_pipeline.providers.connection import open_model
from loom_pipeline.providers.prices import estimate_cost
from loom_pipeline.storage import RecordStore, write_atomically
from loom_pipeline.story.discovery import BIBLE_NAMES
from loom_pipeline.story.json_schema import SCHEMA_PATH
from loom_pipeline.story.loading import parse_bible

_OWN_FOLDER = ".loom"
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shelf:
    """Where the bibles go."""

    root: Path
    has_subfolders: bool

    def path_of(self, persona_name: str) -> Path:
        return (self.root / slug(persona_name) if self.has_subfolders else self.root) / "story.yaml"

    def refuse_taken(self, persona_names: Iterable[str] = ()) -> None:
        OutputFolder(self.root).refuse_foreign([])
        if not self.has_subfolders and any(self.root.glob("*/story.yaml")):
            raise InputError(
                f"{self.root} is a folder of stories, which a bible would hide. Use a new folder inside it."
            )
        # A bible in the root would also hide the stories in its subfolders.
        for folder in (self.root, *(self.path_of(name).parent for name in persona_names)):
            for taken in (folder / name for name in BIBLE_NAMES):
                if os.path.lexists(taken):
                    raise InputError(
                        f"{taken} exists, and Loom never overwrites a bible. Choose another --out."
                    )

    def write(self, persona_name: str, text: str) -> None:
        path = self.path_of(persona_name)
        schema = self.root / _OWN_FOLDER / SCHEMA_PATH.name
        for_editors = (
            f"# yaml-language-server: $schema={Path(os.path.relpath(schema, path.parent)).as_posix()}\n"
        )
        events = len(parse_bible(for_editors + text, str(path)).bible.events)
        write_atomically(schema, SCHEMA_PATH.read_bytes())
        write_atomically(path, for_editors + text)
        print(f"Wrote {path}: {persona_name}, {counted(events, 'event')}")


def run_new(order: Order, shelf: Shelf, choice: ProviderChoice, max_cost: float, concurrency: int) -> None:
    shelf.refuse_taken()
    if choice.is_draft:
        bibles, closing = starter_bibles(order), "This is a starter bible for you to edit: no model wrote it."
        log.warning(
            "No model is set up, so the events are not based on your premise, "
            "and you get four whatever --events, --days or --difficulty say. %s",
            advise_on_keys(),
        )
    else:
        require_key(choice)
        calls, tokens_in, tokens_out = estimate_calls(order)
        warn_of_cost(estimate_cost(choice, tokens_in, tokens_out, calls=calls), max_cost)
        with own_budget(max_cost, concurrency) as budget:
            bibles = asyncio.run(_author(order, shelf, choice, budget))
            closing = describe_spending(budget.spent())
    shelf.refuse_taken(bibles)
    for name, text in bibles.items():
        shelf.write(name, text)
    flags = [] if choice.is_draft else choice.as_flags()
    print(f"{closing}\nNext: {' '.join(['loom generate --story', shlex.quote(str(shelf.root)), *flags])}")


async def _author(order: Order, shelf: Shelf, choice: ProviderChoice, budget: Budget) -> dict[str, str]:
    """Every reply is stored beside the bibles, so the same command goes on where it stopped."""
    model_name = choice.model or choice.provider
    async with open_model(choice, budget) as model:
        author = Author(order, model, RecordStore(shelf.root / _OWN_FOLDER), model_name)
        with showing_progress("events", order.count * order.events, lambda: author.events_written, budget):
            cast = await author.invent_cast()
            shelf.refuse_taken(setting.persona.name for setting in cast)
            # One life's failure must not cancel the others' calls, which are paid for.
            lives = await asyncio.gather(*map(author.write_life, cast), return_exceptions=True)
    bibles = {}
    for life in lives:
        if isinstance(life, BaseException):
            raise life
        bibles[life.persona.name] = dump_bible(life, order, model_name)
    return bibles
