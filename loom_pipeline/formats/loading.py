"""Open a dataset file of any layout. Each layout has one reader, and all give the same record."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from loom_pipeline.formats import limits
from loom_pipeline.formats.beam_reader import read_beam
from loom_pipeline.formats.json_file import JsonStream
from loom_pipeline.formats.json_values import as_object
from loom_pipeline.formats.locomo_reader import read_samples
from loom_pipeline.formats.locomo_records import Dataset, Layout, Sample
from loom_pipeline.formats.longmemeval_reader import read_longmemeval
from loom_pipeline.languages import get_language, language_codes


class _Reader(NamedTuple):
    layout: Layout
    # The key by which the file's first entry shows the layout.
    key: str
    read: Callable[[Iterable[Any], str], list[Sample]]
    max_megabytes: int


_LOCOMO = _Reader("locomo", "qa", read_samples, limits.MAX_DATASET_MEGABYTES)
_READERS = (
    _LOCOMO,
    _Reader("longmemeval", "haystack_sessions", read_longmemeval, limits.MAX_LONGMEMEVAL_MEGABYTES),
    _Reader("beam", "probing_questions", read_beam, limits.MAX_DATASET_MEGABYTES),
)


def load_dataset(path: Path, *, for_audit: bool = False) -> Dataset:
    """`for_audit` leaves out the notices of what the audit reports as findings."""
    limits.refuse_oversize(path, max(reader.max_megabytes for reader in _READERS), "any dataset")
    stream = JsonStream(path)
    entries = chain.from_iterable(map(_unwrapped, stream))
    head = list(islice(entries, 1))
    reader = next((each for each in _READERS if head and each.key in as_object(head[0])), _LOCOMO)
    limits.refuse_oversize(path, reader.max_megabytes, "a dataset of this layout")
    samples = reader.read(chain(head, entries), str(path))
    notices = (*_notices(samples, path), *(() if for_audit else _fault_notices(samples, path)))
    return Dataset(tuple(samples), reader.layout, notices, stream.sha256)


def _unwrapped(entry: object) -> list[Any]:
    """Some tools save the list as {"data": [...]}."""
    if isinstance(entry, dict) and not _is_sample(entry):
        lists = [
            value for value in entry.values() if isinstance(value, list) and value and _is_sample(value[0])
        ]
        if len(lists) == 1:
            return lists[0]
    return [entry]


def _is_sample(entry: object) -> bool:
    return any(reader.key in as_object(entry) for reader in _READERS)


def _notices(samples: Sequence[Sample], path: Path) -> Iterator[str]:
    if any(sample.is_blind for sample in samples):
        yield f"{path} is a blind copy, without answers or evidence. Score against the full dataset."
    if foreign := sum(not sample.is_language_known for sample in samples):
        known = " nor ".join(get_language(code).name for code in language_codes())
        yield (
            f"{foreign} of {len(samples)} samples in {path} seem to be in neither {known}, the "
            "languages that Loom reads. The audit judges no answer in them, and scores that compare words, "
            "dates or refusals are unreliable."
        )


def _fault_notices(samples: Sequence[Sample], path: Path) -> Iterator[str]:
    departures = [each for sample in samples for each in sample.departures]
    for message in dict.fromkeys(each.message for each in departures if each.is_notice):
        yield f"{path}: {message}"
    if faults := sum(each.severity == "error" for each in departures):
        yield f"{path} departs from its format in {faults:,} place{'s' * (faults > 1)}: see `loom audit`."
    citing = [
        (sample, question) for sample in samples for question in sample.questions if question.raw_evidence
    ]
    if lost := sum(not sample.evidence_turns(question) for sample, question in citing):
        yield (
            f"In {path}, the evidence of {lost:,} of {len(citing):,} questions names no turn, so recall "
            "leaves them out: see `loom audit`."
        )
