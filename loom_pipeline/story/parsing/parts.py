"""Match a YAML tree to the schema. What is wrong is reported and left out, and the rest is checked."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, get_args

from loom_pipeline.story.bible import Bible, BiblePart, FactChange
from loom_pipeline.story.parsing.fields import SchemaField, clean_text, fields_of
from loom_pipeline.story.parsing.mistakes import Mistakes, Place, Suggester, quote
from loom_pipeline.story.parsing.spellings import squash
from loom_pipeline.story.parsing.yaml_tree import Items, Node, Pairs, Scalar

# Words that people reach for, and the keys that they may mean.
_OTHER_WORDS = {
    "description": ("detail", "summary", "about"),
    "summary": ("detail",),
    "bio": ("summary",),
    "name": ("title", "key"),
    "id": ("key",),
    "day": ("dayOffset",),
    "offset": ("dayOffset",),
    "date": ("dayOffset", "startDate"),
    "start": ("startDate",),
    "cause": ("causedBy",),
    "causes": ("causedBy",),
    "tz": ("timezone",),
    "zone": ("timezone",),
    "lang": ("language",),
    "locale": ("language",),
    "type": ("kind",),
    "image": ("photo",),
    "who": ("speaker",),
    "speaker": ("who",),
    "when": ("if",),
    "condition": ("if",),
    "due": ("dueOffset",),
    "duedate": ("dueOffset",),
    "depends": ("dependsOn",),
    **dict.fromkeys(("status", *get_args(FactChange)), ("change",)),
    "characters": ("people",),
    "cast": ("people",),
    "nickname": ("aliases",),
    "evidence": ("facts",),
}
# Spellings of a key that can mean nothing else.
_SAME_KEY = {"license": "licence"}
_PROVIDER_WORDS = frozenset({"provider", "model", "baseurl", "url", "apikey", "price", "maxcost"})


@dataclass(slots=True)
class Part:
    """One mapping of the bible: its valid values by field name, and where each was typed."""

    path: str
    line: int
    values: dict[str, Any] = field(default_factory=dict)
    # Fields that were typed, but wrongly. A rule that needs one keeps quiet.
    faulty: set[str] = field(default_factory=set)
    keys: dict[str, tuple[str, int]] = field(default_factory=dict)
    entry_lines: dict[tuple[str, str], int] = field(default_factory=dict)

    def get(self, name: str) -> Any:
        return self.values.get(name)

    def parts(self, name: str) -> list[Part]:
        return list(self.values.get(name, ()))

    def has(self, name: str) -> bool:
        return name in self.values or name in self.faulty

    def place(self, name: str, entry: str = "") -> Place:
        key, line = self.keys.get(name, (name, self.line))
        return Place(self.entry_lines.get((name, entry), line), f"{self.path}.{key}" if self.path else key)

    def plain(self) -> dict[str, object]:
        return {name: _plain(value) for name, value in self.values.items()}


def read_part(node: Pairs, model: type[BiblePart], path: str, mistakes: Mistakes) -> Part:
    part = Part(path, node.line)
    for schema_field, value in _match_keys(node, model, part, mistakes):
        if schema_field.is_list:
            _read_list(value, schema_field, part, mistakes)
        elif (read := _read_value(value, schema_field, part, None, mistakes)) is not None:
            part.values[schema_field.name] = read
        elif schema_field.required and isinstance(value, Scalar) and value.is_null and value.text:
            part.faulty.add(schema_field.name)
            advice = "Give it a value or, if you mean that text, quote it."
            mistakes.add(
                part.place(schema_field.name), f"{quote(value.text)} means no value in YAML. {advice}"
            )
    for schema_field in fields_of(model).values():
        if schema_field.required and not part.has(schema_field.name):
            state = "is empty. Fill it in" if schema_field.name in part.keys else "is missing. Add it"
            part.keys.setdefault(schema_field.name, (schema_field.key, part.line))
            mistakes.add(
                part.place(schema_field.name), f"{schema_field.key} {state}. {schema_field.description}"
            )
    return part


def _match_keys(
    node: Pairs, model: type[BiblePart], part: Part, mistakes: Mistakes
) -> Iterator[tuple[SchemaField, Node]]:
    strangers = []
    for index, (key, value) in enumerate(node.own + node.merged):
        found = fields_of(model).get(key.text) or _by_squashed_key(model).get(
            _SAME_KEY.get(squash(key.text), squash(key.text))
        )
        if found is None:
            strangers.append((key, value))
        elif found.name not in part.keys:
            part.keys[found.name] = found.key, key.line
            yield found, value
        elif index < len(node.own):
            mistakes.add(
                Place(key.line, part.place(found.name).key),
                f"{found.key} is given twice, first on line {part.keys[found.name][1]}. "
                "Keep one or, if a new entry starts here, put '- ' before it.",
            )
    for key, value in strangers:
        meant = _key_meant(key.text, model)
        advice = _advise_on_key(key, value, meant, model, node.in_braces)
        mistakes.add(Place(key.line, part.path), f"Unknown key {quote(key.text)}. {advice}")
        # One typo is one mistake: it does not also leave the right key missing.
        if meant and meant.name not in part.keys:
            part.keys[meant.name] = meant.key, key.line
            part.faulty.add(meant.name)
            if squash(key.text) not in _OTHER_WORDS:
                yield meant, value


def _read_list(node: Node, schema_field: SchemaField, part: Part, mistakes: Mistakes) -> None:
    name = schema_field.name
    entries: list[Part | str] = []
    for index, entry in enumerate(node.nodes if isinstance(node, Items) else [node]):
        value = _read_value(entry, schema_field, part, index, mistakes)
        if isinstance(value, Part):
            entries.append(value)
        elif isinstance(value, str) and (name, value) not in part.entry_lines:
            part.entry_lines[name, value] = entry.line
            entries.append(value)
    if entries:
        part.values[name] = entries
    if schema_field.max_entries and len(entries) > schema_field.max_entries:
        mistakes.add(
            part.place(name),
            f"{len(entries):,} entries are over the limit of {schema_field.max_entries:,}. Remove some.",
        )


def _read_value(
    node: Node, schema_field: SchemaField, part: Part, index: int | None, mistakes: Mistakes
) -> object:
    """None if the value is empty or wrong."""
    if isinstance(node, Scalar):
        text = clean_text(node.text)
        if node.is_null or not text:
            return None
        if schema_field.model is None:
            try:
                return schema_field.read(text)
            except ValueError as error:
                part.faulty.add(schema_field.name)
                mistakes.add(Place(node.line, _path(part, schema_field, index)), str(error))
                return None
    elif not (node.nodes if isinstance(node, Items) else node.own or node.merged):
        return None
    elif isinstance(node, Pairs) and schema_field.model:
        return read_part(node, schema_field.model, _path(part, schema_field, index), mistakes)
    part.faulty.add(schema_field.name)
    mistakes.add(Place(node.line, _path(part, schema_field, index)), _explain_shape(node, schema_field))
    return None


def _path(part: Part, schema_field: SchemaField, index: int | None) -> str:
    return part.place(schema_field.name).key + ("" if index is None else f"[{index}]")


def _explain_shape(node: Node, schema_field: SchemaField) -> str:
    if schema_field.model:
        fields = list(fields_of(schema_field.model).values())
        example = ", ".join(f"{each.key}: ..." for each in [f for f in fields if f.required] or fields[:1])
        found = "a list" if isinstance(node, Items) else "text"
        return f"This must hold keys, not {found}. Write {{{example}}}."
    if isinstance(node, Items) and schema_field.name == "depends_on":
        return "A value rests on one key, not a list. Write dependsOn: KEY."
    if isinstance(node, Items):
        return "This must be one value, not a list. If it is text that starts with [ or -, quote it."
    return "This must be one value, not keys. If it is text that holds ': ' or starts with {, quote it."


def _key_meant(typed: str, model: type[BiblePart]) -> SchemaField | None:
    fields, squashed = fields_of(model), squash(typed)
    if squashed in _OTHER_WORDS:
        return next((fields[key] for key in _OTHER_WORDS[squashed] if key in fields), None)
    if squashed in _homes() and not any(key.startswith(squashed) for key in _by_squashed_key(model)):
        return None
    return _by_squashed_key(model).get(Suggester(_by_squashed_key(model)).closest(squashed) or "")


def _advise_on_key(
    key: Scalar, value: Node, meant: SchemaField | None, model: type[BiblePart], in_braces: bool
) -> str:
    if meant and squash(key.text) in get_args(FactChange):
        return f"Write change: {squash(key.text)}."
    if meant:
        return f"Did you mean {quote(meant.key)}?"
    if squash(key.text) in _PROVIDER_WORDS:
        return "A bible never names a provider, model, URL or key. Use flags or the environment."
    if home := _homes().get(squash(key.text)):
        return f"It belongs {home}; check its place and indentation."
    if in_braces and isinstance(value, Scalar) and not value.text:
        return "Inside {...}, quote any text that holds a comma, and put a space after each key's colon."
    return f"The keys here are {', '.join(fields_of(model))}."


@cache
def _by_squashed_key(model: type[BiblePart]) -> dict[str, SchemaField]:
    return {squash(key): schema_field for key, schema_field in fields_of(model).items()}


@cache
def _homes() -> dict[str, str]:
    """Where each key of the schema belongs, nearest the top first."""
    homes: dict[str, str] = {}
    queue: list[tuple[type[BiblePart], str]] = [(Bible, "at the top level")]
    for model, home in queue:
        for squashed, schema_field in _by_squashed_key(model).items():
            homes.setdefault(squashed, home)
            if schema_field.model:
                within = "in an entry of" if schema_field.is_list else "under"
                queue.append((schema_field.model, f"{within} {schema_field.key}"))
    return homes


def _plain(value: object) -> object:
    if isinstance(value, list):
        return [_plain(entry) for entry in value]
    return value.plain() if isinstance(value, Part) else value
