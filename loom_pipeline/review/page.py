"""The review page."""

from collections.abc import Sequence

from loom_pipeline.checks.audit import AuditReport, audit
from loom_pipeline.formats.locomo_records import Sample
from loom_pipeline.hashing import digest
from loom_pipeline.pages.assembly import Page
from loom_pipeline.review.page_data import page_data

REVIEW_PAGE = Page(
    "review",
    "loom_pipeline.review",
    styles=("views.css",),
    scripts=(
        "dataset.js", "decisions.js", "turn_marks.js", "dialogs.js", "lists.js",
        "questions.js", "sessions.js", "timeline.js", "findings.js", "stats.js", "app.js",
    ),
)  # fmt: skip


def build_page(samples: Sequence[Sample], report: AuditReport | None = None) -> str:
    """The same samples give the same bytes. `report` is their audit, if the caller has it already."""
    # Saved progress follows the data alone, so an upgrade of Loom loses none.
    dataset = digest([sample.raw for sample in samples])
    return REVIEW_PAGE.render(page_data(samples, report or audit(samples)), dataset)
