"""`review.yaml`: a list of decisions that only grows, so that a person's comments and layout stay."""

import re
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import yaml

from loom_pipeline.decoding import decode_text
from loom_pipeline.errors import InputError
from loom_pipeline.review.entries import (
    FORMAT_VERSION,
    BadDecision,
    Decision,
    Location,
    as_plain_data,
    read_decision,
)
from loom_pipeline.story.parsing.mistakes import Mistakes, quote
from loom_pipeline.story.parsing.yaml_tree import Items, Node, Pairs, Scalar, read_yaml

_HEADING = f"""\
# A reviewer's decisions on this story. `loom apply` adds to the list and `loom generate` applies it.
# Of two decisions on one thing, the later holds. To take a decision back, delete it.
format_version: {FORMAT_VERSION}
decisions:
"""
_SHAPE = f"A review holds `format_version: {FORMAT_VERSION}` and a list under `decisions`."
_FIRST_DASH = re.compile(r"^( *)-\s", re.MULTILINE)
_FAULTS_SHOWN = 50

_Fault = tuple[int, str]


def read_review_text(path: Path) -> str:
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check it and its permissions.") from error
    return re.sub("\r\n?", "\n", decode_text(content, str(path)))


def parse_decisions(text: str, source: str) -> tuple[Decision, ...]:
    """Every scalar is read as text, so `no`, `007` and `7:30` stay as typed."""
    mistakes = Mistakes(source)
    root = read_yaml(text, mistakes)
    mistakes.raise_if_any()
    faults: list[_Fault] = []
    decisions = []
    for node in _decision_nodes(root, faults):
        try:
            decisions.append(read_decision(_plain(node, faults)))
        except BadDecision as bad:
            faults += [_locate(node, location, message) for location, message in bad.faults]
    if faults:
        raise InputError("\n".join(f"{source}:{line}: {why}" for line, why in sorted(faults)[:_FAULTS_SHOWN]))
    return tuple(decisions)


def with_decisions(text: str, stored: Sequence[Decision], added: Sequence[Decision]) -> str:
    """`text`, which holds `stored`, with `added` at the end of its list."""
    dash = _FIRST_DASH.search(text)
    start = text.removesuffix("\n") + "\n" if text.strip() else _HEADING
    longer = start + textwrap.indent(_dump(added), dash[1] if dash else "")
    with suppress(InputError):
        if parse_decisions(longer, "") == (*stored, *added):
            return longer
    # The list is in brackets, or something follows it.
    earlier = "".join(f"# {line}\n" for line in start.splitlines())
    return f"# This file before Loom laid it out anew:\n{earlier}\n{_HEADING}{_dump([*stored, *added])}"


def _decision_nodes(root: Node | None, faults: list[_Fault]) -> Iterator[Node]:
    if root is None:
        return
    if not isinstance(root, Pairs):
        faults.append((root.line, f"This is not a review. {_SHAPE}"))
        return
    keys = _keys(root, faults)
    version = keys.get("format_version")
    typed = version.text if isinstance(version, Scalar) else ""
    if typed != str(FORMAT_VERSION):
        is_newer = re.fullmatch("[1-9][0-9]*", typed)
        why = "A newer Loom wrote this file. Upgrade Loom to open it." if is_newer else _SHAPE
        faults.append(((version or root).line, f"format_version: {why}"))
        return
    for key, _ in root.own:
        if key.text not in ("format_version", "decisions"):
            faults.append((key.line, f"{quote(key.text)} is not a key of a review. {_SHAPE}"))
    listed = keys.get("decisions")
    if isinstance(listed, Items):
        yield from listed.nodes
    elif listed:
        faults.append((listed.line, "decisions: It must be a list. Start each decision with a dash."))


def _keys(node: Pairs, faults: list[_Fault]) -> dict[str, Node]:
    """A key with nothing after it is left out. `answer: null` is the text "null"."""
    own: dict[str, Node] = {}
    for key, value in node.own:
        if key.text in own:
            faults.append((key.line, f"{quote(key.text)} is given twice. Is a dash missing? Keep only one."))
        own[key.text] = value
    keys = {key.text: value for key, value in reversed(node.merged)} | own
    return {key: value for key, value in keys.items() if not _is_absent(value)}


def _is_absent(node: Node) -> bool:
    return isinstance(node, Scalar) and node.is_null and not node.text


def _plain(node: Node, faults: list[_Fault]) -> object:
    if isinstance(node, Scalar):
        return node.text
    if isinstance(node, Items):
        return [_plain(each, faults) for each in node.nodes]
    return {key: _plain(value, faults) for key, value in _keys(node, faults).items()}


def _locate(node: Node, location: Location, message: str) -> _Fault:
    for step in location:
        if isinstance(node, Items) and isinstance(step, int):
            node = node.nodes[step]
        elif isinstance(node, Pairs):
            node = next((value for key, value in node.own if key.text == step), node)
    key = ".".join(step for step in location if isinstance(step, str) and step.isprintable())
    return node.line, f"{key}: {message}" if key else message


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        # Only double quotes keep line breaks and invisible characters exactly.
        return self.represent_scalar("tag:yaml.org,2002:str", text, None if text.isprintable() else '"')


_Dumper.add_representer(str, _Dumper.represent_text)


def _dump(decisions: Sequence[Decision]) -> str:
    entries = [as_plain_data(decision) for decision in decisions]
    return yaml.dump(entries, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=sys.maxsize)
