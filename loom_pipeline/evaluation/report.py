"""The data of the report page, for a run or for a comparison of two."""

from collections.abc import Mapping, Sequence
from typing import Any

from loom_pipeline.evaluation.rows import FAILURES, METRICS, Row
from loom_pipeline.pages.assembly import Page
from loom_pipeline.story.question import CATEGORY_NAMES, HARD_TYPES

REPORT_PAGE = Page(
    "report",
    "loom_pipeline.evaluation",
    styles=("report.css",),
    scripts=("parts.js", "question_list.js", "checkpoints.js", "run.js", "comparison.js", "app.js"),
)
_LONGEST_TEXT = 1200
_NAMES = {"failures": FAILURES, "metrics": METRICS, "categories": CATEGORY_NAMES, "hard": HARD_TYPES}


def run_data(summary: Mapping[str, Any], rows: Sequence[Row], earlier: Sequence[Row]) -> dict[str, Any]:
    texts: dict[str, int] = {}
    listed = [_row(row, texts) for row in (*rows, *earlier)]
    return {"names": _NAMES, "summary": summary, "rows": listed, "texts": list(texts)}


def comparison_data(summary: Mapping[str, Any], changed: Sequence[tuple[Row, Row]]) -> dict[str, Any]:
    texts: dict[str, int] = {}
    pairs = [
        {"change": change["change"], "a": _row(a, texts), "b": _row(b, texts)}
        for change, (a, b) in zip(summary["changed"], changed, strict=True)
    ]
    return {"names": _NAMES, "summary": {**summary, "changed": None}, "pairs": pairs, "texts": list(texts)}


def _row(row: Row, texts: dict[str, int]) -> dict[str, Any]:
    """A memory is hit by many questions, so the page holds its text once."""
    wanted = {each.id for each in row.evidence}
    hits = [
        {
            "text": texts.setdefault(_excerpt(hit.text), len(texts)),
            "turns": len(hit.turn_ids),
            "first": hit.turn_ids[0] if hit.turn_ids else None,
            "evidence": not wanted.isdisjoint(hit.turn_ids),
        }
        for hit in row.hits or ()
    ]
    return {
        **row.model_dump(exclude={"hits", "evidence"}, exclude_none=True),
        "graded": row.is_graded,
        "hits": None if row.hits is None else hits,
        "evidence": [each.model_dump() | {"text": _excerpt(each.text, each.quote)} for each in row.evidence],
    }


def _excerpt(text: str, around: str | None = None) -> str:
    if len(text) <= _LONGEST_TEXT:
        return text
    start = max(0, text.find(around or "") - _LONGEST_TEXT // 4)
    end = start + _LONGEST_TEXT
    return "…" * bool(start) + text[start:end] + "…" * (end < len(text))
