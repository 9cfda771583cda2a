"""The review page: one file with its data, style and script inside, which asks the network for nothing."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files

import jinja2

from loom_pipeline.checks.audit import AuditReport, audit
from loom_pipeline.formats.json_text import dump_json
from loom_pipeline.formats.locomo_records import Sample
from loom_pipeline.hashing import digest
from loom_pipeline.review.page_data import page_data

# Near the top of every page. `loom review` overwrites no file without it.
PAGE_MARK = '<meta name="generator" content="Loom review page">'

_STYLES = ("base.css", "views.css")
# They share one scope, in this order.
_SCRIPTS = (
    "elements.js", "dataset.js", "decisions.js", "marks.js", "dialogs.js", "lists.js",
    "questions.js", "sessions.js", "timeline.js", "findings.js", "stats.js", "app.js",
)  # fmt: skip


def build_page(samples: Sequence[Sample], report: AuditReport | None = None) -> str:
    """The same samples give the same bytes. `report` is their audit, if the caller has it already."""
    # Without "<", no text can close the element that holds the data.
    data = dump_json(page_data(samples, report or audit(samples))).replace("<", "\\u003c")
    style = "\n".join(map(_source, _STYLES))
    script = "\n".join(['"use strict";', *map(_source, _SCRIPTS)])
    template = jinja2.Environment(keep_trailing_newline=True).from_string(_source("page.html"))
    return template.render(
        mark=PAGE_MARK,
        style=style,
        style_hash=_policy_hash(style),
        script=script,
        script_hash=_policy_hash(script),
        data=data,
        # Names the browser's saved progress. It follows the data alone, so an upgrade of Loom loses none.
        dataset=digest([sample.raw for sample in samples]),
    )


def _source(name: str) -> str:
    return (files("loom_pipeline.review") / "web" / name).read_text(encoding="utf-8")


def _policy_hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
