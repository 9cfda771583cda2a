"""A bible as YAML that a person would want to edit."""

import textwrap
from statistics import median_high
from typing import Any

import yaml

from loom_pipeline.generation.author.blueprint import RECIPES
from loom_pipeline.generation.author.cast import start_date
from loom_pipeline.generation.author.order import Order
from loom_pipeline.hashing import seeded_random
from loom_pipeline.story.bible import Bible, SettingChoices
from loom_pipeline.story.settings import Settings, resolve_settings
from loom_pipeline.templates import render_prompt
from loom_pipeline.timeline.load import turns_needed
from loom_pipeline.timeline.plan import plan_story

_WIDTH = 108
# With their facts, more events would crowd a session.
_EVENTS_OF_A_SESSION = 2
_TURN_SPREAD = 0.5
_FACT_ORDER = (
    "key",
    "about",
    "kind",
    "value",
    "dueOffset",
    "change",
    "ended",
    "dependsOn",
    "if",
    "speaker",
    "question",
)
_FIRST_NAMES = ("Mara", "Odile", "Jonas", "Keiko", "Tobias", "Amara", "Lucian", "Wren", "Idris", "Paloma")
_LAST_NAMES = ("Quill", "Achterberg", "Mbeki", "Sorensen", "Tanaka", "Varga", "Lindqvist", "Oyelaran")


def dump_bible(bible: Bible, order: Order, model_name: str) -> str:
    fields = _with_settings(bible, order).model_dump(mode="json", by_alias=True, exclude_defaults=True)
    for event in fields["events"]:
        if "facts" in event:
            event["facts"] = [
                {key: fact[key] for key in _FACT_ORDER if key in fact} for fact in event["facts"]
            ]
    lists = {name: fields.pop(name, []) for name in ("people", "topics", "events", "unknowns")}
    origin = f"Written by the model {model_name}, with seed {order.seed}, from this premise: {order.premise}"
    parts = [textwrap.fill(origin, _WIDTH, initial_indent="# ", subsequent_indent="# ") + "\n", _dump(fields)]
    for name, entries in lists.items():
        if name == "topics" and entries:
            parts.append(yaml.dump({name: entries}, Dumper=_BlockDumper, allow_unicode=True, width=_WIDTH))
        elif entries:
            parts.append(f"{name}:\n" + "\n".join(textwrap.indent(_dump([entry]), "  ") for entry in entries))
    return "\n".join(parts)


def starter_bibles(order: Order) -> dict[str, str]:
    """By the persona's name. They differ only in that and in their dates: no model invented a life."""
    names = [(first, last) for last in _LAST_NAMES for first in _FIRST_NAMES]
    seeded_random("names", order.seed).shuffle(names)
    bibles = {}
    for position in range(order.count):
        lap, place = divmod(position, len(names))
        first, last = names[place]
        name = f"{first} {last}" + f" {lap + 1}" * (lap > 0)
        summary = textwrap.indent(_dump({"summary": order.premise}), "  ").rstrip()
        values = {"first": first, "full_name": name, "summary": summary, "start": start_date(order, position)}
        bibles[name] = render_prompt(__package__, "starter.yaml.jinja", **values) + "\n"
    return bibles


def _with_settings(bible: Bible, order: Order) -> Bible:
    recipe = RECIPES.get(order.difficulty)
    chosen = SettingChoices(max_events=recipe.events_of_a_session if recipe else _EVENTS_OF_A_SESSION)
    briefs = plan_story("new", bible, resolve_settings(chosen)).briefs
    # With a spread, a crowded session gets the turns that it needs, so this is only the typical length.
    turns = max(Settings().turns, median_high(turns_needed(brief) for brief in briefs))
    settings = chosen.model_copy(update={"turns": turns})
    return bible.model_copy(update={"settings": settings, "turn_spread": _TURN_SPREAD})


class _BlockDumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


class _TidyDumper(_BlockDumper):
    """Writes a list of ids on one line."""


def _represent_list(dumper: yaml.SafeDumper, entries: list[Any]) -> yaml.Node:
    is_short = all(isinstance(entry, str) for entry in entries)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", entries, flow_style=is_short)


_TidyDumper.add_representer(list, _represent_list)


def _dump(value: object) -> str:
    return yaml.dump(value, Dumper=_TidyDumper, sort_keys=False, allow_unicode=True, width=_WIDTH - 20)
