"""Read YAML into a tree of text with line numbers.

No scalar is given a type here, so `no`, `007` and `7:30` stay as typed. The tree is built from the
parser's events, without recursion, so that limits apply while the file is still being read.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import islice
from typing import Any

import yaml

from loom_pipeline.story.limits import MAX_BYTES, MAX_EVENTS, MAX_MEGABYTES, MAX_NESTING
from loom_pipeline.story.parsing.mistakes import Mistakes, Place, quote
from loom_pipeline.story.parsing.yaml_text import explain_syntax_error, join_surrogate_escapes, tidy_source

_LOADER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_HARMLESS_TAGS = frozenset(
    f"tag:yaml.org,2002:{name}"
    for name in ("str", "int", "float", "bool", "null", "timestamp", "seq", "map", "merge")
)
# A node weighs its characters plus this much, so that one limit bounds both text and structure.
_NODE_WEIGHT = 10
_MAX_WEIGHT = 2 * MAX_BYTES
_TOO_DEEP = f"The nesting is over the limit of {MAX_NESTING} levels. Check the brackets and indentation."
_TOO_MANY = f"This is over the limit of {MAX_EVENTS:,} events, or entries in one place. Split the story."
_DAY_OFFSET_KEY = re.compile(r'day_?[Oo]ffset"?:')
_CUT_BY_HASH = re.compile(r"[ \t]+#\d")
_CUT_BY_COMMA = re.compile(r"(?<=\d),\d{3}\b")


@dataclass(slots=True)
class Scalar:
    line: int
    text: str
    is_null: bool = False


@dataclass(slots=True)
class Items:
    line: int
    nodes: list[Node]


@dataclass(slots=True)
class Pairs:
    line: int
    own: list[tuple[Scalar, Node]]
    # From `<<`. The first of a key wins, and an own key wins over all.
    merged: list[tuple[Scalar, Node]]
    in_braces: bool


Node = Scalar | Items | Pairs


def read_yaml(text: str, mistakes: Mistakes) -> Node | None:
    """The file's one document, or None if it is empty."""
    # Counting takes a moment, where parsing up to the limit takes seconds.
    if surplus := next(islice(_DAY_OFFSET_KEY.finditer(text), MAX_EVENTS, None), None):
        mistakes.stop(_place_of(surplus, text), _TOO_MANY)
    text = tidy_source(text, mistakes)
    try:
        return _TreeBuilder(text, mistakes).build()
    except yaml.MarkedYAMLError as error:
        if (
            "Unicode character escape" in str(error.problem)
            and (joined := join_surrogate_escapes(text)) != text
        ):
            return read_yaml(joined, mistakes)
        place, advice = explain_syntax_error(error, text)
        # libyaml reads ahead, and may meet its own limit on depth before it yields a single event.
        mistakes.stop(place, _TOO_DEEP if "nesting" in str(error.problem) else advice)
    except (ValueError, OverflowError):
        # PyYAML leaves these unmarked: an escape, in a tag or in quotes, that stands for no character.
        escape = re.search(r"!\S{0,200}%|\\U(?!000)", text)
        mistakes.stop(_place_of(escape, text), "An escape here stands for no character. Remove it.")


def _place_of(match: re.Match[str] | None, text: str) -> Place:
    return Place(text.count("\n", 0, match.start() if match else 0) + 1)


@dataclass(slots=True)
class _Open:
    """A list or mapping whose end has not come yet."""

    start: Any
    weight_before: int
    children: list[Node]


