"""The blind copy: chats and questions to hand out, while the answers stay with whoever scores."""

from collections.abc import Mapping
from typing import Any

import yaml

from loom_pipeline.formats.export_format import ExportData, ExportFormat, Files
from loom_pipeline.formats.locomo import dump_samples
from loom_pipeline.formats.markdown import plain_markdown
from loom_pipeline.formats.publication_terms import MIXED, canary_of, licence_fields, licence_of
from loom_pipeline.templates import render_prompt

_DATA, _CARD = "blind/locomo.json", "blind/README.md"
# Listed, so that a key added later stays out. Even an id or a category tells if there is an answer.
_TURN_KEYS = ("speaker", "dia_id", "text", "blip_caption", "img_url")
_QUESTION_KEYS = ("question", "question_first_person")


def _write(data: ExportData) -> Files:
    canary, licence = canary_of(data.corpora), licence_of(data.corpora)
    licences = {corpus.name: corpus.bible.licence for corpus in data.corpora}
    body = render_prompt(
        __package__,
        "blind_card.md.jinja",
        plain=plain_markdown,
        samples=data.samples,
        authorship=dict.fromkeys(sample["loom"]["authorship"] for sample in data.samples),
        is_partial=any(corpus.is_partial for corpus in data.corpora),
        licence=None if licence == MIXED else licence,
        licences=licences if licence == MIXED else {},
        canary=canary,
    )
    front_matter = {
        "language": sorted({each.bible.language for each in data.corpora}),
        **licence_fields(licence),
    }
    return {
        _DATA: dump_samples(blind_sample(sample, canary) for sample in data.samples),
        _CARD: f"---\n{yaml.safe_dump(front_matter)}---\n\n{body}\n",
    }


FORMAT = ExportFormat(
    name="blind",
    description="`blind/`: the chats and questions, without answers, evidence or bible.",
    files=(_DATA, _CARD),
    write=_write,
)


def blind_sample(sample: Mapping[str, Any], canary: str) -> dict[str, Any]:
    """The questions keep their places, so that predictions for this copy fit the full dataset."""
    conversation = {
        key: [_only(turn, _TURN_KEYS) for turn in value] if isinstance(value, list) else value
        for key, value in sample["conversation"].items()
    }
    qa = [_only(question, _QUESTION_KEYS) for question in sample["qa"]]
    return {
        "sample_id": sample["sample_id"],
        "blind": True,
        "canary": canary,
        "conversation": conversation,
        "qa": qa,
    }


def _only(entry: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: entry[key] for key in keys if key in entry}
