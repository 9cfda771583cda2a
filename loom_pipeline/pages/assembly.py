"""A page as one file with its data, style and script inside, which asks the network for nothing."""

import base64
import hashlib
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import jinja2

from loom_pipeline.errors import InputError
from loom_pipeline.formats.json_text import dump_json

_SHARED = "loom_pipeline.pages"
_HEAD_BYTES = 1024


class Page(NamedTuple):
    """Its files are in `<package>/web/`: `page.html` is the body, and the rest follow the shared ones."""

    # As in "Loom review".
    kind: str
    package: str
    styles: tuple[str, ...]
    # They share one scope, in this order.
    scripts: tuple[str, ...]

    @property
    def mark(self) -> str:
        """Near the top of every such page. Loom overwrites no file without it."""
        return f'<meta name="generator" content="Loom {self.kind} page">'

    def render(self, data: object, dataset: str = "") -> str:
        """The same data give the same bytes. `dataset` names what the browser saves for this page."""
        style = "\n".join([_source(_SHARED, "base.css"), *_sources(self.package, self.styles)])
        shared = _sources(_SHARED, ("elements.js", "marks.js"))
        script = "\n".join(['"use strict";', *shared, *_sources(self.package, self.scripts)])
        template = jinja2.Environment(keep_trailing_newline=True).from_string(_source(_SHARED, "frame.html"))
        return template.render(
            mark=self.mark,
            title=f"Loom {self.kind}",
            body=_source(self.package, "page.html"),
            style=style,
            style_hash=_policy_hash(style),
            script=script,
            script_hash=_policy_hash(script),
            # Without "<", no text can close the element that holds the data.
            data=dump_json(data).replace("<", "\\u003c"),
            dataset=dataset,
        )

    def refuse_other_file(self, path: Path, flag: str) -> None:
        if path.is_dir():
            raise InputError(f"{flag} {path} is a folder. Name the page, such as {path / self.kind}.html.")
        if not path.exists():
            return
        if path.is_file():
            with path.open("rb") as existing:
                head = existing.read(_HEAD_BYTES)
            if not head or self.mark.encode() in head:
                return
        raise InputError(
            f"{path} exists and is not a {self.kind} page, so it was left alone. Choose another {flag}."
        )


def _sources(package: str, names: tuple[str, ...]) -> list[str]:
    return [_source(package, name) for name in names]


def _source(package: str, name: str) -> str:
    return (files(package) / "web" / name).read_text(encoding="utf-8")


def _policy_hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
