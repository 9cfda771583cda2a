"""The dataset card: a README.md with Hugging Face front matter."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from statistics import fmean
from typing import Any

import yaml

from loom_pipeline.checks.audit import AuditReport
from loom_pipeline.checks.finding import errors_in
from loom_pipeline.evaluation.ranking import Bm25
from loom_pipeline.formats.locomo_records import Sample
from loom_pipeline.formats.markdown import plain_markdown
from loom_pipeline.formats.publication_terms import MIXED, licence_fields
from loom_pipeline.story.question import CATEGORY_NAMES, HARD_TYPES
from loom_pipeline.templates import render_prompt

_TOP_K = 10
_SIZES = {1_000: "n<1K", 10_000: "1K<n<10K", 100_000: "10K<n<100K", 1_000_000: "100K<n<1M"}


def build_card(
    samples: Sequence[Sample], audit: AuditReport, record: Mapping[str, Any], files: Sequence[str]
) -> str:
    """`record` is the content of `dataset.json`, and `files` are the paths beside the card."""
    title = f"Loom: {samples[0].sample_id}" if len(samples) == 1 else f"Loom: {len(samples)} conversations"
    tables = [path for path in files if path.startswith("tables/")]
    recalls = [score for sample in samples for score in _bm25_recalls(sample)]
    questions = [question for sample in samples for question in sample.questions]
    errors = len(errors_in(audit.findings))
    body = render_prompt(
        __package__,
        "card.md.jinja",
        plain=plain_markdown,
        title=title,
        record=record,
        stats=audit.stats,
        authorship=dict.fromkeys(sample.raw["loom"]["authorship"] for sample in samples),
        categories={
            number: (name, audit.stats["categories"][str(number)]) for number, name in CATEGORY_NAMES.items()
        },
        computed=sum(question.source == "computed" for question in questions),
        by_author=sum(question.source == "author" for question in questions),
        by_model=sum(question.source == "model" for question in questions),
        certified=sum(question.certified for question in questions),
        hard=sum(question.type in HARD_TYPES for question in questions),
        reviewed=sum(question.review is not None for question in questions),
        errors=errors,
        warnings=len(audit.findings) - errors,
        recall=fmean(recalls) if recalls else None,
        top_k=_TOP_K,
        files=set(files),
        tables=[PurePosixPath(path).stem for path in tables],
        command=_command(record, files),
    )
    front_matter = {
        "pretty_name": title,
        "language": sorted({sample.language.code for sample in samples}),
        **licence_fields(record.get("licence")),
        "task_categories": ["question-answering"],
        "tags": ["synthetic", "long-term-memory", "conversational", "locomo"],
        "size_categories": [
            next((name for most, name in _SIZES.items() if len(questions) < most), "1M<n<10M")
        ],
        "configs": [_config(path, is_default=path == _main_table(tables)) for path in tables],
    }
    return f"---\n{yaml.safe_dump(front_matter, sort_keys=False, allow_unicode=True)}---\n\n{body}\n"


def _bm25_recalls(sample: Sample) -> list[float]:
    """What the `bm25` baseline gets, for each question that cites a turn."""
    index = Bm25([turn.spoken for turn in sample.turns], sample.language)
    recalls = []
    for question in sample.questions:
        if evidence := {turn.position for turn in sample.evidence_turns(question)}:
            recalls.append(index.count_in_top(question.question, _TOP_K, evidence) / len(evidence))
    return recalls


def _main_table(tables: Sequence[str]) -> str:
    return "tables/questions.jsonl" if "tables/questions.jsonl" in tables else "tables/turns.jsonl"


def _config(path: str, is_default: bool) -> dict[str, object]:
    config = {"config_name": PurePosixPath(path).stem, "data_files": [{"split": "train", "path": path}]}
    return {**config, "default": True} if is_default else {**config}


def _command(record: Mapping[str, Any], files: Sequence[str]) -> str:
    """A story is named after its folder, so a single one is first copied into a folder of that name."""
    folder = f"../again/{record['story']}" if "story" in record else None
    inputs = [name for name in ("story.yaml", "review.yaml") if name in files]
    lines = [["mkdir", "-p", folder], ["cp", *inputs, folder]] if folder and inputs else []
    words = ["loom", "generate", "--story", folder if folder and inputs else ".", "--out", "../again/out"]
    settings = record["settings"] if isinstance(record["settings"], dict) else {}
    chosen = {
        **settings,
        **{name: record[name] for name in ("provider", "model", "replay_model", "locomo_compat")},
    }
    for name, value in chosen.items():
        words += _flag(name, value)
    return "\n    ".join(shlex.join(line) for line in [*lines, words])


def _flag(name: str, value: object) -> list[str]:
    flag = f"--{name.replace('_', '-')}"
    if value is None or value is False or value == MIXED:
        return []
    if isinstance(value, list | tuple):
        return [flag, ",".join(value)]
    return [flag] if value is True else [flag, str(value)]
