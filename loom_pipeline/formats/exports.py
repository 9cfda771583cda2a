"""The table of export formats. Each one's asset, `--format` value and clash check follow from its row."""

from loom_pipeline.formats import locomo, longmemeval, previously

FORMATS = {each.name: each for each in (locomo.FORMAT, previously.FORMAT, longmemeval.FORMAT)}
DEFAULT_FORMATS = [name for name, each in FORMATS.items() if each.is_default]

# Each value of `--format`, with the formats that it writes.
FORMAT_CHOICES = {name: [name] for name in FORMATS} | {"both": DEFAULT_FORMATS, "all": list(FORMATS)}
