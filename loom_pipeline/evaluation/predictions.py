"""A predictions file: one JSON object a line, with `sample_id`, `qa_index` and `prediction`."""

import json
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from loom_pipeline.errors import InputError
from loom_pipeline.formats.json_file import as_text, kind_of, read_json_values
from loom_pipeline.formats.locomo_records import Sample

QuestionKey = tuple[str, int]
Predictions = Mapping[QuestionKey, str]

_KEYS = ("sample_id", "qa_index", "prediction")
_EXAMPLE = '{"sample_id": "example", "qa_index": 0, "prediction": "7 May 2025"}'


def read_predictions(path: Path, samples: Sequence[Sample]) -> Predictions:
    """A null prediction counts as missing. One that fits no question is an error: others may be off too."""
    is_blank = path.is_file() and not path.read_bytes().strip()
    values = [] if is_blank else read_json_values(path)
    entries = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    indexes = {sample.sample_id: {question.index for question in sample.questions} for sample in samples}
    predictions: dict[QuestionKey, str] = {}
    for number, entry in enumerate(entries, start=1):
        try:
            key, prediction = _read_entry(entry, indexes)
            if prediction is not None and predictions.setdefault(key, prediction) != prediction:
                raise ValueError(f"question {key[1]} of {key[0]!r} already has another prediction. Keep one")
        except ValueError as error:
            raise InputError(f"{path}, line {number} (not counting blank ones): {error}.") from error
    return predictions


def dump_predictions(predictions: Predictions) -> str:
    rows = (dict(zip(_KEYS, (*key, prediction), strict=True)) for key, prediction in predictions.items())
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def require_distinct_ids(samples: Sequence[Sample], path: Path) -> None:
    seen = set()
    for sample in samples:
        if sample.sample_id in seen:
            raise InputError(
                f"{path} has two samples named {sample.sample_id!r}. Give each its own sample_id."
            )
        seen.add(sample.sample_id)


def _read_entry(entry: object, indexes: Mapping[str, set[int]]) -> tuple[QuestionKey, str | None]:
    if not isinstance(entry, dict):
        raise ValueError(f"this is {kind_of(entry)}. Write one object a line, such as {_EXAMPLE}")
    if lacking := [key for key in _KEYS if key not in entry]:
        raise ValueError(f"it lacks {' and '.join(lacking)}. Write lines such as {_EXAMPLE}")
    sample_id, index = (as_text(entry[key]) or "" for key in _KEYS[:2])
    sample_id = sample_id if sample_id in indexes else sample_id.strip()
    if sample_id not in indexes:
        close = get_close_matches(sample_id, indexes, n=1) or list(indexes)
        raise ValueError(f"the dataset has no sample {sample_id!r}. The closest is {close[0]!r}")
    if not index.strip().isdecimal() or int(index) not in indexes[sample_id]:
        count = len(indexes[sample_id])
        raise ValueError(
            f"qa_index is {entry['qa_index']!r}, but {sample_id!r} has {count} questions, counted from 0"
        )
    prediction = entry["prediction"]
    if prediction is not None and as_text(prediction) is None:
        raise ValueError(f"prediction is {kind_of(prediction)}. Give it as text")
    return (sample_id, int(index)), as_text(prediction)
