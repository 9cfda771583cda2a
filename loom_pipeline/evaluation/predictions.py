"""A system's answers, from Loom's own predictions file or a harness's results, joined to their questions."""

import json
import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from loom_pipeline.errors import InputError
from loom_pipeline.evaluation.question_lookup import Match, NoSuchQuestion, QuestionLookup, asks
from loom_pipeline.evaluation.result_files import EXAMPLE, Row, read_rows
from loom_pipeline.formats.json_file import JsonStream
from loom_pipeline.formats.limits import MAX_PREDICTIONS_MEGABYTES, refuse_oversize
from loom_pipeline.formats.locomo_records import Sample
from loom_pipeline.thoughts import without_thoughts

QuestionKey = tuple[str, int]
Predictions = Mapping[QuestionKey, str]

log = logging.getLogger(__name__)


def read_predictions(path: Path, samples: Sequence[Sample], key: str | None = None) -> Predictions:
    refuse_oversize(path, MAX_PREDICTIONS_MEGABYTES, "a file of predictions")
    return join_predictions(JsonStream(path), samples, str(path), key)


def join_predictions(
    rows: Iterable[Any], samples: Sequence[Sample], source: str = "The predictions", key: str | None = None
) -> Predictions:
    """A null prediction counts as missing. One that fits no question is an error: others may be off too."""
    if not any(q.answers or q.is_adversarial for sample in samples for q in sample.questions):
        raise InputError("The dataset holds no answers to score against. If it is blind, give the full one.")
    read = read_rows([rows] if isinstance(rows, dict) else rows, source, key)
    predictions: dict[QuestionKey, str] = {}
    for row, match in zip(read, _matches(read, samples, source), strict=True):
        if row.prediction is not None and predictions.setdefault(match.key, row.prediction) != row.prediction:
            raise InputError(
                f"{source}, {row.place}: question {match.question.index} of {match.sample.sample_id!r} "
                "already has another prediction. Keep one."
            )
    if not predictions:
        raise InputError(
            f"{source} holds no prediction, so nothing can be scored. Write lines such as {EXAMPLE}."
        )
    return _without_thoughts(predictions, source)


def dump_predictions(predictions: Predictions) -> str:
    rows = (
        {"sample_id": sample_id, "qa_index": index, "prediction": prediction}
        for (sample_id, index), prediction in predictions.items()
    )
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def require_distinct_ids(samples: Sequence[Sample], path: Path) -> None:
    for name, count in Counter(sample.sample_id for sample in samples).items():
        if count > 1:
            raise InputError(f"{path} has two samples named {name!r}. Give each its own sample_id.")


def _matches(rows: Sequence[Row], samples: Sequence[Sample], source: str) -> list[Match]:
    lookup = QuestionLookup(samples)
    named = []
    for row in rows:
        with _naming(row, source):
            named.append(lookup.named_by(row))
    misplaced = [
        row for row, match in zip(rows, named, strict=True) if match and not asks(row, match.question)
    ]
    if misplaced:
        _report_misplaced(misplaced, rows, source)
    elif not any(row.question or row.question_id for row in rows):
        _report_renumbered(list(filter(None, named)), source)
    seen: Counter[QuestionKey] = Counter()
    matches = []
    for row, match in zip(rows, named, strict=True):
        # Once one index is off, those that seem right may be so by chance.
        if match is None or misplaced:
            with _naming(row, source):
                alike = lookup.worded_like(row)
            # A dataset may ask the same thing twice, and then the rows come in its order.
            match = alike[min(seen[alike[0].key], len(alike) - 1)]
            seen[alike[0].key] += 1
        matches.append(match)
    return matches


def _report_misplaced(misplaced: Sequence[Row], rows: Sequence[Row], source: str) -> None:
    found = (
        f"{source}, {misplaced[0].place}: {misplaced[0].question!r} is not the question at its index or id"
    )
    if not all(row.question for row in rows):
        raise InputError(f"{found}. Fix the numbering, or give every row its `question`.")
    log.warning(
        "%s (%d of %d rows differ), so all rows are matched by their question text.",
        *(found, len(misplaced), len(rows)),
    )


def _report_renumbered(matches: Sequence[Match], source: str) -> None:
    """Rows without text cannot be checked, but they show it when category 5 was dropped before numbering."""
    indexes: dict[str, set[int]] = {}
    for match in matches:
        indexes.setdefault(match.sample.sample_id, set()).add(match.question.index)
    for name, sample in {match.sample.sample_id: match.sample for match in matches}.items():
        answerable = {question.index for question in sample.questions if not question.is_adversarial}
        if indexes[name] == set(range(len(answerable))) != answerable:
            log.warning(
                "%s has as many rows for %r as it has questions outside category 5, numbered without a gap. "
                "If category 5 was left out before the numbering, these scores are wrong: add each row's "
                "`question`, and Loom matches by that.",
                *(source, name),
            )
            return


def _without_thoughts(predictions: Predictions, source: str) -> Predictions:
    answers = {key: without_thoughts(text) for key, text in predictions.items()}
    if changed := [key for key, text in predictions.items() if answers[key].strip() != text.strip()]:
        empty = sum(not answers[key].strip() for key in changed)
        rest = f" In {empty} of them no answer follows." if empty else ""
        log.warning(
            "%s: a model's thoughts were dropped from %d of its predictions.%s", source, len(changed), rest
        )
    return answers


@contextmanager
def _naming(row: Row, source: str) -> Iterator[None]:
    try:
        yield
    except NoSuchQuestion as error:
        raise InputError(f"{source}, {row.place}: {error}.") from error
