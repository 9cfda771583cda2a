"""Open a dataset file."""

from pathlib import Path

from loom_pipeline.formats.json_file import JsonStream
from loom_pipeline.formats.locomo_reader import parse_samples
from loom_pipeline.formats.locomo_records import Dataset


def load_dataset(path: Path) -> Dataset:
    stream = JsonStream(path)
    samples = parse_samples(list(stream), str(path))
    return Dataset(tuple(samples), "locomo", (), stream.sha256)
