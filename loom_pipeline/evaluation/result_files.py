"""The rows of a result file, in the layouts that this field's harnesses write."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from loom_pipeline.errors import InputError
from loom_pipeline.formats.json_file import JsonStream, as_text, kind_of
from loom_pipeline.formats.json_values import as_number, as_object, first_key

EXAMPLE = '{"sample_id": "example", "qa_index": 0, "prediction": "7 May 2025"}'

_LIST_KEYS = ("evaluations", "results", "predictions", "questions")
# These may be a system's own names, so they count only in a row without an id.
_CONVERSATION_KEYS = ("conversation_id", "conv_id")
_ID_KEYS = ("question_id", "questionId", "query_id", "id")
_QUESTION_KEYS = ("question", "query")
_PREDICTION_KEYS = (
    "prediction",
    "hypothesis",
    "response",
    "generated_answer",
    "predicted_answer",
    "model_answer",
)
# A row has its prediction under `answer` only if the gold answer stands elsewhere.
_GOLD_KEY = re.compile(r"gold|ground_?truth|expected|reference", re.IGNORECASE)
# In a mapping from ids to answers. An id has a digit, and a row's own keys, such as `id`, have none.
_QUESTION_ID = re.compile(r"[0-9]")
_DATASET_KEYS = frozenset(("evidence", "category", "question_type", "adversarial_answer"))

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Row:
    # Where it stands in the file, for messages.
    place: str
    prediction: str | None
    # Any of these may be missing. `group` is the key that it is listed under, or its sample's position.
    sample_id: str | None
    group: str | None
    qa_index: str | None
    question_id: str | None
    question: str | None
    category: int | None


class _Entry(NamedTuple):
    place: str
    fields: dict[str, Any]
    group: str | None = None
    # A harness leaves the prediction out where a call failed. A line of its own is there to give one.
    is_line: bool = False


def read_rows(values: Iterable[Any], source: str, key: str | None = None) -> list[Row]:
    """`values` are the file's lines, or its list's entries. `key` picks among several predictions."""
    entries: list[_Entry] = []
    for position, value in enumerate(values):
        is_line = isinstance(values, JsonStream) and not values.is_in_list
        place = f"line {position + 1} (not counting blank ones)" if is_line else f"row {position + 1}"
        entries += _entries(value, position, place, source)
    if not entries:
        return []
    key = _prediction_key(entries, source, key)
    return [_row(entry, key, source) for entry in entries]


def _entries(value: object, position: int, place: str, source: str) -> Iterator[_Entry]:
    fields = _fields(value, place, source)
    lists = {key: rows for key, rows in fields.items() if isinstance(rows, list)}
    if "qa" in lists:
        # The LoCoMo authors' harness writes the dataset again.
        for index, row in enumerate(lists["qa"]):
            place = f"sample [{position}], qa[{index}]"
            known = {"sample_id": fields.get("sample_id"), "qa_index": index}
            yield _Entry(place, known | _fields(row, place, source), str(position))
    elif any(key in fields for key in (*_QUESTION_KEYS, *_PREDICTION_KEYS, "qa_index")):
        yield _Entry(place, fields, is_line=True)
    elif inner := next((fields[key] for key in _LIST_KEYS if isinstance(fields.get(key), dict)), None):
        yield from _entries(inner, position, place, source)
    elif fields and all(map(_QUESTION_ID.search, fields)) and not any(map(_is_nested, fields.values())):
        for name, answer in fields.items():
            yield _Entry(repr(name), {"id": name, "prediction": answer})
    elif not lists:
        yield _Entry(place, fields, is_line=True)
    else:
        named = next((key for key in _LIST_KEYS if key in lists), None)
        # Beside the rows there may be lists of settings, such as the models' names.
        of_rows = [key for key, rows in lists.items() if any(isinstance(row, dict) for row in rows)]
        for key in [named] if named else of_rows or lists:
            for index, row in enumerate(lists[key]):
                place = f"{key!r}[{index}]"
                known = {"sample_id": fields.get("sample_id")}
                yield _Entry(place, known | _fields(row, place, source), None if named else key)


def _is_nested(value: object) -> bool:
    return isinstance(value, list | dict)


def _fields(value: object, place: str, source: str) -> dict[str, Any]:
    """With the answer at each cutoff as a field of its own."""
    if not isinstance(value, dict):
        raise InputError(f"{source}, {place}: this is {kind_of(value)}. Write objects such as {EXAMPLE}.")
    cutoffs = {
        f"cutoff_results.{label}": as_object(result).get("generated_answer")
        for label, result in as_object(value.get("cutoff_results")).items()
    }
    return {str(key): field for key, field in value.items() if key != "cutoff_results"} | cutoffs


def _prediction_key(entries: Sequence[_Entry], source: str, chosen: str | None) -> str:
    """One key for the whole file, so that a row without a prediction is never scored by its gold answer."""
    keys = list(dict.fromkeys(key for entry in entries for key in entry.fields))
    listed = ", ".join(keys[:12])
    if chosen is not None:
        spellings = (chosen, f"{chosen}_prediction", f"cutoff_results.{chosen}")
        if found := next((key for key in spellings if key in keys), None):
            return found
        raise InputError(f"No row of {source} has {chosen!r}. Their keys are {listed}.")
    if cutoffs := [key for key in keys if key.startswith("cutoff_results.")]:
        largest = max(cutoffs, key=lambda key: as_number(re.sub(r"\D", "", key)) or 0)
        if len(cutoffs) > 1:
            log.warning(
                "%s has answers at several cutoffs. %s is scored; --prediction-key picks another.",
                source,
                largest,
            )
        return largest
    if usual := next((key for key in _PREDICTION_KEYS if key in keys), None):
        return usual
    if models := [key for key in keys if key.endswith("_prediction")]:
        if len(models) > 1:
            raise InputError(f"{source} holds {' and '.join(models)}. Choose one with --prediction-key.")
        return models[0]
    if "answer" in keys and ("query_id" in keys or any(map(_GOLD_KEY.search, keys))):
        return "answer"
    if "answer" in keys and _DATASET_KEYS.isdisjoint(keys):
        log.warning("%s has no `prediction`, so each row's `answer` is scored as the system's.", source)
        return "answer"
    raise InputError(
        f"{source} holds no prediction: its rows have {listed or 'no keys'}. Write lines such as {EXAMPLE}, "
        "or name the key with --prediction-key."
    )


def _row(entry: _Entry, key: str, source: str) -> Row:
    fields, prediction = entry.fields, entry.fields.get(key)
    if entry.is_line and key not in fields:
        raise InputError(f"{source}, {entry.place}: it lacks {key}. Give null for a missing one.")
    if prediction is not None and as_text(prediction) is None:
        raise InputError(f"{source}, {entry.place}: {key} is {kind_of(prediction)}. Give it as text.")
    index = fields.get("qa_index")
    question_id = as_text(fields.get(first_key(fields, _ID_KEYS)))
    conversation = as_text(fields.get(first_key(fields, _CONVERSATION_KEYS)))
    return Row(
        place=entry.place,
        prediction=as_text(prediction),
        sample_id=as_text(fields.get("sample_id")) or (None if question_id else conversation),
        group=entry.group,
        qa_index=None if index is None else as_text(index) or kind_of(index),
        question_id=question_id,
        question=as_text(fields.get(first_key(fields, _QUESTION_KEYS))) or None,
        category=as_number(fields.get("category")),
    )