class _TreeBuilder:
    def __init__(self, text: str, mistakes: Mistakes) -> None:
        self._text = text
        self._lines = text.split("\n")
        self._mistakes = mistakes
        self._open = [_Open(None, 0, [])]
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._unused_anchors: dict[str, int] = {}
        self._weight = 0

    def build(self) -> Node | None:
        for event in yaml.parse(self._text, Loader=_LOADER):
            if isinstance(event, yaml.ScalarEvent):
                self._add_scalar(event)
            elif isinstance(event, yaml.CollectionStartEvent):
                self._begin(event)
            elif isinstance(event, yaml.CollectionEndEvent):
                self._end()
            elif isinstance(event, yaml.AliasEvent):
                self._add_alias(event)
        for name, line in self._unused_anchors.items():
            self._mistakes.warn(
                Place(line), f"{quote('&' + name)} is read as a YAML anchor. If it is text, quote the value."
            )
        documents = [n for n in self._open[0].children if not (isinstance(n, Scalar) and n.is_null)]
        if len(documents) > 1:
            self._mistakes.stop(
                Place(documents[1].line),
                "A second YAML document starts here. A file holds one story: remove the --- line above, "
                "or give each story its own folder.",
            )
        return documents[0] if documents else None

    def _add_scalar(self, event: Any) -> None:
        line = event.start_mark.line + 1
        if event.tag:
            self._check_tag(event.tag, line)
        if not event.style:
            self._warn_if_cut_short(event)
        is_null = event.value in _NULLS and not event.style and not (event.tag or "").endswith(":str")
        node, weight = Scalar(line, event.value, is_null), len(event.value) + _NODE_WEIGHT
        if event.anchor:
            self._anchors[event.anchor] = node, weight
            self._unused_anchors[event.anchor] = line
        self._add(node, weight, line)

    def _add_alias(self, event: Any) -> None:
        line = event.start_mark.line + 1
        if event.anchor not in self._anchors:
            self._mistakes.stop(
                Place(line),
                f"{quote('*' + event.anchor)} is read as a YAML alias, but no such anchor is complete "
                "above it. Define the anchor first or, if this is text, quote the value.",
            )
        self._unused_anchors.pop(event.anchor, None)
        self._add(*self._anchors[event.anchor], line)

    def _begin(self, event: Any) -> None:
        line = event.start_mark.line + 1
        if len(self._open) > MAX_NESTING:
            self._mistakes.stop(Place(line), _TOO_DEEP)
        if event.tag:
            self._check_tag(event.tag, line)
        self._open.append(_Open(event, self._weight, []))

    def _end(self) -> None:
        done = self._open.pop()
        line = done.start.start_mark.line + 1
        is_list = isinstance(done.start, yaml.SequenceStartEvent)
        node = Items(line, done.children) if is_list else self._pair_up(done, line)
        self._add(node, _NODE_WEIGHT, line)
        if done.start.anchor:
            self._anchors[done.start.anchor] = node, self._weight - done.weight_before

    def _add(self, node: Node, weight: int, line: int) -> None:
        siblings = self._open[-1].children
        siblings.append(node)
        self._weight += weight
        if self._weight > _MAX_WEIGHT:
            self._mistakes.stop(
                Place(line),
                f"With its YAML aliases written out, the bible is over the limit of {MAX_MEGABYTES} MB. "
                "Use fewer aliases, or split the story.",
            )
        if len(siblings) > MAX_EVENTS:
            self._mistakes.stop(Place(line), _TOO_MANY)

    def _pair_up(self, done: _Open, line: int) -> Pairs:
        pairs = Pairs(line, [], [], bool(done.start.flow_style))
        for key, value in zip(done.children[::2], done.children[1::2], strict=True):
            if not isinstance(key, Scalar):
                self._mistakes.add(
                    Place(key.line), "A key must be plain text. Quote any value that starts with { or [."
                )
            elif key.text != "<<":
                pairs.own.append((key, value))
            else:
                for source in value.nodes if isinstance(value, Items) else [value]:
                    if isinstance(source, Pairs):
                        pairs.merged += source.own + source.merged
                    else:
                        self._mistakes.add(
                            Place(key.line, "<<"), "Only keys can be merged. Write <<: *anchor."
                        )
        return pairs

    def _check_tag(self, tag: str, line: int) -> None:
        if tag not in _HARMLESS_TAGS:
            typed = tag.replace("tag:yaml.org,2002:", "!!")
            self._mistakes.add(
                Place(line),
                f"{quote(typed)} is read as a YAML tag, and a bible takes none. "
                "Remove it or, if it is text, quote the value.",
            )

    def _warn_if_cut_short(self, event: Any) -> None:
        """`Room #12` and `[1,200 euros]` are valid YAML that means less than was typed."""
        end = event.end_mark
        if not event.value or end.line >= len(self._lines):
            return
        source = self._lines[end.line]
        if _CUT_BY_HASH.match(source, end.column):
            cause = "# starts a comment"
        elif _CUT_BY_COMMA.match(source, end.column):
            cause = "a comma starts the next entry"
        else:
            return
        self._mistakes.warn(
            Place(end.line + 1),
            f"The text ends at {quote(event.value)}, because {cause}. Quote it to keep the rest.",
        )
