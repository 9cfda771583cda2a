"""How large a file Loom opens. Past these it refuses at once, where it would else run out of memory."""

from pathlib import Path

from loom_pipeline.errors import InputError

MEGABYTE = 1_000_000
MAX_DATASET_MEGABYTES = 300
# LongMemEval repeats its histories, and only the different ones count towards the limits beside this.
MAX_LONGMEMEVAL_MEGABYTES = 10_000
MAX_TURNS = 1_000_000
MAX_PREDICTIONS_MEGABYTES = 300
# One sample, entry or line. It is decoded whole, and then takes several times its size.
MAX_VALUE_MEGABYTES = 100


def refuse_oversize(path: Path, megabytes: int, kind: str) -> None:
    size = path.stat().st_size if path.is_file() else 0
    if size > megabytes * MEGABYTE:
        raise InputError(
            f"{path} has {size / MEGABYTE:,.0f} MB, and Loom's limit for {kind} is {megabytes:,} MB. "
            "Split it into several files."
        )
